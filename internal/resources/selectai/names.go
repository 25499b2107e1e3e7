package selectai

import (
	"maps"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/plsql"
	"terraform-provider-oracleai/internal/db/selectai"
	"terraform-provider-oracleai/internal/lifecycle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/verify"
)

// claim returns the claim for an object by its name, with or without its owner.
func claim(kind *selectai.Kind, name string, schema oracle.Name) ledger.Claim {
	if ref, err := oracle.ParseRef(name); err == nil && kind == selectai.Credential {
		return ledger.Object(kind.Noun, ref, schema)
	}
	return ledger.Named(kind.Noun + " " + strings.TrimPrefix(name, schema.String()+"."))
}

func (d *Definition) names(values tfattr.Values, schema oracle.Name) lifecycle.Names {
	var names lifecycle.Names
	object := d.encode(values)
	if object.Name == "" {
		names.MayHold = lifecycle.Anything
	} else {
		names.Holds = []ledger.Claim{claim(d.Kind, object.Name, schema)}
	}
	for _, reference := range object.References() {
		// The code is that of the finding which a refresh gives once the name leads nowhere.
		code := verify.ReferenceMissing
		if d.Kind == selectai.VectorIndex || reference.To == selectai.Credential || reference.To == selectai.VectorIndex {
			code = verify.ReferenceUnusable
		}
		names.Need(code, claim(reference.To, reference.Name, schema))
	}
	for _, grantee := range slices.Sorted(maps.Keys(grantees(values))) {
		names.AttachedTo = append(names.AttachedTo, granteeClaim(grantee))
	}
	if path, err := plsql.ParseFunction(object.Function()); err == nil {
		names.Need(verify.FunctionMissing, ledger.Function(path, schema)...)
	}
	for _, entry := range object.ObjectList() {
		if ref, err := oracle.ParseRef(entry.Owner + "." + entry.Name); err == nil {
			names.Need(verify.TableNotVisible, ledger.Object("table", ref, schema))
		}
	}
	return names
}

// runNames returns the names of a run, which holds nothing. It needs what it runs, and the tools that it judges.
func runNames(kind *selectai.Kind, name tfattr.Text, schema oracle.Name, tools ...string) lifecycle.Names {
	names := lifecycle.Names{Needs: []lifecycle.Link{{Claim: claim(kind, name.Sent(), schema)}}}
	for _, tool := range tools {
		names.Needs = append(names.Needs, lifecycle.Link{Claim: claim(selectai.Tool, tool, schema)})
	}
	return names
}

func credentialNames(model credentialModel, schema oracle.Name) lifecycle.Names {
	if model.Name.IsUnknown() {
		return lifecycle.Names{MayHold: lifecycle.Anything}
	}
	return lifecycle.Names{Holds: []ledger.Claim{claim(selectai.Credential, model.Name.Sent(), schema)}}
}
