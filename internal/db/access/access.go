// Package access reads and changes who may do what: users, roles, grants, host ACLs and the resource principal.
// The last three are additive, so a change touches only the privileges that it names.
package access

import (
	"context"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"terraform-provider-oracleai/internal/db/oracle"
)

// Client works as the user who is logged in.
type Client struct {
	db             *oracle.DB
	ownGrants      oracle.Lookup[oracle.Name, objectGrants] // by grantee, on the login's objects
	objectGrants   oracle.Lookup[oracle.Name, objectGrants] // by grantee, on anyone's
	systemGrants   oracle.Lookup[oracle.Name, holdings]     // by grantee, with roles
	logonGrants    oracle.Lookup[oracle.Name, []Privilege]  // by grantee
	schemaGrants   oracle.Lookup[Grant, holdings]
	users          oracle.Lookup[oracle.Name, User]
	roles          oracle.Lookup[oracle.Name, Role]
	grantees       oracle.Lookup[oracle.Name, Grantee]
	namesakes      oracle.Lookup[oracle.Ref, []namesake]
	hostGrants     oracle.Lookup[oracle.Name, hostGrants] // by principal
	privateTargets oracle.Lookup[oracle.Name, hostGrants] // by principal
	principal      oracle.Value[bool]                     // whether the database has the resource principal
	sessionGrants  oracle.Value[[]Privilege]
	visibleObjects oracle.Lookup[Target, visibleObject]
	denied         oracle.Lookup[string, bool] // by package
}

// New returns a client on db.
func New(db *oracle.DB, freshness oracle.Freshness) *Client {
	c := &Client{db: db}
	// These are never read whole: Oracle's own grants and synonyms run to tens of thousands of rows.
	c.ownGrants = shared(db, freshness, byNames(c.readOwnGrants))
	c.objectGrants = shared(db, freshness, byNames(c.readObjectGrants))
	c.systemGrants = shared(db, freshness, byNames(c.readSystemGrants))
	c.logonGrants = shared(db, freshness, byNames(c.readLogonGrants))
	c.schemaGrants = shared(db, freshness, oracle.EachKey(c.readSchemaGrants))
	c.users = shared(db, freshness, byNames(c.readUsers))
	c.roles = shared(db, freshness, byNames(c.readRoles))
	c.grantees = shared(db, freshness, c.readGrantees)
	c.namesakes = shared(db, freshness, c.readNamesakes)
	c.hostGrants = shared(db, freshness, byNames(c.readHostGrants))
	c.privateTargets = shared(db, freshness, byNames(c.readPrivateTargets))
	c.principal = oracle.NewValue(db, freshness, c.readPrincipalEnabled)
	c.sessionGrants = oracle.NewValue(db, freshness, c.readSessionGrants)
	c.visibleObjects = oracle.NewLookup(db, freshness, oracle.EachKey(c.readVisibleObject), nil)
	c.denied = oracle.NewLookup(db, freshness, c.readDenied, nil)
	return c
}

func shared[K comparable, V any](
	db *oracle.DB, freshness oracle.Freshness, some oracle.Lookup[K, V],
) oracle.Lookup[K, V] {
	return oracle.NewNamedLookup(db, freshness, some, oracle.Shortcuts[K, V]{})
}

// byNames makes a lookup of a read that takes the names as "IN (...)" and its binds.
func byNames[V any](
	read func(ctx context.Context, in string, binds ...oracle.Bind) (map[oracle.Name]V, error),
) oracle.Lookup[oracle.Name, V] {
	return oracle.InBatches(func(ctx context.Context, names []oracle.Name) (map[oracle.Name]V, error) {
		in, binds := oracle.InList("name", names, oracle.Name.String)
		return read(ctx, in, binds...)
	})
}

// Entry is a place where someone holds privileges: a Grant, a HostEntry or a ResourcePrincipal.
type Entry interface {
	held(ctx context.Context, c *Client) ([]Privilege, error)
	add(ctx context.Context, c *Client, privileges []Privilege) error
	remove(ctx context.Context, c *Client, privileges []Privilege) error
}

var _, _, _ Entry = Grant{}, HostEntry{}, ResourcePrincipal{}

// Held returns the privileges that are recorded for an entry itself, and not those that come through a role.
func (c *Client) Held(ctx context.Context, entry Entry) ([]Privilege, error) {
	return entry.held(ctx, c)
}

// Add grants the privileges that are not held yet.
func (c *Client) Add(ctx context.Context, entry Entry, privileges []Privilege) error {
	return c.change(ctx, entry, func(held []Privilege) error {
		if missing := Without(privileges, held); len(missing) > 0 {
			return entry.add(ctx, c, missing)
		}
		return nil
	})
}

// Remove revokes the privileges that are held, and returns any that are still held afterwards.
func (c *Client) Remove(ctx context.Context, entry Entry, privileges []Privilege) (remaining []Privilege, err error) {
	err = c.change(ctx, entry, func(held []Privilege) error {
		remaining = intersect(privileges, held)
		if len(remaining) == 0 {
			return nil
		}
		if err := entry.remove(ctx, c, remaining); err != nil {
			return err
		}
		held, err := entry.held(ctx, c)
		remaining = intersect(privileges, held)
		return err
	})
	return remaining, err
}

// collisionCodes mean that another session changed the same thing at the same moment, and that nothing was done.
var collisionCodes = []int{
	1, 54, 60, // a duplicate key, a busy resource or a deadlock in the dictionary
	1952, 1951, // a system privilege or a role that has just been revoked
	4020, 4021, // a deadlock or a timeout on the object
	20031, // the resource principal has just been enabled
	46212, // the host's ACL has just been made
}

const collisionAttempts = 5

func collided(err error) bool { return oracle.HasCode(err, collisionCodes...) }

func retryCollisions(ctx context.Context, write func() error) error {
	return oracle.Retry(ctx, collided, write,
		oracle.GrowingPauses(50*time.Millisecond, 2), backoff.WithMaxTries(collisionAttempts))
}

// change calls write with the held privileges. If that collides with another session's, it reads and writes again.
func (c *Client) change(ctx context.Context, entry Entry, write func(held []Privilege) error) error {
	return retryCollisions(ctx, func() error {
		held, err := entry.held(ctx, c)
		if err != nil {
			return err
		}
		return write(held)
	})
}

// Without returns the items that are not among others.
func Without[T comparable](items, others []T) []T {
	excluded := make(map[T]bool, len(others))
	for _, item := range others {
		excluded[item] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return excluded[item] })
}

func intersect(privileges, others []Privilege) []Privilege {
	return Without(privileges, Without(privileges, others))
}

// forAdministrators adds the next step to the errors that mean too few rights, or no such feature.
func forAdministrators(err error, needs string) error {
	if oracle.NoSuchTable(err) || oracle.Undeclared(err) || oracle.LacksPrivilege(err) {
		return oracle.Advise(err,
			"This needs "+needs+". Give the resource a provider alias that logs in as an administrator.",
		)
	}
	return err
}
