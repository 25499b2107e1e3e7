package ledger

import (
	"strings"

	"terraform-provider-oracleai/internal/db/oracle"
)

// Claim is a name in the database that a resource can hold or need.
type Claim struct {
	// Key is the same for every spelling of the name, whichever type of resource uses it. Private state stores keys, so
	// their form must not change.
	Key string
	// Label names it in a message, after the word "the".
	Label string
	// Of is the key of the whole, if this is a Part.
	Of string
}

// Named returns the claim for a name that has one spelling, such as "tool EXPENSES".
func Named(name string) Claim { return Claim{Key: name, Label: name} }

// Local returns a reference without its owner, if that is the schema that the resource works in.
func Local(ref oracle.Ref, schema oracle.Name) oracle.Ref {
	if ref.Owner == schema {
		return oracle.Ref{Name: ref.Name}
	}
	return ref
}

// Object returns the claim for a table, view, unit, sequence, synonym or credential, which share one namespace. schema
// is the one that the resource works in.
func Object(noun string, ref oracle.Ref, schema oracle.Name) Claim {
	name := Local(ref, schema).String()
	return Claim{Key: "object " + name, Label: noun + " " + name}
}

// Function returns the claims that a call of f, a.f or owner.package.f may lead to: units, and a package's member.
func Function(path []oracle.Name, schema oracle.Name) []Claim {
	var claims []Claim
	unit := func(owner, name oracle.Name, members []oracle.Name) {
		claim := Object("PL/SQL unit", oracle.Ref{Owner: owner, Name: name}, schema)
		claims = append(claims, claim)
		if len(members) > 0 {
			claims = append(claims, claim.Body(), claim.Member(members[0]))
		}
	}
	if len(path) == 1 || len(path) == 2 {
		unit(schema, path[0], path[1:])
	}
	if len(path) > 1 {
		unit(path[0], path[1], path[2:])
	}
	return claims
}

// Grantee returns the claim for a user or a role, which share one namespace.
func Grantee(noun string, name oracle.Name) Claim {
	return Claim{Key: "grantee " + name.Written(), Label: noun + " " + name.Written()}
}

// WebCredential returns the claim for an APEX web credential. Those who use one do not name its workspace.
func WebCredential(staticID string) Claim { return Named("web credential " + staticID) }

const testedPrefix = "tested "

// Tested returns the claim for something that a run has tested as it is now, such as "feedback of profile SALES".
func Tested(part string) Claim { return Claim{Key: testedPrefix + part, Label: part} }

// IsTested reports whether the claim is Tested.
func (c Claim) IsTested() bool { return strings.HasPrefix(c.Key, testedPrefix) }

// Part returns the claim for a part of an object, such as its "triggers".
func (c Claim) Part(part string) Claim {
	return Claim{Key: part + " of " + c.Key, Label: part + " of the " + c.Label, Of: c.Key}
}

// Body returns the claim for the body of a package or type.
func (c Claim) Body() Claim { return c.Part("body") }

// Member returns the claim for a subprogram that a package declares.
func (c Claim) Member(name oracle.Name) Claim { return c.Part("member " + name.Written()) }

// IsMemberOf reports whether the claim is a Member of a package.
func (c Claim) IsMemberOf(unit Claim) bool {
	rest, isPart := strings.CutSuffix(c.Key, unit.Key)
	return isPart && strings.HasPrefix(rest, "member ") && strings.HasSuffix(rest, " of ")
}

// IsObject reports whether the claim is an Object.
func (c Claim) IsObject() bool { return strings.HasPrefix(c.Key, "object ") }

// IsGrantee reports whether the claim is a Grantee.
func (c Claim) IsGrantee() bool { return strings.HasPrefix(c.Key, "grantee ") }

// IsTable reports whether the claim is an Object that its resource knows to be a table.
func (c Claim) IsTable() bool { return c.IsObject() && strings.HasPrefix(c.Label, "table ") }
