package lifecycle

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/verify"
)

func (e *engine[M]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	prior := e.unpack(ctx, req.State.Raw)
	known := maps.Clone(prior) // A refresh fills in its owner.
	e.setIdentity(ctx, resp.Identity, e.id(known), &resp.Diagnostics)
	if e.backend == nil {
		return
	}
	private := loadPrivateState(ctx, req.Private, &resp.Diagnostics)
	private.dropPlan = dropPlan{}
	op := &Operation{Clients: e.backend.Cached, Diagnostics: &resp.Diagnostics, Notes: private.Notes}
	if private.Importing {
		op.Phase = Importing
	}
	if err := e.refreshDatabase(ctx, op, private); err != nil {
		resp.Diagnostics.Append(tfdiag.Failure("read "+e.Noun, e.subject(known), err))
		return
	}
	state, findings, err := e.refresh(ctx, op, known, private)
	switch {
	case err != nil:
		resp.Diagnostics.Append(tfdiag.Failure("read "+e.Noun, e.subject(known), err))
	case state == nil:
		resp.State.RemoveResource(ctx)
	default:
		for _, finding := range findings {
			// Only a warning, so that a broken stack can still be planned, repaired and destroyed.
			resp.Diagnostics.Append(tfdiag.Finding(finding, verify.Warning))
		}
		e.backend.Refreshed.Add(e.originKey(state), private.marshal())
		if e.Adopts && e.id(known) != e.id(state) {
			// A create that has failed halfway is planned again under the id that it was to have.
			e.backend.Refreshed.Add(e.originKey(known), private.marshal())
		}
		private.save(ctx, resp.Private, &resp.Diagnostics)
		if maps.EqualFunc(prior, state, attr.Value.Equal) {
			endUnchanged(ctx, &resp.Diagnostics)
		} else {
			resp.State.Raw = e.pack(ctx, state)
		}
	}
}

// refresh returns the state as the database has it, or nil if the object is gone, and what the checks find.
func (e *engine[M]) refresh(
	ctx context.Context, op *Operation, known tfattr.Values, private *privateState,
) (tfattr.Values, []verify.Finding, error) {
	if err := e.checkOwner(ctx, op, known); err != nil {
		return nil, nil, err
	}
	stored, err := e.load(ctx, op, known)
	if stored == nil {
		return nil, nil, err
	}
	private.ObjectID = op.objectID
	state := e.merge(ctx, known, stored, private)
	findings := e.findings(ctx, op, state)
	if op.Phase == Importing {
		private.Importing = false
		ignoreErrors(ctx, state, findings)
	}
	return state, findings, nil
}

// load returns what the database holds, or nil. An attribute that is absent there has its default.
func (e *engine[M]) load(ctx context.Context, op *Operation, known tfattr.Values) (tfattr.Values, error) {
	stored, found, err := e.Store.Read(ctx, op, tfattr.ToModel[M](known))
	if err != nil || !found || op.Predecessor != "" && op.objectID == op.Predecessor {
		return nil, err
	}
	return e.withDefaults(ctx, tfattr.FromModel(stored)), nil
}

// loadUnexpected is load for an object that is probably absent.
func (e *engine[M]) loadUnexpected(ctx context.Context, op *Operation, known tfattr.Values) (tfattr.Values, error) {
	if finder, ok := e.Store.(Finder[M]); ok {
		if may, err := finder.MayExist(ctx, op, tfattr.ToModel[M](known)); err != nil || !may {
			return nil, err
		}
	}
	return e.load(ctx, op, known)
}

func (e *engine[M]) withDefaults(ctx context.Context, values tfattr.Values) tfattr.Values {
	for name, attribute := range e.Definition.Schema.Attributes {
		if attribute.IsComputed() && values[name].IsNull() {
			values[name] = tfattr.Default(ctx, attribute)
		}
	}
	return values
}

// merge returns stored, but in the known spelling wherever the meaning is the same.
func (e *engine[M]) merge(ctx context.Context, known, stored tfattr.Values, private *privateState) tfattr.Values {
	state := tfattr.Values{}
	for name, value := range stored {
		if private.storedAs(name, value) || tfattr.Equivalent(known[name], value) {
			state[name] = known[name]
		} else {
			// What is derived from it must be the same at the next read.
			state[name] = tfattr.Normalized(ctx, value)
			delete(private.StoredHashes, name)
		}
	}
	return withoutUnknowns(ctx, e.derive(e.withDefaults(ctx, state)))
}

func withoutUnknowns(ctx context.Context, values tfattr.Values) tfattr.Values {
	for name, value := range values {
		if value.IsUnknown() {
			values[name] = tfattr.Null(ctx, value.Type(ctx))
		}
	}
	return values
}
