package lifecycle

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

// This file keeps the rule that the provider removes only what it made, and only when the configuration asks.

// MayRemove reports whether Update or Drop may remove one of the resource's claims from the database. It may not if
// another resource holds it or, unless Forced, if it was there before. Drop is not called if that goes for all.
func (op *Operation) MayRemove(claim ledger.Claim) bool {
	return (op.Forced || !op.private.Adopted.has(claim)) && !op.heldElsewhere.has(claim)
}

func (e *engine[M]) forces(values tfattr.Values) bool {
	return e.Forces != nil && e.Forces(tfattr.ToModel[M](values))
}

// removable returns the claims that a resource with these values removes when it gives them up.
func (e *engine[M]) removable(claims []ledger.Claim, values tfattr.Values, private *privateState) []ledger.Claim {
	if e.forces(values) {
		return claims
	}
	return without(claims, private.Adopted.has)
}

// Rename says, in Update, that one object of the resource has a new claim. It stays owned or adopted, as it was.
func (op *Operation) Rename(from, to ledger.Claim) {
	if from.Key != to.Key {
		op.private.Adopted.set(to, op.private.Adopted.has(from))
		op.private.Adopted.set(from, false)
		op.renamed = append(op.renamed, to)
	}
}

// Made says that the store has created the object of a claim, whatever a read had found under that name.
func (op *Operation) Made(claim ledger.Claim) { op.private.Adopted.set(claim, false) }

// Adopt says that the object of a claim was there before, although the resource's Read could not show that.
func (op *Operation) Adopt(claim ledger.Claim) { op.private.Adopted.set(claim, true) }

func (k keySet) set(claim ledger.Claim, member bool) {
	if member {
		k[claim.Key] = true
	} else {
		delete(k, claim.Key)
	}
}

// MarshalJSON writes the keys as a sorted list.
func (k keySet) MarshalJSON() ([]byte, error) { return json.Marshal(slices.Sorted(maps.Keys(k))) }

// UnmarshalJSON adds to the set.
func (k *keySet) UnmarshalJSON(stored []byte) error {
	var keys []string
	err := json.Unmarshal(stored, &keys)
	if *k == nil {
		*k = keySet{}
	}
	for _, key := range keys {
		(*k)[key] = true
	}
	return err
}

// noteAdopted records which of the claims that a write gains are in the database already. stored is what a read of
// the planned values has found, or nil.
func (e *engine[M]) noteAdopted(
	ctx context.Context, op *Operation, before, after []ledger.Claim, stored tfattr.Values,
) {
	book := &e.backend.Ledger
	had, present := keysOf(before), keysOf(e.names(stored).Holds)
	var made []ledger.Claim
	for _, claim := range after {
		// It counts as it was before the apply, so that the order of two resources does not decide who owns it.
		wasThere := present.has(claim) && !book.Has(claim, ledger.Made, ledger.HandedOver) ||
			e.Shared && book.Has(claim, ledger.Removed)
		if !had.has(claim) || !wasThere {
			op.private.Adopted.set(claim, wasThere)
		}
		if !wasThere {
			made = append(made, claim)
		}
	}
	book.Enter(ctx, entries(ledger.Made, nil, made))
}

// finishAdoption says what a write that has succeeded has adopted and left, and forgets the latter.
func (op *Operation) finishAdoption(before, after []ledger.Claim) {
	adopted, kept := op.private.Adopted, keysOf(after)
	if gained := only(without(after, keysOf(slices.Concat(before, op.renamed)).has), adopted.has); len(gained) > 0 {
		op.Diagnostics.AddWarning("The database already had part of this resource", fmt.Sprintf(
			"This resource has adopted %s. What it adopts stays in the database when it leaves the configuration, "+
				"or the resource is destroyed.", ListClaims(gained)))
	}
	if left := only(without(before, kept.has), adopted.has); len(left) > 0 && !op.Forced {
		op.Diagnostics.AddWarning("What was adopted stays in the database", fmt.Sprintf(
			"This resource no longer manages %s. The database had that before the resource did, so it is not removed.",
			ListClaims(left)))
	}
	maps.DeleteFunc(adopted, func(key string, _ bool) bool { return !kept[key] })
}

// beginRemoval tells the rest of an apply that claims are about to go, and finds those that must stay for another
// resource. It returns the meetings with resources of this apply that cannot do without one of the others.
func (e *engine[M]) beginRemoval(
	ctx context.Context, op *Operation, event ledger.Event, state tfattr.Values, claims []ledger.Claim,
) []ledger.Meeting {
	op.heldElsewhere = keySet{}
	maps.Copy(op.heldElsewhere, op.private.HandOver)
	for _, key := range op.private.HeldElsewhere {
		op.heldElsewhere[key] = true
	}
	meetings := e.backend.Ledger.Enter(ctx, entries(event, e.party(state, ledger.Destroys), only(claims, op.MayRemove)))
	for _, m := range meetings {
		if m.Other.Event == ledger.Written || m.Other.Event == ledger.Held {
			op.heldElsewhere[m.Change.Key] = true
		}
	}
	return slices.DeleteFunc(meetings, func(m ledger.Meeting) bool { return !op.MayRemove(m.Change.Claim) })
}

// Inherits reports, in Create, whether the resource that this one replaces has left it the object of a claim.
func (op *Operation) Inherits(claim ledger.Claim) bool {
	return op.Ledger.Has(claim, ledger.HandedOver)
}

// handOver lets the create of a replacement own what the drop leaves for it, and returns those claims.
func (e *engine[M]) handOver(
	ctx context.Context, op *Operation, state tfattr.Values, claims []ledger.Claim,
) []ledger.Claim {
	kept := only(claims, op.private.HandOver.has)
	if len(kept) > 0 {
		e.backend.Ledger.Enter(ctx, entries(ledger.HandedOver, nil, without(kept, op.private.Adopted.has)))
		e.backend.Refreshed.Add(e.predecessorKey(state), (&privateState{Notes: op.Notes}).marshal())
	}
	return kept
}

func (e *engine[M]) predecessorKey(values tfattr.Values) string {
	return "replaced " + e.originKey(values)
}

// errStillNeeded refuses a drop that its plan could not know to refuse, because a name was unknown then.
func errStillNeeded(meetings []ledger.Meeting) error {
	return oracle.Advise(fmt.Errorf("it is needed by %s, and was left as it is", affected(meetings)),
		"Plan again, now that all names are known.")
}

// warnOfLoss says in a plan which data a drop destroys.
func (e *engine[M]) warnOfLoss(state tfattr.Values, owned []ledger.Claim, diags *diag.Diagnostics) {
	if e.Loses == nil || e.backend.Applying.Load() {
		return
	}
	if loss := e.Loses(tfattr.ToModel[M](state), owned); loss != "" {
		// The CLI shows only one of the warnings that share a summary.
		diags.AddWarning("Destroying the "+e.party(state, ledger.Destroys).Subject+" loses data", loss)
	}
}

// warnOfBreakage says in a plan what a drop breaks outside the configuration.
func (e *engine[M]) warnOfBreakage(ctx context.Context, state tfattr.Values, diags *diag.Diagnostics) {
	if e.Breaks == nil || e.backend.Applying.Load() {
		return
	}
	if damage := e.Breaks(ctx, e.backend.Cached, tfattr.ToModel[M](state)); damage != "" {
		diags.AddWarning("Destroying the "+e.party(state, ledger.Destroys).Subject+" may break what stays", damage)
	}
}

// checkReplacement refuses a replacement that would drop what today's configuration does not ask to drop.
func (e *engine[M]) checkReplacement(change *Planning, prior, planned tfattr.Values) {
	var err error
	switch {
	case e.HoldsData && !change.Refreshed:
		// This may be an apply that has just learnt a value, where Terraform refuses a change to a replacement.
		err = oracle.Advise(
			fmt.Errorf("the new %s forces a replacement, which needs a plan that knows it and refreshes. Nothing was "+
				"changed", change.ReplacedBy[0]),
			"Plan again, without -refresh=false. If the value is still unknown, apply with -replace for this resource.")
	case e.leaves(planned) && !e.leaves(prior) && e.id(prior) != e.id(planned):
		// Under create_before_destroy, nothing takes the new setting from this plan to the drop.
		err = oracle.Advise(
			fmt.Errorf("the configuration now says to leave it in the database, but a replacement for the new %s "+
				"would follow the state, and drop it", change.ReplacedBy[0]),
			"Apply that setting by itself first, and then make the other change.")
	default:
		return
	}
	change.Diagnostics.Append(tfdiag.Failure("replace "+e.Noun, e.subject(prior), tfdiag.At(change.ReplacedBy[0], err)))
}
