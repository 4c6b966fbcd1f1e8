package ledger

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// Write runs a use case in one transaction under its tenant's lock. Work must
// call no network, and bulk work should be done in slices, a Write for each.
// Nothing here checks a permission: that is the use case's job.
//
// It holds the follower's lock too, so the search index and the projections are up to date in it, and after each Sync.
func (l *Ledger) Write(ctx context.Context, tenant id.Tenant, work func(*Tx) error) error {
	w := l.writer(tenant)
	if w.unfollowed.size() > 0 { // Most of the catching up then holds no recording back.
		if err := w.catchUp(ctx); err != nil {
			return err
		}
	}
	return l.db.InTenant(ctx, tenant, func(plain *db.Tx) error {
		tx, err := w.begin(ctx, plain)
		if err != nil {
			return err
		}
		if err := work(tx); err != nil {
			return err
		}
		return tx.commit(ctx)
	})
}

func (w *writer) begin(ctx context.Context, plain *db.Tx) (_ *Tx, err error) {
	tx, follower := newTx(w), w.followIn(plain)
	if tx.Log, err = journal.Lock(ctx, plain, follower.lock(ctx)); err != nil {
		return nil, err
	}
	if tx.settings, err = w.settingsAt(ctx, plain, tx.SettingsVersion()); err != nil {
		return nil, err
	}
	tx.Follower, follower.Recorder = follower, tx.Recorder()
	for size := tx.SizeAtLock(); plain.Followed.Position < size; {
		if err := follower.advance(ctx, size); err != nil {
			return nil, fmt.Errorf("follow the log: %w", err)
		}
	}
	return tx, nil
}

// Recorder holds the tenant's catalogue, scrubber and hasher.
func (tx *Tx) Recorder() *recording.Recorder { return &tx.settings.recorder }

// Author is a principal as the reporter of an event.
func (tx *Tx) Author(p access.Principal) receipts.Author { return tx.settings.author(p, tx.Now) }

// Record is an action's record, with whatever this transaction has appended. Of its older appendices it may lack some.
func (tx *Tx) Record(ctx context.Context, action id.Action) (receipts.Record, error) {
	found, err := tx.loaded(ctx, action)
	if err != nil {
		return receipts.Record{}, err
	}
	return found.record, nil
}

// LoadAll reads many actions whole in one round trip, so that Record then asks nothing about them.
func (tx *Tx) LoadAll(ctx context.Context, rows []store.Action) error {
	if err := tx.loadAll(ctx, rows, WithAppendix); err != nil {
		return err
	}
	for _, row := range rows { // This transaction may have had one already.
		if err := tx.loadWhole(ctx, tx.hold(row)); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) loadAll(ctx context.Context, rows []store.Action, layers Layers) error {
	var unread []uuid.UUID
	for _, row := range rows {
		if tx.hold(row).record.Versions == nil {
			unread = append(unread, row.ID.UUID())
		}
	}
	if unread == nil {
		return nil
	}
	records, err := loadRecords(ctx, tx.Tx, unread, layers)
	for action, record := range records {
		tx.byID[id.Action(action)].record = *record
	}
	return err
}

// Whole is Record with every appendix.
func (tx *Tx) Whole(ctx context.Context, action id.Action) (receipts.Record, error) {
	found, err := tx.find(ctx, action)
	if err != nil {
		return receipts.Record{}, err
	}
	err = tx.loadWhole(ctx, found)
	return found.record, err
}

func (tx *Tx) loaded(ctx context.Context, action id.Action) (*held, error) {
	found, err := tx.find(ctx, action)
	if err != nil {
		return nil, err
	}
	return found, tx.load(ctx, found)
}

// Open records a checked action, as Ledger.Record does.
func (tx *Tx) Open(ctx context.Context, action *receipts.Action, by receipts.Author) (result Result, err error) {
	w, err := tx.writer.prepareAction(tx.settings, by, action, &result)
	if err != nil {
		return result, err
	}
	lookup := tx.lookUp(tx.Tx, []*write{w})
	if err := tx.Together(ctx, lookup.steps(ctx)...); err != nil {
		return result, err
	}
	if err := tx.learn(ctx, lookup); err != nil {
		return result, err
	}
	err = w.run(ctx, tx)
	return result, err
}

// Report appends a checked event, as Ledger.Report does, and returns the record after it.
func (tx *Tx) Report(ctx context.Context, action id.Action, event *receipts.Event, by receipts.Author) (receipts.Record, error) {
	return tx.Enter(ctx, action, func(record *receipts.Record) (receipts.Entry, error) { return tx.Recorder().Enter(record, event, by) })
}

// Note appends a use case's own event, and returns the record after it.
func (tx *Tx) Note(ctx context.Context, action id.Action, note receipts.Note, by receipts.Author) (receipts.Record, error) {
	return tx.Enter(ctx, action, func(record *receipts.Record) (receipts.Entry, error) {
		return tx.Recorder().Note(record, note, by), nil
	})
}

// Enter appends the entry that a recorder makes from the record, unless it is a repeat.
func (tx *Tx) Enter(ctx context.Context, action id.Action, makeEntry func(*receipts.Record) (receipts.Entry, error)) (receipts.Record, error) {
	found, err := tx.loaded(ctx, action)
	if err != nil {
		return receipts.Record{}, err
	}
	entry, err := makeEntry(&found.record)
	if err == nil && !found.record.Has(entry.Fingerprint()) {
		err = tx.enter(ctx, found, entry)
	}
	return found.record, err
}

// Add appends an entry that was made, under this lock, from the action's record.
func (tx *Tx) Add(ctx context.Context, action id.Action, entry receipts.Entry) error {
	_, err := tx.Enter(ctx, action, func(*receipts.Record) (receipts.Entry, error) { return entry, nil })
	return err
}
