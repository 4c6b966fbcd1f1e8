package search

import (
	"cmp"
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

func (c *Changes) clear(ctx context.Context, tx *db.Tx, cleared, kept bitmaps) error {
	var inRows []cell
	maybePacked := bitmaps{}
	for at, bits := range cleared {
		switch bits &^= kept[at]; {
		case at.block == c.open.block:
			c.open.clear(at.term, bits)
		case bits != 0 && at.term.isPackable():
			maybePacked[at] = bits
		case bits != 0:
			inRows = append(inRows, at)
		}
	}
	if len(maybePacked) > 0 {
		also, err := withRows(ctx, tx, maybePacked)
		if err := cmp.Or(err, strike(ctx, tx, maybePacked)); err != nil {
			return err
		}
		inRows = append(inRows, also...)
	}
	for _, at := range inRows {
		row := store.ClearTermBitsParams{TenantID: tx.Tenant, Term: int64(at.term), Block: at.block, Bits: cleared[at] &^ kept[at]}
		if err := tx.Later.ClearTermBits(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// withRows is those of the cells that have a row. Few do, and one query spares a statement for each of the rest.
func withRows(ctx context.Context, tx *db.Tx, cells bitmaps) (found []cell, _ error) {
	var terms, blocks []int64
	for at := range cells {
		terms, blocks = append(terms, int64(at.term)), append(blocks, at.block)
	}
	rows, err := tx.ListTermsWithRows(ctx, terms, blocks, tx.Tenant)
	for _, row := range rows {
		found = append(found, cell{Term(row.Term), row.Block})
	}
	return found, err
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
