package access

import (
	"context"
	"slices"

	"terraform-provider-oracleai/internal/db/oracle"
)

// GranteeIDs returns the ids of users and roles. It has none for a name that does not exist, for PUBLIC, or for a role
// if the login cannot read DBA_ROLES.
func (c *Client) GranteeIDs(ctx context.Context, names []oracle.Name) (map[oracle.Name]string, error) {
	if len(names) == 0 {
		return map[oracle.Name]string{}, nil
	}
	return c.granteeIDs(ctx, names)
}

func (c *Client) readGranteeIDs(ctx context.Context, names []oracle.Name) (map[oracle.Name]string, error) {
	ids, err := byNames(c.readUserIDs)(ctx, names)
	if err != nil {
		return nil, err
	}
	roles, err := c.roles(ctx, slices.DeleteFunc(slices.Clone(names), func(name oracle.Name) bool {
		return ids[name] != ""
	}))
	if oracle.NoSuchTable(err) || oracle.LacksPrivilege(err) {
		return ids, nil
	}
	for name, role := range roles {
		ids[name] = role.ID
	}
	return ids, err
}

func (c *Client) readUserIDs(ctx context.Context, in string, binds ...oracle.Bind) (map[oracle.Name]string, error) {
	return oracle.QueryMap(ctx, c.db, "SELECT username, user_id FROM all_users WHERE username "+in,
		func(ids map[oracle.Name]string, row *oracle.Row) {
			name := row.Name()
			ids[name] = row.Text()
		}, binds...)
}
