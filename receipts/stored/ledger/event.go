package ledger

import (
	"context"
	"errors"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Report appends one event to an action that the principal can see, named by its id or reference.
func (l *Ledger) Report(ctx context.Context, p access.Principal, name string, event *receipts.Event) (Result, error) {
	var row store.Action
	record, err := db.Read(ctx, l.db, p.Tenant.ID, func(tx *db.Tx) (_ receipts.Record, err error) {
		if row, err = l.Find(ctx, tx, name); err != nil {
			return receipts.Record{}, err
		}
		return l.loadToWriteOn(ctx, tx, &row)
	})
	if err != nil {
		return Result{}, err
	}
	if !l.hooks.Sees(p, &record) {
		return Result{}, ErrNoSuchReceipt
	}
	if err := event.Check(); err != nil {
		return Result{}, err
	}
	if err := p.Require(event.Permission()); err != nil {
		return Result{}, err
	}

	if len(record.Versions) >= receipts.MostVersions && p.Roles.Has(role.Agent) {
		return Result{}, fault.New(fault.Invalid, "This receipt has reached the limit of %d events. Record this as an action of its own.", receipts.MostVersions)
	}
	w := l.writer(p.Tenant.ID)
	var current *settings
	for {
		if current, err = w.settingsFor(ctx, p, current); err != nil {
			return Result{}, err
		}
		by := current.author(p, w.db.Now())
		result, err := w.report(current, &row, &record, func(record *receipts.Record) (receipts.Entry, error) {
			return current.recorder.Enter(record, event, by)
		})
		if !errors.Is(err, errStale) {
			return result, err
		}
	}
}

// report makes an entry from the record as it was read, and makes it again
// under the lock only if another event got there first.
func (w *writer) report(
	current *settings, row *store.Action, read *receipts.Record, makeEntry func(*receipts.Record) (receipts.Entry, error),
) (Result, error) {
	prepared, err := makeEntry(read)
	if err != nil {
		return Result{}, err
	}
	var result Result
	one := &write{settings: current, onto: row, run: func(ctx context.Context, tx *Tx) error {
		action, err := tx.find(ctx, read.ID)
		if err != nil {
			return err
		}
		entry := prepared
		if action.record.Versions == nil && int(action.row.Version) == read.State.Version {
			action.record = read.Fork()
		} else if err := tx.load(ctx, action); err != nil {
			return err
		} else if entry, err = makeEntry(&action.record); err != nil {
			return err
		}
		result.Effect = Repeated
		if !action.record.Has(entry.Fingerprint()) {
			result.Effect, err = Appended, tx.enter(ctx, action, entry)
		}
		result.Record = action.record
		return err
	}}
	w.submit(one)
	err = one.wait()
	return result, err
}
