package search

import (
	"context"
	"math"
	"math/bits"

	"github.com/counterfoil-app/counterfoil/db"
)

const (
	firstFetch   = 64 // Blocks. Each further fetch of a term is larger, so a long walk takes few queries.
	largestFetch = 4096
	noBlock      = -1
)

// Query is a set of receipts. It keeps its place, so it serves one call to Find.
type Query struct {
	at      seek
	cursors []*cursor // Of all its terms.
}

// seek gives the highest block, at or below one, that holds any of the receipts, with their bits. It is noBlock if there is none.
// Cursors cannot go back, so no call may start above the one before.
type seek func(ctx context.Context, tx *db.Tx, atMost int64) (block int64, matches uint64, err error)

// remembering is for a seek that walks other queries down to its answer. Run again from above that answer, it would take them back.
func remembering(walk seek) seek {
	from, found, matches := int64(noBlock), int64(0), uint64(0) // The answer holds for every block from found up to from.
	return func(ctx context.Context, tx *db.Tx, atMost int64) (_ int64, _ uint64, err error) {
		if atMost < found || atMost > from {
			from = atMost
			found, matches, err = walk(ctx, tx, atMost)
		}
		return found, matches, err
	}
}

func cursorsOf(queries ...Query) (cursors []*cursor) {
	for _, query := range queries {
		cursors = append(cursors, query.cursors...)
	}
	return cursors
}

// Has is the receipts that have a term.
func Has(term Term) Query {
	c := &cursor{term: term, path: term.path(), size: firstFetch}
	return Query{at: c.at, cursors: []*cursor{c}}
}

// Numbered is one receipt.
func Numbered(number int64) Query {
	return Query{at: func(_ context.Context, _ *db.Tx, atMost int64) (int64, uint64, error) {
		if number/blockSize > atMost {
			return noBlock, 0, nil
		}
		return number / blockSize, 1 << (number % blockSize), nil
	}}
}

// Between is the receipts from one number up to just below another.
func Between(from, before int64) Query {
	return Query{at: func(_ context.Context, _ *db.Tx, atMost int64) (int64, uint64, error) {
		block := min(atMost, (before-1)/blockSize)
		if before <= from || block < from/blockSize {
			return noBlock, 0, nil
		}
		first := block * blockSize
		return block, ^uint64(0) << max(0, from-first) &^ (^uint64(0) << (before - first)), nil
	}}
}

// All is the receipts that are in every query. With no queries, it is every receipt.
func All(queries ...Query) Query {
	return Query{cursors: cursorsOf(queries...), at: remembering(func(ctx context.Context, tx *db.Tx, atMost int64) (int64, uint64, error) {
	blocks:
		for atMost >= 0 {
			shared := ^uint64(0)
			for _, query := range queries {
				block, matches, err := query.at(ctx, tx, atMost)
				if err != nil {
					return noBlock, 0, err
				}
				if block < atMost {
					atMost = block // The rarest term sets the pace.
					continue blocks
				}
				shared &= matches
			}
			if shared != 0 {
				return atMost, shared, nil
			}
			atMost--
		}
		return noBlock, 0, nil
	})}
}

// Any is the receipts that are in at least one query.
func Any(queries ...Query) Query {
	return Query{cursors: cursorsOf(queries...), at: func(ctx context.Context, tx *db.Tx, atMost int64) (highest int64, united uint64, _ error) {
		highest = noBlock
		for _, query := range queries {
			block, matches, err := query.at(ctx, tx, atMost)
			if err != nil {
				return noBlock, 0, err
			}
			highest, united = unite(highest, united, block, matches)
		}
		return highest, united, nil
	}}
}

// Prime makes the first fetch for every term of the queries in one round trip. Find does so for its own.
func Prime(ctx context.Context, tx *db.Tx, queries ...Query) error {
	return prime(ctx, tx, cursorsOf(queries...), math.MaxInt64)
}

func prime(ctx context.Context, tx *db.Tx, cursors []*cursor, atMost int64) error {
	var steps []db.Step
	for _, c := range cursors {
		if !c.isPrimed {
			c.isPrimed, steps = true, append(steps, func() error { return c.fetch(ctx, tx, atMost) })
		}
	}
	return tx.Together(ctx, steps...)
}

// unite is the higher of two blocks, with the matches that either has there.
func unite(block int64, matches uint64, other int64, otherMatches uint64) (int64, uint64) {
	switch {
	case other > block:
		return other, otherMatches
	case other == block:
		return block, matches | otherMatches
	default:
		return block, matches
	}
}

// Without is the receipts of a query that another does not have.
func (q Query) Without(other Query) Query {
	return Query{cursors: cursorsOf(q, other), at: remembering(func(ctx context.Context, tx *db.Tx, atMost int64) (int64, uint64, error) {
		for {
			block, matches, err := q.at(ctx, tx, atMost)
			if err != nil || block == noBlock {
				return noBlock, 0, err
			}
			same, unwanted, err := other.at(ctx, tx, block)
			if same == block {
				matches &^= unwanted
			}
			if atMost = block - 1; matches != 0 || err != nil {
				return block, matches, err
			}
			if atMost < 0 {
				return noBlock, 0, nil
			}
		}
	})}
}

// Newest lists up to most matching numbers, from the highest down.
func (q Query) Newest(ctx context.Context, tx *db.Tx, most int) ([]int64, error) {
	return q.Find(ctx, tx, 0, math.MaxInt64, most)
}

// Find lists up to most matching numbers, from just below before down to from. It gives none that the follower has yet to index.
func (q Query) Find(ctx context.Context, tx *db.Tx, from, before int64, most int) (numbers []int64, err error) {
	if tx.Followed == nil {
		return nil, db.ErrNotFollowed
	}
	before = min(before, tx.Followed.Receipts)
	if err := prime(ctx, tx, q.cursors, (before-1)/blockSize); err != nil {
		return nil, err
	}
	for block := (before - 1) / blockSize; block >= from/blockSize && before > from; block-- {
		var matches uint64
		if block, matches, err = q.at(ctx, tx, block); err != nil {
			return nil, err
		}
		for ; matches != 0; matches &^= 1 << (bits.Len64(matches) - 1) {
			if number := block*blockSize + int64(bits.Len64(matches)-1); from <= number && number < before {
				if numbers = append(numbers, number); len(numbers) == most {
					return numbers, nil
				}
			}
		}
	}
	return numbers, nil
}
