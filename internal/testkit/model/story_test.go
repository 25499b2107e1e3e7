package model_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	stepsPerStory   = 3
	editsPerStep    = 14
	refusalsPerStep = 2
)

// verdict is how an apply must end.
type verdict string

const (
	green   verdict = "is green"
	refused verdict = "is refused at plan"
	fails   verdict = "fails midway"
)

// scene is one apply of a story.
type scene struct {
	byHand     []string // statements that come first
	old, next  *configuration
	verdict    verdict
	objections []objection
	// plansMayDiffer is set if the worlds start from different states, or an update that writes nothing may be planned.
	plansMayDiffer bool
	events         []string // since the scene before, for a report
}

// editor writes a seed's story. What an apply does has no bearing on it, so a seed always replays the same one.
type editor struct {
	random       *rand.Rand
	kinds        []*kind
	old, next    *configuration
	step         int
	serial       int // of ids, labels and plants
	hazardsTried int
	story        []*scene
	coming       scene
}

func writeStory(seed uint64, kinds []*kind) []*scene {
	// Terraform finds cycles in some mixtures of create_before_destroy, so a story has it everywhere or nowhere.
	e := &editor{random: rand.New(rand.NewPCG(seed, 0)), kinds: kinds, next: &configuration{createsFirst: seed%5 == 0}}
	e.populate()
	for step := range stepsPerStory {
		if step == stepsPerStory/2 {
			e.shareAccess()
		}
		e.edit()
	}
	e.beginStep()
	e.plant(1)
	e.next.blocks = nil
	e.record("remove everything")
	e.endStep()
	return e.story
}

func pick[T any](e *editor, choices []T) T { return choices[e.random.IntN(len(choices))] }

func (e *editor) oneIn(n int) bool { return e.random.IntN(n) == 0 }

func (e *editor) record(event string) {
	e.coming.events = append(e.coming.events, fmt.Sprintf("step %d: %s", e.step, event))
}

func (e *editor) byHand(statement string) {
	e.coming.byHand = append(e.coming.byHand, statement)
	e.record("by hand: " + statement)
}

func (e *editor) addScene(next *configuration, v verdict) {
	e.record("THE APPLY " + string(v))
	s := e.coming
	s.old, s.next, s.verdict = e.old, next.clone(), v
	e.story, e.coming = append(e.story, &s), scene{}
}

func (e *editor) beginStep() {
	e.step++
	e.old = e.next.clone()
	for _, b := range e.old.blocks {
		b.oneStep = oneStep{}
	}
	e.next = e.old.clone()
}

func (e *editor) endStep() {
	settle(e.old, e.next)
	e.addScene(e.next, green)
}

// populate is the first step: two of every kind that can have two, some of them in a count.
func (e *editor) populate() {
	e.beginStep()
	e.plantStrays()
	e.plantStrays()
	for _, k := range e.kinds {
		e.record(e.addKind(k) + ", " + e.addKind(k))
		if e.oneIn(3) {
			e.try(e.next.ofKind(k)[0], (*editor).gatherInCount)
		}
	}
	e.endStep()
}

// edit is a step of many edits. Those that must be refused are tried on the way, each by itself.
func (e *editor) edit() {
	e.beginStep()
	e.plant(2)
	for _, k := range e.kinds {
		if len(e.next.ofKind(k)) == 0 && e.oneIn(2) {
			e.try(&block{kind: k}, (*editor).add)
		}
	}
	var id int
	for made := 0; made < editsPerStep; {
		// Faults hide where edits meet, so one block often gets several.
		if e.next.byID(id) == nil || !e.oneIn(3) {
			id = pick(e, e.next.blocks).id
		}
		if e.try(e.next.byID(id), pick(e, edits)) {
			made++
		}
	}
	for range refusalsPerStep {
		e.provokeRefusal()
	}
	e.editByHand()
	e.editByHand()
	settle(e.old, e.next)
	if e.oneIn(2) {
		e.failMidway()
	}
	e.addScene(e.next, green)
}

// attempt returns what an edit would make of the configuration, or nil if it does not fit or cannot be foreseen.
func (e *editor) attempt(b *block, change edit) (edited *configuration, description string) {
	before := e.next
	defer func() { e.next = before }()
	e.next = before.clone()
	subject := b.String()
	if b.id != 0 {
		b = e.next.byID(b.id)
	}
	if description = change(e, b); description == "" || !foreseeable(e.old, e.next) {
		return nil, ""
	}
	return e.next, subject + ": " + description
}

// try makes an edit if its plan must pass.
func (e *editor) try(b *block, change edit) bool {
	edited, description := e.attempt(b, change)
	if edited == nil || len(objections(e.old, edited)) > 0 {
		return false
	}
	e.next = edited
	e.record(description)
	return true
}

// provokeRefusal adds a scene that must be refused. The story then takes the way out, or goes on without that edit.
func (e *editor) provokeRefusal() {
	const attempts = 200
	// They take turns, so that even a short run has all of them.
	change := hazards[e.hazardsTried%len(hazards)]
	e.hazardsTried++
	for range attempts {
		b := pick(e, e.next.blocks)
		edited, description := e.attempt(b, change)
		if edited == nil || len(objections(e.old, edited)) == 0 {
			continue
		}
		e.record(description)
		e.coming.objections = objections(e.old, edited)
		e.addScene(edited, refused)
		before := e.next
		e.next = edited
		if !e.try(&block{kind: b.kind}, (*editor).takeWayOut) {
			e.next = before
			e.record("undo that edit")
		}
		return
	}
}

// failMidway adds an apply in which a resource fails, and holds back others. The next is the same without it.
func (e *editor) failMidway() {
	// Who owns access that passes to another address depends on whether that takes one apply or two.
	if e.next.find(func(b *block) bool { return b.kind.shared && takesFrom(e.old, b) != nil }) != nil {
		return
	}
	failing := e.next.clone()
	failing.fails = true
	var held []string
	for _, b := range failing.blocks {
		if b.afterFailure = e.oneIn(4) && !e.needsImportIfHeld(b); b.afterFailure {
			held = append(held, b.address())
		}
	}
	e.record("a resource fails, and these depend on it: " + strings.Join(held, " "))
	e.addScene(failing, fails)
	e.coming.plansMayDiffer = true
}

// needsImportIfHeld reports whether holding back a block's resource would stop a replacement between a drop that keeps
// the old object and its create. The documented way on is an import, which a story does not have.
func (e *editor) needsImportIfHeld(held *block) bool {
	waits := func(part *block) bool { return part.label == held.label }
	return !e.next.createsFirst && slices.ContainsFunc(e.next.blocks, func(b *block) bool {
		was := e.old.byID(b.id)
		keeps := b.kind.awaitsSuccessor || b.replace && (b.kind.shared || b.kind.typeName == "rows")
		return was != nil && givesUp(was, b) && keeps && slices.ContainsFunc(e.next.parts(b), waits)
	})
}

// shareAccess gives some access a second address, and then removes the one that granted it.
func (e *editor) shareAccess() {
	e.beginStep()
	candidates := e.next.where(func(b *block) bool { return b.kind.shared && b.kind.parent() == nil && !b.counted })
	if len(candidates) == 0 {
		return
	}
	first := pick(e, candidates)
	second := *first
	second.label = e.newLabel()
	second.id = e.serial
	e.next.blocks = append(e.next.blocks, &second)
	e.next.addStray(first, first.kind.rows)
	e.record(fmt.Sprintf("add %s, which is the same as %s", &second, first))
	e.addScene(e.next, green)

	e.next.blocks = slices.DeleteFunc(e.next.blocks, func(b *block) bool { return b == first })
	e.record(fmt.Sprintf("remove %s", first))
	e.coming.plansMayDiffer = true
	e.addScene(e.next, green)
}
