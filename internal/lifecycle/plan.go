package lifecycle

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/verify"
)

func (e *engine[M]) ValidateConfig(
	ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse,
) {
	if e.Validate != nil {
		e.Validate(tfattr.ToModel[M](e.unpack(ctx, req.Config.Raw)), &resp.Diagnostics)
	}
}

func (e *engine[M]) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	private := loadPrivateState(ctx, req.Private, &resp.Diagnostics)
	first := private.First
	private.dropPlan = dropPlan{KeepsNames: private.KeepsNames && req.State.Raw.IsNull()}
	prior := e.unpack(ctx, req.State.Raw)
	if !req.Plan.Raw.IsNull() {
		config := e.unpack(ctx, req.Config.Raw)
		change := e.planChange(ctx, prior, e.unpack(ctx, req.Plan.Raw), config, private, &resp.Diagnostics)
		planned := tfattr.FromModel(change.Planned)
		if e.backend != nil && !resp.Diagnostics.HasError() {
			if prior == nil || !maps.EqualFunc(planned, prior, attr.Value.Equal) {
				e.enterEdits(ctx, &change.Planning, prior, planned)
			}
			e.planWithOthers(ctx, &change.Planning, prior, planned, private, first)
		}
		resp.Plan.Raw = e.pack(ctx, deferSpelling(ctx, prior, planned, change.MayKeep))
		for _, name := range change.ReplacedBy {
			resp.RequiresReplace.Append(path.Root(name))
		}
	} else if e.backend != nil {
		e.enterDestroy(ctx, prior, private, &resp.Diagnostics)
		e.enterRemovalEdits(ctx, prior, private, &resp.Diagnostics)
	}
	private.save(ctx, resp.Private, &resp.Diagnostics)
}

// planWithOthers holds a plan against those of the other resources. It may turn no change into an update.
func (e *engine[M]) planWithOthers(
	ctx context.Context, change *Planning, prior, planned tfattr.Values, private *privateState, first *firstPlan,
) {
	// Terraform plans a replacement a second time as a create, with the private state of the first plan.
	secondPlan := change.Creates && first != nil
	if change.Creates {
		tainted := !secondPlan && e.recall(e.originKey(planned), private)
		if secondPlan && !first.Entered {
			e.enterReplacement(ctx, *first, planned, private, change.Diagnostics)
		} else if tainted && e.IfExists != AddTo {
			e.enterReplacement(ctx, firstPlan{}, planned, private, change.Diagnostics)
		}
		if e.IfExists == AddTo && (secondPlan || tainted) {
			private.HandOver = keysOf(e.names(planned).Holds)
		}
		if e.StateOnly && secondPlan {
			private.Repeat = e.planRepeat(planned)
		}
		private.Successor, private.Next = e.id(planned), e.describeSuccessor(planned)
		private.Unforced = e.Forces != nil && !e.forces(planned)
		// Without the old object's private state, a drop could not tell what it had adopted.
		private.Leave = e.leaves(planned) || e.Adopts && !secondPlan && !tainted
	} else {
		private.First = &firstPlan{Entered: change.Replaces(), Leaves: e.leaves(prior)}
	}
	if change.Replaces() {
		e.checkReplacement(change, prior, planned)
		e.warnOfFailingReplacement(ctx, planned, change.Diagnostics)
	}
	if secondPlan || !e.enterChange(ctx, change, prior, planned, private) {
		return
	}
	// An apply must not make unknown what its plan knew, and it has no need to if the update stands anyway.
	if !e.backend.Applying.Load() || maps.EqualFunc(planned, prior, attr.Value.Equal) {
		planned[e.IDAttribute] = types.StringUnknown()
	}
}

// recall fills in the private state that the run has under a key, and reports whether there is any.
// A tainted object is planned as a create without its private state, and its drop gets that of the plan.
func (e *engine[M]) recall(key string, private *privateState) bool {
	found := e.backend.Refreshed.Get(key)
	for _, stored := range found {
		_ = json.Unmarshal(stored, private) // Read has just written it
	}
	private.dropPlan = dropPlan{}
	return len(found) > 0
}

// newChange returns a change that knows nothing of the run. prior is nil for a create.
func (e *engine[M]) newChange(
	ctx context.Context, prior, proposed, config tfattr.Values, private *privateState, diags *diag.Diagnostics,
) *Change[M] {
	change := &Change[M]{
		Config:  tfattr.ToModel[M](config),
		Prior:   tfattr.ToModel[M](e.nullValues(ctx)),
		Planned: e.Store.Derive(tfattr.ToModel[M](keepSpelling(prior, proposed))),
		Planning: Planning{
			Creates: prior == nil, Diagnostics: diags, Run: new(verify.Plan), Notes: private.Notes, holdsData: e.HoldsData,
			adopted: private.Adopted,
		},
	}
	if prior != nil {
		change.Prior = tfattr.ToModel[M](prior)
	}
	return change
}

// planChange plans a create, an update or no change.
func (e *engine[M]) planChange(
	ctx context.Context, prior, proposed, config tfattr.Values, private *privateState, diags *diag.Diagnostics,
) *Change[M] {
	change := e.newChange(ctx, prior, proposed, config, private, diags)
	if e.backend != nil {
		change.Run, change.Schema, change.ledger = e.backend.Plan.ForResource(), e.schema(), &e.backend.Ledger
	}
	if e.backend != nil && prior != nil {
		change.Clients = e.backend.Cached
		change.Refreshed = len(e.backend.Refreshed.Get(e.originKey(prior))) > 0
	}
	change.ReplaceIfDiffers(e.ReplacedBy...)
	if e.Plan != nil {
		e.Plan(ctx, change)
		change.Planned = e.Store.Derive(change.Planned)
	}
	planned := tfattr.FromModel(change.Planned)
	if prior != nil && e.Owner != nil {
		planned[e.Owner.Attribute] = prior[e.Owner.Attribute]
	}
	if prior != nil && !change.ForceUpdate && changesNothing(prior, planned, config) {
		planned = prior
	}
	change.Planned = tfattr.ToModel[M](planned)
	e.checkPlan(ctx, change)
	return change
}

// changesNothing reports whether a plan differs from the state only by the framework's "known after apply".
func changesNothing(prior, planned, config tfattr.Values) bool {
	for name, value := range planned {
		leftToProvider := value.IsUnknown() && config[name].IsNull()
		if !leftToProvider && !value.Equal(prior[name]) {
			return false
		}
	}
	return true
}

// warnOfFailingReplacement runs the checks early, because a replacement drops the old object first.
// It only warns: the same apply may create what is missing now.
func (e *engine[M]) warnOfFailingReplacement(ctx context.Context, planned tfattr.Values, diags *diag.Diagnostics) {
	op := &Operation{Clients: e.backend.Cached, Diagnostics: diags}
	findings := slices.DeleteFunc(e.findings(ctx, op, planned), func(finding verify.Finding) bool {
		return finding.Severity() != verify.Error
	})
	for _, finding := range findings {
		diags.AddAttributeWarning(path.Root(finding.Attribute),
			"Replacement may fail after the "+e.Noun+" is dropped",
			fmt.Sprintf("%s\n\nUnless this apply puts that right first, the old %s is dropped and the new one refused.",
				finding.Message, e.Noun))
	}
}
