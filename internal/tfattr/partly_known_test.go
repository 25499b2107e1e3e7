package tfattr_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-oracleai/internal/tfattr"
)

func TestPartlyKnown_MayEqualOrMeanThePriorValue(t *testing.T) {
	// A question mark is unknown, and "" is null.
	texts := func(words []string) (values []attr.Value) {
		for _, word := range words {
			if word == "?" {
				values = append(values, tfattr.Unknown(t.Context(), tfattr.Upper))
			} else {
				values = append(values, tfattr.Upper.Optional(word))
			}
		}
		return values
	}
	list := func(words ...string) attr.Value { return types.ListValueMust(tfattr.Upper, texts(words)) }
	set := func(words ...string) attr.Value { return types.SetValueMust(tfattr.Upper, texts(words)) }
	pairs := func(words ...string) attr.Value {
		elements := map[string]attr.Value{}
		for i := 0; i < len(words); i += 2 {
			elements[words[i]] = texts(words)[i+1]
		}
		return types.MapValueMust(tfattr.Upper, elements)
	}
	for _, c := range []struct {
		value, prior attr.Value
		equal, mean  bool
	}{
		{list("A", "?"), list("A", "B"), true, true},
		{list("a", "?"), list("A", "B"), false, true},
		{list("C", "?"), list("A", "B"), false, false},
		{list("a", "B", "?"), list("A", "B"), false, false},
		{set("A", "?"), set("A"), true, true},
		{set("b", "?"), set("A", "B"), false, true},
		{set("A", "?"), set("A", "a", "B"), false, true},
		{set("A", "?"), set("A", "B", "C"), false, false},
		{set("C", "?"), set("A"), false, false},
		{pairs("n", "?"), pairs("n", "A"), true, true},
		{pairs(`"N"`, "?"), pairs("n", "A"), false, true},
		{pairs("n", "?", "m", ""), pairs("n", "A"), false, true},
		{pairs("n", "?"), pairs("n", "A", "m", ""), false, true},
		{pairs("n", "?", "m", ""), pairs("n", "A", "m", "B"), false, false},
		{pairs("n", "?", "m", "B"), pairs("n", "A"), false, false},
		{pairs("m", "?"), pairs("n", "A"), false, false},
	} {
		equal, mean := tfattr.MayEqual(c.value, c.prior), tfattr.MayMean(c.value, c.prior)
		if equal != c.equal || mean != c.mean {
			t.Errorf("%s after %s: may equal %t, may mean %t", c.value, c.prior, equal, mean)
		}
	}
}
