package export

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/rows"
	"terraform-provider-oracleai/internal/db/secret"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/tfdiag"
)

const ownedRemark = "An import of rows makes all of the table's rows Terraform's own: an apply deletes those " +
	"that the file lacks, and a destroy all of them. If others write to the table, delete the import block of its " +
	"rows first. The apply then adopts the file's rows, and never deletes those."

// seed is the rows of one table.
type seed struct {
	table    object
	stored   *table.Stored
	imported *lifecycle.Imported
	headers  []string
	records  [][]string
	block    *block
}

func describeRows(of object) string { return "the rows of " + of.Name.Written() }

// tablesForRows returns the tables that -rows names.
func (m *module) tablesForRows(ctx context.Context, refs []oracle.Ref) ([]object, error) {
	stored, err := m.from.Cached.Tables.GetAll(ctx, refs)
	if err != nil {
		return nil, fmt.Errorf("reading the tables of -rows: %w", err)
	}
	tables := map[object]bool{}
	for _, ref := range refs {
		if stored[ref] == nil || stored[ref].IsView || !ref.Owner.IsZero() && ref.Owner != m.schema {
			return nil, oracle.Advise(fmt.Errorf("the schema %s has no table %s", m.schema, ref),
				"Give -rows a table of this schema itself, not a view or a synonym. Nothing was written.")
		}
		tables[m.objects.own(ref.Name, plsql.Table)] = true
	}
	return slices.SortedFunc(maps.Keys(tables), object.compare), nil
}

// adoptRows exports the rows of some tables, each after those of its parents.
func (m *module) adoptRows(ctx context.Context, tables []object) ([]seed, error) {
	tables, err := m.unprotected(ctx, tables, describeRows)
	if err != nil {
		return nil, err
	}
	seeds := map[object]*seed{}
	parents := dependencies{}
	for i, o := range tables {
		m.progress.show("rows", i+1, len(tables))
		s, err := m.readSeed(ctx, o)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", describeRows(o), err)
		}
		if s != nil {
			seeds[o], parents[o] = s, m.parentsOf(s)
		}
	}
	labels := labels(wording.Texts(tables, object.id))
	var adopted []seed
	for _, group := range parents.groups(slices.Collect(maps.Keys(seeds))) {
		for _, o := range group {
			if s := seeds[o]; m.canInsert(o, group, parents[o], seeds) {
				m.addSeed(ctx, s, labels[o.id()], parents[o], seeds)
				adopted = append(adopted, *s)
			}
		}
	}
	written := &section{noun: "set of rows", plural: "sets of rows", file: "rows.tf", heading: ownedRemark}
	for _, s := range adopted {
		written.blocks = append(written.blocks, s.block)
	}
	if len(adopted) > 0 {
		m.notes = append(m.notes, wrap(ownedRemark))
	}
	m.sections = append(m.sections, written)
	return adopted, nil
}

// readSeed returns nil for rows that are left out.
func (m *module) readSeed(ctx context.Context, o object) (*seed, error) {
	imported, err := m.importObject(ctx, "rows", o.id())
	if errors.Is(err, rows.ErrNotExportable) {
		m.leaveOut(describeRows(o), "%s", tfdiag.Sentence(err.Error()))
		return nil, nil
	}
	if imported == nil {
		return nil, err
	}
	stored, err := m.from.Cached.Tables.Get(ctx, o.Ref)
	if stored == nil {
		return nil, err
	}
	lines, err := csv.NewReader(strings.NewReader(imported.Text("csv"))).ReadAll()
	if err != nil {
		return nil, err
	}
	s := &seed{table: o, stored: stored, imported: imported, headers: lines[0], records: lines[1:]}
	if header := s.secretColumn(); header != "" {
		m.leaveOut(describeRows(o), "The column %s seems to hold a secret, or to name one.", header)
		return nil, nil
	}
	return s, nil
}

// secretColumn returns the header of a column that is named as a secret and has a value, that holds what looks like
// one, or whose key names one, as in a table of settings. It returns "" if there is none.
func (s *seed) secretColumn() string {
	keys := tfattr.Texts(s.imported.Arguments["key_columns"])
	for i, header := range s.headers {
		isKey := slices.Contains(keys, header)
		namesRows := isKey || settingName.MatchString(header)
		for _, record := range s.records {
			text := record[i]
			isNamed := secret.IsSetting(header, text) && (!isKey || secret.IsKey(header))
			namesOne := namesRows && slices.ContainsFunc(record, func(value string) bool {
				return secret.IsSetting(text, value)
			})
			if isNamed || namesOne || secret.In(text) {
				return header
			}
		}
	}
	return ""
}

var settingName = regexp.MustCompile(`(?i)(name|key|code|setting|parameter|param|property)"?$`)

// values returns the texts of a column that are not NULL.
func (s *seed) values(column oracle.Name) (texts []string) {
	i := slices.IndexFunc(s.headers, func(header string) bool {
		return header == column.String() || header == column.SQL()
	})
	for _, record := range s.records {
		if i >= 0 && record[i] != "" {
			texts = append(texts, record[i])
		}
	}
	return texts
}

// parentsOf returns the other tables in which some of the rows must find a parent.
func (m *module) parentsOf(s *seed) (parents []object) {
	isNull := func(column oracle.Name) bool { return len(s.values(column)) == 0 }
	for _, key := range s.stored.Constraints {
		binds := key.Kind == table.ForeignKey && !key.State.Disabled && !slices.ContainsFunc(key.Columns, isNull)
		if parent := m.objects.parent(key); binds && parent != s.table {
			parents = append(parents, parent)
		}
	}
	return parents
}

// canInsert leaves out the rows that no order of resources could insert into empty tables.
func (m *module) canInsert(o object, group, parents []object, seeds map[object]*seed) bool {
	for _, parent := range parents {
		name := parent.Name.Written()
		switch {
		case slices.Contains(group, parent):
			m.leaveOut(describeRows(o), "They and those of %s refer to each other, so neither can be inserted first.", name)
		case parent.Owner != m.schema || seeds[parent] != nil && seeds[parent].block != nil:
			continue
		case m.omissions[describeRows(parent)] != nil:
			m.leaveOut(describeRows(o), "They refer to those of %s, which are left out.", name)
		default:
			m.leaveOut(describeRows(o), "They refer to those of %[1]s. Add -rows %[1]s.", name)
		}
		return false
	}
	return true
}

func (m *module) addSeed(ctx context.Context, s *seed, label string, parents []object, seeds map[object]*seed) {
	text := s.imported.Text("csv")
	delete(s.imported.Arguments, "csv") // its cells were searched for secrets one by one
	s.block = m.newBlock(ctx, s.imported, label)
	s.block.arguments["csv"] = m.attach("rows/"+label+".csv", text)
	for _, parent := range parents {
		if parent.Owner == m.schema {
			s.block.dependOn(seeds[parent].block)
		} else {
			m.needs = append(m.needs, "the rows of "+parent.String())
		}
	}
}
