package ledger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// Effect is what a write did.
type Effect int

// The effects.
const (
	Appended   Effect = iota + 1
	Repeated          // It was already recorded, so nothing changed.
	Conflicted        // Its operation id was taken. It is kept on that receipt, as a conflicting report.
)

// Result is the answer to one write. The record is committed, and not yet fit for a reader.
type Result struct {
	Effect Effect
	Record receipts.Record
	Err    error
}

// Record files actions in order, and answers for each one apart.
func (l *Ledger) Record(ctx context.Context, p access.Principal, actions ...*receipts.Action) ([]Result, error) {
	if err := p.Require(role.RecordActions); err != nil {
		return nil, err
	}
	people := 0
	for _, action := range actions {
		people += action.People()
	}
	if people > receipts.MostAffected {
		return nil, fault.InvalidField("affected", "lists %d people, and the limit for one request is %d", people, receipts.MostAffected)
	}
	results := make([]Result, len(actions))
	var pending []int
	for i, action := range actions {
		if results[i].Err = check(p, action); results[i].Err == nil {
			pending = append(pending, i)
		}
	}

	w := l.writer(p.Tenant.ID)
	var current *settings
	for len(pending) > 0 {
		var err error
		if current, err = w.settingsFor(ctx, p, current); err != nil {
			return nil, err
		}
		writes := make([]*write, len(actions))
		for _, i := range pending {
			writes[i], results[i].Err = w.prepareAction(current, current.author(p, w.db.Now()), actions[i], &results[i])
		}
		// All at once, so that one batch keeps only one core busy at a time.
		w.submit(slices.DeleteFunc(slices.Clone(writes), func(one *write) bool { return one == nil })...)
		pending = slices.DeleteFunc(pending, func(i int) bool {
			if writes[i] != nil {
				if err := writes[i].wait(); err != nil {
					results[i].Err = err
				}
			}
			return !errors.Is(results[i].Err, errStale)
		})
	}
	return results, nil
}

func check(p access.Principal, action *receipts.Action) error {
	if err := action.Check(); err != nil {
		return err
	}
	for i := range action.Events {
		if err := p.Require(action.Events[i].Permission()); err != nil {
			return fault.InvalidField(fmt.Sprintf("events[%d].kind", i), "cannot be %s with an agent's key", action.Events[i].Kind)
		}
	}
	return nil
}

func (w *writer) prepareAction(current *settings, by receipts.Author, action *receipts.Action, result *Result) (*write, error) {
	filing, err := current.recorder.Open(action, by)
	if err != nil {
		return nil, err
	}
	entries := make([]sealedEntry, len(filing.Entries))
	for i, entry := range filing.Entries {
		entries[i] = seal(entry)
	}
	return &write{settings: current, filing: &filing, run: func(ctx context.Context, tx *Tx) (err error) {
		recorded := tx.byOperation[filing.Operation]
		if recorded == nil {
			if result.Err, err = tx.refuseChild(ctx, &filing); err != nil || result.Err != nil {
				return err
			}
			result.Effect = Appended
			recorded, err = tx.open(ctx, &filing, entries)
		} else {
			result.Effect, err = tx.repeat(ctx, recorded, filing.Content, func() receipts.Entry {
				return current.recorder.SetAside(&recorded.record, action, &filing, by)
			})
		}
		if err == nil {
			result.Record = recorded.record
		}
		return err
	}}, nil
}

func (tx *Tx) open(ctx context.Context, filing *recording.Filing, entries []sealedEntry) (*held, error) {
	number := tx.NextReceiptNumber()
	serial, err := tx.serialFor(ctx, number)
	if err != nil {
		return nil, err
	}
	action := tx.hold(store.Action{
		ID: filing.ID, Number: number, Serial: &serial, Operation: filing.Operation[:],
		Parent: orNull(filing.Parent), Content: filing.Content[:], Terms: orNull(filing.Terms), Once: orNull(filing.Once),
	})
	action.record = receipts.Record{ID: filing.ID, Versions: make([]receipts.Version, 0, len(entries))}
	opening := entries[0]
	opening.Facts.Opening = new(*opening.Facts.Opening)
	opening.Facts.Opening.Reference = tx.writer.terms.Hasher.Reference(serial)
	if tx.twins[filing.Terms] {
		opening.Facts.Raises = append(slices.Clip(opening.Facts.Raises), receipts.PossibleDuplicate)
	}
	if err := tx.append(ctx, action, opening); err != nil {
		return action, err
	}
	// Before its own events, so that a claim sent with a late parent is judged on what its steps had done.
	if err := tx.adoptChildren(ctx, action); err != nil {
		return action, err
	}
	for _, entry := range entries[1:] {
		if err := tx.append(ctx, action, entry); err != nil {
			return action, err
		}
	}
	return action, tx.settle(ctx, action)
}

func (tx *Tx) repeat(ctx context.Context, recorded *held, content receipts.Fingerprint, setAside func() receipts.Entry) (Effect, error) {
	if err := tx.load(ctx, recorded); err != nil {
		return 0, err
	}
	if erased := recorded.row.Content == nil; erased || bytes.Equal(recorded.row.Content, content[:]) {
		return Repeated, nil
	}
	if recorded.record.Has(content) {
		return Conflicted, nil
	}
	return Conflicted, tx.enter(ctx, recorded, setAside())
}

// enter appends an entry that could be made only under the lock.
func (tx *Tx) enter(ctx context.Context, action *held, entry receipts.Entry) error {
	if err := tx.append(ctx, action, seal(entry)); err != nil {
		return err
	}
	return tx.settle(ctx, action)
}

func orNull(fingerprint receipts.Fingerprint) []byte {
	if fingerprint == (receipts.Fingerprint{}) {
		return nil
	}
	return fingerprint[:]
}
