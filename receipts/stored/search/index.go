package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/searchdb"
)

const blockSize = 64

type cell struct {
	term  Term
	block int64
}

// bitmaps has a bit for each receipt of a block that has a term.
type bitmaps map[cell]int64

func (b bitmaps) mark(number int64, terms ...Term) {
	for _, term := range terms {
		b[cell{term, number / blockSize}] |= 1 << (number % blockSize)
	}
}

func (b bitmaps) unmark(number int64, terms ...Term) {
	for i := 0; i < len(terms) && len(b) > 0; i++ {
		at := cell{terms[i], number / blockSize}
		if left := b[at] &^ (1 << (number % blockSize)); left != 0 {
			b[at] = left
		} else {
			delete(b, at)
		}
	}
}

func (b bitmaps) has(number int64, term Term) bool {
	return b[cell{term, number / blockSize}]>>(number%blockSize)&1 != 0
}

// Changes gathers what a transaction does to the index, under the follower's lock.
// Receipts that are followed together share most of their terms, and so share rows.
type Changes struct {
	set, cleared bitmaps
	open         *openBlock // Nil until it is read.
}

// Expect makes room for the terms of so many receipts, unless some have been added already.
func (c *Changes) Expect(receipts int) {
	const ownTerms = 16 // That a receipt does not share with its neighbours.
	if c.set == nil {
		c.set = make(bitmaps, blockSize+receipts*ownTerms)
	}
}

// Add gives a receipt terms.
func (c *Changes) Add(number int64, terms ...Term) {
	c.Expect(1)
	c.set.mark(number, terms...)
	c.cleared.unmark(number, terms...)
}

// Remove takes terms from a receipt. Where a term is both removed and added, the later call decides.
func (c *Changes) Remove(number int64, terms ...Term) {
	if c.cleared == nil {
		c.cleared = bitmaps{}
	}
	c.cleared.mark(number, terms...)
	c.set.unmark(number, terms...)
}

// Flush writes the changes, and forgets them.
func (c *Changes) Flush(ctx context.Context, tx *db.Tx) (err error) {
	set, cleared := c.set, c.cleared
	if c.set, c.cleared = nil, nil; len(set)+len(cleared) == 0 {
		return nil
	}
	if c.open == nil {
		if c.open, err = readOpenBlock(ctx, tx); err != nil {
			return err
		}
	}
	if err := c.clear(ctx, tx, cleared); err != nil {
		return fmt.Errorf("clear search terms: %w", err)
	}
	if err := c.add(ctx, tx, set); err != nil {
		return fmt.Errorf("set search terms: %w", err)
	}
	return c.open.save(ctx, tx)
}

func (c *Changes) clear(ctx context.Context, tx *db.Tx, cleared bitmaps) error {
	filed, maybePacked := bitmaps{}, bitmaps{}
	for at, bits := range cleared {
		switch {
		case at.block == c.open.block:
			c.open.clear(at.term, bits)
		case at.term.isPackable():
			filed[at], maybePacked[at] = bits, bits
		default:
			filed[at] = bits
		}
	}
	if err := clearRows(ctx, tx, filed); err != nil {
		return err
	}
	return strike(ctx, tx, maybePacked)
}

// clearRows takes bits out of the cells that have rows. A row goes with its last bit, so that an erased term leaves no trace.
func clearRows(ctx context.Context, tx *db.Tx, cleared bitmaps) error {
	if len(cleared) == 0 {
		return nil
	}
	var terms, blocks []int64
	for at := range cleared {
		terms, blocks = append(terms, int64(at.term)), append(blocks, at.block)
	}
	rows, err := searchdb.New(tx).ListTermRows(ctx, terms, blocks, tx.Tenant)
	if err != nil {
		return err
	}
	var steps []db.Step
	for _, row := range rows {
		left := searchdb.UpdateTermBitsParams{TenantID: tx.Tenant, Term: row.Term, Block: row.Block, Bits: row.Bits &^ cleared[cell{Term(row.Term), row.Block}]}
		if left.Bits == 0 {
			steps = append(steps, func() error { return searchdb.New(tx).DeleteTermRow(ctx, tx.Tenant, row.Term, row.Block) })
		} else if left.Bits != row.Bits {
			steps = append(steps, func() error { return searchdb.New(tx).UpdateTermBits(ctx, left) })
		}
	}
	return tx.Together(ctx, steps...)
}

func (c *Changes) add(ctx context.Context, tx *db.Tx, set bitmaps) error {
	was, loose := c.open.block, bitmaps{}
	for at, bits := range set {
		if at.block < was {
			loose[at] = bits
			delete(set, at)
		}
	}
	closing := c.open.add(set)
	if err := file(ctx, tx, closing, loose, dueNodes(was, c.open.block)); err != nil {
		return err
	}
	return setRows(ctx, tx, loose, was)
}

// setRows adds bits to rows. The blocks from wasOpen on have none yet, and a plain insert takes half the time.
func setRows(ctx context.Context, tx *db.Tx, set bitmaps, wasOpen int64) error {
	var fresh, merged termRows
	inIndexOrder := func(a, b cell) int { return cmp.Or(cmp.Compare(a.term, b.term), cmp.Compare(a.block, b.block)) }
	for _, at := range slices.SortedFunc(maps.Keys(set), inIndexOrder) {
		if at.block >= wasOpen {
			fresh.add(at, set[at])
		} else {
			merged.add(at, set[at])
		}
	}
	var steps []db.Step
	if fresh.TenantID = tx.Tenant; fresh.Terms != nil {
		steps = append(steps, func() error { return searchdb.New(tx).InsertTermRows(ctx, searchdb.InsertTermRowsParams(fresh)) })
	}
	if merged.TenantID = tx.Tenant; merged.Terms != nil {
		steps = append(steps, func() error { return searchdb.New(tx).SetTermBits(ctx, searchdb.SetTermBitsParams(merged)) })
	}
	return tx.Together(ctx, steps...)
}

type termRows searchdb.SetTermBitsParams

func (r *termRows) add(at cell, bits int64) {
	r.Terms, r.Blocks, r.Bits = append(r.Terms, int64(at.term)), append(r.Blocks, at.block), append(r.Bits, bits)
}
