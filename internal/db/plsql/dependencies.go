package plsql

import (
	"context"
	"slices"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql/script"
)

const (
	// Some releases record where a name was looked for in vain, as NON-EXISTENT.
	dependenciesStatement = `SELECT DISTINCT name, type, referenced_owner, referenced_name, referenced_type
FROM user_dependencies WHERE {names name} AND type IN (` + compiledTypes + `, 'SYNONYM', 'TABLE')
AND referenced_type <> 'NON-EXISTENT' AND referenced_owner <> 'SYS'
ORDER BY name, referenced_owner, referenced_name`

	maintainedStatement = "SELECT object_name FROM {views}_objects " +
		"WHERE {owner owner} {names object_name} AND oracle_maintained = 'Y'"
)

// Dependencies returns what some objects of this user refer to, and so on for the objects of this user among those.
// Oracle's own objects are left out. The others have only their owner, name and type.
func (c *Client) Dependencies(ctx context.Context, units ...oracle.Name) (map[script.Key][]Unit, error) {
	type dependency struct {
		of script.Key
		on Unit
	}
	user, err := c.db.User(ctx)
	if err != nil {
		return nil, err
	}
	used := map[script.Key][]Unit{}
	var foreign []oracle.Ref
	seen := map[target]bool{}
	var queue []oracle.Name
	reach := func(owner, name oracle.Name) {
		switch {
		case seen[target{owner: owner, name: name}]:
		case owner == user:
			queue = append(queue, name)
		case !owner.IsZero():
			foreign = append(foreign, oracle.Ref{Owner: owner, Name: name})
		}
		seen[target{owner: owner, name: name}] = true
	}
	for _, name := range units {
		reach(user, name)
	}
	for len(queue) > 0 {
		rows, err := queryOwn(ctx, c.db, queue, dependenciesStatement, func(row *oracle.Row) dependency {
			of := script.KeyOf(row.Name(), script.Type(row.Text()))
			return dependency{of, Unit{Owner: row.Name(), Name: row.Name(), Type: row.Text()}}
		})
		if err != nil {
			return nil, err
		}
		queue = nil
		for _, row := range rows {
			used[row.of] = append(used[row.of], row.on)
			reach(row.on.Owner, row.on.Name)
		}
	}
	maintained, err := c.readMaintained(ctx, foreign)
	for name, objects := range used {
		used[name] = slices.DeleteFunc(objects, func(u Unit) bool { return maintained[target{owner: u.Owner, name: u.Name}] })
	}
	return used, err
}

// readMaintained tells which objects of other schemas are Oracle's own.
func (c *Client) readMaintained(ctx context.Context, objects []oracle.Ref) (map[target]bool, error) {
	maintained := map[target]bool{}
	for owner, names := range oracle.ByOwner(objects) {
		found, err := query(ctx, c.db, scope{owner: owner, names: names}, maintainedStatement, (*oracle.Row).Name)
		if err != nil {
			return nil, err
		}
		for _, name := range found {
			maintained[target{owner: owner, name: name}] = true
		}
	}
	return maintained, nil
}
