package search

import (
	"context"
	"math/bits"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/searchdb"
)

// Ids and addresses mostly occur on one receipt. A row for each would be half of all that recording writes, and
// scattered over a large index. So they are packed, some fifty to a row, in a tree that branches on their first bits.
//
// A closing block adds a pack to each node at the top. The nodes take turns to pass their packs down to their children,
// so a lookup reads a few dozen rows on one path. A node passes on all that it has, so its packs never share a block.
const (
	topBits       = 3
	branchBits    = 5
	depths        = 4
	blocksPerTurn = 4 // So each node gathers as many packs as it has children.
	oftenEnough   = 4 // A term that is passed down this often in one turn gets rows of its own instead.
)

// node is a 1, followed by the first bits of its terms.
type node int64

func width(depth int) int { return topBits + depth*branchBits }

func (n node) depth() int { return (bits.Len64(uint64(n)) - 1 - topBits) / branchBits }

func (t Term) node(depth int) node { return node(1<<width(depth) | uint64(t)>>(64-width(depth))) }

// path is the nodes at which a term can lie.
func (t Term) path() (nodes []int64) {
	for depth := 0; depth < depths && t.isPackable(); depth++ {
		nodes = append(nodes, int64(t.node(depth)))
	}
	return nodes
}

// dueNodes is those whose turn comes as some blocks close. A depth has no turns until it can have filled.
func dueNodes(from, before int64) (due []node) {
	for block := from; block < before; block++ {
		for depth := 0; depth < depths-1 && block%blocksPerTurn == 0; depth++ {
			if nodes, turn := int64(1)<<width(depth), block/blocksPerTurn; turn >= nodes {
				due = append(due, node(nodes+turn%nodes))
			}
		}
	}
	return due
}

// pack is terms, each with the number of a receipt that has it.
type pack struct {
	newest int64 // The last of their blocks.
	cells  []byte
}

type packs map[node]pack

func (p packs) add(depth int, term Term, number int64) {
	at := term.node(depth)
	was := p[at]
	p[at] = pack{newest: max(was.newest, number/blockSize), cells: appendCell(was.cells, term, number)}
}

// file stores the cells of blocks that are closing. Those that belong in rows it adds to loose.
func file(ctx context.Context, tx *db.Tx, closing, loose bitmaps, due []node) error {
	fresh := packs{}
	for at, receipts := range closing {
		if at.term.isPackable() && bits.OnesCount64(uint64(receipts)) == 1 {
			fresh.add(0, at.term, at.block*blockSize+int64(bits.TrailingZeros64(uint64(receipts))))
		} else {
			loose[at] |= receipts
		}
	}
	turns := make([]db.Step, len(due))
	for i, at := range due {
		turns[i] = func() error { return passDown(ctx, tx, at, fresh, loose) }
	}
	if err := tx.Together(ctx, turns...); err != nil || len(fresh) == 0 {
		return err
	}
	rows := packRows{TenantID: tx.Tenant}
	for at, made := range fresh {
		rows.add(int64(at), made)
	}
	return searchdb.New(tx).SavePacks(ctx, searchdb.SavePacksParams(rows))
}

func passDown(ctx context.Context, tx *db.Tx, due node, into packs, loose bitmaps) error {
	taken, err := searchdb.New(tx).TakePacks(ctx, tx.Tenant, int64(due))
	cells := slices.Concat(taken...)
	counts := make(map[Term]int, len(cells)/cellSize)
	for term := range unpack(cells) {
		counts[term]++
	}
	for term, number := range unpack(cells) {
		if counts[term] < oftenEnough {
			into.add(due.depth()+1, term, number)
		} else {
			loose.mark(number, term)
		}
	}
	return err
}

// strike takes cells out of the packs that hold them.
func strike(ctx context.Context, tx *db.Tx, struck bitmaps) error {
	if len(struck) == 0 {
		return nil
	}
	type place struct{ node, block int64 }
	places := map[place]bool{}
	for at := range struck {
		for _, node := range at.term.path() {
			places[place{node, at.block}] = true
		}
	}
	var nodes, blocks []int64
	for at := range places {
		nodes, blocks = append(nodes, at.node), append(blocks, at.block)
	}
	found, err := searchdb.New(tx).ListPacksOfBlocks(ctx, nodes, blocks, tx.Tenant)
	if err != nil {
		return err
	}
	rows := packRows{TenantID: tx.Tenant}
	var steps []db.Step
	for _, row := range found {
		kept := make([]byte, 0, len(row.Cells))
		for term, number := range unpack(row.Cells) {
			if !struck.has(number, term) {
				kept = appendCell(kept, term, number)
			}
		}
		if len(kept) == 0 {
			steps = append(steps, func() error { return searchdb.New(tx).DeletePack(ctx, tx.Tenant, row.Node, row.Newest) })
		} else if len(kept) < len(row.Cells) {
			rows.add(row.Node, pack{row.Newest, kept})
		}
	}
	if rows.Nodes != nil {
		steps = append(steps, func() error { return searchdb.New(tx).SavePacks(ctx, searchdb.SavePacksParams(rows)) })
	}
	return tx.Together(ctx, steps...)
}

type packRows searchdb.SavePacksParams

func (r *packRows) add(node int64, p pack) {
	r.Nodes, r.Newest, r.Cells = append(r.Nodes, node), append(r.Newest, p.newest), append(r.Cells, p.cells)
}
