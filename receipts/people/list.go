package people

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	pageSize = 20
	// mostCandidates bounds one request where the index finds many that are not theirs, as for a ref that is also a common name.
	mostCandidates = 200
)

// List finds the visitor's receipts that are older than the one with the reference before, if that is one.
// The index only suggests them: it folds letter case and holds words of names. Each roster decides.
func (s *Service) List(ctx context.Context, v Visitor, before string) (paging.Page[view.PersonReceipt], error) {
	terms := s.Ledger.Terms(v.Tenant.ID)
	var suggested []search.Query
	for _, value := range append(slices.Clone(v.holder.Refs), v.holder.Email) {
		suggested = append(suggested, search.Has(terms.Of(search.Person, value)))
	}
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (paging.Page[view.PersonReceipt], error) {
		end := tx.Followed.Receipts
		if number, ok := terms.Hasher.Number(before); ok {
			end = min(end, number)
		}
		numbers, err := search.Any(suggested...).Without(search.Has(terms.Lookups())).Find(ctx, tx, 0, end, mostCandidates+1)
		if err != nil {
			return paging.Page[view.PersonReceipt]{}, err
		}
		items, looked, err := s.confirmLines(ctx, tx, v, numbers[:min(len(numbers), mostCandidates)])
		page := paging.Page[view.PersonReceipt]{Items: items}
		if looked < len(numbers) && err == nil {
			page.NextCursor = string(terms.Hasher.Cursor(numbers[looked-1]))
		}
		return page, err
	})
}

// confirmLines fills a page from the candidates, and says how many of them it looked at.
func (s *Service) confirmLines(ctx context.Context, tx *db.Tx, v Visitor, numbers []int64) (items []view.PersonReceipt, looked int, _ error) {
	setting, err := settingFor(ctx, tx, v)
	if err != nil {
		return nil, 0, err
	}
	setting.Brief = true
	rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	if err != nil {
		return nil, 0, err
	}
	var records []*receipts.Record
	var own []receipts.Recognisable
	for ; looked < len(rows) && len(own) < pageSize; looked++ {
		record, err := ledger.Load(ctx, tx, rows[looked].ID, ledger.WithoutAppendix)
		if err != nil {
			return nil, 0, err
		}
		if v.Slots(&record) != nil {
			records, own = append(records, &record), append(own, &record)
		}
	}
	if err := s.Recognise(ctx, tx, own...); err != nil {
		return nil, 0, err
	}
	for _, record := range records {
		if receipt, theirs := view.ForPerson(v.holder, record, setting); theirs {
			items = append(items, receipt)
		}
	}
	return items, looked, nil
}
