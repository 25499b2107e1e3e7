package export

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/adm"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/db/table"
	"terraform-provider-oracleai/internal/db/wording"
)

// user is a block, and the schema's objects that it names.
type user struct {
	by      *block
	objects []object
}

// adoptObjects exports the code, tables and rows that were asked for, with all that they lead to, and orders them.
func (m *module) adoptObjects(ctx context.Context, asked options, examples []*block) error {
	m.objects = m.newInventory(asked)
	calls := append(m.calls(ctx), m.ucaiCalls(ctx)...)
	users, err := m.users(ctx, calls, examples)
	if err != nil {
		return fmt.Errorf("reading what the tools and profiles name: %w", err)
	}
	withRows, err := m.tablesForRows(ctx, asked.rows)
	if err != nil {
		return err
	}
	roots := slices.Clone(withRows)
	for _, c := range calls {
		roots = append(roots, objectOf(c.Unit))
	}
	for _, u := range users {
		roots = append(roots, u.objects...)
	}
	if err := m.objects.walk(ctx, roots); err != nil {
		return err
	}
	if err := m.adoptDefinitions(ctx); err != nil {
		return err
	}
	// Sequences are read after the rows, so that they are past every key that was handed out meanwhile.
	seeds, err := m.adoptRows(ctx, withRows)
	if err != nil {
		return err
	}
	if err := m.adoptSequences(ctx, seeds); err != nil {
		return err
	}
	m.adoptSynonyms()
	m.linkObjects(seeds)
	for _, u := range users {
		m.use(u.by, u.objects)
	}
	m.linkFunctions(calls)
	return nil
}

func (m *module) newInventory(asked options) *inventory {
	return &inventory{
		Clients:  m.from.Cached,
		progress: m.progress,
		schema:   m.schema,
		whole:    asked.schema,
		takes: func(o object) bool {
			isAsked := asked.plsql && o.isCallable() ||
				asked.schema && (o.isUnit() || o.is(plsql.Table, plsql.Sequence, plsql.Synonym))
			return isAsked && o.Owner == m.schema && !m.isInstalled(o)
		},
		found:    map[object]bool{},
		names:    map[oracle.Name]bool{},
		uses:     dependencies{},
		tables:   map[object]*table.Stored{},
		sources:  map[object]string{},
		synonyms: map[object]plsql.StoredSynonym{},
		triggers: map[object][]object{},
	}
}

// madeByOracle matches the tables of vector and text indexes, of loads and pipelines, and of Database Actions.
var madeByOracle = regexp.MustCompile(`\$VECTAB$|^(VECTOR|DR|COPY|PIPELINE|DBTOOLS)\$`)

// isInstalled reports whether an object of the schema is named as those are that Oracle makes there, or that come with
// a uc_ai in it, or with its ADM. They are not the user's to manage.
func (m *module) isInstalled(o object) bool {
	name := o.Name.String()
	isHook := name == "UC_AI_HOOK" || name == "UC_AI_GET_KEY" // uc_ai leaves these two to its users
	return madeByOracle.MatchString(name) ||
		m.ucai != nil && !isHook && (strings.HasPrefix(name, "UC_AI") || m.hasADM && adm.HasPrefix(name))
}

// users returns what -schema exports besides the tools' functions: what the profiles list, the synonyms through
// which tools call, and all that the PL/SQL of a uc_ai tool or the SQL of an example names.
func (m *module) users(ctx context.Context, calls []call, examples []*block) ([]user, error) {
	if !m.objects.whole {
		return nil, nil
	}
	var blocks []*block
	paths := map[*block][][]oracle.Name{}
	add := func(b *block, more ...[]oracle.Name) {
		if _, seen := paths[b]; !seen {
			blocks = append(blocks, b)
		}
		paths[b] = append(paths[b], more...)
	}
	for _, c := range calls {
		if c.throughSynonym() {
			add(c.tool, c.path)
		}
	}
	for _, tool := range m.ownUCAITools() {
		code := tool.Text("function_call")
		add(tool, slices.Concat(script.Mentions(code), dynamicNames(code))...)
	}
	for _, b := range examples {
		add(b, namesInExamples(b)...)
	}
	known, err := m.objects.lookUp(ctx, slices.Concat(slices.Collect(maps.Values(paths))...))
	if err != nil {
		return nil, err
	}
	users, err := m.listings(ctx)
	for _, b := range blocks {
		users = append(users, user{b, known.among(paths[b])})
	}
	return users, err
}

// listings returns the schema's objects that each profile lists. Those of other schemas become needs.
func (m *module) listings(ctx context.Context) ([]user, error) {
	var paths [][]oracle.Name
	listsAll := false
	for entry := range m.entries() {
		switch {
		case !m.isOwn(entry):
			m.needs = append(m.needs, "access to "+entry.String())
		case entry.Name == "":
			listsAll = true
		}
		for _, name := range readings(entry.Name) {
			paths = append(paths, []oracle.Name{name})
		}
	}
	known, err := m.objects.lookUp(ctx, paths)
	var all []object
	if err == nil && listsAll {
		all, err = m.queryable(ctx)
	}
	var users []user
	for _, b := range m.section(selectai.Profile).blocks {
		u := user{by: b}
		for _, entry := range m.profiles[b.ID].ObjectList() {
			if m.isOwn(entry) && entry.Name == "" {
				u.objects = append(u.objects, all...)
			} else if o, found := known.listed(entry); found && m.isOwn(entry) {
				u.objects = append(u.objects, o)
			}
		}
		users = append(users, u)
	}
	return users, err
}

func (k knownNames) listed(entry selectai.ListEntry) (object, bool) {
	for _, name := range readings(entry.Name) {
		if o, found := k.objects[name]; found {
			return o, true
		}
	}
	return object{}, false
}

func (m *module) queryable(ctx context.Context) (all []object, err error) {
	units, err := m.from.Cached.Code.Queryable(ctx)
	for _, unit := range units {
		if o := m.objects.own(unit.Name, unit.Type); !m.isInstalled(o) {
			all = append(all, o)
		}
	}
	return all, err
}

// linkObjects orders the blocks of the schema's objects.
func (m *module) linkObjects(seeds []seed) {
	for _, o := range m.objects.all() {
		// Whatever uses a synonym waits for its target, which the synonym itself does not need.
		if b := m.holders[o]; b != nil && !o.is(plsql.Synonym) {
			m.use(b, m.objects.uses[o])
		}
	}
	for _, s := range seeds {
		m.use(s.block, []object{s.table})
		// A trigger that came first could give the rows other keys, or write to other tables a second time.
		for _, trigger := range m.objects.triggers[s.table] {
			if b := m.holders[trigger]; b != nil {
				b.dependOn(s.block)
			}
		}
	}
}

// use makes a block wait for those that hold some objects. An object that none holds becomes a need.
func (m *module) use(b *block, objects []object) {
	for _, o := range m.objects.uses.throughSynonyms(objects) {
		switch holder := m.holders[o]; {
		case holder == nil || holder.refused():
			m.need(m.describe(o), b)
		case holder != b:
			b.dependOn(holder)
		}
	}
}

// omission is why something is left out, and the addresses of the blocks that need it.
type omission struct {
	reason   string
	neededBy []string
}

// leaveOut records what cannot be written faithfully. The reason follows its subject, as a sentence.
func (m *module) leaveOut(subject, reason string, arguments ...any) {
	m.omissions[subject] = &omission{reason: fmt.Sprintf(reason, arguments...)}
}

func (m *module) need(subject string, by *block) {
	m.needs = append(m.needs, subject)
	if left := m.omissions[subject]; left != nil {
		left.neededBy = append(left.neededBy, by.address())
	}
}

func (m *module) sortedOmissions() (items []string) {
	const shown = 10
	for _, subject := range slices.Sorted(maps.Keys(m.omissions)) {
		left := m.omissions[subject]
		text := left.reason
		if users := slices.Compact(slices.Sorted(slices.Values(left.neededBy))); len(users) > 0 {
			text += "\nNeeded by " + wording.List(users, shown) + "."
		}
		items = append(items, subject+"\n"+wording.Indent(wrap(text)))
	}
	return items
}
