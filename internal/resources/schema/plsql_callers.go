package schema

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/tfdiag"
	"terraform-provider-oracleai/internal/verify"
)

// Everything here only warns: the same apply may go on to update what calls the unit.

func toolsCalling(
	ctx context.Context, objects *selectai.Client, unit oracle.Name, diags *diag.Diagnostics,
) []selectai.Object {
	tools, err := objects.ToolsCalling(ctx, unit)
	if err != nil {
		diags.AddWarning("Cannot check the tools that call the unit", tfdiag.Detail(unit.Written(), err))
	}
	return tools
}

// calledByTools narrows units to those that a tool may call, so that the tools are not searched for each of them.
// If that fails it keeps them all, and the search reports the failure.
func calledByTools(ctx context.Context, objects *selectai.Client, keys []script.Key) []oracle.Name {
	names := usableNames(keys)
	if len(names) <= 1 {
		return names
	}
	called, err := objects.CalledNames(ctx)
	return slices.DeleteFunc(names, func(name oracle.Name) bool { return err == nil && !called[name] })
}

// recheckTools warns of the tools whose call to one of the touched units fails now.
func (w codeWriter) recheckTools(ctx context.Context, touched []script.Key, from, to plsql.Set) {
	for _, name := range calledByTools(ctx, w.Objects, touched) {
		switch key := (script.Key{Name: name}); {
		case !from.Has(key):
			w.recheckToolsCalling(ctx, name, "was created", script.Unit{})
		case !to.Has(key):
			w.recheckToolsCalling(ctx, name, "was dropped", script.Unit{})
		default:
			w.recheckToolsCalling(ctx, name, "has changed", to.Unit(key))
		}
	}
}

// recheckToolsCalling checks the tools that call one unit. event says what became of the unit. planned is the source
// that the plan has checked the tools against, if any, so that its warnings are not repeated.
func (w codeWriter) recheckToolsCalling(ctx context.Context, unit oracle.Name, event string, planned script.Unit) {
	outline, hasOutline := verify.Outline(planned)
	for _, tool := range toolsCalling(ctx, w.Objects, unit, w.Diagnostics) {
		_, checkedAtPlan := verify.CallOf(ctx, &w.Checker, tool, outline)
		for _, finding := range w.Checker.Object(ctx, tool) {
			warnedAtPlan := hasOutline && checkedAtPlan && finding.Code != verify.FunctionInvalid
			if warnedAtPlan || finding.Code == verify.Inconclusive {
				continue
			}
			w.Diagnostics.AddWarning(finding.Code.Summary(), fmt.Sprintf(
				"The %s calls %s, which %s. %s\n\nUnless the rest of this apply repairs the call, "+
					"change the tool or the code.",
				tool, unit.Written(), event, finding.Message))
		}
	}
}

// revalidateDependents compiles again the code that uses some objects, and gives one warning for each broken unit.
func (w codeWriter) revalidateDependents(ctx context.Context, changed []oracle.Name) {
	broken, err := w.Code.RevalidateDependents(ctx, changed...)
	if err != nil {
		w.Diagnostics.AddWarning("Cannot check the code that uses it", tfdiag.Detail(changed[0].Written(), err))
	}
	for _, unit := range broken {
		warnOfCompileErrors(w.Diagnostics, w.attribute, unit, toolsCalling(ctx, w.Objects, unit.Name, w.Diagnostics)...)
	}
}

// warnOfInvalidUsers names the code that a drop has left INVALID. uses were read before the drop.
func (w codeWriter) warnOfInvalidUsers(ctx context.Context, uses []plsql.Use) {
	const shown = 10
	invalid, err := w.Code.InvalidUsers(ctx, uses)
	if err != nil {
		w.Diagnostics.AddWarning("Cannot check the code that used it", tfdiag.Detail(uses[0].Of.Written(), err))
	}
	if len(invalid) == 0 {
		return
	}
	first := slices.IndexFunc(uses, func(use plsql.Use) bool { return use.By.Name == invalid[0].Name })
	w.Diagnostics.AddWarning("Code that uses "+uses[first].Of.Written()+" is left invalid",
		"This code depends on what was dropped:\n\n"+
			wording.Indent(wording.Lines(wording.Texts(invalid, describeInvalid), shown))+
			"\n\nUnless the rest of this apply repairs or drops that code, do so by hand.")
}
