package schema

import (
	"context"
	"maps"

	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

func planPLSQLSet(ctx context.Context, change *lifecycle.Change[plsqlSetModel]) {
	planner := codePlanner{&change.Planning, "files"}
	prior, _ := change.Prior.parse() // Read has made it parse
	if !tfattr.Known(change.Planned.Files) {
		change.MayKeep = []string{"files"}
		planner.planUnknown(prior)
		return
	}
	planned, err := change.Planned.parseForWrite(change.Prior.Owner)
	if err != nil {
		change.Diagnostics.Append(tfdiag.Failure("plan PL/SQL set", change.Prior.ID.ValueString(), err))
		return
	}
	planner.plan(ctx, prior, planned)
	samePaths := maps.EqualFunc(planned.Files(), prior.Files(), func(_, _ string) bool { return true })
	if samePaths && change.Planned.Revision == change.Prior.Revision && !holdsSecret(prior) {
		// A script that an earlier release accepted must leave the state once it is corrected.
		if _, err := change.Prior.parseForWrite(change.Prior.Owner); err == nil {
			change.Planned.Files = change.Prior.Files
		}
	}
	change.Planned.Status = planner.planStatus(change.Prior.Status, change.Planned.Status)
}
