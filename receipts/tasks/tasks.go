// Package tasks follows work of several actions: the list of those with a manifest, each one's chain from the
// instruction to its effects, and the jobs that it leaves running.
package tasks

import (
	"context"
	"fmt"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const pageSize = 25

// Service holds the use cases.
type Service struct{ Ledger *ledger.Ledger }

func wholeTasks(terms search.Terms) search.Term { return terms.Of("composite", "without a parent") }

// Index makes the composite actions that are part of no other findable.
var Index = ledger.Projection{Name: "tasks", Follow: func(_ context.Context, tx *ledger.Following, changes []ledger.Change) error {
	for i := range changes {
		if record := &changes[i].Record; changes[i].Since == 0 && len(record.State.Opening.Steps) > 0 && !stored.Ask(record.Particulars(), hasParent) {
			tx.Index.Add(changes[i].Number, wholeTasks(tx.Terms))
		}
	}
	return nil
}}

func hasParent(known receipts.Particulars) bool { return known.Parent.OperationID != "" }

// List gives the composite actions that are part of no other, newest first, from a cursor on if one is given.
func (s *Service) List(ctx context.Context, p access.Principal, from string) (paging.Page[view.Link], error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return paging.Page[view.Link]{}, err
	}
	terms := s.Ledger.Terms(p.Tenant.ID)
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (list paging.Page[view.Link], err error) {
		before := tx.Followed.Receipts
		if number, isReference := terms.Hasher.Number(from); isReference {
			before = number + 1
		}
		numbers, err := search.Has(wholeTasks(terms)).Find(ctx, tx, 0, before, pageSize+1)
		if err != nil {
			return list, fmt.Errorf("find the tasks: %w", err)
		}
		if len(numbers) > pageSize {
			numbers, list.NextCursor = numbers[:pageSize], string(terms.Hasher.Cursor(numbers[pageSize]))
		}
		rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
		if err != nil {
			return list, fmt.Errorf("list the tasks: %w", err)
		}
		for _, row := range rows {
			record, err := ledger.Load(ctx, tx, row.ID, ledger.WithoutAppendix)
			if err != nil {
				return list, err
			}
			if err := ledger.Recognise(ctx, s.Ledger, tx, p, &record); err != nil {
				return list, err
			}
			if link, visible := view.LinkFor(p, &record); visible {
				list.Items = append(list.Items, link)
			}
		}
		return list, nil
	})
}
