package lifecycle

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

func (e *engine[M]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	prior := e.unpack(ctx, req.State.Raw)
	e.setIdentity(ctx, resp.Identity, e.id(prior), &resp.Diagnostics)
	private := loadPrivateState(ctx, req.Private, &resp.Diagnostics)
	private.dropPlan = dropPlan{}
	op := e.writeOperation(private, &resp.Diagnostics)
	state, err := e.update(ctx, op, prior, e.unpack(ctx, req.Plan.Raw), e.unpack(ctx, req.Config.Raw), private)
	if err != nil {
		resp.Diagnostics.Append(tfdiag.Failure("update "+e.Noun, e.subject(prior), err))
	}
	e.runDeferred(ctx, op, prior)
	resp.State.Raw = e.pack(ctx, state)
	private.save(ctx, resp.Private, &resp.Diagnostics)
}

// update returns the state to save. After a failure that is the prior state with whatever did change.
func (e *engine[M]) update(
	ctx context.Context, op *Operation, prior, planned, config tfattr.Values, private *privateState,
) (tfattr.Values, error) {
	if err := e.checkOrigin(ctx, op, planned, private); err != nil {
		return prior, err
	}
	if e.IDAttribute != "" && planned[e.IDAttribute].IsUnknown() {
		planned[e.IDAttribute] = e.derive(planned)[e.IDAttribute]
	}
	book := &e.backend.Ledger
	earlier, names := e.names(prior), e.names(planned)
	before, after := earlier.Holds, names.Holds
	takenAlong := without(earlier.TakesAlong, keysOf(names.TakesAlong).has)
	unlock, err := book.Lock(ctx, slices.Concat(before, takenAlong, names.written()))
	if err != nil {
		return prior, err
	}
	defer unlock()
	defer book.Enter(ctx, entries(ledger.Written, nil, []ledger.Claim{updateOf(writeMark(before, after))}))
	dropped := only(names.AttachedTo, e.wasDropped)
	// A user or role takes only access along, which leaves the object's id as it was.
	if len(without(dropped, ledger.Claim.IsGrantee)) > 0 {
		private.ObjectID = ""
	}
	if len(dropped) > 0 || e.Shared && slices.ContainsFunc(after, e.wasDropped) {
		if stored, err := e.load(ctx, op, prior); err != nil {
			return prior, err
		} else if stored == nil {
			return e.createAgain(ctx, op, prior, planned, config, after)
		}
	}
	if e.Adopts && (len(without(after, keysOf(before).has)) > 0 || len(private.Adopted) > 0) {
		stored, err := e.load(ctx, op, planned)
		if err != nil {
			return prior, err
		}
		e.noteAdopted(ctx, op, before, after, stored)
	}
	op.Forced = e.forces(planned)
	// The apply has just planned this update again, which has refused to remove what is needed.
	e.beginRemoval(ctx, op, ledger.Removed, prior, without(slices.Concat(before, takenAlong), keysOf(after).has))
	saved, err := e.write(ctx, op, prior, planned, config)
	if err == nil && !op.Diagnostics.HasError() {
		op.finishAdoption(before, after)
	}
	book.Enter(ctx, entries(ledger.Written, e.party(saved, ledger.Keeps), e.names(saved).Holds))
	return saved, err
}

func (e *engine[M]) wasDropped(claim ledger.Claim) bool {
	return e.backend.Ledger.Has(claim, ledger.Replaced, ledger.Removed)
}

// createAgain is the update of an object that has gone with what it was attached to.
func (e *engine[M]) createAgain(
	ctx context.Context, op *Operation, prior, planned, config tfattr.Values, claims []ledger.Claim,
) (tfattr.Values, error) {
	state, err := e.createLocked(ctx, op, planned, config, e.names(prior).Holds, claims)
	if state == nil {
		return prior, err
	}
	return state, err
}

func (e *engine[M]) write(
	ctx context.Context, op *Operation, prior, planned, config tfattr.Values,
) (tfattr.Values, error) {
	private := op.private
	if !e.passesChecks(ctx, op, planned) {
		return prior, nil
	}
	state := prior
	// Once the store has been called, it may itself have created the object anew.
	storeCalled := false
	reread := func(ctx context.Context) error {
		stored, err := e.load(ctx, op, state)
		if err != nil {
			return err
		}
		if stored == nil {
			return ErrGone
		}
		if !storeCalled && isNamesake(op, private) {
			return errNamesake
		}
		private.ObjectID = op.objectID
		state = e.merge(ctx, state, stored, private)
		return nil
	}
	// Each attempt reads first and writes only what still differs, so none is a blind replay.
	err := oracle.Repeat(ctx, func(ctx context.Context) error {
		ctx = oracle.ReadOnceUntilWrite(ctx)
		if err := reread(ctx); err != nil {
			return err
		}
		storeCalled = true
		current := tfattr.ToModel[M](state)
		err := e.Store.Update(ctx, op, &current, e.withSecrets(planned, config))
		state = tfattr.FromModel(current)
		return err
	})
	if err == nil {
		return e.confirm(ctx, op, prior, planned, private)
	}
	ctx, cancel := oracle.CleanupContext(ctx, err)
	defer cancel()
	_ = reread(ctx) // if this fails too, the next refresh finds what changed
	return state, err
}
