package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/wording"
)

// unprotected returns the objects without a row-level security policy, and leaves out the others. A copy of one would
// show an agent the rows that its policy hides.
func (m *module) unprotected(ctx context.Context, objects []object, describe func(object) string) ([]object, error) {
	kinds := []string{plsql.Table, plsql.View, plsql.Synonym}
	policies, err := m.from.Cached.Code.Policies(ctx, namesOf(objects, kinds...))
	if err != nil {
		return nil, fmt.Errorf("reading the security policies: %w", err)
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o object) bool {
		protected := o.is(kinds...) && len(policies[o.Name]) > 0
		if protected {
			m.leaveOut(describe(o), "A copy would lack the security policy %s.",
				strings.Join(wording.Texts(policies[o.Name], oracle.Name.Written), " and "))
		}
		return protected
	}), nil
}
