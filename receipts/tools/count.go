package tools

import (
	"context"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/toolsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// unplanned is no version of the settings, so that the backlogs are planned afresh.
const unplanned = -1

// Counts keeps how often each tool was called.
var Counts = ledger.Projection{Name: "tools", Follow: count}

func count(ctx context.Context, tx *ledger.Following, changes []ledger.Change) error {
	counts, at := toolsdb.CountSeenToolsParams{TenantID: tx.Tenant}, map[search.Term]int{}
	for i := range changes {
		first, now := &changes[i].Record.Versions[0], &changes[i].Record.State.Opening
		if changes[i].Since > 0 || first.Facts.By.Channel != receipts.ByAgent || len(now.Steps) > 0 {
			continue
		}
		term, named := tx.Terms.OfTrait(search.Tool, &first.Entry)
		if !named {
			continue
		}
		if _, known := at[term]; !known {
			at[term], counts.Terms = len(at), append(counts.Terms, int64(term))
			counts.Calls, counts.Lookups = append(counts.Calls, 0), append(counts.Lookups, 0)
			counts.Unknowns, counts.Latest = append(counts.Unknowns, 0), append(counts.Latest, 0)
		}
		row := at[term]
		counts.Calls[row], counts.Latest[row] = counts.Calls[row]+1, max(counts.Latest[row], changes[i].Number)
		if now.IsLookup() {
			counts.Lookups[row]++
		}
		if opening := first.Facts.Opening; opening.Untyped || opening.Effect == "" {
			counts.Unknowns[row]++
		}
	}
	if len(at) == 0 {
		return nil
	}
	newTools, err := toolsdb.New(tx).CountSeenTools(ctx, counts)
	if err != nil || newTools == 0 {
		return err
	}
	return toolsdb.New(tx).SaveToolProgress(ctx, tx.Tenant, unplanned)
}

// mostTools is how many are listed and followed, the most used first. The catalogue holds no more.
const mostTools = 1000

// seen is a tool that was called.
type seen struct {
	toolsdb.SeenTool

	tool receipts.Tool // As its newest receipt names it.
}

// seenTools leaves out any whose receipts have all been erased.
func (s *Service) seenTools(ctx context.Context, tx *db.Tx) (tools []seen, _ error) {
	rows, err := toolsdb.New(tx).ListSeenTools(ctx, tx.Tenant, mostTools)
	if err != nil {
		return nil, err
	}
	newest := make([]int64, len(rows))
	for i := range rows {
		newest[i] = rows[i].Latest
	}
	named, err := toolsOf(ctx, tx, newest)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		tool := named[row.Latest]
		if tool.Name == "" { // That receipt has been erased, and erasure has taken it out of the index.
			left, err := search.Has(search.Term(row.Term)).Find(ctx, tx, 0, row.Latest, 1)
			if err != nil {
				return nil, err
			}
			older, err := toolsOf(ctx, tx, left)
			if err != nil {
				return nil, err
			}
			for _, tool = range older {
				break
			}
		}
		if tool.Name != "" {
			tools = append(tools, seen{row, tool})
		}
	}
	return tools, nil
}

// toolsOf gives the tool of each of these receipts, by its number.
func toolsOf(ctx context.Context, tx *db.Tx, numbers []int64) (map[int64]receipts.Tool, error) {
	rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	if err != nil {
		return nil, err
	}
	heads, err := ledger.LoadHeads(ctx, tx, rows)
	if err != nil {
		return nil, err
	}
	tools := make(map[int64]receipts.Tool, len(rows))
	for i := range heads {
		tools[rows[i].Number] = view.ToolIn(heads[i].Particulars())
	}
	return tools, nil
}
