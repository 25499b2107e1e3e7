package lifecycle

import (
	"context"
	"slices"
	"strings"

	"terraform-provider-oracleai/internal/backend"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/db/wording"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/verify"
)

// Names says what a resource holds and needs in the database. It leaves out what is not known yet.
type Names struct {
	// Holds is what the resource writes, and a destroy removes.
	Holds []ledger.Claim
	// TakesAlong is Shared access that goes with what the resource holds. MayRemove is false for a claim that
	// another resource holds, and the store must then put it back.
	TakesAlong []ledger.Claim
	// Sets has what the resource writes its own value to. A plan fails if another one does too.
	Sets []Setting
	// Provides is what others can need of it besides, such as the members of a package.
	Provides []Link
	// MayHold, if set, reports whether the resource may hold or provide a claim that an unknown value hides.
	MayHold func(ledger.Claim) bool
	// MayTakeTable says that an unknown value may name a table which another resource gives up.
	MayTakeTable bool
	// Needs is what must not be removed while the resource is configured.
	Needs []Link
	// AttachedTo is needed too. Dropping one of these takes along the resource's own object, as a table does its
	// triggers, or a part of it, as a role does its access to a team.
	AttachedTo []ledger.Claim
}

// Setting is a claim with a value, over which two resources would overwrite each other at every apply.
type Setting struct {
	ledger.Claim
	// SharedValue, unless it is "", lets another resource set the claim to that same value.
	SharedValue string
}

// Link is a claim that a resource needs or provides.
type Link struct {
	ledger.Claim
	// Code is the finding that reports the loss of a need. Listing it in ignore_findings accepts the loss.
	Code verify.Code
	// Applies, if set, asks the database whether the link is real. It is called only before a plan is refused for it.
	Applies func(ctx context.Context, clients *backend.Clients) bool
}

// Need adds needs whose loss is the finding code.
func (n *Names) Need(code verify.Code, claims ...ledger.Claim) {
	for _, claim := range claims {
		n.Needs = append(n.Needs, Link{Claim: claim, Code: code})
	}
}

// written returns what a write locks. DDL on a table fails while another resource has a transaction open on it, so
// the resources that are attached to one table take turns.
func (n Names) written() []ledger.Claim {
	return slices.Concat(n.Holds, n.TakesAlong, only(n.AttachedTo, ledger.Claim.IsObject))
}

// Anything is the MayHold of a resource whose names are not known yet.
func Anything(ledger.Claim) bool { return true }

// names returns none for nil values.
func (e *engine[M]) names(values tfattr.Values) Names {
	switch {
	case values == nil:
		return Names{}
	case e.Names != nil:
		return e.Names(tfattr.ToModel[M](values), e.schema())
	case e.id(values) == "":
		return Names{}
	}
	return Names{Holds: []ledger.Claim{ledger.Named(e.Noun + " " + e.id(values))}}
}

// schema returns the one that the resource works in, by the provider's settings. A plan that only creates must not
// connect to find out.
func (e *engine[M]) schema() oracle.Name {
	if e.Owner == OwnedByADMSchema && !e.backend.Fresh.UCAI.Schema.IsZero() {
		return e.backend.Fresh.UCAI.Schema
	}
	return e.backend.Fresh.DB.ConfiguredUser()
}

// leaves reports whether a destroy leaves the object in the database.
func (e *engine[M]) leaves(values tfattr.Values) bool {
	return e.StateOnly || e.Leaves != nil && e.Leaves(tfattr.ToModel[M](values))
}

// subject names an object in messages, after its noun.
func (e *engine[M]) subject(values tfattr.Values) string {
	if e.Subject != nil {
		return e.Subject(tfattr.ToModel[M](values))
	}
	return e.id(values)
}

func (e *engine[M]) party(values tfattr.Values, action ledger.Action) *ledger.Party {
	subject := strings.TrimSpace(e.Noun + " " + e.subject(values))
	return &ledger.Party{
		Type: e.Name(), Subject: subject, Shared: e.Shared, Adopts: e.Adopts, Unnamed: e.id(values) == "", Action: action,
	}
}

func entries(event ledger.Event, by *ledger.Party, claims []ledger.Claim) []ledger.Entry {
	list := make([]ledger.Entry, len(claims))
	for i, claim := range claims {
		list[i] = ledger.Entry{Claim: claim, Event: event, By: by}
	}
	return list
}

func (e *engine[M]) linkEntry(event ledger.Event, by *ledger.Party, link Link) ledger.Entry {
	entry := ledger.Entry{Claim: link.Claim, Event: event, By: by}
	if e.Checks != nil {
		entry.Code = string(link.Code)
	}
	if clients := e.backend.Cached; link.Applies != nil {
		entry.Applies = func(ctx context.Context) bool { return link.Applies(ctx, clients) }
	}
	return entry
}

// keySet holds the keys of claims.
type keySet map[string]bool

func keysOf(claims []ledger.Claim) keySet {
	keys := make(keySet, len(claims))
	for _, claim := range claims {
		keys[claim.Key] = true
	}
	return keys
}

func (k keySet) has(claim ledger.Claim) bool { return k[claim.Key] }

func without(claims []ledger.Claim, drop func(ledger.Claim) bool) []ledger.Claim {
	return slices.DeleteFunc(slices.Clone(claims), drop)
}

func only(claims []ledger.Claim, keep func(ledger.Claim) bool) []ledger.Claim {
	return without(claims, func(claim ledger.Claim) bool { return !keep(claim) })
}

// ListClaims names the first few claims for a message.
func ListClaims(claims []ledger.Claim) string {
	const shown = 5
	return wording.List(wording.Texts(claims, func(claim ledger.Claim) string { return "the " + claim.Label }), shown)
}
