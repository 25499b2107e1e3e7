package lifecycle

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

// This file keeps the rule that nothing is removed while something in the configuration needs it. Every resource
// enters its plan in the ledger, and each meeting has one outcome, whichever of the two came first.

// enterChange enters the plan of a create, an update, a replacement or no change. It reports whether the resource must
// be written again, because another one's change takes its object away.
func (e *engine[M]) enterChange(
	ctx context.Context, change *Planning, prior, planned tfattr.Values, private *privateState,
) (writeAgain bool) {
	party := e.party(planned, ledger.Keeps)
	if change.Replaces() {
		party.Action = ledger.Replaces
	}
	before, after := e.names(prior), e.names(planned)
	held, owned := keysOf(before.Holds).has, e.removable(before.Holds, planned, private)
	stays := func(claim ledger.Claim) bool { return after.MayHold != nil && after.MayHold(claim) }
	assumedNeeds, assumed := e.assumedNeeds(party, prior, planned)
	list := slices.Concat(
		e.needEntries(party, after, planned),
		assumedNeeds,
		entries(ledger.Attached, party, after.AttachedTo),
		entries(ledger.Released, party, change.Removes),
		entries(ledger.Wanted, party, without(after.Holds, held)),
	)
	for _, setting := range after.Sets {
		list = append(list, ledger.Entry{Claim: setting.Claim, Event: ledger.Set, By: party, Value: setting.SharedValue})
	}
	if after.MayTakeTable {
		list = append(list, ledger.Entry{Event: ledger.Undecided, By: party})
	}
	kept := keysOf(after.Holds).has
	switch {
	case !change.Replaces():
		if !change.Creates {
			private.First.Hidden = without(only(owned, stays), kept)
		}
		list = slices.Concat(list,
			entries(ledger.Replaced, party, change.Recreates),
			entries(ledger.Held, party, slices.Concat(only(after.Holds, held), only(before.Holds, stays))))
		if !change.RemovesNothing {
			list = append(list, e.releases(party, before, after, without(without(owned, kept), stays))...)
		}
	case e.leaves(prior) || e.leaves(planned):
		list = append(list, entries(ledger.Wanted, party, only(after.Holds, held))...)
	default:
		// An unknown name is not what replaces a resource that holds data, so it is no sign of a new one.
		returns := func(claim ledger.Claim) bool { return kept(claim) || e.HoldsData && stays(claim) }
		private.KeepsNames = len(without(owned, returns)) == 0
		list = slices.Concat(list,
			entries(ledger.Wanted, party, only(after.Holds, held)),
			entries(ledger.Replaced, party, only(owned, returns)),
			e.releases(party, before, after, without(owned, returns)))
		e.warnOfLoss(prior, owned, change.Diagnostics)
		if !private.KeepsNames {
			e.warnOfBreakage(ctx, prior, change.Diagnostics)
		}
	}
	writeAgain, _ = judge(e.backend.Ledger.Enter(ctx, list), change.Diagnostics)
	// What an unknown value hides may be created anew under its old name, and the apply could not add the write then.
	hidden := len(without(assumed.AttachedTo, keysOf(after.AttachedTo).has)) > 0
	return (writeAgain || change.WriteAgain || hidden) && !change.Creates && !change.Replaces()
}

// enterReplacement enters a replacement that no attribute causes. Terraform does not tell a provider of -replace or
// of a taint: each shows only as the create of an object that this run has already seen in state.
func (e *engine[M]) enterReplacement(
	ctx context.Context, first firstPlan, planned tfattr.Values, private *privateState, diags *diag.Diagnostics,
) {
	switch {
	case e.leaves(planned):
	case first.Leaves && e.IfExists != AddTo:
		diags.Append(tfdiag.Failure("replace "+e.Noun, e.subject(planned), oracle.Advise(
			errors.New("it was applied with a setting that leaves it in the database, so its name would stay taken"),
			"Apply the new setting by itself first, and then replace it.")))
	case !first.Leaves:
		// An unknown name is no sign of a new one.
		private.KeepsNames = len(first.Hidden) > 0
		owned := first.Hidden
		if e.IfExists != AddTo { // which hands over what it keeps
			owned = append(owned, e.removable(e.names(planned).Holds, planned, private)...)
		}
		judge(e.backend.Ledger.Enter(ctx, entries(ledger.Replaced, e.party(planned, ledger.Replaces), owned)), diags)
		e.warnOfLoss(planned, owned, diags)
	}
}

func (e *engine[M]) enterDestroy(
	ctx context.Context, prior tfattr.Values, private *privateState, diags *diag.Diagnostics,
) {
	// Under create_before_destroy, an apply plans the destroy of the old object again after it has made the new one.
	if e.leaves(prior) || e.backend.Applying.Load() {
		return
	}
	before := e.names(prior)
	owned := e.removable(before.Holds, prior, private)
	releases := e.releases(e.party(prior, ledger.Destroys), before, Names{}, slices.Concat(owned, before.TakesAlong))
	_, private.HeldElsewhere = judge(e.backend.Ledger.Enter(ctx, releases), diags)
	private.TestedParts = testedParts(releases)
	e.warnOfLoss(prior, owned, diags)
	e.warnOfBreakage(ctx, prior, diags)
}

// needEntries leaves out the needs whose loss the configuration accepts.
func (e *engine[M]) needEntries(party *ledger.Party, names Names, planned tfattr.Values) []ledger.Entry {
	list := entries(ledger.Needed, party, names.AttachedTo)
	var ignored []string
	if e.Checks != nil {
		if !planned.Flag(verifyAttribute) || e.Checks.WarnOnly != nil && e.Checks.WarnOnly(tfattr.ToModel[M](planned)) {
			return list
		}
		ignored = planned.Texts(ignoreFindingsAttribute)
	}
	for _, need := range names.Needs {
		if !slices.Contains(ignored, string(need.Code)) {
			list = append(list, e.linkEntry(ledger.Needed, party, need))
		}
	}
	return list
}

// assumedNeeds takes each argument that is unknown to name what it names in state. The apply that learns it may have
// dropped that already.
func (e *engine[M]) assumedNeeds(party *ledger.Party, prior, planned tfattr.Values) ([]ledger.Entry, Names) {
	unknown := slices.DeleteFunc(e.argumentNames(), func(name string) bool { return tfattr.Known(planned[name]) })
	if prior == nil || len(unknown) == 0 {
		return nil, Names{}
	}
	assumed := maps.Clone(planned)
	for _, name := range unknown {
		assumed[name] = prior[name]
	}
	names := e.names(e.derive(assumed))
	list := e.needEntries(party, names, assumed)
	for i := range list {
		list[i].Assumed = true
	}
	return list, names
}

// releases returns the entries for the claims that a resource removes, and for what it no longer provides.
func (e *engine[M]) releases(party *ledger.Party, before, after Names, removed []ledger.Claim) []ledger.Entry {
	list := slices.Concat(
		entries(ledger.Released, party, removed),
		entries(ledger.Lost, party, only(removed, ledger.Claim.IsTable)))
	provided := keySet{}
	// What the resource gives up without removing it keeps its parts.
	left := keysOf(without(without(before.Holds, keysOf(after.Holds).has), keysOf(removed).has))
	for _, link := range after.Provides {
		provided[link.Key] = true
	}
	for _, link := range before.Provides {
		if link.IsTested() && party.Action != ledger.Destroys {
			continue // any other change repeats the run
		}
		if !provided.has(link.Claim) && !left[link.Of] && (after.MayHold == nil || !after.MayHold(link.Claim)) {
			list = append(list, e.linkEntry(ledger.Withdrawn, party, link))
		}
	}
	return list
}

// judge turns the meetings of one resource's plan into diagnostics. It reports whether that resource must be written
// again, and returns the keys of what its destroy must leave to another.
func judge(meetings []ledger.Meeting, diags *diag.Diagnostics) (writeAgain bool, heldElsewhere []string) {
	var needed, untested, moved, unordered, undecided, passed, contested []ledger.Meeting
	for _, m := range meetings {
		planned := m.Change.Event == ledger.Released || m.Change.Event == ledger.Withdrawn
		shared := m.Change.By.Shared && m.Other.By.Shared
		switch other := m.Other.Event; {
		case other == ledger.Attached && m.ChangeCameFirst:
			writeAgain = true
		case other == ledger.Attached:
			unordered = append(unordered, m)
		case other == ledger.Undecided:
			undecided = append(undecided, m)
		case other == ledger.Set:
			if m.Other.Value == "" || m.Other.Value != m.Change.Value {
				contested = append(contested, m)
			}
		case !planned:
			// An apply has revoked what this resource also holds.
			writeAgain = writeAgain || shared && m.ChangeCameFirst
		case m.Other.Assumed && m.Change.By.Unnamed:
			// The unknown value is most likely the new name.
		case m.Change.IsTested():
			untested = append(untested, m)
		case other == ledger.Needed:
			needed = append(needed, m)
		case shared && other == ledger.Wanted:
			passed = append(passed, m)
		case shared && m.Change.By.Action == ledger.Destroys:
			// Only a destroy takes what its plan has learnt to the apply. If the destroy was planned first, the holder
			// plans an update instead, so that the apply hears of it.
			passed = append(passed, m)
			writeAgain = writeAgain || m.ChangeCameFirst
			heldElsewhere = append(heldElsewhere, m.Change.Key)
		default:
			moved = append(moved, m)
		}
	}
	reportNeeded(needed, diags)
	reportUntested(untested, diags)
	reportMoved(moved, diags)
	reportUnordered(unordered, diags)
	reportUndecided(undecided, diags)
	reportContested(contested, diags)
	reportPassed(passed, diags)
	return writeAgain, heldElsewhere
}
