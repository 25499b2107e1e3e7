package lifecycle

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-oracleai/internal/tfattr"
)

// keepSpelling returns planned with the prior value wherever only its spelling changes. Terraform accepts that only
// for a whole attribute, and only when neither value is null.
func keepSpelling(prior, planned tfattr.Values) tfattr.Values {
	for name, value := range prior {
		if !value.IsNull() && !planned[name].IsNull() && tfattr.Equivalent(value, planned[name]) {
			planned[name] = value
		}
	}
	return planned
}

type spellingDeferredKey struct{}

// WatchSpelling returns a context for one plan, and the flag that the plan sets if it has made a configured value
// unknown. Terraform accepts such a plan only from a response that has UnsafeToUseLegacyTypeSystem.
func WatchSpelling(ctx context.Context) (context.Context, *bool) {
	deferred := new(bool)
	return context.WithValue(ctx, spellingDeferredKey{}, deferred), deferred
}

// deferSpelling returns the planned values, with each attribute unknown whose spelling cannot be planned yet.
//
// State may have ["A", "B"], and the configuration ["a", (unknown)]. Terraform plans that again at apply, and holds
// the second plan to what the first knew. If the list turns out to mean the same, keepSpelling gives "A", and
// otherwise "a", so neither can be promised. Nor can the second plan act differently: nothing tells it of the first,
// and it also follows a first plan that kept the spelling, when only a value's sensitivity changes.
func deferSpelling(ctx context.Context, state, planned tfattr.Values, mayKeep []string) tfattr.Values {
	planned = maps.Clone(planned)
	deferred, watched := ctx.Value(spellingDeferredKey{}).(*bool)
	for name, prior := range state {
		value := planned[name]
		if !watched || prior.IsNull() || tfattr.Known(value) || tfattr.MayEqual(value, prior) {
			continue
		}
		if slices.Contains(mayKeep, name) || tfattr.MayMean(value, prior) {
			planned[name] = tfattr.Unknown(ctx, prior.Type(ctx))
			*deferred = true
		}
	}
	return planned
}
