package model_test

import (
	"cmp"
	"slices"
	"strings"
)

// This file is the test's own reading of what a change from one configuration to the next asks for.

// objection is a reason for which a plan must be refused.
type objection struct {
	refusal string // words of the error
	name    string // that the error must give, if the object has one
}

const (
	stillNeeded  = "is still needed"
	stillManaged = "would be removed, but another resource"
)

func (o objection) explains(text string) bool {
	return strings.Contains(text, o.refusal) && strings.Contains(strings.ToUpper(text), strings.ToUpper(o.name))
}

func objections(old, next *configuration) (found []objection) {
	for _, b := range next.blocks {
		if k := b.literal.kind; k != nil && next.byName(k, b.literal.name) == nil {
			found = append(found, objection{stillNeeded, b.literal.name})
		}
		if holder := takesFrom(old, b); holder != nil && !mayPass(holder) {
			name := b.name
			if b.kind.anonymous {
				name = ""
			}
			found = append(found, objection{stillManaged, name})
			if b.kind.nameTaken != "" {
				found = append(found, objection{b.kind.nameTaken, name})
			}
			if len(next.users(b)) > 0 {
				found = append(found, objection{stillNeeded, name})
			}
		}
	}
	return found
}

// takesFrom returns the old block that has b's name at another address in the state, or nil.
func takesFrom(old *configuration, b *block) *block {
	if holder := old.byName(b.kind, b.name); holder != nil && holder.address() != cmp.Or(b.movedFrom, b.address()) {
		return holder
	}
	return nil
}

// mayPass reports whether an object can go to another address without a moved block, because nothing is lost by that.
func mayPass(holder *block) bool { return holder.kind.shared || holder.kind.history || holder.adopted }

// givesUp reports whether a change asks by name for the end of an old block's object. b is nil if it was removed.
func givesUp(old, b *block) bool {
	return b == nil || b.name != old.name || b.replace || b.kind.noteReplaces && b.note != old.note
}

// outlives reports whether an object stays in the database although it is given up.
func outlives(old, b *block) bool {
	forced := old.kind.optionalForces && cmp.Or(b, old).hasOptional
	return (old.adopted || old.written) && !forced
}

// settle works out what the database holds besides the configuration, once next is applied.
func settle(old, next *configuration) {
	for _, was := range old.blocks {
		b := next.byID(was.id)
		if !givesUp(was, b) {
			// Access that passes to another address counts as adopted.
			if b.kind.shared && takesFrom(old, b) != nil {
				next.addStray(b, b.kind.rows)
			}
			continue
		}
		sameName := b != nil && b.name == was.name
		switch {
		case !outlives(was, b):
			next.planted = slices.DeleteFunc(next.planted, func(p planted) bool { return p.inside && p.belongsTo(was) })
		case !sameName:
			next.addStray(was, was.kind.rows)
		}
		if b != nil {
			b.adopted, b.written = sameName && outlives(was, b), false
		}
	}
	for _, b := range next.blocks {
		// Access only adds to a stray. Any other resource takes it over, and may then change it.
		if !b.kind.shared && next.strayAt(b.kind, b.name) != nil {
			next.strays = slices.DeleteFunc(next.strays, func(s stray) bool {
				return s.kind == b.kind && s.name == b.name
			})
			b.adopted = true
		}
		b.adopted = b.adopted || b.kind.leaves
	}
}

// mustStand reports whether an old block's object has to outlast a failed apply.
func mustStand(was *block, old, next *configuration) bool {
	b := next.byID(was.id)
	if parent := was.kind.parent(); parent != nil && !mustStand(old.byID(was.uses[parent]), old, next) {
		return false
	}
	if givesUp(was, b) {
		return outlives(was, b)
	}
	return !b.editedByHand && (b.unknown == "" || b.kind.holdsData)
}

// foreseeable reports whether the rules give a change exactly one outcome that this file knows. The others end in an
// error during the apply, or depend on details of one type, and the tests of that type have them.
func foreseeable(old, next *configuration) bool {
	return !slices.ContainsFunc(next.blocks, func(b *block) bool {
		return hidesChange(old, next, b) || conflicts(old, next, b) || passesUnclearly(old, next, b)
	})
}

// hidesChange reports whether an unknown value may hide from the plan that a block takes or needs another object.
func hidesChange(old, next *configuration, b *block) bool {
	if !slices.ContainsFunc(next.parts(b), func(part *block) bool { return part.unknown != "" }) {
		return false
	}
	if takesFrom(old, b) != nil || b.literal.kind != nil || hidesLossOfRows(old, next, b) {
		return true
	}
	was := old.byID(b.id)
	if was == nil {
		return false
	}
	for _, id := range was.uses {
		if used := old.byID(id); next.byName(used.kind, used.name) == nil {
			return true // the unknown value may still name it
		}
	}
	shifted := was.address() != cmp.Or(b.movedFrom, b.address())
	return shifted || was.name != b.name || b.kind.noteReplaces && b.note != was.note
}

// hidesLossOfRows reports whether the unknown source of a table could decide whether a table is dropped.
func hidesLossOfRows(old, next *configuration, b *block) bool {
	declaresTables := func(b *block) bool { return strings.HasPrefix(b.kind.typeName, "table") }
	isDropped := func(was *block) bool {
		now := next.byID(was.id)
		return declaresTables(was) && !was.kind.leaves &&
			(givesUp(was, now) || takesFrom(old, now) != nil || now == b && b.kind.typeName == "table_set")
	}
	return b.unknown != "" && declaresTables(b) && old.find(isDropped) != nil
}

// conflicts reports whether a block's create would find its name taken.
func conflicts(old, next *configuration, b *block) bool {
	if s := next.strayAt(b.kind, b.name); s != nil && !b.kind.shared && (s.value != b.value || s.note != b.note) {
		return true
	}
	was := old.byID(b.id)
	switch {
	case was == nil:
		return false
	case next.createsFirst:
		// The apply after a failed one repeats -replace, when even a new name is taken.
		return b.replace || b.name == was.name && givesUp(was, b) || b.unknown != "" && !b.kind.holdsData
	case !b.replace:
		return false
	}
	edited := b.value != was.value || b.note != was.note
	return b.address() != was.address() || outlives(was, b) && edited ||
		b.kind.optionalForces && b.hasOptional != was.hasOptional
}

// passesUnclearly reports whether an object goes to another address together with more changes.
func passesUnclearly(old, next *configuration, b *block) bool {
	holder := takesFrom(old, b)
	switch {
	case holder == nil:
		return false
	case b.kind.parent() != nil:
		return true
	case !mayPass(holder):
		return b.kind.anonymous && b.note != holder.note
	}
	// An optional argument may own a part of what is otherwise adopted.
	hasOptional := func(other *block) bool { return other.kind == b.kind && other.hasOptional }
	return holder.id != b.id || b.value != holder.value || b.note != holder.note ||
		old.find(hasOptional) != nil || next.find(hasOptional) != nil
}
