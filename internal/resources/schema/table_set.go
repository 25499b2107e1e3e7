package schema

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/tfschema"
)

//go:embed table_set.md
var tableSetDescription string

var tableSetResource = lifecycle.Define(lifecycle.Definition[tableSetModel]{
	TypeName:    "table_set",
	Noun:        "table set",
	Store:       tableSetStore{},
	IDAttribute: "id",
	Owner:       lifecycle.OwnedByLogin("owner"),
	Validate:    validateTableSet,
	Plan:        planTableSet,
	// The writer refuses each table that it cannot bring into line, in a create as in an update.
	Revives:   func(_, _ tableSetModel) (bool, error) { return true, nil },
	Names:     tableSetNames,
	Adopts:    true,
	HoldsData: true,
	Leaves:    func(model tableSetModel) bool { return !model.DropOnDestroy.ValueBool() },
	Loses:     tableLoss[tableSetModel],
	Schema: schema.Schema{
		MarkdownDescription: tableSetDescription,
		Attributes: map[string]schema.Attribute{
			"files": schema.MapAttribute{
				MarkdownDescription: "The text of each file, by a path that names it in messages. A statement about a " +
					"table may be in any file. Each holds any number of `CREATE TABLE` statements, " + tableStatements,
				ElementType: types.StringType,
				Required:    true,
			},
			"drop_on_destroy": tfschema.BoolWithDefault(false,
				"Whether a destroy or a replacement drops the tables **with their rows**. A table that leaves the files is "+
					"dropped only if this is set both before and after that change. Otherwise the tables stay."),
			"id":    tfschema.ComputedString("The first tables' names, for messages."),
			"owner": tfschema.Owner,
			"tables": schema.ListAttribute{
				MarkdownDescription: "The tables' names, in order.",
				ElementType:         types.StringType,
				Computed:            true,
			},
			"revision": tfschema.ComputedString(
				"A hash of the definitions, for the `triggers` of a run. Moving a statement to another file " +
					"leaves it as it is, unless that reorders the `ALTER TABLE` statements that add columns or modify."),
		},
	},
})

type tableSetModel struct {
	Files         types.Map    `tfsdk:"files"`
	DropOnDestroy types.Bool   `tfsdk:"drop_on_destroy"`
	ID            types.String `tfsdk:"id"`
	Owner         types.String `tfsdk:"owner"`
	Tables        types.List   `tfsdk:"tables"`
	Revision      types.String `tfsdk:"revision"`
}

// declared reads a file that is not known yet as empty. An error comes with the tables that could be read.
func (m tableSetModel) declared() (declaredTables, error) {
	files := tfattr.TextsByKey(m.Files)
	for file, text := range files {
		files[file] = withoutDriftNotes(text)
	}
	tables, err := table.ParseSet(files)
	return declare(files, tables, m.Owner.ValueString(), m.DropOnDestroy != types.BoolValue(false)), err
}

func (m tableSetModel) declaredIn(owner types.String) (declaredTables, error) {
	m.Owner = owner
	declared, err := m.declared()
	if err == nil {
		err = declared.checkOwner(owner.ValueString())
	}
	if err != nil {
		return declared, tfdiag.At("files", err)
	}
	return declared, nil
}

func validateTableSet(config tableSetModel, diags *diag.Diagnostics) {
	// A statement may be about a table in a file that is not known yet.
	if !tfattr.Known(config.Files) || config.Files.IsNull() {
		return
	}
	declared, err := config.declared()
	if err != nil {
		err = fmt.Errorf("in %w", err) // a message gets a capital, which a path must not
	} else if len(declared.tables) == 0 {
		err = errors.New("the files have no CREATE TABLE statement")
	}
	elements := config.Files.Elements()
	for file, text := range tfattr.TextsByKey(config.Files) {
		if elements[file].IsNull() {
			err = errors.New("the text of " + file + " is null: leave the file out")
		} else if noted := checkHasNoDriftNote(text); noted != nil {
			err = fmt.Errorf("in %s, %w", file, noted)
		}
	}
	if err != nil {
		diags.Append(tfdiag.Invalid("files", err))
	}
}

func tableSetNames(model tableSetModel, schema oracle.Name) lifecycle.Names {
	declared, err := model.declared()
	names := declared.claims(schema)
	names.MayTakeTable = !tfattr.Known(model.Files)
	if err != nil || names.MayTakeTable {
		names.MayHold = lifecycle.Anything
	}
	return names
}

func planTableSet(ctx context.Context, change *lifecycle.Change[tableSetModel]) {
	planner := tablePlanner{&change.Planning, "files"}
	from, _ := change.Prior.declared() // Read has made it parse
	to, err := change.Planned.declaredIn(change.Prior.Owner)
	change.RemovesNothing = !from.drops || !to.drops
	dropped := slices.DeleteFunc(leaving(from, to), func(name oracle.Name) bool {
		return change.RemovesNothing || change.Adopted(tableClaim(name))
	})
	if !tfattr.Known(change.Planned.Files) {
		change.MayKeep = []string{"files"}
		planner.announceTables(append(from.names(), oracle.Name{})...)
		planner.refuseUndecided(dropped)
		return
	}
	if err != nil {
		planner.fail("", err)
		return
	}
	planner.announceTables(dropped...)
	planner.warnOfTables(dropped, "Removing a table from its set loses data",
		"These have left the files, and drop_on_destroy is set. Each is dropped with all of its rows:")
	if change.RemovesNothing {
		planner.warnOfTables(leaving(from, to), "A table leaves its set, and stays in the database",
			"These have left the files. Each stays with its rows, and the set no longer manages it:")
	}
	drifted := !maps.Equal(from.files, tfattr.TextsByKey(change.Prior.Files))
	samePaths := maps.EqualFunc(from.files, to.files, func(_, _ string) bool { return true })
	if planner.plan(ctx, from, to, drifted) && (samePaths || from.isImported(from.tables[0].Name)) {
		change.Planned.Files = change.Prior.Files
	}
}

const tablesInTitle = 3

func tableLines(names []oracle.Name) string {
	return wording.Indent(strings.Join(wording.Texts(names, oracle.Name.Written), "\n"))
}

// refuseUndecided fails the plan, because an apply cannot tell whether its plan knew the files and named the loss.
func (p tablePlanner) refuseUndecided(names []oracle.Name) {
	if len(names) > 0 {
		p.Diagnostics.AddAttributeError(path.Root(p.attribute), "Files that are not known yet could drop tables",
			"The files are known only at apply. With drop_on_destroy, any of these that they then lack would be dropped "+
				"with its rows:\n\n"+tableLines(names)+
				"\n\nApply what the unknown value comes from first, with -target, and then plan again.")
	}
}

func (p tablePlanner) warnOfTables(names []oracle.Name, summary, detail string) {
	if len(names) > 0 {
		p.warn(summary+": "+wording.List(wording.Texts(names, oracle.Name.Written), tablesInTitle),
			detail+"\n\n"+tableLines(names))
	}
}
