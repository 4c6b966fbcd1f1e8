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
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// Following is a transaction that holds a tenant's follower lock. The follower keeps the search index and the projections.
//
// It has a lock of its own, so recording goes on beside it. Whoever needs both locks takes the log's first.
// The position and the tables move in one transaction, so each change is applied once, whichever server does it.
type Following struct {
	*db.Tx
	Recorder   *recording.Recorder
	Terms      search.Terms
	IsBackfill bool           // The changes are old receipts, which other projections saw long ago.
	Index      search.Changes // It is written once every projection has seen the changes.

	writer *writer
}

// CatchUp returns once the search index and the projections cover all that was committed before it was called.
func (l *Ledger) CatchUp(ctx context.Context, tenant id.Tenant) error {
	return l.writer(tenant).catchUp(ctx)
}

// catchUp works in slices, a transaction for each, up to where the log ended when it began.
func (w *writer) catchUp(ctx context.Context) (err error) {
	select { // Readers wait here, and not on the row, where each would hold a connection.
	case w.following <- struct{}{}:
		defer func() { <-w.following }()
	case <-ctx.Done():
		return ctx.Err()
	}
	defer recoverInto(&err)
	for reached, goal := int64(0), int64(math.MaxInt64); reached < goal; {
		err := w.db.InTenant(ctx, w.tenant, func(tx *db.Tx) error {
			f, head, err := w.beginFollowing(ctx, tx)
			if err != nil {
				return err
			}
			if goal = min(goal, head.Size); f.Followed.Position >= goal {
				reached = f.Followed.Position
				w.unfollowed.take(reached, reached) // Another server has followed them.
				return nil
			}
			if err := f.advance(ctx, head.Size); err != nil {
				return err
			}
			reached = f.Followed.Position
			return tx.Commit(ctx, f.save(ctx))
		})
		if err != nil {
			return fmt.Errorf("follow the log: %w", err)
		}
	}
	return nil
}

// beginFollowing takes the follower's lock, and then reads the log's head.
func (w *writer) beginFollowing(ctx context.Context, tx *db.Tx) (_ *Following, head store.Log, _ error) {
	f := w.followIn(tx)
	err := tx.Together(ctx, f.lock(ctx), func() (err error) {
		head, err = tx.GetLog(ctx, tx.Tenant)
		return db.Doing("read the log's head", err)
	})
	if err != nil {
		return nil, head, err
	}
	current, err := w.settingsAt(ctx, tx, head.SettingsVersion)
	if err != nil {
		return nil, head, err
	}
	f.Recorder = &current.recorder
	return f, head, nil
}

func (w *writer) followIn(tx *db.Tx) *Following { return &Following{Tx: tx, Terms: w.terms, writer: w} }

func (f *Following) lock(ctx context.Context) db.Step {
	return func() error {
		row, err := f.LockFollower(ctx, f.Tenant)
		if err != nil {
			return fmt.Errorf("lock the follower: %w", err)
		}
		f.Followed = new(db.Followed(row))
		return nil
	}
}

func (f *Following) save(ctx context.Context) db.Step {
	return func() error {
		return db.Doing("save the follower's position", f.SaveFollower(ctx, f.Followed.Position, f.Followed.Receipts, f.Tenant))
	}
}

// advance applies the next slice of a log that has this size.
func (f *Following) advance(ctx context.Context, size int64) error {
	slice, err := f.nextSlice(ctx, size)
	if err != nil {
		return err
	}
	return f.apply(ctx, slice.changes, slice.to)
}

// apply shows the projections the changes that lie between the follower's position and another.
func (f *Following) apply(ctx context.Context, changes []Change, to int64) error {
	f.Index.Expect(len(changes))
	for i := range changes {
		f.index(&changes[i])
		f.Followed.Receipts = max(f.Followed.Receipts, changes[i].Number+1)
	}
	f.Followed.Position = to
	return f.project(ctx, f.writer.hooks.Projections, slices.DeleteFunc(changes, func(c Change) bool { return c.onlyErases }))
}

func (f *Following) project(ctx context.Context, projections []Projection, changes []Change) error {
	for i := 0; i < len(projections) && len(changes) > 0; i++ {
		if err := projections[i].Follow(ctx, f, changes); err != nil {
			return fmt.Errorf("keep the %s: %w", projections[i].Name, err)
		}
	}
	return f.Index.Flush(ctx, f.Tx)
}

// index gives a receipt the terms of its new versions and its new verdict, in place of the old verdict's.
func (f *Following) index(change *Change) {
	if change.Since > 0 {
		f.Index.Remove(change.Number, f.Terms.OfVerdict(indexedVerdict(change.before))...)
	}
	roster, added := plain.Of(change.Record.Roster()), change.Added()
	for i := range added {
		version := &added[i]
		if version.Facts.Class != nil && version.Number > 1 { // Its type may have changed.
			was := plain.Of(new(change.Record.At(version.Number - 1)).Particulars())
			f.Index.Remove(change.Number, f.Terms.Of(search.Type, was.ShownType()))
		}
		if !version.IsMark() {
			f.Index.Add(change.Number, f.Terms.OfEntry(&version.Entry, roster)...)
		}
	}
	f.Index.Add(change.Number, f.Terms.OfVerdict(change.Verdict)...)
}

// indexedVerdict covers what the index holds of a record's verdict. Earlier rules may have given it any flag.
func indexedVerdict(record *receipts.Record) receipts.Verdict {
	verdict, latest := record.State.Verdict(), record.Latest()
	if verdict.Status = latest.Status; latest.Facts.Rules != receipts.RulesVersion {
		verdict.Flags = ^receipts.FlagSet(0)
	}
	return verdict
}
