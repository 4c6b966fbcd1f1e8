package search

import (
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
)

const (
	cellSize      = 16   // A term, then its bits.
	mostOpenCells = 2048 // A receipt with thousands of people closes its block early.
)

// openBlock is the newest block, which nearly every commit changes. So it is kept in one
// row, and its terms get rows of their own only when it closes. No later block has any terms.
type openBlock struct {
	block   int64
	cells   map[Term]int64
	changed bool
}

func unpack(packed []byte) iter.Seq2[Term, int64] {
	return func(yield func(Term, int64) bool) {
		for cell := range slices.Chunk(packed, cellSize) {
			if len(cell) == cellSize && !yield(Term(binary.BigEndian.Uint64(cell)), int64(binary.BigEndian.Uint64(cell[8:]))) {
				return
			}
		}
	}
}

func readOpenBlock(ctx context.Context, tx *db.Tx) (*openBlock, error) {
	row, err := tx.GetOpenBlock(ctx, tx.Tenant)
	if err != nil && !db.IsMissing(err) {
		return nil, fmt.Errorf("read the open block of search terms: %w", err)
	}
	open := &openBlock{block: row.Block, cells: make(map[Term]int64, len(row.Cells)/cellSize+blockSize)}
	for term, bits := range unpack(row.Cells) {
		open.cells[term] = bits
	}
	return open, nil
}

func (o *openBlock) set(term Term, bits int64) {
	o.cells[term] |= bits
	o.changed = true
}

func (o *openBlock) clear(term Term, bits int64) {
	if o.cells[term] &^= bits; o.cells[term] == 0 {
		delete(o.cells, term)
	}
	o.changed = true
}

// save stores the block and the cells of newer ones. The newest of them all is then the open one.
func (o *openBlock) save(ctx context.Context, tx *db.Tx, newer map[cell]int64) error {
	if !o.changed && len(newer) == 0 {
		return nil
	}
	was, closing := o.block, rows{TenantID: tx.Tenant}
	moveTo := func(block int64) {
		for term, bits := range o.cells {
			closing.add(cell{term, o.block}, bits)
		}
		clear(o.cells)
		o.block = block
	}
	newest := o.block
	for at := range newer {
		newest = max(newest, at.block)
	}
	if newest > o.block {
		moveTo(newest)
	}
	for at, bits := range newer {
		if at.block == o.block {
			o.cells[at.term] = bits
		} else {
			closing.add(at, bits)
		}
	}
	if len(o.cells) > mostOpenCells {
		moveTo(o.block + 1)
	}
	if o.changed = false; o.block != was {
		if err := tx.Later.InsertTerms(ctx, store.InsertTermsParams(closing)); err != nil {
			return fmt.Errorf("close a block of search terms: %w", err)
		}
	}
	return tx.Later.SaveOpenBlock(ctx, store.SaveOpenBlockParams{TenantID: tx.Tenant, Was: was, Block: o.block, Cells: o.pack()})
}

func (o *openBlock) pack() []byte {
	packed := make([]byte, 0, len(o.cells)*cellSize)
	for term, bits := range o.cells {
		packed = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(packed, uint64(term)), uint64(bits))
	}
	return packed
}
