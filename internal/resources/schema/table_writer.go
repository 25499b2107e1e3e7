package schema

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/usersql"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfdiag"
)

// tableWriter writes and drops tables for oracleai_table and oracleai_table_set.
type tableWriter struct {
	*lifecycle.Operation
	// attribute is the argument that holds the source, at which diagnostics point.
	attribute string
	// created has the tables that the writer has set out to create.
	created []table.Definition
}

func (w *tableWriter) warn(summary, detail string) {
	w.Diagnostics.AddAttributeWarning(path.Root(w.attribute), summary, detail)
}

// create makes the tables that are missing, and brings the others into line. If the database refuses a step, the new
// tables go again: the corrected source would otherwise find them there, and could not tell that they are its own.
func (w *tableWriter) create(ctx context.Context, to declaredTables) error {
	err := oracle.Repeat(ctx, func(ctx context.Context) error { return w.write(ctx, declaredTables{}, to) })
	refused := oracle.Refused(err) || errors.Is(err, oracle.ErrConflict)
	if err != nil && (len(w.created) == 0 || refused && w.undo(ctx, err) == nil) {
		return err
	}
	// The tables exist, or may, so state must have them.
	_ = w.Settle(ctx, func(context.Context) error { return nil })
	return err
}

// undo drops the new tables, apart from those in which someone else has a share.
func (w *tableWriter) undo(ctx context.Context, failure error) error {
	raced := table.NameIsTaken(failure) || errors.Is(failure, oracle.ErrConflict)
	created := declare(nil, w.created, "", false)
	edits, _, err := editsBetween(ctx, w.Tables, declaredTables{}, created, nil)
	if err != nil {
		return err
	}
	var own []oracle.Name
	for _, edit := range edits {
		name := edit.After.Name
		switch {
		case edit.stored == nil:
		case raced && (edit.Reshapes || edit.Refusal != nil), !w.isEmpty(ctx, name):
			w.Adopt(tableClaim(name))
		default:
			own = append(own, name)
		}
	}
	return w.Tables.Drop(ctx, own...)
}

func (w *tableWriter) isEmpty(ctx context.Context, name oracle.Name) bool {
	anyRow, err := usersql.ParseExists("SELECT 1 FROM "+name.SQL()+" WHERE ROWNUM = 1", usersql.Batch{})
	if err != nil {
		return false
	}
	answer, err := anyRow.Ask(ctx, w.DB)
	return err == nil && answer != usersql.Found
}

// write takes the tables from one source to another, and last drops those that leave, if both sources say so.
func (w *tableWriter) write(ctx context.Context, from, to declaredTables) error {
	notes := tableNotes(w.Notes)
	edits, stored, err := editsBetween(ctx, w.Tables, from, to, notes)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(edits, func(edit tableEdit) bool { return edit.Refusal != nil }); i >= 0 {
		return tfdiag.At(w.attribute, to.about(edits[i].After, edits[i].Refusal))
	}
	var changes []table.Edit
	for _, edit := range edits {
		w.begin(from, to, edit)
		changes = append(changes, edit.Edit)
	}
	if err := w.Tables.ApplyTo(ctx, stored, changes...); err != nil {
		return err
	}
	codeWriter{w.Operation, w.attribute}.revalidateDependents(ctx, w.invalidating(from, edits))
	if from.drops && to.drops {
		if err := w.drop(ctx, leaving(from, to)); err != nil {
			return err
		}
	}
	for _, edit := range edits {
		notes.noteApplied(edit)
	}
	for _, name := range leaving(from, to) {
		notes.forget(attemptNote, name)
		notes.forget(appliedNote, name)
	}
	return nil
}

// invalidating returns the tables whose users may be INVALID: those that are altered, or that this apply had dropped.
func (w *tableWriter) invalidating(from declaredTables, edits []tableEdit) []oracle.Name {
	var names []oracle.Name
	for _, edit := range edits {
		name := edit.After.Name
		// The attempt that follows a lost reply finds no drift.
		edited := from.has(name) && from.byName[name].Essence() != edit.After.Essence()
		if edited || edit.stored != nil && len(edit.Drift) > 0 ||
			w.Ledger.Has(tableClaim(name), ledger.Replaced, ledger.Removed) {
			names = append(names, name)
		}
	}
	return names
}

// begin records an edit before any of it is sent, and says what its plan could not.
func (w *tableWriter) begin(from, to declaredTables, edit tableEdit) {
	name := edit.After.Name
	switch {
	case edit.stored == nil:
		w.Made(tableClaim(name))
		w.created = append(w.created, edit.After)
		if rest, isPartial := strings.CutPrefix(to.files[edit.After.File], partialHeading); isPartial {
			w.warn("The table "+name.Written()+" is built from an incomplete source", "An import wrote the source without "+
				wording.FirstLine(rest)+" Add what is missing, and remove the first line.")
		}
	case from.has(name):
		if from.byName[name].Essence() != edit.After.Essence() {
			tableNotes(w.Notes).noteAttempt(edit.After)
		}
	case !slices.ContainsFunc(w.created, func(created table.Definition) bool { return created.Name == name }):
		w.takeOver(edit, len(from.tables) == 0, to.drops)
	}
}

func (w *tableWriter) takeOver(edit tableEdit, inCreate, drops bool) {
	if inCreate {
		edit.warnOfLeft(w.warn)
	}
	if inCreate && drops {
		w.Adopt(tableClaim(edit.After.Name)) // it may have come since the engine looked
	}
	if rules := undeclaredRules(edit); len(rules) > 0 {
		w.warn("The table "+edit.After.Name.Written()+" has more than its source",
			"The table was there already, so these stay. Drop by hand what should go:\n\n"+
				wording.Indent(strings.Join(rules, "\n")))
	}
	if len(edit.Uncompared) > 0 {
		w.warn("Part of the source of "+edit.After.Name.Written()+" was not compared",
			"The table was there already, and these stay as they are:\n\n"+wording.Indent(strings.Join(edit.Uncompared, "\n")))
	}
}

// undeclaredRules names the constraints, defaults and indexes that stay in a table which is taken over.
func undeclaredRules(edit tableEdit) []string {
	read, _ := table.ParseApplied(edit.stored.Source()) // as much as can be read
	rules := table.Definition{
		Name: read.Name, Kind: edit.stored.Kind,
		Columns: read.Columns, Constraints: read.Constraints, Indexes: read.Indexes,
	}
	owned := table.Edit{Before: rules, After: edit.After}.Plan(edit.stored)
	return slices.DeleteFunc(owned.Drift, func(line string) bool { return slices.Contains(edit.Drift, line) })
}

// drop removes those of the tables that are the resource's own, and reads to confirm that they are gone.
func (w *tableWriter) drop(ctx context.Context, names []oracle.Name) error {
	own := slices.DeleteFunc(names, func(name oracle.Name) bool { return !w.MayRemove(tableClaim(name)) })
	if len(own) == 0 {
		return nil
	}
	// The dictionary may forget what depended on a table once that is dropped.
	uses, err := w.Code.AllUsers(ctx, own...)
	if err != nil {
		return err
	}
	if err := w.Tables.Drop(ctx, own...); err != nil {
		return err
	}
	codeWriter{Operation: w.Operation}.warnOfInvalidUsers(ctx, uses)
	return lifecycle.ConfirmGone(ctx, func(ctx context.Context) (bool, error) {
		left, err := readTables(ctx, w.Tables, own)
		return len(left) == 0, err
	})
}
