package selectai

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
)

// A user or role that is created anew may lack its namesake's access, and no view shows that. It stays in shared_with
// all the same, so that a removal still revokes what the database may have kept.
const (
	// userIDNote and roleIDNote start the notes with a grantee's id when it was last read, which is empty if it had none.
	userIDNote, roleIDNote = "user id ", "role id "
	// newGranteeNote starts the note for one that must be given access again.
	newGranteeNote = "new grantee "
)

// These are the values of a newGranteeNote.
const (
	droppedEarlier = "dropped"
	createdInRun   = "unshared"
)

func granteeName(grantee string) oracle.Name {
	name, _ := oracle.ParseName(grantee) // grantees has written it
	return name
}

func granteeClaim(grantee string) ledger.Claim {
	return ledger.Grantee("user or role", granteeName(grantee))
}

// readGrantees notes those of an object's grantees that have been dropped since it was last read, by whomever.
func readGrantees(ctx context.Context, op *lifecycle.Operation, state tfattr.Values) error {
	var names []oracle.Name
	for _, grantee := range slices.Sorted(maps.Keys(grantees(state))) {
		names = append(names, granteeName(grantee))
	}
	found, err := op.Access.Grantees(ctx, names)
	if err != nil {
		return fmt.Errorf("reading the users and roles in shared_with: %w", err)
	}
	for _, name := range names {
		grantee := name.Written()
		compare := func(note, id string) {
			if earlier, noted := op.Notes[note+grantee]; noted && earlier != id {
				op.Notes[newGranteeNote+grantee] = droppedEarlier
			}
			op.Notes[note+grantee] = id
		}
		compare(userIDNote, found[name].UserID)
		if !found[name].RolesHidden {
			compare(roleIDNote, found[name].RoleID)
		}
	}
	if op.Phase == lifecycle.Refreshing {
		// The login may not see a role's id, and Terraform saves a refresh even if its apply stops early.
		noteNewGrantees(op.Ledger, op.Notes, state)
	}
	return nil
}

// noteNewGrantees notes those of an object's grantees that this run creates.
func noteNewGrantees(run *ledger.Ledger, notes lifecycle.Notes, state tfattr.Values) {
	for grantee := range grantees(state) {
		if run.Has(granteeClaim(grantee), ledger.Wanted, ledger.Replaced) {
			notes[newGranteeNote+grantee] = createdInRun
		}
	}
}

// planNewGrantees plans an update if a grantee may lack its access. It says why, unless the plan shows a new grantee.
func (d *Definition) planNewGrantees(change *objectChange) {
	noteNewGrantees(change.Clients.Ledger, change.Notes, change.Prior)
	for _, grantee := range slices.Sorted(maps.Keys(grantees(change.Prior))) {
		note := change.Notes[newGranteeNote+grantee]
		change.WriteAgain = change.WriteAgain || note != ""
		if note == droppedEarlier && change.Refreshed && grantees(change.Planned)[grantee] {
			change.Diagnostics.AddWarning(
				"The "+d.Kind.Noun+" "+change.Prior.Text("id")+" will be shared with "+grantee+" again",
				"That user or role was dropped after it was given access. The apply fails unless it exists again by then.")
		}
	}
}
