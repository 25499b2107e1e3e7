package selectai

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/jsonvalue"
	"terraform-provider-oracleai/internal/db/oracle"
)

// dictionaryQuery gives an object's name and then as many texts as its width, for some objects of one schema.
// {in OWNER NAME} stands for the condition on those two columns.
type dictionaryQuery struct {
	statement string
	width     int
}

// State holds hashes of these rows, and a difference runs a model. So what each query selects must never change.
var (
	columnsQuery = dictionaryQuery{`SELECT table_name, column_id, column_name, data_type, char_length, data_precision,
data_scale, nullable FROM {views}_tab_columns WHERE {in owner table_name}`, 7}
	viewTextQuery = dictionaryQuery{"SELECT view_name, text FROM {views}_views WHERE {in owner view_name}", 1}
	commentsQuery = dictionaryQuery{`SELECT table_name, column_name, comments FROM {views}_col_comments
WHERE comments IS NOT NULL AND {in owner table_name}
UNION ALL SELECT table_name, NULL, comments FROM {views}_tab_comments
WHERE comments IS NOT NULL AND {in owner table_name}`, 2}
	annotationsQuery = dictionaryQuery{`SELECT object_name, column_name, annotation_name, annotation_value
FROM {views}_annotations_usage
WHERE object_type IN ('TABLE', 'VIEW', 'MATERIALIZED VIEW') AND {in annotation_owner object_name}`, 3}
	// A key's own name is left out, and a parent's generated one, since a table that is created again gets new numbers.
	keysQuery = dictionaryQuery{`SELECT a.table_name, a.constraint_type, b.position, b.column_name,
CASE WHEN SUBSTR(a.r_constraint_name, 1, 5) <> 'SYS_C' THEN a.r_constraint_name END
FROM {views}_constraints a JOIN {views}_cons_columns b ON b.constraint_name = a.constraint_name
WHERE a.constraint_type IN ('P', 'U', 'R') AND {in a.owner a.table_name} AND {in b.owner b.table_name}`, 4}
)

const (
	typesStatement = "SELECT object_name, object_type FROM {views}_objects WHERE " + queryableTypes +
		" AND {in owner object_name}"
	synonymsStatement = "SELECT synonym_name, table_owner, table_name FROM {views}_synonyms " +
		"WHERE db_link IS NULL AND {in owner synonym_name}"
)

var (
	inScope = regexp.MustCompile(`\{in (\S+) (\S+)\}`)
	// housekeeping matches the tables that the database's own features add to a schema, as a load or an index does.
	housekeeping = regexp.MustCompile(`^(BIN|COPY|DBTOOLS|DM|DR|MLOG|PIPELINE|RUPD|VALIDATE|VECTOR)\$|\$VECTAB$`)
)

// queryByName runs a statement for objects of any schemas, and returns the rows of each object that has some.
func queryByName[V any](
	ctx context.Context, db *oracle.DB, statement string, refs []oracle.Ref, scan func(*oracle.Row) V,
) (map[oracle.Ref][]V, error) {
	found := map[oracle.Ref][]V{}
	for owner, names := range oracle.ByOwner(refs) {
		narrowed, binds := narrow(statement, owner, names)
		rows, err := oracle.QueryMap(ctx, db, narrowed, func(rows map[oracle.Ref][]V, row *oracle.Row) {
			ref := oracle.Ref{Owner: owner, Name: row.Name()}
			rows[ref] = append(rows[ref], scan(row))
		}, binds...)
		if err != nil {
			return nil, err
		}
		maps.Copy(found, rows)
	}
	return found, nil
}

func narrow(statement string, owner oracle.Name, names []oracle.Name) (string, []oracle.Bind) {
	list, binds := oracle.InList("n", names, oracle.Name.String)
	views, condition := "user", "$2 "+list
	if !owner.IsZero() {
		views, condition = "all", "$1 = :owner AND "+condition
		binds = append(binds, oracle.Text("owner", owner.String()))
	}
	return inScope.ReplaceAllString(strings.ReplaceAll(statement, "{views}", views), condition), binds
}

func lookupByName[V any](
	db *oracle.DB, freshness oracle.Freshness, statement string, scan func(*oracle.Row) V,
) oracle.Lookup[oracle.Ref, []V] {
	read := func(ctx context.Context, refs []oracle.Ref) (map[oracle.Ref][]V, error) {
		return queryByName(ctx, db, statement, refs, scan)
	}
	return oracle.NewNamedLookup(db, freshness, read, oracle.Shortcuts[oracle.Ref, []V]{})
}

// lookup returns a digest of each object's rows, so that the cache stays small whatever the schema's size.
func (q dictionaryQuery) lookup(db *oracle.DB, freshness oracle.Freshness) oracle.Lookup[oracle.Ref, string] {
	read := func(ctx context.Context, refs []oracle.Ref) (map[oracle.Ref]string, error) {
		rows, err := queryByName(ctx, db, q.statement, refs, q.scan)
		// A release without annotations lacks their view.
		if q == annotationsQuery && oracle.NoSuchTable(err) {
			err = nil
		}
		digests := map[oracle.Ref]string{}
		for ref, lines := range rows {
			digests[ref] = digest(lines...)
		}
		return digests, err
	}
	return oracle.NewNamedLookup(db, freshness, read, oracle.Shortcuts[oracle.Ref, string]{})
}

func (q dictionaryQuery) scan(row *oracle.Row) string {
	texts := make([]string, q.width)
	for i := range texts {
		texts[i] = row.Text()
	}
	return digest(strings.Join(texts, "\x00"))
}

// digest hashes lines in any order. It sorts them in place.
func digest(lines ...string) string {
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:16])
}

// readSchema lists what an entry without a name stands for.
func (m *Metadata) readSchema(ctx context.Context, owner oracle.Name) (map[oracle.Ref][]string, error) {
	const condition = "generated = 'N' AND " + queryableTypes
	statement := "SELECT object_name, object_type FROM user_objects WHERE " + condition
	var binds []oracle.Bind
	if !owner.IsZero() {
		statement = "SELECT object_name, object_type FROM all_objects WHERE owner = :owner AND " + condition
		binds = append(binds, oracle.Text("owner", owner.String()))
	}
	return oracle.QueryMap(ctx, m.db, statement, func(types map[oracle.Ref][]string, row *oracle.Row) {
		if ref := (oracle.Ref{Owner: owner, Name: row.Name()}); !housekeeping.MatchString(ref.Name.String()) {
			types[ref] = append(types[ref], row.Text())
		}
	}, binds...)
}

// readFeedback returns a digest of the entries in a profile's table of feedback.
func (m *Metadata) readFeedback(ctx context.Context, table oracle.Ref) (string, error) {
	entries, err := oracle.Query(ctx, m.db, feedbackQuery(table), func(row *oracle.Row) string {
		prompt, attributes := row.Text(), jsonvalue.Infer(row.Text())
		if members, isObject := attributes.(map[string]any); isObject {
			// It only says which statement the feedback was given on.
			delete(members, "sql_id")
		}
		return digest(jsonvalue.Format([]any{prompt, attributes}))
	})
	return digest(entries...), err
}

// TryQueries sends each query of the dictionary for a name, in the login's schema and in another.
func (m *Metadata) TryQueries(ctx context.Context, name oracle.Name) error {
	refs := []oracle.Ref{{Name: name}, {Owner: name, Name: name}}
	_, typesErr := m.types(ctx, refs)
	_, synonymsErr := m.synonyms(ctx, refs)
	_, err := m.readSchema(ctx, name)
	for _, lookup := range m.digests {
		for _, ref := range refs {
			_, _, lookupErr := lookup.One(ctx, ref)
			err = cmp.Or(err, lookupErr)
		}
	}
	return cmp.Or(typesErr, synonymsErr, err)
}
