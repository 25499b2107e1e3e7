package tfattr

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"golang.org/x/text/unicode/norm"

	"terraform-provider-oracleai/internal/db/jsonvalue"
)

// form is one of the three ways to write a value as JSON. In all but the first, everything empty is nil.
type form int

const (
	sent     form = iota // for the database
	compared             // with one spelling for each meaning
	hashed               // for a fingerprint, and so fixed for good
)

// Encode returns the JSON value to send for an attribute. It is nil for null and unknown, and members
// that are nil are left out.
func Encode(value attr.Value) any { return sent.encode(value) }

// IsEmpty reports whether a value is null, unknown or empty, which Oracle cannot tell apart.
func IsEmpty(value attr.Value) bool { return compared.encode(value) == nil }

// Equivalent reports whether two values are known to mean the same.
func Equivalent(a, b attr.Value) bool {
	if !Known(a) || !Known(b) {
		return false
	}
	return a.Equal(b) || reflect.DeepEqual(compared.encode(a), compared.encode(b))
}

// SetsNewValue reports whether a change gives an attribute another value. Unsetting it does not count.
func SetsNewValue(current, planned attr.Value) bool {
	return !planned.IsNull() && !Equivalent(current, planned)
}

// Known reports whether nothing in a value is unknown.
func Known(value attr.Value) bool {
	return !value.IsUnknown() && !slices.ContainsFunc(parts(value), func(part attr.Value) bool { return !Known(part) })
}

// parts returns the elements or the members of a value.
func parts(value attr.Value) []attr.Value {
	switch value := value.(type) {
	case interface{ Elements() []attr.Value }:
		return value.Elements()
	case types.Map:
		return slices.Collect(maps.Values(value.Elements()))
	case objectValue:
		return slices.Collect(maps.Values(value.Attributes()))
	}
	return nil
}

// objectValue is types.Object, or a type that wraps it, such as that of a timeouts block.
type objectValue interface {
	Attributes() map[string]attr.Value
}

func (f form) encode(value attr.Value) any {
	if value.IsNull() || value.IsUnknown() {
		return nil
	}
	switch value := value.(type) {
	case Text:
		return f.text(value)
	case types.String:
		return f.text(Text{StringValue: value})
	case types.Bool:
		return value.ValueBool()
	case types.Int64:
		return json.Number(strconv.FormatInt(value.ValueInt64(), 10))
	case types.Float64:
		return json.Number(strconv.FormatFloat(value.ValueFloat64(), 'f', -1, 64))
	case types.List:
		return f.list(value.Elements())
	case LongSet:
		return f.set(value.Elements())
	case types.Set:
		return f.set(value.Elements())
	case types.Map:
		return f.object(value.Elements())
	case objectValue:
		return f.object(value.Attributes())
	}
	panic(fmt.Sprintf("tfattr cannot encode a %T; CheckAttribute refuses its type", value))
}

func (f form) text(value Text) any {
	switch {
	case f == sent:
		return value.Sent()
	case value.ValueString() == "" && value.textType != MayBeEmpty:
		return nil
	}
	// Terraform normalizes every string that passes through it.
	if f == compared {
		return value.textType.comparedForm(norm.NFC.String(value.ValueString()))
	}
	return value.textType.hashedForm(value.ValueString())
}

func (f form) list(values []attr.Value) any {
	if f != sent && len(values) == 0 {
		return nil
	}
	elements := make([]any, len(values))
	for i, value := range values {
		elements[i] = f.encode(value)
	}
	return elements
}

// set sorts the elements, and drops those that come out the same.
func (f form) set(values []attr.Value) any {
	if f != sent && len(values) == 0 {
		return nil
	}
	byText := map[string]any{}
	for _, value := range values {
		element := f.encode(value)
		byText[jsonvalue.Format(element)] = element
	}
	elements := make([]any, 0, len(byText))
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		elements = append(elements, byText[text])
	}
	return elements
}

func (f form) object(values map[string]attr.Value) any {
	members := f.members(values)
	if f != sent && len(members) == 0 {
		return nil
	}
	return members
}

func (f form) members(values map[string]attr.Value) map[string]any {
	members := map[string]any{}
	for name, value := range values {
		if member := f.encode(value); member != nil {
			members[name] = member
		}
	}
	return members
}
