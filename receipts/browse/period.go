package browse

import (
	"context"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// start is the receipt number below which a page begins.
func (f *Filter) start(tx *db.Tx, hasher *receipts.Hasher) (int64, error) {
	if f.Cursor == "" {
		return tx.Followed.Receipts, nil
	}
	last, ok := hasher.Number(f.Cursor)
	if !ok || last >= tx.Followed.Receipts {
		return 0, fault.InvalidField("cursor", "This is not a cursor that an earlier page gave.")
	}
	return last, nil
}

// period is the receipts that were recorded in the filter's period, and the imported ones that took place in it.
func (f *Filter) period(ctx context.Context, tx *db.Tx, terms search.Terms) (search.Query, error) {
	if f.From.IsZero() && f.Before.IsZero() {
		return search.All(), nil
	}
	from, before, err := recordedIn(ctx, tx, f.From, f.Before)
	if err != nil {
		return search.Query{}, err
	}
	recorded := search.Between(from, before)
	if history, err := search.Has(terms.History()).Newest(ctx, tx, 1); history == nil { // Most tenants have none, and are spared its many terms.
		return recorded, err
	}
	return search.Any(recorded, terms.HappenedIn(f.From, f.Before)), nil
}

// recordedIn turns a period into receipt numbers. Either end may be zero.
func recordedIn(ctx context.Context, tx *db.Tx, start, end time.Time) (from, before int64, err error) {
	firstFrom := func(moment time.Time) (int64, error) {
		return ledger.FirstRecorded(ctx, tx, tx.Followed.Receipts, func(recorded time.Time) bool { return !recorded.Before(moment) })
	}
	if before = tx.Followed.Receipts; !end.IsZero() {
		before, err = firstFrom(end)
	}
	if err == nil && !start.IsZero() {
		from, err = firstFrom(start)
	}
	return from, before, err
}
