package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

// Unchanged is the summary of the error with which a refresh ends if the state is as it was. The framework would
// otherwise walk the whole state twice more, for semantic equality and write-only attributes, which is slow and can
// change nothing. Only an error ends its work early, and the state is still returned.
const Unchanged = "The state is unchanged"

type reportsUnchangedKey struct{}

// ReportUnchanged returns the context for a refresh whose caller takes the error Unchanged out of the response.
func ReportUnchanged(ctx context.Context) context.Context {
	return context.WithValue(ctx, reportsUnchangedKey{}, true)
}

func endUnchanged(ctx context.Context, diags *diag.Diagnostics) {
	if ctx.Value(reportsUnchangedKey{}) != nil {
		diags.AddError(Unchanged, "")
	}
}
