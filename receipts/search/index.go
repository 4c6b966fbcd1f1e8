package search

import (
	"context"
	"fmt"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
)

const blockSize = 64

type cell struct {
	term  Term
	block int64
}

// Changes gathers what a transaction does to the index, under its tenant's lock.
// Receipts that are committed together share most of their terms, and so share rows.
type Changes struct {
	set, cleared map[cell]int64
	open         *openBlock // Nil until it is read.
}

// Add gives a receipt terms.
func (c *Changes) Add(number int64, terms ...Term) { mark(&c.set, number, terms) }

// Remove takes terms from a receipt. Where a term is both removed and added, it stays.
func (c *Changes) Remove(number int64, terms ...Term) { mark(&c.cleared, number, terms) }

func mark(cells *map[cell]int64, number int64, terms []Term) {
	if *cells == nil {
		*cells = make(map[cell]int64, 4*len(terms))
	}
	for _, term := range terms {
		(*cells)[cell{term, number / blockSize}] |= 1 << (number % blockSize)
	}
}

// Prepare reads what Flush will need, for a caller who has a round trip to share.
func (c *Changes) Prepare(ctx context.Context, tx *db.Tx) (err error) {
	if c.open == nil {
		c.open, err = readOpenBlock(ctx, tx)
	}
	return err
}

// Flush writes the changes, and forgets them.
func (c *Changes) Flush(ctx context.Context, tx *db.Tx) error {
	set, cleared := c.set, c.cleared
	if c.set, c.cleared = nil, nil; len(set)+len(cleared) == 0 {
		return nil
	}
	if err := c.Prepare(ctx, tx); err != nil {
		return err
	}
	if err := c.clear(ctx, tx, cleared, set); err != nil {
		return fmt.Errorf("clear search terms: %w", err)
	}
	closed, newer := rows{TenantID: tx.Tenant}, map[cell]int64{}
	for at, bits := range set {
		switch {
		case at.block < c.open.block:
			closed.add(at, bits)
		case at.block == c.open.block:
			c.open.set(at.term, bits)
		default:
			newer[at] = bits
		}
	}
	if closed.Terms != nil {
		if err := tx.Later.SetTermBits(ctx, store.SetTermBitsParams(closed)); err != nil {
			return fmt.Errorf("set search terms: %w", err)
		}
	}
	return c.open.save(ctx, tx, newer)
}

// clear takes one statement for all the terms that the same receipts lose.
func (c *Changes) clear(ctx context.Context, tx *db.Tx, cleared, kept map[cell]int64) error {
	type losers struct{ block, bits int64 }
	lost := map[losers][]int64{}
	for at, bits := range cleared {
		if bits &^= kept[at]; at.block == c.open.block {
			c.open.clear(at.term, bits)
		} else if bits != 0 {
			lost[losers{at.block, bits}] = append(lost[losers{at.block, bits}], int64(at.term))
		}
	}
	for by, terms := range lost {
		if err := tx.Later.ClearTermBits(ctx, store.ClearTermBitsParams{TenantID: tx.Tenant, Terms: terms, Block: by.block, Bits: by.bits}); err != nil {
			return err
		}
	}
	return nil
}

type rows store.InsertTermsParams

func (r *rows) add(at cell, bits int64) {
	r.Terms, r.Blocks, r.Bits = append(r.Terms, int64(at.term)), append(r.Blocks, at.block), append(r.Bits, bits)
}
