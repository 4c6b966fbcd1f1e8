package ledger

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const backfilledAtOnce = 500

// ToTheEnd is as many slices as a backfill needs.
const ToTheEnd = math.MaxInt

// Mentions indexes whom the receipts from before that index mention. The follower does so for all later ones by itself.
var Mentions = Projection{Name: "mentions", Follow: func(_ context.Context, f *Following, changes []Change) error {
	for i := 0; i < len(changes) && f.IsBackfill; i++ {
		for _, version := range changes[i].Added() {
			if !version.IsMark() {
				f.Index.Add(changes[i].Number, f.Terms.OfMentions(&version.Entry)...)
			}
		}
	}
	return nil
}}

// newWords brings the search terms of format 1 up to date. It runs only as a backfill, and leaves alone the terms that are the same, which most are.
var newWords = Projection{Name: "words", Follow: func(_ context.Context, f *Following, changes []Change) error {
	for i := range changes {
		change := &changes[i]
		former, current := termsOf(&change.Record, f.Terms.OfFormat1Entry), termsOf(&change.Record, f.Terms.OfEntry)
		f.Index.Remove(change.Number, lacking(former, current)...)
		f.Index.Add(change.Number, lacking(current, former)...)
	}
	return nil
}}

// Backfill shows new projections at most so many slices of the receipts that were recorded before
// them, newest first, and reports whether none is left. Each receipt comes as if it were new, with all that has been followed of it.
func (l *Ledger) Backfill(ctx context.Context, tenant id.Tenant, most int) (finished bool, _ error) {
	for ; ; most-- {
		left, err := db.Read(ctx, l.db, tenant, func(tx *db.Tx) ([]store.Backfill, error) { return tx.ListBackfills(ctx, tenant) })
		if err != nil || len(left) == 0 || most == 0 {
			return len(left) == 0, db.Doing("list the backfills", err)
		}
		if err := l.db.InTenant(ctx, tenant, func(tx *db.Tx) error { return l.writer(tenant).backfillSlice(ctx, tx) }); err != nil {
			return false, fmt.Errorf("backfill the %s: %w", left[0].Projection, err)
		}
	}
}

func (w *writer) backfillSlice(ctx context.Context, tx *db.Tx) error {
	f, _, err := w.beginFollowing(ctx, tx)
	if err != nil {
		return err
	}
	left, err := tx.ListBackfills(ctx, tx.Tenant) // Again, now that nobody else is at them.
	if err != nil || len(left) == 0 {
		return err
	}
	f.IsBackfill = true
	name, from := left[0].Projection, max(0, left[0].Below-backfilledAtOnce)
	changes, err := f.asNew(ctx, from, left[0].Below)
	if err != nil {
		return err
	}
	named := slices.DeleteFunc(append(slices.Clone(w.hooks.Projections), newWords), func(p Projection) bool { return p.Name != name })
	if err := f.project(ctx, named, changes); err != nil {
		return err
	}
	if from == 0 {
		return tx.EndBackfill(ctx, tx.Tenant, name)
	}
	return tx.SaveBackfill(ctx, from, tx.Tenant, name)
}

func (f *Following) asNew(ctx context.Context, from, below int64) ([]Change, error) {
	rows, err := f.ListActionsFromNumber(ctx, f.Tenant, from, int32(below-from))
	if err != nil {
		return nil, err
	}
	records, err := LoadEach(ctx, f.Tx, rows, toWriteOn)
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(rows))
	for i := range records {
		followed := slices.IndexFunc(records[i].Versions, func(v receipts.Version) bool { return v.Position >= f.Followed.Position })
		if followed < 0 {
			followed = len(records[i].Versions)
		}
		if changes[i], err = f.changeTo(ctx, &records[i], rows[i].Number, 0, followed); err != nil {
			return nil, err
		}
	}
	return changes, nil
}
