package access

import (
	"context"
	"slices"

	"terraform-provider-oracleai/internal/db/oracle"
)

// Grantee says which user or role has a name. An id is empty if none has, as for PUBLIC.
type Grantee struct {
	UserID, RoleID string
	// RolesHidden says that the login cannot read DBA_ROLES, so a role may have the name all the same.
	RolesHidden bool
}

// Grantees looks each name up among the users and the roles.
func (c *Client) Grantees(ctx context.Context, names []oracle.Name) (map[oracle.Name]Grantee, error) {
	if len(names) == 0 {
		return map[oracle.Name]Grantee{}, nil
	}
	return c.grantees(ctx, names)
}

func (c *Client) readGrantees(ctx context.Context, names []oracle.Name) (map[oracle.Name]Grantee, error) {
	users, err := byNames(c.readUserIDs)(ctx, names)
	if err != nil {
		return nil, err
	}
	roles, err := c.roles(ctx, slices.DeleteFunc(slices.Clone(names), func(name oracle.Name) bool {
		return users[name] != ""
	}))
	hidden := oracle.NoSuchTable(err) || oracle.LacksPrivilege(err)
	if err != nil && !hidden {
		return nil, err
	}
	grantees := map[oracle.Name]Grantee{}
	for _, name := range names {
		grantees[name] = Grantee{UserID: users[name], RoleID: roles[name].ID, RolesHidden: hidden}
	}
	return grantees, nil
}

func (c *Client) readUserIDs(ctx context.Context, in string, binds ...oracle.Bind) (map[oracle.Name]string, error) {
	return oracle.QueryMap(ctx, c.db, "SELECT username, user_id FROM all_users WHERE username "+in,
		func(ids map[oracle.Name]string, row *oracle.Row) {
			name := row.Name()
			ids[name] = row.Text()
		}, binds...)
}
