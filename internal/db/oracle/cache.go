package oracle

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
)

// lookupsBeforeBulk is below Terraform's default parallelism of 10, so a large stack turns to one
// bulk read at once, while a small stack in a large schema never pays for one.
const lookupsBeforeBulk = 3

// Lookup reads things by key. Keys that do not exist are left out of the result, and callers must
// not modify the values.
type Lookup[K comparable, V any] func(context.Context, []K) (map[K]V, error)

// One looks a single key up.
func (l Lookup[K, V]) One(ctx context.Context, key K) (value V, found bool, err error) {
	values, err := l(ctx, []K{key})
	value, found = values[key]
	return value, found, err
}

// EachKey makes a lookup of a read that takes one key. The result has every key, with whatever read returned for it.
func EachKey[K comparable, V any](read func(context.Context, K) (V, error)) Lookup[K, V] {
	return func(ctx context.Context, keys []K) (found map[K]V, err error) {
		found = map[K]V{}
		for _, key := range keys {
			found[key], err = read(ctx, key)
			if err != nil {
				return nil, err
			}
		}
		return found, nil
	}
}

// InBatches makes a lookup of any number of keys from one that takes up to NamesPerQuery.
func InBatches[K comparable, V any](read Lookup[K, V]) Lookup[K, V] {
	return func(ctx context.Context, keys []K) (map[K]V, error) {
		all := map[K]V{}
		for batch := range slices.Chunk(keys, NamesPerQuery) {
			found, err := read(ctx, batch)
			if err != nil {
				return nil, err
			}
			maps.Copy(all, found)
		}
		return all, nil
	}
}

// Value reads one value, which callers must not modify.
type Value[V any] func(context.Context) (V, error)

// Freshness says whether a lookup may answer from what this run has already read.
type Freshness int

// A refresh is Cached. Everything around a write, and every data source, is Fresh. An export is
// Bulk: cached, and reading ahead at the first lookup.
const (
	Fresh Freshness = iota
	Cached
	Bulk
)

// NewLookup returns the lookup some, behind a cache unless freshness is Fresh. The cache saves a refresh one query
// for each object: it looks up the first few keys, and then calls all once, unless all is nil. Any write through db
// empties the cache.
func NewLookup[K comparable, V any](
	db *DB,
	freshness Freshness,
	some Lookup[K, V],
	all func(context.Context) (map[K]V, error),
) Lookup[K, V] {
	return NewLookupAmong(new(Siblings), db, freshness, some, all)
}

// Siblings are lookups of things that a stack has in like numbers. Once one has read everything for a large stack,
// the others do so at their first lookup.
type Siblings struct {
	// bulkSince is one more than the count of writes at that moment, so that a write ends it.
	bulkSince atomic.Int64
	// asked counts the keys that were looked up, which tells the size of the stack.
	asked atomic.Int64
}

// LargeStack is the number of keys above which a stack is taken to have many of each kind.
const LargeStack = 40

// NewLookupAmong is NewLookup for one of some siblings.
func NewLookupAmong[K comparable, V any](
	siblings *Siblings,
	db *DB,
	freshness Freshness,
	some Lookup[K, V],
	all func(context.Context) (map[K]V, error),
) Lookup[K, V] {
	if freshness == Fresh {
		return some
	}
	lookup := cached(db, func(ctx context.Context, c *cache[K, V], requests [][]K) error {
		many := c.lookups+len(requests) > lookupsBeforeBulk ||
			siblings.bulkSince.Load() > c.writes && siblings.asked.Load() > LargeStack
		if all != nil && (many || freshness == Bulk) {
			siblings.bulkSince.Store(c.writes + 1)
			return c.readAll(ctx, all)
		}
		err := c.read(ctx, some, slices.Concat(requests...))
		if err == nil {
			c.lookups += len(requests)
		}
		return err
	})
	return func(ctx context.Context, keys []K) (map[K]V, error) {
		siblings.asked.Add(int64(len(keys)))
		return lookup(ctx, keys)
	}
}

// NewValue is NewLookup for one value that has no key.
func NewValue[V any](db *DB, freshness Freshness, read func(context.Context) (V, error)) Value[V] {
	lookup := NewLookup(db, freshness, EachKey(func(ctx context.Context, _ struct{}) (V, error) { return read(ctx) }), nil)
	return func(ctx context.Context) (V, error) {
		value, _, err := lookup.One(ctx, struct{}{})
		return value, err
	}
}

// cached returns a lookup that calls load with the requests that its cache cannot answer, one call at a time.
func cached[K comparable, V any](db *DB, load func(context.Context, *cache[K, V], [][]K) error) Lookup[K, V] {
	var c *cache[K, V]
	return newQueue(func(ctx context.Context, requests [][]K) (map[K]V, error) {
		if writes := db.writes.Load(); c == nil || writes != c.writes {
			c = &cache[K, V]{writes: writes, known: newKnown[K, V]()}
		}
		open := slices.DeleteFunc(slices.Clone(requests), func(keys []K) bool { return len(c.missing(keys)) == 0 })
		if len(open) > 0 {
			if err := load(ctx, c, open); err != nil {
				return nil, err
			}
		}
		return pick(c.values, slices.Concat(requests...)), nil
	}).get
}

// cache is what a lookup has read since the last write.
type cache[K comparable, V any] struct {
	known[K, V]
	progress
	writes  int64
	lookups int
}

// known has the answers of some reads.
type known[K comparable, V any] struct {
	values   map[K]V
	asked    map[K]bool
	complete bool
}

func newKnown[K comparable, V any]() known[K, V] {
	return known[K, V]{values: map[K]V{}, asked: map[K]bool{}}
}

// missing returns the keys that have not been read, each once.
func (k *known[K, V]) missing(keys []K) []K {
	return distinct(slices.DeleteFunc(slices.Clone(keys), func(key K) bool { return k.complete || k.asked[key] }))
}

func (k *known[K, V]) read(ctx context.Context, some Lookup[K, V], keys []K) error {
	if keys = k.missing(keys); len(keys) == 0 {
		return nil
	}
	values, err := some(ctx, keys)
	if err != nil {
		return err
	}
	maps.Copy(k.values, values)
	for _, key := range keys {
		k.asked[key] = true
	}
	return nil
}

func (k *known[K, V]) readAll(ctx context.Context, all func(context.Context) (map[K]V, error)) error {
	values, err := all(ctx)
	if err == nil {
		maps.Copy(k.values, values)
		k.complete = true
	}
	return err
}
