package table

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
)

var constraintKinds = map[string]ConstraintKind{"C": Check, "P": PrimaryKey, "U": UniqueKey, "R": ForeignKey}

// reportedConstraint is a constraint with its table. The dictionary names only the key that a foreign key refers to.
type reportedConstraint struct {
	Constraint
	table     oracle.Name
	parentKey oracle.Ref
}

// ReadKeys reads the primary, unique and foreign keys of a table in any schema, in that order. A parent in the login's
// own schema has no owner.
func ReadKeys(ctx context.Context, db *oracle.DB, table oracle.Ref) ([]Constraint, error) {
	user, err := db.User(ctx)
	if err != nil {
		return nil, err
	}
	r := reader{user: user, owner: local(table, user.String()).Owner, names: []oracle.Name{table.Name}}
	err = db.Read(ctx, func(session *oracle.Session) error {
		r.session, r.tables = session, map[oracle.Name]*Stored{table.Name: {}}
		return r.readConstraints(ctx)
	})
	return slices.DeleteFunc(r.table(table.Name).Constraints, func(c Constraint) bool { return c.Kind == Check }), err
}

// readConstraints selects SEARCH_CONDITION bare: it is a LONG, and SEARCH_CONDITION_VC may be cut.
func (r reader) readConstraints(ctx context.Context) error {
	all := map[oracle.Ref]*reportedConstraint{}
	err := r.each(ctx, `SELECT a.table_name, a.constraint_name, a.constraint_type, a.generated, a.status, a.validated,
a.deferrable, a.deferred, a.rely, a.delete_rule, a.index_name, a.r_owner, a.r_constraint_name, a.search_condition,
b.column_name FROM {views}_constraints a
LEFT JOIN {views}_cons_columns b ON b.constraint_name = a.constraint_name AND b.position IS NOT NULL AND {b.table_name}
WHERE a.constraint_type IN ('C', 'P', 'U', 'R') AND {a.table_name} ORDER BY b.position`, func(row *oracle.Row) {
		c := r.scanConstraint(row)
		key := oracle.Ref{Owner: r.owner, Name: c.Name}
		all[key] = cmp.Or(all[key], c)
		if column := row.Name(); c.Kind != Check {
			all[key].Columns = append(all[key].Columns, column)
		}
	})
	if err != nil {
		return err
	}
	parents, err := r.readParentKeys(ctx, all)
	for _, c := range all {
		if parent := cmp.Or(all[c.parentKey], parents[c.parentKey]); parent != nil {
			c.Parent, c.ParentColumns = oracle.Ref{Owner: c.parentKey.Owner, Name: parent.table}, parent.Columns
		}
		stored := r.table(c.table)
		stored.Constraints = append(stored.Constraints, c.Constraint)
	}
	for _, stored := range r.tables {
		slices.SortFunc(stored.Constraints, compareConstraints)
		stored.separateNotNulls()
	}
	return err
}

func (r reader) scanConstraint(row *oracle.Row) *reportedConstraint {
	c := &reportedConstraint{table: row.Name()}
	c.Name, c.Kind = row.Name(), constraintKinds[row.Text()]
	c.Generated = row.Text() == "GENERATED NAME" || systemName.MatchString(c.Name.String())
	c.State = State{
		Disabled: row.Text() == "DISABLED", NotValidated: row.Text() == "NOT VALIDATED",
		Deferrable: row.Text() == "DEFERRABLE", Deferred: row.Text() == "DEFERRED", Rely: row.Text() == "RELY",
	}
	c.OnDelete, c.Index = strings.TrimPrefix(row.Text(), "NO ACTION"), row.Name()
	c.parentKey = local(oracle.Ref{Owner: row.Name(), Name: row.Name()}, r.user.String())
	c.Condition = expressionOf(row.Text())
	return c
}

// readParentKeys reads the keys that foreign keys refer to, and that are not among the constraints.
func (r reader) readParentKeys(
	ctx context.Context,
	constraints map[oracle.Ref]*reportedConstraint,
) (map[oracle.Ref]*reportedConstraint, error) {
	var missing []oracle.Ref
	for _, c := range constraints {
		if c.Kind == ForeignKey && constraints[c.parentKey] == nil {
			missing = append(missing, c.parentKey)
		}
	}
	keys := map[oracle.Ref]*reportedConstraint{}
	for owner, names := range oracle.ByOwner(missing) {
		r.owner, r.names = owner, names
		err := r.each(ctx, `SELECT a.constraint_name, a.table_name, a.column_name FROM {views}_cons_columns a
WHERE {a.constraint_name} ORDER BY a.position`, func(row *oracle.Row) {
			key := oracle.Ref{Owner: owner, Name: row.Name()}
			keys[key] = cmp.Or(keys[key], &reportedConstraint{table: row.Name()})
			keys[key].Columns = append(keys[key].Columns, row.Name())
		})
		if err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// compareConstraints gives the same order in every database, whichever names it has generated.
func compareConstraints(a, b Constraint) int {
	order := []ConstraintKind{PrimaryKey, UniqueKey, Check, ForeignKey}
	return cmp.Or(
		cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind)),
		strings.Compare(when(!a.Generated, a.Name.String()), when(!b.Generated, b.Name.String())),
		strings.Compare(a.ruleSpelling(), b.ruleSpelling()),
		a.Name.Compare(b.Name),
	)
}

// separateNotNulls moves each NOT NULL from the checks to its column. The dictionary shows one as a check with a fixed
// text, so only NULLABLE tells it from a check that a person wrote in the same way. Where that cannot tell, the two
// also behave the same, and a source is read by the same rule.
func (d *Definition) separateNotNulls() {
	columns := map[string]*Column{}
	for i, column := range d.Columns {
		columns[column.Name.SQL()+" IS NOT NULL"] = &d.Columns[i]
	}
	d.Constraints = slices.DeleteFunc(d.Constraints, func(c Constraint) bool {
		column := columns[c.Condition.Text]
		if column == nil || column.OwnNotNull != nil || !column.NotNull && c.State.isStrict() {
			return false
		}
		c.Kind, c.Condition, c.Columns = NotNull, Fragment{}, []oracle.Name{column.Name}
		column.OwnNotNull = &c
		return true
	})
}
