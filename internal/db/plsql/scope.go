package plsql

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
)

// scope is some objects of one schema or, without names, all of the login's own.
type scope struct {
	owner oracle.Name
	own   bool
	names []oracle.Name
}

// ownScope returns the scope of these names in the login's own schema.
func (c *Client) ownScope(ctx context.Context, names []oracle.Name) (scope, error) {
	user, err := c.db.User(ctx)
	return scope{owner: user, own: true, names: names}, err
}

var scopePlaceholder = regexp.MustCompile(`\{(owner|names|foreign) [^}]+\}`)

// narrow completes a statement for the scope, and returns it with its binds. {views} becomes the prefix USER or ALL,
// {names column} the condition on a name, and {owner column} a condition followed by AND, which USER_ views lack.
// {foreign column} is the condition on a name and AND, for a joined ALL_ view, and nothing for a USER_ view.
func (s scope) narrow(statement string) (string, []oracle.Bind) {
	prefix := "user"
	var list string
	var binds []oracle.Bind
	if len(s.names) > 0 || !s.own {
		list, binds = oracle.InList("name", s.names, oracle.Name.String)
	}
	if !s.own {
		prefix = "all"
		binds = append(binds, oracle.Text("owner", s.owner.String()))
	}
	statement = scopePlaceholder.ReplaceAllStringFunc(statement, func(placeholder string) string {
		kind, column, _ := strings.Cut(strings.Trim(placeholder, "{}"), " ")
		switch {
		case kind != "names" && s.own:
			return ""
		case kind == "owner":
			return column + " = :owner AND"
		case kind == "foreign":
			return column + " " + list + " AND"
		case list == "":
			return "1 = 1"
		}
		return column + " " + list
	})
	return strings.ReplaceAll(statement, "{views}", prefix), binds
}

// query runs a statement that narrow completes.
func query[T any](
	ctx context.Context, db *oracle.DB, s scope, statement string, scan func(*oracle.Row) T,
) ([]T, error) {
	statement, binds := s.narrow(statement)
	return oracle.Query(ctx, db, statement, scan, binds...)
}

// queryOwn runs a statement for these names of the login's own schema, a batch at a time. No names give no rows.
func queryOwn[T any](
	ctx context.Context, db *oracle.DB, names []oracle.Name, statement string, scan func(*oracle.Row) T,
) ([]T, error) {
	var all []T
	for batch := range slices.Chunk(names, oracle.NamesPerQuery) {
		rows, err := query(ctx, db, scope{own: true, names: batch}, statement, scan)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// byName makes a lookup of a function that reads some names, or the login's whole schema when given none. It is given
// none only if the shortcuts name a view to count first.
func byName[V any](
	c *Client,
	read func(context.Context, ...oracle.Name) (map[oracle.Name]V, error),
	shortcuts oracle.Shortcuts[oracle.Name, V],
) oracle.Lookup[oracle.Name, V] {
	if shortcuts.View != "" {
		shortcuts.All = func(ctx context.Context) (map[oracle.Name]V, error) { return read(ctx) }
	}
	some := func(ctx context.Context, names []oracle.Name) (map[oracle.Name]V, error) {
		return inBatches(ctx, names, read)
	}
	return oracle.NewNamedLookup(c.db, c.freshness, some, shortcuts)
}

func inBatches[V any](
	ctx context.Context, names []oracle.Name, read func(context.Context, ...oracle.Name) (map[oracle.Name]V, error),
) (map[oracle.Name]V, error) {
	return oracle.InBatches(func(ctx context.Context, batch []oracle.Name) (map[oracle.Name]V, error) {
		return read(ctx, batch...)
	})(ctx, names)
}
