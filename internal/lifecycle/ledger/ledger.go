// Package ledger keeps track of the names that the resources of one run hold, give up and need.
//
// Terraform knows addresses, not names. It plans and applies resources that do not refer to each other in any order,
// and tells none of them of another. Entering is one step, so of two resources the second always meets the first.
//
// A CLI starts the provider once to plan and once more to apply, and each alias by itself. So a ledger sees one phase
// of one login. An apply plans again what it creates or updates, and never mentions what does not change.
package ledger

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

// Event is something that a resource does to a claim.
type Event int

const (
	// The events of a plan.
	Held      Event = iota // a resource in state keeps it
	Wanted                 // a create or an update will take it
	Released               // a destroy, a replacement or an update will remove it
	Withdrawn              // a resource will stop providing it
	Replaced               // it is dropped and created again, under its name
	Needed
	Attached  // a resource's own object goes when this one is dropped
	Lost      // it is Released, and is a table with its rows
	Undecided // an unknown value may name any table, so this has no claim
	Set       // a resource writes its own value over any other

	// The events of an apply, which also has Replaced.
	Written    // it was created, adopted or updated
	Made       // it was not there before this apply
	HandedOver // the drop of a replacement has left it for the create
	Removed    // it is being removed
)

// meets lists the pairs of events that concern each other.
var meets = [][2]Event{
	{Released, Held}, {Released, Wanted}, {Released, Needed}, {Withdrawn, Needed},
	{Lost, Undecided}, {Set, Set}, {Replaced, Attached}, {Replaced, Written},
	{Removed, Attached}, {Removed, Held}, {Removed, Written}, {Removed, Needed},
}

// Party is a resource, as others' messages describe it.
type Party struct {
	Type    string // such as oracleai_task
	Subject string // such as "task TOTALS"
	// Shared and Adopts are as in the resource's definition.
	Shared, Adopts bool
	// Unnamed is true while the name of its object is unknown.
	Unnamed bool
	Action  Action
}

// Action is what a plan does with a resource.
type Action int

// A create counts as Keeps.
const (
	Keeps Action = iota
	Replaces
	Destroys
)

// Entry is one event.
type Entry struct {
	Claim
	Event Event
	By    *Party
	// Code is the finding that ignore_findings can list to accept the loss of what is Needed, if there is one.
	Code string
	// Value is what another resource may Set too. With "", none may.
	Value string
	// Assumed marks a need that the state has, where the plan has an unknown value.
	Assumed bool
	// Applies, if set, asks the database whether the entry counts. It is called only when the entry meets another.
	Applies func(context.Context) bool
}

// Meeting is two entries for one claim. Change is the one that takes the claim away, and Other the one that it affects.
type Meeting struct {
	Change, Other Entry
	// ChangeCameFirst reports whether Change was entered before Other.
	ChangeCameFirst bool
}

// Ledger is safe for concurrent use. The zero value is empty.
type Ledger struct {
	mu       sync.Mutex
	entries  map[slot][]Entry
	locked   map[string]bool
	unlocked chan struct{} // closed at the next unlock, if anyone waits for one
}

type slot struct {
	key   string
	event Event
}

// slotFor returns where the entries of an event are, as far as they concern this one.
func (e Entry) slotFor(event Event) slot {
	if event == Lost || event == Undecided {
		return slot{event: event}
	}
	return slot{e.Key, event}
}

// Enter records entries, and returns their meetings with those before them.
func (l *Ledger) Enter(ctx context.Context, entries []Entry) []Meeting {
	applies := func(entry Entry) bool { return entry.Applies == nil || entry.Applies(ctx) }
	return slices.DeleteFunc(l.enter(entries), func(m Meeting) bool { return !applies(m.Change) || !applies(m.Other) })
}

func (l *Ledger) enter(entries []Entry) (meetings []Meeting) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries == nil {
		l.entries = map[slot][]Entry{}
	}
	for _, entry := range entries {
		for _, pair := range meets {
			switch entry.Event {
			case pair[0]:
				for _, earlier := range l.entries[entry.slotFor(pair[1])] {
					meetings = append(meetings, Meeting{Change: entry, Other: earlier})
				}
			case pair[1]:
				for _, earlier := range l.entries[entry.slotFor(pair[0])] {
					meetings = append(meetings, Meeting{Change: earlier, Other: entry, ChangeCameFirst: true})
				}
			}
		}
		at := entry.slotFor(entry.Event)
		l.entries[at] = append(l.entries[at], entry)
	}
	return meetings
}

// Has reports whether a claim has had any of the events.
func (l *Ledger) Has(claim Claim, events ...Event) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(events, func(event Event) bool { return len(l.entries[slot{claim.Key, event}]) > 0 })
}

// IsDestroyed reports whether the plan so far destroys a resource that holds the claim.
func (l *Ledger) IsDestroyed(claim Claim) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.entries[slot{claim.Key, Released}], func(e Entry) bool { return e.By.Action == Destroys })
}

// Lock waits until no other call has locked any of the claims, and locks them all.
func (l *Ledger) Lock(ctx context.Context, claims []Claim) (unlock func(), err error) {
	for {
		unlocked := l.tryLock(claims)
		if unlocked == nil {
			return sync.OnceFunc(func() { l.unlock(claims) }), nil
		}
		select {
		case <-unlocked:
		case <-ctx.Done():
			return nil, fmt.Errorf("stopped while another resource was writing the same name: %w", ctx.Err())
		}
	}
}

// tryLock returns nil if it has locked the claims, and otherwise a channel that closes when it is worth another try.
func (l *Ledger) tryLock(claims []Claim) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.ContainsFunc(claims, func(claim Claim) bool { return l.locked[claim.Key] }) {
		if l.unlocked == nil {
			l.unlocked = make(chan struct{})
		}
		return l.unlocked
	}
	if l.locked == nil {
		l.locked = map[string]bool{}
	}
	for _, claim := range claims {
		l.locked[claim.Key] = true
	}
	return nil
}

func (l *Ledger) unlock(claims []Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, claim := range claims {
		delete(l.locked, claim.Key)
	}
	if l.unlocked != nil {
		close(l.unlocked)
		l.unlocked = nil
	}
}
