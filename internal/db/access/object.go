package access

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
)

// maxSynonymChain ends a loop of synonyms.
const maxSynonymChain = 10

// namesake is a synonym, or with no target an object of this user's, which hides a public synonym.
type namesake struct {
	owner  oracle.Name
	target oracle.Ref
}

// readNamesakes takes one query for the names of each owner.
func (c *Client) readNamesakes(ctx context.Context, objects []oracle.Ref) (map[oracle.Ref][]namesake, error) {
	found := map[oracle.Ref][]namesake{}
	for owner, names := range oracle.ByOwner(objects) {
		in, binds := oracle.InList("name", names, oracle.Name.String)
		byName, err := c.readNamesakesIn(ctx, owner, in, binds)
		if err != nil {
			return nil, err
		}
		for name, namesakes := range byName {
			found[oracle.Ref{Owner: owner, Name: name}] = namesakes
		}
	}
	return found, nil
}

// readNamesakesIn looks in the owner's schema or, with none, in this user's and among the public synonyms.
func (c *Client) readNamesakesIn(
	ctx context.Context, owner oracle.Name, in string, binds []oracle.Bind,
) (map[oracle.Name][]namesake, error) {
	user, err := c.db.User(ctx)
	if err != nil {
		return nil, err
	}
	var queries []string
	if owner == user || owner.IsZero() {
		queries = append(queries,
			"SELECT synonym_name, USER, table_owner, table_name FROM user_synonyms WHERE synonym_name "+in,
			"SELECT object_name, USER, NULL, NULL FROM user_objects "+
				"WHERE object_type NOT IN ('SYNONYM', 'INDEX', 'TRIGGER') AND object_name "+in)
	}
	if owner != user {
		queries = append(queries, "SELECT synonym_name, owner, table_owner, table_name FROM all_synonyms "+
			"WHERE owner = :owner AND synonym_name "+in)
		binds = append(binds, oracle.Text("owner", cmp.Or(owner, oracle.Public).String()))
	}
	add := func(found map[oracle.Name][]namesake, row *oracle.Row) {
		name := row.Name()
		found[name] = append(found[name], namesake{row.Name(), oracle.Ref{Owner: row.Name(), Name: row.Name()}})
	}
	return oracle.QueryMap(ctx, c.db, strings.Join(queries, " UNION ALL "), add, binds...)
}

// Resolve returns the object that a grant on this name is recorded under. It is asked anew in each run:
// DBMS_CLOUD is a synonym for a package whose name changes with every patch.
func (c *Client) Resolve(ctx context.Context, object oracle.Ref) (oracle.Ref, error) {
	user, err := c.db.User(ctx)
	if err != nil {
		return oracle.Ref{}, err
	}
	for range maxSynonymChain {
		namesakes, _, err := c.namesakes.One(ctx, object)
		if err != nil {
			return oracle.Ref{}, err
		}
		ownedBy := func(owner oracle.Name) int {
			return slices.IndexFunc(namesakes, func(n namesake) bool { return n.owner == owner })
		}
		if object.Owner.IsZero() {
			object.Owner = user
			if ownedBy(user) < 0 && ownedBy(oracle.Public) >= 0 {
				object.Owner = oracle.Public
			}
		}
		at := ownedBy(object.Owner)
		if at < 0 || namesakes[at].target.Name.IsZero() {
			return object, nil
		}
		object = namesakes[at].target
	}
	return oracle.Ref{}, fmt.Errorf("the synonym %s leads back to itself", object)
}
