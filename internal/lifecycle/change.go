package lifecycle

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/backend"
	"terraform-provider-oracleai/internal/db/oracle"
	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
	"terraform-provider-oracleai/internal/verify"
)

// Change is the plan of one resource, as the Plan hook and the checks at plan see it.
type Change[M any] struct {
	Config M
	// Prior is the state. For a create, all of its attributes are null.
	Prior M
	// Planned is what the apply will write. The Plan hook may change it.
	Planned M
	Planning
}

// Planning is the part of a Change that does not depend on the model.
type Planning struct {
	// Creates reports whether the resource has no state yet.
	Creates bool
	// ReplacedBy lists the attributes that force a replacement. The Plan hook may change it.
	ReplacedBy []string
	// MayKeep lists the attributes that are partly unknown, and to which the Plan hook may give the prior value once
	// they are known.
	MayKeep []string
	// ForceUpdate plans an update although no argument changes. The hook must also make an attribute unknown.
	ForceUpdate bool
	// WriteAgain does so too, for a write that changes no attribute. The engine makes the id unknown.
	WriteAgain  bool
	Diagnostics *diag.Diagnostics
	// Run has what is planned for the resources that this one refers to. The hook adds its own change.
	Run *verify.Plan
	// Clients read through the run's cache. They are nil for a create, whose user or database may not exist yet, and
	// while the provider's configuration is unknown.
	Clients *backend.Clients
	// Refreshed reports whether this run has read the object. It has not under -refresh=false, nor when an apply plans
	// an update again, which must then stay an update.
	Refreshed bool
	// Notes are those that the store has left. What a plan adds reaches the state only through its update.
	Notes Notes
	// Schema is the one that the resource works in. It is zero while the provider's configuration is unknown.
	Schema oracle.Name
	// Recreates lists what an update drops and creates again, so that what is attached to it is written again.
	Recreates []ledger.Claim
	// Removes lists what an update removes besides what the state holds, because an earlier one had to defer it.
	Removes []ledger.Claim
	// RemovesNothing says that an update leaves in the database what the resource no longer holds.
	RemovesNothing bool

	holdsData bool
	adopted   keySet
	ledger    *ledger.Ledger
}

// Differs reports whether any of the attributes of an existing object changes, or may. It panics on a name that the
// schema lacks.
func (c *Change[M]) Differs(attributes ...string) bool {
	prior, planned := tfattr.FromModel(c.Prior), tfattr.FromModel(c.Planned)
	return slices.ContainsFunc(attributes, func(name string) bool {
		return !tfattr.Equivalent(prior.Get(name), planned.Get(name))
	}) && !c.Creates
}

// ReplaceIfDiffers plans a replacement for each of the attributes that changes. One that is unknown counts too, unless
// the resource HoldsData.
func (c *Change[M]) ReplaceIfDiffers(attributes ...string) {
	for _, name := range attributes {
		undecided := c.holdsData && !tfattr.Known(tfattr.FromModel(c.Planned).Get(name))
		if c.Differs(name) && !undecided && !slices.Contains(c.ReplacedBy, name) {
			c.ReplacedBy = append(c.ReplacedBy, name)
		}
	}
}

// Adopted reports whether one of the resource's claims was in the database before the resource.
func (p *Planning) Adopted(claim ledger.Claim) bool { return p.adopted.has(claim) }

// Replaces reports whether a replacement is planned so far.
func (p *Planning) Replaces() bool { return len(p.ReplacedBy) > 0 }

// Checker returns the checker of Clients, or nil if there are no Clients.
func (p *Planning) Checker() *verify.Checker {
	if p.Clients == nil {
		return nil
	}
	return &p.Clients.Checker
}
