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

// bitmaps has a bit for each receipt of a block that has a term.
type bitmaps map[cell]int64

func (b bitmaps) mark(number int64, terms ...Term) {
	for _, term := range terms {
		b[cell{term, number / blockSize}] |= 1 << (number % blockSize)
	}
}

func (b bitmaps) has(number int64, term Term) bool {
	return b[cell{term, number / blockSize}]>>(number%blockSize)&1 != 0
}

// Changes gathers what a transaction does to the index, under its tenant's lock.
// Receipts that are committed together share most of their terms, and so share rows.
type Changes struct {
	set, cleared bitmaps
	open         *openBlock // Nil until it is read.
}

// Add gives a receipt terms.
func (c *Changes) Add(number int64, terms ...Term) {
	if c.set == nil {
		c.set = make(bitmaps, 4*len(terms))
	}
	c.set.mark(number, terms...)
}

// Remove takes terms from a receipt. Where a term is both removed and added, it stays.
func (c *Changes) Remove(number int64, terms ...Term) {
	if c.cleared == nil {
		c.cleared = bitmaps{}
	}
	c.cleared.mark(number, terms...)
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
	if err := c.add(ctx, tx, set); err != nil {
		return fmt.Errorf("set search terms: %w", err)
	}
	return c.open.save(ctx, tx)
}

// clear takes one statement for all the terms that the same receipts lose.
func (c *Changes) clear(ctx context.Context, tx *db.Tx, cleared, kept bitmaps) error {
	type losers struct{ block, bits int64 }
	lost, closed := map[losers][]int64{}, bitmaps{}
	for at, bits := range cleared {
		if bits &^= kept[at]; at.block == c.open.block {
			c.open.clear(at.term, bits)
		} else if by := (losers{at.block, bits}); bits != 0 {
			lost[by], closed[at] = append(lost[by], int64(at.term)), bits
		}
	}
	for by, terms := range lost {
		err := tx.Later.ClearTermBits(ctx, store.ClearTermBitsParams{TenantID: tx.Tenant, Terms: terms, Block: by.block, Bits: by.bits})
		if err != nil {
			return err
		}
	}
	return strike(ctx, tx, closed)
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
	if err := file(ctx, tx, closing, loose, dueNodes(was, c.open.block)); err != nil || len(loose) == 0 {
		return err
	}
	rows := store.SetTermBitsParams{TenantID: tx.Tenant}
	for at, bits := range loose {
		rows.Terms, rows.Blocks, rows.Bits = append(rows.Terms, int64(at.term)), append(rows.Blocks, at.block), append(rows.Bits, bits)
	}
	return tx.Later.SetTermBits(ctx, rows)
}
