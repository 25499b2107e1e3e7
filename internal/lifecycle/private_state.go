package lifecycle

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-oracleai/internal/lifecycle/ledger"
	"terraform-provider-oracleai/internal/tfattr"
)

const privateStateKey = "memory"

// Notes are what a store remembers of its object and no attribute shows. They are kept in private state, so their
// keys and values are part of the state format.
type Notes map[string]string

// privateState is stored, so its key and its JSON are part of the state format.
type privateState struct {
	// Importing is set between an import and its first read.
	Importing bool  `json:"importing,omitempty"`
	Notes     Notes `json:"notes,omitempty"`
	// StoredHashes has, by attribute, the fingerprint of what the database stored in place of what was written.
	StoredHashes map[string]string `json:"echoes,omitempty"`
	// Database is the CON_NAME of the database that holds the object.
	Database string `json:"database,omitempty"`
	// ObjectID changes when the object is dropped and created again. It is empty where the database has no such id.
	ObjectID string `json:"object_id,omitempty"`
	// Adopted has the claims that were in the database before the resource wrote them.
	Adopted keySet `json:"adopted,omitempty"`
	dropPlan
}

// dropPlan goes from a plan to the drop of its destroy or replacement. No other write gets a plan's private state.
type dropPlan struct {
	// HeldElsewhere has the keys of the claims that another resource holds too.
	HeldElsewhere []string `json:"held_elsewhere,omitempty"`
	// TestedParts has the topics of the edits that a destroy makes.
	TestedParts keySet `json:"tested_parts,omitempty"`
	// First is set by a plan that has the state, for the second plan that follows if the object is replaced.
	First *firstPlan `json:"first,omitempty"`
	// HandOver has the keys of the claims that the successor holds too, and takes over as they are.
	HandOver keySet `json:"hand_over,omitempty"`
	// Successor is the id of the object that replaces this one.
	Successor string `json:"successor,omitempty"`
	// Next is set for a replacement whose drop leaves the object to the create.
	Next *successor `json:"next,omitempty"`
	// KeepsNames says that the replacement will hold all of this one's claims, or may, even if under another id.
	KeepsNames bool `json:"keeps_names,omitempty"`
	// Leave says that the configuration no longer asks for the drop that the state does.
	Leave bool `json:"leave,omitempty"`
	// Unforced says that the configuration does not force the drop, whatever the state says.
	Unforced bool `json:"unforced,omitempty"`
	// Repeat is set for a run that is replaced.
	Repeat *repeat `json:"repeat,omitempty"`
}

// privateData is the framework's type, which it does not export.
type privateData interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

type firstPlan struct {
	// Entered says that an attribute forces the replacement, so that the ledger has it already.
	Entered bool `json:"entered,omitempty"`
	// Leaves says that the state leaves the object in the database.
	Leaves bool `json:"leaves,omitempty"`
	// Hidden has what the resource owns and an unknown value keeps out of the plan.
	Hidden []ledger.Claim `json:"hidden,omitempty"`
}

func newPrivateState() *privateState { return &privateState{Notes: Notes{}, Adopted: keySet{}} }

func loadPrivateState(ctx context.Context, data privateData, diags *diag.Diagnostics) *privateState {
	private := newPrivateState()
	stored, more := data.GetKey(ctx, privateStateKey)
	diags.Append(more...)
	if len(stored) == 0 {
		return private
	}
	if err := errors.Join(json.Unmarshal(stored, private), private.upgrade(stored)); err != nil {
		diags.AddError("Cannot read private state", err.Error())
	}
	return private
}

// upgrade turns the flag that 0.1.0 and 0.2.0 set at an import into the note that oracleai_tool reads.
func (p *privateState) upgrade(stored []byte) error {
	var earlier struct {
		Imported bool `json:"imported"`
	}
	err := json.Unmarshal(stored, &earlier)
	if earlier.Imported && p.StoredHashes["instruction"] == "" {
		p.Notes["instruction"] = "imported"
	}
	return err
}

func (p *privateState) marshal() []byte {
	stored, _ := json.Marshal(p) // booleans and strings cannot fail
	return stored
}

func (p *privateState) save(ctx context.Context, data privateData, diags *diag.Diagnostics) {
	stored := p.marshal()
	if string(stored) == "{}" {
		stored = nil
	}
	diags.Append(data.SetKey(ctx, privateStateKey, stored)...)
}

// storedAs reports whether the database holds what it made of the last write to an attribute.
func (p *privateState) storedAs(attribute string, stored attr.Value) bool {
	hash, ok := p.StoredHashes[attribute]
	return ok && hash == tfattr.Fingerprint(stored)
}
