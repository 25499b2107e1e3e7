package export

import (
	"context"
	"maps"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
	"terraform-provider-oracleai/internal/db/wording"
)

// family is a type of resource that holds one object by its source, and the type that holds a set of them.
type family struct {
	typeName, folder string
	singles, sets    section
}

// adoptDefinitions exports the tables and the units of code. Those that use each other become one set.
func (m *module) adoptDefinitions(ctx context.Context) error {
	members, err := m.writable(ctx)
	if err != nil {
		return err
	}
	var tables, units [][]object
	for _, group := range m.objects.uses.groups(members) {
		if group[0].isUnit() {
			units = append(units, group)
		} else {
			tables = append(tables, group)
		}
	}
	err = m.adoptGroups(ctx, tables, family{
		"table", "tables",
		section{noun: "table", plural: "tables", file: "tables.tf"},
		section{noun: "table set", plural: "table sets", file: "table_sets.tf", labelOf: setLabel},
	})
	if err != nil {
		return err
	}
	return m.adoptGroups(ctx, units, family{
		"plsql", "plsql",
		section{noun: "PL/SQL unit", plural: "PL/SQL units", file: "plsql.tf"},
		section{noun: "PL/SQL set", plural: "PL/SQL sets", file: "plsql_sets.tf", labelOf: setLabel},
	})
}

// writable returns the tables and units that can be written faithfully, and leaves out the others.
func (m *module) writable(ctx context.Context) ([]object, error) {
	unwritten, err := m.from.Cached.Tables.Unwritten(ctx, slices.Collect(maps.Values(m.objects.tables))...)
	if err != nil {
		return nil, err
	}
	objects, err := m.unprotected(ctx, m.objects.all(), m.describe)
	if err != nil {
		return nil, err
	}
	var members []object
	for _, o := range objects {
		disabled, err := m.isDisabledByHand(ctx, o)
		switch stored := m.objects.tables[o]; {
		case err != nil:
			return nil, err
		case disabled:
			m.leaveOut(m.describe(o), "It is disabled, and an apply would enable it.")
		case stored != nil && len(unwritten[o.Name]) > 0:
			m.leaveOut(m.describe(o), "Its source would lack %s.", strings.Join(unwritten[o.Name], ", "))
		case stored != nil || o.isUnit():
			members = append(members, o)
		}
	}
	var ordered []object
	for _, group := range m.objects.uses.groups(members) {
		code := slices.IndexFunc(group, object.isUnit)
		for _, o := range group {
			if code >= 0 && !o.isUnit() {
				m.leaveOut(m.describe(o), "It and the %s use each other, so neither can be created first.",
					m.describe(group[code]))
			} else {
				ordered = append(ordered, o)
			}
		}
	}
	return ordered, nil
}

// isDisabledByHand reports whether an object is a disabled trigger whose source does not say so.
func (m *module) isDisabledByHand(ctx context.Context, o object) (bool, error) {
	if !o.is(plsql.Trigger) {
		return false, nil
	}
	trigger, _, err := m.from.Cached.Code.UnitOf(ctx, o.Name, o.kind)
	if !trigger.Disabled {
		return false, err
	}
	parts, _ := script.Parts("CREATE " + m.objects.sources[o]) // what cannot be read says nothing
	return len(parts) == 0 || !parts[0].Disabled, nil
}

func (m *module) adoptGroups(ctx context.Context, groups [][]object, f family) error {
	singles, sets := map[string][]object{}, map[string][]object{} // by import id
	for _, group := range groups {
		if id := strings.Join(wording.Texts(group, object.id), ","); len(group) == 1 {
			singles[id] = group
		} else {
			sets[id] = group
		}
	}
	if err := m.adoptSources(ctx, &f.singles, f.typeName, f.folder, singles); err != nil {
		return err
	}
	return m.adoptSources(ctx, &f.sets, f.typeName+"_set", f.folder, sets)
}

func (m *module) adoptSources(
	ctx context.Context, s *section, typeName, folder string, members map[string][]object,
) error {
	if err := m.adopt(ctx, s, typeName, slices.Sorted(maps.Keys(members))); err != nil {
		return err
	}
	for _, b := range s.blocks {
		m.attachSources(b, folder)
		for _, o := range members[b.ID] {
			m.holders[o] = b
		}
		if slices.ContainsFunc(members[b.ID], func(o object) bool { return runsDynamicSQL(m.objects.sources[o]) }) {
			b.remarks = append(b.remarks, dynamicRemark)
		}
	}
	return nil
}

// setLabel returns the part of a set's id that its label is made of.
func setLabel(id string) string {
	first, _, _ := strings.Cut(id, ",")
	return first
}

// attachSources moves a block's sources into files. Text that holds a secret is a variable by now, and stays one.
func (m *module) attachSources(b *block, folder string) {
	if source, isText := b.arguments["source"].(string); isText {
		b.arguments["source"] = m.attachSource(b, folder+"/"+b.label+".sql", source)
	}
	files, _ := b.arguments["files"].(map[string]any)
	var units []string
	for name := range files {
		units = append(units, strings.TrimSuffix(name, ".sql"))
	}
	slices.Sort(units)
	labels := labels(units)
	for _, unit := range units {
		if text, isText := files[unit+".sql"].(string); isText {
			files[unit+".sql"] = m.attachSource(b, folder+"/"+b.label+"/"+labels[unit]+".sql", text)
		}
	}
}

// attach adds a file to the module, and returns the expression for its text.
func (m *module) attach(path, text string) expression {
	m.attached[path] = text
	return expression(`file("${path.module}/` + path + `")`)
}
