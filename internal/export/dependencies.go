package export

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/plsql/script"
)

// object is a table, a unit of code or the like, of any schema.
type object struct {
	oracle.Ref
	kind string // as the dictionary spells it
}

func objectOf(unit plsql.Unit) object {
	return object{oracle.Ref{Owner: unit.Owner, Name: unit.Name}, unit.Type}
}

func (o object) is(kinds ...string) bool { return slices.Contains(kinds, o.kind) }

func (o object) isCallable() bool { return o.is(plsql.Function, plsql.Procedure, plsql.Package) }

// isUnit reports whether oracleai_plsql can hold the object.
func (o object) isUnit() bool {
	return o.isCallable() || o.is(plsql.ObjectType, plsql.View, plsql.Trigger)
}

func (o object) key() script.Key { return script.KeyOf(o.Name, script.Type(o.kind)) }

// id returns the import id of an object of the login's schema.
func (o object) id() string { return o.key().String() }

func (o object) compare(other object) int {
	return cmp.Or(o.Name.Compare(other.Name), strings.Compare(o.kind, other.kind), o.Owner.Compare(other.Owner))
}

// describe names an object for the report.
func (m *module) describe(o object) string {
	noun := strings.ToLower(o.kind)
	switch o.Owner {
	case m.schema:
		return noun + " " + o.Name.Written()
	case oracle.Public:
		return "public " + noun + " " + o.Name.Written()
	default:
		return noun + " " + o.String()
	}
}

func namesOf(objects []object, kinds ...string) []oracle.Name {
	var names []oracle.Name
	for _, o := range objects {
		if len(kinds) == 0 || o.is(kinds...) {
			names = append(names, o.Name)
		}
	}
	return names
}

// dependencies are what each object of a schema refers to.
type dependencies map[object][]object

// of returns what an object refers to, and what lies behind the synonyms among that.
func (d dependencies) of(user object) []object { return d.throughSynonyms(d[user]) }

func (d dependencies) throughSynonyms(objects []object) []object {
	var found []object
	seen := map[object]bool{}
	var visit func([]object)
	visit = func(objects []object) {
		for _, o := range objects {
			if !seen[o] {
				seen[o] = true
				found = append(found, o)
				if o.is(plsql.Synonym) {
					visit(d[o])
				}
			}
		}
	}
	visit(objects)
	return found
}

// groups returns the members so that those which lead to each other are together. These are the strongly connected
// components, by Tarjan's algorithm, so no cycle is left between the groups. Each comes after those that it leads to.
func (d dependencies) groups(members []object) [][]object {
	var groups [][]object
	var stack []object
	position := map[object]int{} // on the stack
	ungrouped := map[object]bool{}
	for _, member := range members {
		ungrouped[member] = true
	}
	// visit returns the lowest position that a member leads back to.
	var visit func(object) int
	visit = func(member object) int {
		if earlier, seen := position[member]; seen {
			return earlier
		}
		own := len(stack)
		position[member] = own
		stack = append(stack, member)
		lowest := own
		for _, used := range d.of(member) {
			if ungrouped[used] {
				lowest = min(lowest, visit(used))
			}
		}
		if lowest == own {
			group := slices.SortedFunc(slices.Values(stack[own:]), object.compare)
			for _, grouped := range group {
				delete(ungrouped, grouped)
			}
			groups = append(groups, group)
			stack = stack[:own]
		}
		return lowest
	}
	for _, member := range slices.SortedFunc(slices.Values(members), object.compare) {
		visit(member)
	}
	return groups
}
