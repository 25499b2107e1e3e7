package model_test

import (
	"fmt"
	"slices"
	"strings"
)

// handMadePrefix starts the name of an object that only a plant's own query looks for.
const handMadePrefix = "HAND_"

// plant is something that the provider did not make, in or beside the object of a resource. Its texts are templates,
// in which <serial> is a number of its own.
type plant struct {
	statement string
	// Either query gives a row while it is there, or logon is a user/password that works.
	query, logon string
	inside       bool // it goes when the object is dropped
	holdsBack    bool // the object is then not the resource's alone, and outlives it
}

// planted is a plant that is in the database.
type planted struct {
	plant
	kind *kind
	name string
}

func (p planted) belongsTo(b *block) bool { return p.kind == b.kind && p.name == b.name }

// grantOnObject is the plant for an object that takes a privilege.
func grantOnObject(privilege string) plant {
	return plant{
		statement: "GRANT " + privilege + " ON <name> TO PUBLIC",
		query: "SELECT 1 FROM user_tab_privs WHERE table_name = '<name>' AND grantee = 'PUBLIC' " +
			"AND privilege = '" + privilege + "'",
		inside: true,
	}
}

// handMade is the plant for a Select AI object that names the resource's.
func handMade(noun, view, attributes string) plant {
	return plant{
		statement: fmt.Sprintf("DBMS_CLOUD_AI_AGENT.CREATE_%s(%[1]s_name => 'HAND_<serial>', attributes => '%s')",
			noun, attributes),
		query: fmt.Sprintf("SELECT 1 FROM %s_attributes WHERE %s_name = 'HAND_<serial>' "+
			"AND INSTR(attribute_value, '<name>') > 0", view, noun),
	}
}

// plant makes one in so many of the possible plants. It comes before a step's edits, and writes to both configurations.
func (e *editor) plant(oneIn int) {
	e.plantStrays()
	for _, b := range e.old.blocks {
		for _, p := range b.kind.plants {
			if e.oneIn(oneIn) {
				e.plantAt(b, p)
			}
		}
	}
	e.next = e.old.clone()
}

func (e *editor) plantAt(b *block, p plant) {
	e.serial++
	for _, text := range []*string{&p.statement, &p.query, &p.logon} {
		*text = strings.ReplaceAll(e.old.fill(b, *text), "<serial>", fmt.Sprint(e.serial))
	}
	// A user has one password, and another plant with the same statement would add nothing.
	if slices.ContainsFunc(e.old.planted, func(other planted) bool {
		return other.statement == p.statement || other.belongsTo(b) && other.logon != "" && p.logon != ""
	}) {
		return
	}
	for statement := range strings.SplitSeq(p.statement, "\n/\n") {
		e.byHand(statement)
	}
	e.old.planted = append(e.old.planted, planted{p, b.kind, b.name})
	b.written = b.written || p.holdsBack
}

// plantStrays makes objects under names that a resource may take later.
func (e *editor) plantStrays() {
	for _, k := range e.kinds {
		b := &block{kind: k, name: pick(e, k.possibleNames()), value: pick(e, k.possibleValues()), note: "0"}
		taken := e.old.byName(k, b.name) != nil || e.old.strayAt(k, b.name) != nil
		// The database must not fill up with strays, or the provider would own nothing.
		if k.stray == "" || taken || e.step > 1 && !e.oneIn(4) {
			continue
		}
		e.byHand(e.old.fill(b, k.stray))
		if k.strayRows != nil {
			e.old.addStray(b, k.strayRows)
		} else {
			e.old.addStray(b, k.rows)
		}
	}
	e.next = e.old.clone()
}

// editByHand changes or drops an object that is the provider's alone, which the apply must then repair.
func (e *editor) editByHand() {
	candidates := e.old.where(func(was *block) bool {
		b := e.next.byID(was.id)
		hasPlant := slices.ContainsFunc(e.old.planted, func(p planted) bool { return p.inside && p.belongsTo(was) })
		if b == nil || slices.ContainsFunc(e.next.parts(b), func(part *block) bool { return part.editedByHand }) {
			return false
		}
		if was.kind.typeName == "feedback" && b.replace {
			return false // the plan refuses to take a question from an end user
		}
		return len(was.kind.handEdits) > 0 && takesFrom(e.old, b) == nil &&
			!was.adopted && !hasPlant && e.old.strayAt(was.kind, was.name) == nil
	})
	if len(candidates) == 0 {
		return
	}
	was := pick(e, candidates)
	b := e.next.byID(was.id)
	b.editedByHand = true
	e.byHand(e.old.fill(was, pick(e, was.kind.handEdits)))
	// Feedback by hand is an end user's, which stays in a profile that the resource leaves.
	if was.kind.typeName == "feedback" && b.name != was.name {
		e.next.addStray(&block{kind: was.kind, name: was.name, value: endUsersValue}, was.kind.rows)
	}
}
