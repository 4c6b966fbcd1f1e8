package tasks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// mostDrawn is how many actions a task's page draws. It draws as many again of those that are in trouble, wherever they come.
const mostDrawn = 100

// Branch is an action with those that were done as part of it.
type Branch struct {
	view.Link
	Parts []Branch

	number int64
}

// Task is the chain from an instruction to its effects.
type Task struct {
	Whole  Branch
	Others []Branch // Actions that name the same task, and are no part of the whole.
	IsCut  bool     // There are more actions than a page draws.
}

// Get reads the task that a receipt belongs to.
func (s *Service) Get(ctx context.Context, p access.Principal, name string) (Task, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Task{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (task Task, err error) {
		row, err := s.Ledger.Find(ctx, tx, name)
		if err != nil {
			return task, err
		}
		if row, err = rootOf(ctx, tx, row); err != nil {
			return task, err
		}
		c := &chain{Tx: tx, ledger: s.Ledger, reader: p, drawn: map[id.Action]bool{}}
		if task.Whole, err = c.branch(ctx, row); err != nil {
			return task, err
		}
		if task.Whole.Task.ID != "" {
			task.Others, err = c.others(ctx, s.Ledger.Terms(tx.Tenant), task.Whole.Task.ID)
		}
		task.IsCut = c.isCut
		return task, err
	})
}

// IsLoose reports whether the task is only calls that name one task, with no action that stands for them all.
func (t *Task) IsLoose() bool {
	return len(t.Others) > 0 && len(t.Whole.Manifest) == 0 && len(t.Whole.Parts) == 0
}

// InOrder lists the whole first, unless the task is loose. Then its calls come as they were recorded.
func (t *Task) InOrder() []Branch {
	branches := append([]Branch{t.Whole}, t.Others...)
	if t.IsLoose() {
		slices.SortFunc(branches, func(a, b Branch) int { return cmp.Compare(a.number, b.number) })
	}
	return branches
}

func rootOf(ctx context.Context, tx *db.Tx, row store.Action) (store.Action, error) {
	for climbed := map[id.Action]bool{}; row.Parent != nil && !climbed[row.ID] && len(climbed) < mostDrawn; {
		parents, err := tx.ListActionsByOperation(ctx, [][]byte{row.Parent}, tx.Tenant)
		if len(parents) == 0 {
			return row, err
		}
		climbed[row.ID], row = true, parents[0]
	}
	return row, nil
}

func troubled() (names []string) {
	for _, status := range receipts.InTrouble {
		names = append(names, string(status))
	}
	return names
}

// chain draws each action of a task once.
type chain struct {
	*db.Tx
	ledger *ledger.Ledger
	reader access.Principal
	drawn  map[id.Action]bool
	isCut  bool
}

func (c *chain) branch(ctx context.Context, row store.Action) (branch Branch, err error) {
	c.drawn[row.ID], branch.number = true, row.Number
	record, err := ledger.Load(ctx, c.Tx, row.ID, ledger.WithoutAppendix)
	if err != nil {
		return branch, err
	}
	if err := ledger.Recognise(ctx, c.ledger, c.Tx, c.reader, &record); err != nil {
		return branch, err
	}
	branch.Link, _ = view.LinkFor(c.reader, &record) // Whoever browses reads every receipt.
	children, err := c.ListChildActionsWithStatusesFirst(ctx, store.ListChildActionsWithStatusesFirstParams{
		TenantID: c.Tenant, Parent: row.Operation, Statuses: troubled(), Most: 2 * mostDrawn,
	})
	if err != nil {
		return branch, fmt.Errorf("list an action's parts: %w", err)
	}
	branch.Parts, err = c.branches(ctx, children)
	return branch, err
}

// others draws the latest actions that name a task, and the latest of those that are in trouble.
func (c *chain) others(ctx context.Context, terms search.Terms, task string) ([]Branch, error) {
	var statuses []search.Query
	for _, status := range troubled() {
		statuses = append(statuses, search.Has(terms.Of(search.Status, status)))
	}
	var numbers []int64
	named := search.Has(terms.Of(search.Task, task))
	for _, query := range []search.Query{named, search.All(named, search.Any(statuses...))} {
		found, err := query.Newest(ctx, c.Tx, mostDrawn+1)
		if err != nil {
			return nil, fmt.Errorf("find a task's actions: %w", err)
		}
		numbers = append(numbers, found...)
	}
	rows, err := c.ListActionsByNumber(ctx, numbers, c.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list a task's actions: %w", err)
	}
	return c.branches(ctx, rows)
}

// branches draws actions in the order in which they were recorded.
func (c *chain) branches(ctx context.Context, rows []store.Action) (branches []Branch, _ error) {
	slices.SortFunc(rows, func(a, b store.Action) int { return cmp.Compare(a.Number, b.Number) })
	for _, row := range rows {
		switch {
		case c.drawn[row.ID]:
		case len(c.drawn) >= 2*mostDrawn, len(c.drawn) >= mostDrawn && !slices.Contains(receipts.InTrouble, receipts.Status(row.Status)):
			c.isCut = true
		default:
			branch, err := c.branch(ctx, row)
			if err != nil {
				return nil, err
			}
			branches = append(branches, branch)
		}
	}
	return branches, nil
}
