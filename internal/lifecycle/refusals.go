package lifecycle

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfdiag"
)

// A provider is not told addresses, so these messages name the objects, and Terraform adds the address of the resource
// that came second.

// changed returns the claims that the meetings are about, each once, and no part beside its whole.
func changed(meetings []ledger.Meeting) []ledger.Claim {
	seen := keySet{}
	var claims []ledger.Claim
	for _, m := range meetings {
		if !seen[m.Change.Key] {
			seen[m.Change.Key] = true
			claims = append(claims, m.Change.Claim)
		}
	}
	return without(claims, func(claim ledger.Claim) bool { return seen[claim.Of] })
}

// affected names the first few resources that the meetings affect.
func affected(meetings []ledger.Meeting) string {
	const shown = 5
	subjects := wording.Texts(meetings, func(m ledger.Meeting) string { return "the " + m.Other.By.Subject })
	slices.Sort(subjects)
	return wording.List(slices.Compact(subjects), shown)
}

func reportNeeded(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) == 0 {
		return
	}
	advice := "Keep it, or remove what names it in the same apply."
	if !slices.ContainsFunc(meetings, func(m ledger.Meeting) bool { return !m.Other.Assumed }) {
		advice = "The value that names it in state is not known until apply, so it may still do so. " +
			"Apply the change to that value first, and the removal afterwards."
	} else if code := meetings[0].Other.Code; code != "" {
		advice += fmt.Sprintf(" To accept the break, add %q to the ignore_findings of the %s.", code,
			meetings[0].Other.By.Subject)
	}
	diags.AddError("The "+changed(meetings)[0].Label+" is still needed", fmt.Sprintf(
		"This plan removes %s, which is needed by %s.\n\n%s", ListClaims(changed(meetings)), affected(meetings), advice))
}

func reportMoved(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) == 0 {
		return
	}
	from, to := meetings[0].Change.By, meetings[0].Other
	fate := "still manages it"
	if to.Event == ledger.Wanted {
		fate = "will create it"
	}
	var advice string
	switch {
	case from.Action == ledger.Keeps && from.Adopts, from.Action == ledger.Replaces && to.Event == ledger.Held:
		advice = "Run terraform state rm for the resource that gives it up, and apply again. That resource then removes " +
			"nothing, and takes over what it still lists."
	case from.Action == ledger.Keeps:
		advice = "Apply the change that gives up the name by itself first."
	case to.Event == ledger.Wanted && to.By.Type == from.Type:
		advice = fmt.Sprintf("If only the address has changed, add this block with the two addresses, and the database "+
			"is not touched:\n\n  moved {\n    from = %[1]s.OLD\n    to   = %[1]s.NEW\n  }\n\n"+
			"If a count has shifted, change it to for_each, with such a block for each instance that stays. "+
			"If the new one is another object, apply the removal by itself first.", from.Type)
	default:
		advice = fmt.Sprintf("Forget the resource that gives it up, with this block. For a deposed object, or one "+
			"instance of a count or for_each, use terraform state rm.\n\n  removed {\n    from = %s.OLD\n    lifecycle {\n"+
			"      destroy = false\n    }\n  }", from.Type)
	}
	diags.AddError(fmt.Sprintf("The %s would be removed, but another resource %s", meetings[0].Change.Label, fate),
		fmt.Sprintf("This plan removes %s with a resource of the type %s. Another resource, of the type %s, %s.\n\n%s",
			ListClaims(changed(meetings)), from.Type, to.By.Type, fate, advice))
}

func reportUnordered(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) == 0 {
		return
	}
	diags.AddError("Replacing the "+meetings[0].Change.Label+" would lose what depends on it", fmt.Sprintf(
		"%s is dropped and created again, and loses what it has from %s. Nothing tells Terraform to write that again "+
			"afterwards.\n\nIn the %s, refer to this resource or add depends_on.",
		tfdiag.Capitalize(ListClaims(changed(meetings))), affected(meetings), meetings[0].Other.By.Subject))
}

func reportUndecided(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) == 0 {
		return
	}
	diags.AddError("The "+meetings[0].Change.Label+" would be dropped, but an unknown value may declare it", fmt.Sprintf(
		"This plan drops %s, rows and all. The source of a resource of the type %s is not known until apply. If it "+
			"declares the same table, that would be created again, empty.\n\n"+
			"Apply what the unknown value comes from first, with -target, and then plan again.",
		ListClaims(changed(meetings)), meetings[0].Other.By.Type))
}

func reportContested(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) == 0 {
		return
	}
	first, second := meetings[0].Other.By, meetings[0].Change.By
	diags.AddError("Two resources set the "+meetings[0].Change.Label, fmt.Sprintf(
		"The %s (%s) and the %s (%s) both set %s, so each would undo the other's edits.\n\nKeep it in one of them.",
		first.Subject, first.Type, second.Subject, second.Type, ListClaims(changed(meetings))))
}

func reportPassed(meetings []ledger.Meeting, diags *diag.Diagnostics) {
	if len(meetings) > 0 {
		diags.AddWarning("Access passes to another resource", fmt.Sprintf(
			"One resource gives up %s, and another lists it. It is in place after the apply, but may be missing for a "+
				"moment. A resource that did not grant it leaves it at its own destroy.\n\n"+
				"If only the address has changed, add a moved block, and the database is not touched.",
			ListClaims(changed(meetings))))
	}
}
