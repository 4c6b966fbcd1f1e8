package search

import (
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/searchdb"
)

const (
	cellSize      = 16   // A term, then its bits or, in a pack, a receipt's number.
	mostOpenCells = 2048 // A receipt with thousands of people closes its block early.
)

func appendCell(packed []byte, term Term, value int64) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(packed, uint64(term)), uint64(value))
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

// openBlock is the newest block, which nearly every commit changes. So it is kept in
// one row, and its terms are filed only when it closes. No later block has any terms.
type openBlock struct {
	block, stored int64
	cells         map[Term]int64
	changed       bool
}

func readOpenBlock(ctx context.Context, tx *db.Tx) (*openBlock, error) {
	row, err := searchdb.New(tx).GetOpenBlock(ctx, tx.Tenant)
	if err != nil && !db.IsMissing(err) {
		return nil, fmt.Errorf("read the open block of search terms: %w", err)
	}
	open := &openBlock{block: row.Block, stored: row.Block, cells: make(map[Term]int64, len(row.Cells)/cellSize+blockSize)}
	for term, bits := range unpack(row.Cells) {
		open.cells[term] = bits
	}
	return open, nil
}

func (o *openBlock) clear(term Term, bits int64) {
	if o.cells[term] &^= bits; o.cells[term] == 0 {
		delete(o.cells, term)
	}
	o.changed = true
}

// add takes cells of this block and of newer ones. The newest block is then the open one, and it returns the cells of the rest.
func (o *openBlock) add(cells bitmaps) (closing bitmaps) {
	newest := o.block
	for at := range cells {
		newest, o.changed = max(newest, at.block), true
	}
	closing = bitmaps{}
	if newest > o.block {
		closing = make(bitmaps, len(o.cells)+len(cells))
		o.moveTo(newest, closing)
	}
	for at, bits := range cells {
		if at.block == o.block {
			o.cells[at.term] |= bits
		} else {
			closing[at] |= bits
		}
	}
	if len(o.cells) > mostOpenCells {
		o.moveTo(o.block+1, closing)
	}
	return closing
}

func (o *openBlock) moveTo(block int64, closing bitmaps) {
	for term, bits := range o.cells {
		closing[cell{term, o.block}] = bits
	}
	clear(o.cells)
	o.block = block
}

func (o *openBlock) save(ctx context.Context, tx *db.Tx) error {
	if !o.changed {
		return nil
	}
	row := searchdb.SaveOpenBlockParams{TenantID: tx.Tenant, Was: o.stored, Block: o.block, Cells: make([]byte, 0, len(o.cells)*cellSize)}
	for term, bits := range o.cells {
		row.Cells = appendCell(row.Cells, term, bits)
	}
	o.stored, o.changed = o.block, false
	return searchdb.New(tx).SaveOpenBlock(ctx, row)
}
