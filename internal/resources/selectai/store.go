package selectai

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/db/jsonvalue"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/verify"
)

// kindStore is all that the engine calls for one kind.
type kindStore interface {
	lifecycle.Store[tfattr.Values]
	lifecycle.Finder[tfattr.Values]
	validate(config tfattr.Values, diags *diag.Diagnostics)
	plan(ctx context.Context, change *objectChange)
	tolerates(attribute string, planned, stored tfattr.Values) bool
	check(ctx context.Context, op *lifecycle.Operation, values tfattr.Values) []verify.Finding
	checkPlan(ctx context.Context, change *objectChange) []verify.Finding
}

// store is the kindStore that the kinds share. A kind that differs embeds it, and overrides methods.
type store struct{ *Definition }

func (s store) Derive(values tfattr.Values) tfattr.Values {
	values["id"] = tfattr.Derived(values.Text("name"), values["name"])
	values["revision"] = s.revision(values)
	return values
}

func (s store) ParseID(id string, blank tfattr.Values) (tfattr.Values, error) {
	blank["name"] = tfattr.Upper.Value(strings.ToUpper(id))
	return blank, s.Kind.CheckName(id)
}

func (s store) MayExist(ctx context.Context, op *lifecycle.Operation, known tfattr.Values) (bool, error) {
	return op.Objects.Exists(ctx, s.Kind, known.Text("name"))
}

func (s store) Read(ctx context.Context, op *lifecycle.Operation, known tfattr.Values) (tfattr.Values, bool, error) {
	object, found, err := op.Objects.Get(ctx, s.Kind, known.Text("name"))
	if !found {
		return nil, false, err
	}
	op.SetObjectID(object.ID)
	if err := readGrantees(ctx, op, known); err != nil {
		return nil, false, err
	}
	importing := op.Phase == lifecycle.Importing
	maps.Copy(known, s.decode(ctx, object, op.Diagnostics))
	for name, attribute := range s.promoted {
		if importing || !tfattr.IsEmpty(known[name]) {
			known[name] = s.decodeRow(ctx, object, name, attribute.GetType(), op.Diagnostics)
		}
	}
	if !importing {
		known[extraAttributes] = s.managedExtra(object, known)
		return known, true, nil
	}
	unknown := s.unknownRows(object)
	for name := range s.promoted {
		if !known[name].IsNull() {
			delete(unknown, s.key(name))
		}
	}
	known[extraAttributes] = formatExtra(unknown)
	return known, true, nil
}

func (s store) Create(ctx context.Context, op *lifecycle.Operation, planned *tfattr.Values) error {
	return s.create(ctx, op, *planned, func(ctx context.Context, object selectai.Object) error {
		return op.Objects.Create(ctx, object, selectai.Options{})
	})
}

// create makes the object by a call of send, and then shares it.
func (s store) create(
	ctx context.Context, op *lifecycle.Operation, planned tfattr.Values, send func(context.Context, selectai.Object) error,
) error {
	wanted := grantees(planned)
	if len(wanted) > 0 {
		if err := s.checkSharing(ctx, op.Objects); err != nil {
			return err
		}
		recordGrantees(ctx, planned, nil) // for a create that fails before its grants
	}
	err := op.Settle(ctx, func(ctx context.Context) error { return send(ctx, s.encode(planned)) })
	if err != nil || len(wanted) == 0 {
		return err
	}
	return s.shareNew(ctx, op, planned, wanted)
}

func (s store) Update(ctx context.Context, op *lifecycle.Operation, state *tfattr.Values, planned tfattr.Values) error {
	current := *state
	update := s.updateInPlace
	if changes := s.unchangeables(current, planned); len(changes) > 0 {
		if !s.swappable() {
			return tfdiag.At(changes[0].attribute, oracle.Advise(
				fmt.Errorf("%s cannot take its new value in place, which the plan could not know", changes[0].attribute),
				"Nothing was changed. Apply again: the new plan shows a replacement."))
		}
		update = s.swap
	}
	if err := update(ctx, op, current, planned); err != nil {
		return err
	}
	if current.Flag("enabled") && !planned.Flag("enabled") {
		s.warnOfDependents(ctx, op, "Disabled", planned.Text("name"))
	}
	return s.share(ctx, op, current, grantees(planned))
}

func (s store) updateInPlace(ctx context.Context, op *lifecycle.Operation, current, planned tfattr.Values) error {
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(s.rows)), func(name string) bool {
		return tfattr.Equivalent(current[name], planned[name]) || s.keepsRow(name, planned)
	})
	if len(changed) > 0 || s.extraDiffers(current, planned) {
		if err := s.setAttributes(ctx, op, planned, changed); err != nil {
			return err
		}
	}
	if enabled := planned.Flag("enabled"); enabled != current.Flag("enabled") {
		return op.Objects.SetEnabled(ctx, s.Kind, planned.Text("name"), enabled)
	}
	return nil
}

// keepsRow reports whether an attribute leaves the configuration and stays in the database.
func (d *Definition) keepsRow(name string, planned tfattr.Values) bool {
	return slices.Contains(d.keptRows, name) && planned[name].IsNull()
}

func (s store) extraDiffers(current, planned tfattr.Values) bool {
	names := append(slices.Collect(maps.Keys(s.promoted)), extraAttributes)
	return slices.ContainsFunc(names, func(name string) bool { return !tfattr.Equivalent(current[name], planned[name]) })
}

// setAttributes lays the changes over the stored rows and sends them all, which is right whether the
// database merges or replaces.
func (s store) setAttributes(
	ctx context.Context, op *lifecycle.Operation, planned tfattr.Values, changed []string,
) error {
	object, err := lifecycle.Existing(op.Objects.Get(ctx, s.Kind, planned.Text("name")))
	if err != nil {
		return err
	}
	extra := s.extra(planned)
	stored := s.typedRows(object, extra)
	rows := s.overlay(stored, planned, changed, extra)
	differing := maps.Clone(rows)
	maps.DeleteFunc(differing, func(key string, value any) bool {
		return !slices.Contains(changed, s.attribute(key)) && jsonvalue.Equal(value, stored[key])
	})
	if len(differing) == 0 {
		return nil
	}
	if s.Kind == selectai.VectorIndex {
		// An index fails the whole call over one create-only key, and which keys those are is not fully known.
		rows = differing
	}
	for _, name := range s.createOnly {
		delete(rows, s.key(name))
	}
	return op.Objects.SetAttributes(ctx, object, rows)
}

func (s store) Drop(ctx context.Context, op *lifecycle.Operation, state tfattr.Values) (lifecycle.DropOutcome, error) {
	return lifecycle.DropSent, s.drop(ctx, op, state.Text("name"), selectai.Options{})
}

func (s store) drop(ctx context.Context, op *lifecycle.Operation, name string, options selectai.Options) error {
	err := op.Objects.Drop(ctx, s.Kind, name, options)
	if err == nil {
		s.warnOfDependents(ctx, op, "Dropped", name)
	}
	return err
}
