package tfattr

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/db/jsonvalue"
	"terraform-provider-oracleai/internal/db/oracle"
)

// MayEqual reports whether Terraform would accept prior as what a partly unknown value turns out to be.
func MayEqual(value, prior attr.Value) bool {
	switch {
	case value.IsUnknown():
		return true
	case Known(value) || prior.IsNull():
		return value.Equal(prior)
	}
	switch value.(type) {
	case types.List:
		return slices.EqualFunc(parts(value), parts(prior), MayEqual)
	case types.Set, LongSet:
		earlier := groupBy(parts(prior), attr.Value.String)
		return len(parts(prior)) <= len(parts(value)) && !slices.ContainsFunc(parts(value), func(part attr.Value) bool {
			return !part.IsUnknown() && earlier[part.String()] == nil
		})
	}
	return maps.EqualFunc(members(value), members(prior), MayEqual)
}

// MayMean reports whether a partly unknown value may turn out to mean the same as prior. It errs towards yes, and so
// reads the keys of every map as SQL does names.
func MayMean(value, prior attr.Value) bool {
	if value.IsUnknown() {
		return true
	}
	switch value.(type) {
	case types.List:
		return slices.EqualFunc(parts(value), parts(prior), MayMean)
	case types.Set, LongSet:
		return elementsMayMean(parts(value), parts(prior))
	case types.Map, objectValue:
		return membersMayMean(members(value), members(prior))
	}
	return Equivalent(value, prior)
}

func elementsMayMean(elements, prior []attr.Value) bool {
	known := slices.DeleteFunc(slices.Clone(elements), func(element attr.Value) bool { return !Known(element) })
	meaning := func(element attr.Value) string { return jsonvalue.Format(compared.encode(element)) }
	now, earlier := groupBy(known, meaning), groupBy(prior, meaning)
	for key := range now {
		if earlier[key] == nil {
			return false
		}
	}
	return len(earlier)-len(now) <= len(elements)-len(known)
}

// membersMayMean takes a member that is empty for one that is absent.
func membersMayMean(now, prior map[string]attr.Value) bool {
	nowKeys := groupBy(slices.Collect(maps.Keys(now)), keyAsName)
	priorKeys := groupBy(slices.Collect(maps.Keys(prior)), keyAsName)
	for key, member := range now {
		matches := func(other string) bool { return MayMean(member, prior[other]) }
		others := priorKeys[keyAsName(key)]
		if !slices.ContainsFunc(others, matches) && (prior[key] != nil || !IsEmpty(member)) {
			return false
		}
	}
	for key, member := range prior {
		if nowKeys[keyAsName(key)] == nil && !IsEmpty(member) {
			return false
		}
	}
	return true
}

func keyAsName(key string) string {
	if name, err := oracle.ParseName(key); err == nil {
		return name.Written()
	}
	return key
}

// members returns those of a map or an object.
func members(value attr.Value) map[string]attr.Value {
	if object, ok := value.(objectValue); ok {
		return object.Attributes()
	}
	asMap, _ := value.(types.Map)
	return asMap.Elements()
}

func groupBy[T any](values []T, key func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, value := range values {
		name := key(value)
		groups[name] = append(groups[name], value)
	}
	return groups
}
