package oracle

import (
	"iter"
	"slices"
)

// Ref names a schema object, such as a table or a package. Owner is zero where it was left out.
type Ref struct{ Owner, Name Name }

// ParseRef reads NAME or OWNER.NAME.
func ParseRef(text string) (Ref, error) {
	path, err := ParsePath(text, 2)
	switch {
	case err != nil:
		return Ref{}, err
	case len(path) == 1:
		return Ref{Name: path[0]}, nil
	}
	return Ref{Owner: path[0], Name: path[1]}, nil
}

// String returns the reference as a person would write it, or "" for the zero value.
func (r Ref) String() string {
	if r.Name.IsZero() {
		return ""
	}
	return r.format(Name.Written)
}

// SQL returns the reference for use in a statement.
func (r Ref) SQL() string { return r.format(Name.SQL) }

func (r Ref) format(formatName func(Name) string) string {
	if r.Owner.IsZero() {
		return formatName(r.Name)
	}
	return formatName(r.Owner) + "." + formatName(r.Name)
}

// ByOwner yields each owner with its names, once each and at most NamesPerQuery at a time.
func ByOwner(refs []Ref) iter.Seq2[Name, []Name] {
	byOwner := map[Name][]Name{}
	for _, ref := range refs {
		byOwner[ref.Owner] = append(byOwner[ref.Owner], ref.Name)
	}
	return func(yield func(Name, []Name) bool) {
		for owner, names := range byOwner {
			slices.SortFunc(names, Name.Compare)
			for batch := range slices.Chunk(slices.Compact(names), NamesPerQuery) {
				if !yield(owner, batch) {
					return
				}
			}
		}
	}
}
