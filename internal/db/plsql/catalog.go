package plsql

import (
	"context"

	"terraform-provider-oracleai/internal/db/oracle"
)

// The other types of object that code may use.
const (
	Table    = "TABLE"
	Sequence = "SEQUENCE"
	Synonym  = synonym
)

const typesStatement = "SELECT object_name, object_type FROM user_objects WHERE {names object_name} AND " +
	"object_type IN ('FUNCTION', 'PROCEDURE', 'PACKAGE', 'SYNONYM', 'TABLE', 'VIEW', 'SEQUENCE', 'TYPE', " +
	"'PROPERTY GRAPH')"

func scanNameAndType(row *oracle.Row) Unit { return Unit{Name: row.Name(), Type: row.Text()} }

// Named returns this user's objects that have one of these names, apart from triggers. Each has only its name and type.
func (c *Client) Named(ctx context.Context, names []oracle.Name) ([]Unit, error) {
	return queryOwn(ctx, c.db, names, typesStatement, scanNameAndType)
}

// Queryable returns all that this user has made and that a query can read, each with only its name and type.
func (c *Client) Queryable(ctx context.Context) ([]Unit, error) {
	return oracle.Query(ctx, c.db, "SELECT object_name, object_type FROM user_objects WHERE generated = 'N' "+
		"AND object_type IN ('TABLE', 'VIEW', 'SYNONYM', 'PROPERTY GRAPH') "+
		"AND object_name NOT LIKE 'BIN$%' ORDER BY object_name", scanNameAndType)
}

// Attachment is a trigger of this user, and the table or view that it is on.
type Attachment struct{ Trigger, On oracle.Name }

// Attachments returns this user's triggers on some of this user's tables and views.
func (c *Client) Attachments(ctx context.Context, on []oracle.Name) ([]Attachment, error) {
	const statement = "SELECT trigger_name, table_name FROM user_triggers " +
		"WHERE table_owner = USER AND {names table_name} AND trigger_name NOT LIKE 'BIN$%' ORDER BY trigger_name"
	return queryOwn(ctx, c.db, on, statement, func(row *oracle.Row) Attachment {
		return Attachment{row.Name(), row.Name()}
	})
}

// StoredSynonym is a row of USER_SYNONYMS.
type StoredSynonym struct {
	Name   oracle.Name
	Target oracle.Ref
	Link   string // the database link, or ""
}

// Synonyms reads some of this user's synonyms.
func (c *Client) Synonyms(ctx context.Context, names []oracle.Name) ([]StoredSynonym, error) {
	return queryOwn(ctx, c.db, names, synonymsStatement, func(row *oracle.Row) StoredSynonym {
		return StoredSynonym{row.Name(), oracle.Ref{Owner: row.Name(), Name: row.Name()}, row.Text()}
	})
}

const policiesStatement = `SELECT DISTINCT object_name, policy_name FROM user_policies
WHERE enable = 'YES' AND {names object_name} ORDER BY policy_name`

// Policies reads the enabled Virtual Private Database policies on some of this user's tables, views and synonyms.
func (c *Client) Policies(ctx context.Context, names []oracle.Name) (map[oracle.Name][]oracle.Name, error) {
	type policy struct{ on, name oracle.Name }
	policies, err := queryOwn(ctx, c.db, names, policiesStatement, func(row *oracle.Row) policy {
		return policy{row.Name(), row.Name()}
	})
	byObject := map[oracle.Name][]oracle.Name{}
	for _, p := range policies {
		byObject[p.on] = append(byObject[p.on], p.name)
	}
	return byObject, err
}
