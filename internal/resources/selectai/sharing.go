package selectai

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

// sharedWith returns the attribute shared_with. Its description starts with what the grantees can do, and need.
func sharedWith(description string) schema.SetAttribute {
	return schema.SetAttribute{
		MarkdownDescription: description +
			" No view shows who has access, so it is not imported, and grants and revokes made elsewhere are not detected.",
		Optional:    true,
		ElementType: tfattr.Upper,
		CustomType:  tfattr.LongSetOf(tfattr.Upper),
		Validators:  tfattr.CheckSet(tfattr.Identifier),
	}
}

func (d *Definition) shareable() bool { return d.options["shared_with"] != nil }

// checkSharing refuses shared_with before anything is written, if the database has no call for it.
func (d *Definition) checkSharing(ctx context.Context, objects *selectai.Client) error {
	if err := objects.CheckSharing(ctx, d.Kind); err != nil {
		return tfdiag.At("shared_with", err)
	}
	return nil
}

// planSharing plans the grants that new grantees lack, and checks an object's first grantees. A create checks for
// itself, since its plan must not connect.
func (d *Definition) planSharing(ctx context.Context, change *objectChange) {
	if change.Clients == nil {
		return
	}
	d.planNewGrantees(change)
	if len(grantees(change.Prior)) > 0 || len(grantees(change.Planned)) == 0 {
		return
	}
	if err := d.checkSharing(ctx, change.Clients.Objects); err != nil {
		change.Diagnostics.Append(tfdiag.Failure("share "+d.Kind.Noun, change.Prior.Text("name"), err))
	}
}

// unlistedAccess warns of what an object loses when it is created anew. The CLI shows only one of the warnings that
// share a summary, so that has the name.
func (d *Definition) unlistedAccess(name string) (summary, detail string) {
	return "The " + d.Kind.Noun + " " + name + " may lose access that was granted by hand",
		"No view shows who has access to a " + d.Kind.Noun + ", so one that is created anew is shared only with those " +
			"in shared_with. Add to that list any other user or role that is to keep its access."
}

// shareNew outlasts Ctrl-C by a few seconds, because a failure taints the object.
func (s store) shareNew(
	ctx context.Context, op *lifecycle.Operation, state tfattr.Values, wanted map[string]bool,
) error {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	err := oracle.Repeat(ctx, func(ctx context.Context) error { return s.share(ctx, op, state, wanted) })
	if err != nil && s.Kind == selectai.VectorIndex {
		return oracle.Advise(err, "The index was created, and is tainted. So that its documents are not embedded again, "+
			"run terraform untaint before the next apply, which then makes the missing grants.")
	}
	return err
}

func recordGrantees(ctx context.Context, state tfattr.Values, held map[string]bool) {
	state["shared_with"] = tfattr.LongSet{SetValue: tfattr.SetOf(ctx, tfattr.Upper, slices.Sorted(maps.Keys(held)))}
}

// share grants and revokes the difference. State is the only record, so it records how far it got.
func (s store) share(
	ctx context.Context, op *lifecycle.Operation, current tfattr.Values, wanted map[string]bool,
) error {
	held := grantees(current)
	progressed := false
	defer func() {
		if progressed {
			recordGrantees(ctx, current, held)
		}
	}()
	for _, grantee := range slices.Concat(slices.Sorted(maps.Keys(held)), slices.Sorted(maps.Keys(wanted))) {
		if held[grantee] == wanted[grantee] && op.Notes[newGranteeNote+grantee] == "" {
			continue
		}
		call := op.Objects.Unshare
		if wanted[grantee] {
			call = op.Objects.Share
		}
		err := retryOnce(ctx, func(ctx context.Context) error { return call(ctx, s.Kind, current.Text("name"), grantee) })
		if err != nil {
			return tfdiag.At("shared_with", fmt.Errorf("changing the access of %s: %w", grantee, err))
		}
		if wanted[grantee] {
			held[grantee] = true
		} else {
			delete(held, grantee)
		}
		delete(op.Notes, newGranteeNote+grantee)
		delete(op.Notes, userIDNote+grantee)
		delete(op.Notes, roleIDNote+grantee)
		progressed = true
	}
	return nil
}

// retryOnce sends an abandoned call once more, briefly. Sharing cannot be read back and does no harm
// twice, so only an answer can keep state true.
func retryOnce(ctx context.Context, change func(context.Context) error) error {
	err := change(ctx)
	if errors.Is(err, oracle.ErrAbandoned) {
		ctx, cancel := oracle.CleanupContext(ctx, err)
		defer cancel()
		if change(ctx) == nil {
			return nil
		}
	}
	if errors.Is(err, oracle.ErrOutcomeUnknown) {
		return oracle.Advise(
			err,
			"It may have changed, and no view shows that. Apply this same shared_with again before you edit it.",
		)
	}
	return err
}

// grantees returns each user and role in one spelling. It leaves out the owner, whom the database refuses.
func grantees(object tfattr.Values) map[string]bool {
	names := map[string]bool{}
	if object["shared_with"] == nil {
		return names // the kind cannot be shared
	}
	for _, text := range object.Texts("shared_with") {
		name, _ := oracle.ParseName(text) // the validator has parsed it
		if name.String() != object.Text("owner") {
			names[name.Written()] = true
		}
	}
	return names
}

// shareAgain makes the grants that a swap did not confirm. State forgets those that fail, so that the next apply
// tries them again.
func (s store) shareAgain(
	ctx context.Context, op *lifecycle.Operation, current tfattr.Values, unconfirmed []string,
) error {
	held := grantees(current)
	var failures []error
	for _, grantee := range unconfirmed {
		err := oracle.Repeat(ctx, func(ctx context.Context) error {
			return op.Objects.Share(ctx, s.Kind, current.Text("name"), grantee)
		})
		if err != nil {
			delete(held, grantee)
			failures = append(failures, fmt.Errorf("granting %s access again: %w", grantee, err))
		}
	}
	if len(failures) == 0 {
		return nil
	}
	recordGrantees(ctx, current, held)
	return tfdiag.At("shared_with", errors.Join(failures...))
}
