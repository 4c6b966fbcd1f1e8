package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/searchdb"
)

// cursor is what has been fetched of one term, and not yet passed. Both lists are newest first.
type cursor struct {
	term      Term
	path      []int64 // Nil once its packs are read.
	size      int32
	isPrimed  bool
	exhausted bool
	rows      []searchdb.ListTermBlocksRow
	cells     []searchdb.ListTermBlocksRow // From the open block and the packs.
}

func (c *cursor) at(ctx context.Context, tx *db.Tx, atMost int64) (block int64, matches uint64, err error) {
	if c.rows = skipTo(c.rows, atMost); len(c.rows) == 0 && !c.exhausted {
		err = c.fetch(ctx, tx, atMost)
	}
	c.cells, block = skipTo(c.cells, atMost), noBlock
	for _, blocks := range [][]searchdb.ListTermBlocksRow{c.rows, c.cells} {
		if len(blocks) > 0 {
			block, matches = unite(block, matches, blocks[0].Block, uint64(blocks[0].Bits))
		}
	}
	return block, matches, err
}

func (c *cursor) fetch(ctx context.Context, tx *db.Tx, atMost int64) error {
	fetched, err := searchdb.New(tx).ListTermBlocks(ctx, searchdb.ListTermBlocksParams{
		TenantID: tx.Tenant, Term: int64(c.term), Block: atMost, Most: c.size, Nodes: c.path,
	})
	if err != nil {
		return fmt.Errorf("read a search term: %w", err)
	}
	found := bitmaps{}
	for _, row := range fetched {
		for term, value := range unpack(row.Cells) {
			if term == c.term && row.Block == noBlock {
				found.mark(value, term)
			} else if term == c.term {
				found[cell{term, row.Block}] = value
			}
		}
	}
	for at, bits := range found {
		c.cells = append(c.cells, searchdb.ListTermBlocksRow{Block: at.block, Bits: bits})
	}
	slices.SortFunc(c.cells, func(a, b searchdb.ListTermBlocksRow) int { return cmp.Compare(b.Block, a.Block) })
	c.rows = slices.DeleteFunc(fetched, func(row searchdb.ListTermBlocksRow) bool { return row.Cells != nil })
	c.path, c.exhausted, c.size = nil, len(c.rows) < int(c.size), min(4*c.size, largestFetch)
	return nil
}

func skipTo(blocks []searchdb.ListTermBlocksRow, atMost int64) []searchdb.ListTermBlocksRow {
	for len(blocks) > 0 && blocks[0].Block > atMost {
		blocks = blocks[1:]
	}
	return blocks
}
