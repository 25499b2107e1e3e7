package table

import (
	"context"
	"maps"
	"regexp"
	"strings"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"terraform-provider-oracleai/internal/db/oracle"
)

// reader reads some tables of one schema or, without names, all of the login's own.
type reader struct {
	db *oracle.DB
	// detailed adds all that an outline lacks. It is only for the login's own schema.
	detailed bool
	// annotated adds the annotations, and onlyAnnotations reads nothing else.
	annotated, onlyAnnotations bool
	// noAnnotations is set once the release has turned out to lack their view, so that it is not asked again.
	noAnnotations *atomic.Bool
	// owner is zero for the login's own schema.
	owner oracle.Name
	names []oracle.Name

	// These are set during a read.
	session *oracle.Session
	user    oracle.Name
	tables  map[oracle.Name]*Stored
}

func (r reader) some(ctx context.Context, refs []oracle.Ref) (map[oracle.Ref]*Stored, error) {
	tables := map[oracle.Ref]*Stored{}
	for owner, names := range oracle.ByOwner(refs) {
		r.owner, r.names = owner, names
		found, err := r.read(ctx)
		if err != nil {
			return nil, err
		}
		maps.Copy(tables, found)
	}
	return tables, nil
}

// read starts afresh after a lost connection, since its queries fill in the tables row by row.
func (r reader) read(ctx context.Context) (map[oracle.Ref]*Stored, error) {
	var err error
	if r.user, err = r.db.User(ctx); err != nil {
		return nil, err
	}
	err = r.db.Read(ctx, func(session *oracle.Session) error {
		r.session, r.tables = session, map[oracle.Name]*Stored{}
		return r.fill(ctx)
	})
	if err != nil {
		return nil, err
	}
	tables := make(map[oracle.Ref]*Stored, len(r.tables))
	for name, stored := range r.tables {
		tables[oracle.Ref{Owner: r.owner, Name: name}] = stored
	}
	return tables, nil
}

func (r reader) fill(ctx context.Context) error {
	if r.onlyAnnotations {
		if err := r.readAnnotations(ctx); err != nil || !r.noAnnotations.Load() {
			return err
		}
		return r.readObjects(ctx)
	}
	steps := []func(context.Context) error{r.readObjects, r.readOutlines}
	if r.detailed {
		steps = []func(context.Context) error{r.readObjects, r.readColumns, r.readVectors, r.readConstraints, r.readIndexes}
	}
	if r.annotated {
		steps = append(steps, r.readAnnotations)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil || len(r.tables) == 0 {
			return err
		}
	}
	return nil
}

var nameColumn = regexp.MustCompile(`\{(\w)\.(\w+)(?: of (\w+_)owner)?\}`)

// each runs a query, and calls use for each row. In the query, {views} stands for USER or ALL, and {a.column} for the
// condition that the view a is read only for the reader's names. {a.column of x_owner} is for a view without OWNER.
func (r reader) each(ctx context.Context, query string, use func(*oracle.Row)) error {
	views, condition := "user", "$1.$2 NOT LIKE 'BIN$$%'"
	var binds []oracle.Bind
	if len(r.names) > 0 {
		condition, binds = oracle.InList("name", r.names, oracle.Name.String)
		condition = "$1.$2 " + condition
	}
	if !r.owner.IsZero() {
		views, condition = "all", "$1.${3}owner = :owner AND "+condition
		binds = append(binds, oracle.Text("owner", r.owner.String()))
	}
	query = nameColumn.ReplaceAllString(strings.ReplaceAll(query, "{views}", views), condition)
	_, err := oracle.Query(ctx, r.session, query, func(row *oracle.Row) struct{} {
		use(row)
		return struct{}{}
	}, binds...)
	return err
}

// table returns the table that a row is about. One that is not being read gets a value that is thrown away.
func (r reader) table(name oracle.Name) *Stored {
	if stored := r.tables[name]; stored != nil {
		return stored
	}
	return &Stored{Definition: Definition{Comments: Comments{}}}
}

// setComment keeps a text in the Unicode form that Terraform gives to every string.
func (s *Stored) setComment(column oracle.Name, text string) {
	if text != "" {
		s.Comments[column] = norm.NFC.String(text)
	}
}

// snapshotComment starts the comment that Oracle gives to each new materialized view.
const snapshotComment = "snapshot table for snapshot "

func (r reader) readObjects(ctx context.Context) error {
	// A materialized view is listed as a table, and has its comment in a view of its own.
	query := `SELECT a.object_name, a.object_id, a.object_type, b.comments, m.mview_name, m.comments` +
		when(r.detailed, `,
t.table_name, t.external, t.hybrid, t.temporary, t.iot_type, t.cluster_name, t.partitioned, t.nested, t.secondary`) + `
FROM {views}_objects a
LEFT JOIN {views}_tab_comments b ON b.table_name = a.object_name AND {b.table_name}
LEFT JOIN {views}_mview_comments m ON m.mview_name = a.object_name AND {m.mview_name}` +
		when(r.detailed, `
LEFT JOIN user_tables t ON t.table_name = a.object_name AND {t.table_name}`) + `
WHERE a.object_type IN ('TABLE', 'VIEW') AND {a.object_name}`
	return r.each(ctx, query, func(row *oracle.Row) {
		stored := &Stored{Definition: Definition{Name: row.Name(), Comments: Comments{}}}
		stored.ObjectID, stored.IsView = row.Text(), row.Text() == "VIEW"
		comment, isMaterialized, ownComment := row.Text(), row.Text() != "", row.Text()
		if r.detailed && !stored.IsView {
			stored.Kind = readKind(row)
		}
		if isMaterialized {
			stored.Kind, comment = MaterializedView, when(!strings.HasPrefix(ownComment, snapshotComment), ownComment)
		}
		stored.setComment(oracle.Name{}, comment)
		r.tables[stored.Name] = stored
	})
}

func readKind(row *oracle.Row) Kind {
	name, external, hybrid, temporary, iotType := row.Text(), row.Text(), row.Text(), row.Text(), row.Text()
	cluster, partitioned, nested, secondary := row.Text(), row.Text(), row.Text(), row.Text()
	switch {
	case name == "": // USER_TABLES leaves out object and XML tables
		return Object
	case secondary == "Y":
		return Secondary
	case nested == "YES":
		return Nested
	case external == "YES", hybrid == "YES":
		return External
	case temporary == "Y":
		return Temporary
	case iotType != "":
		return IndexOrganized
	case cluster != "":
		return Clustered
	case partitioned == "YES":
		return Partitioned
	}
	return Ordinary
}
