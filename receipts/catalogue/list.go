package catalogue

import (
	"context"
	"reflect"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Topic is the catalogue's topic in a tenant's log.
const Topic journal.Topic = "catalogue"

// List is one list of the catalogue. A change names one entry, and is applied to
// the catalogue as it stands under the lock, so it cannot undo a change to another.
type List[Entry any] struct {
	// ID tells an entry from the others in its list.
	ID func(Entry) string

	db     *db.DB
	access *access.Service
	kind   string
	most   int
	in     func(*receipts.Catalogue) *[]Entry
	tidy   func(*checker, *Entry)                                           // Needs no lock.
	fits   func(context.Context, *db.Tx, *receipts.Catalogue, *Entry) error // Checks what the entry refers to, if anything.
}

// All returns the entries in their order.
func (l *List[Entry]) All(ctx context.Context, p access.Principal) ([]Entry, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return nil, err
	}
	return db.Read(ctx, l.db, p.Tenant.ID, func(tx *db.Tx) ([]Entry, error) { return l.AllIn(ctx, tx) })
}

// Get returns the entry that has an ID.
func (l *List[Entry]) Get(ctx context.Context, p access.Principal, entryID string) (none Entry, err error) {
	entries, err := l.All(ctx, p)
	if err != nil {
		return none, err
	}
	if at := l.index(entries, entryID); at >= 0 {
		return entries[at], nil
	}
	return none, errNoEntry
}

var errNoEntry = fault.New(fault.NotFound, "The catalogue has no such entry.")

// Save puts an entry in the place of the one with the ID replaces, or last if that is empty.
func (l *List[Entry]) Save(ctx context.Context, p access.Principal, replaces string, entry Entry) error {
	if err := p.Require(role.ManageSettings); err != nil {
		return err
	}
	if err := l.check(&entry); err != nil {
		return err
	}
	return l.change(ctx, p, "saved", func(tx *db.Tx, catalogue *receipts.Catalogue) (done change[Entry], err error) {
		entries := l.in(catalogue)
		at, namesake := l.index(*entries, replaces), l.index(*entries, l.ID(entry))
		switch {
		case replaces != "" && at < 0:
			return done, fault.New(fault.Conflict, "Someone has removed or renamed this entry. Add it as a new one if it is still needed.")
		case namesake >= 0 && namesake != at:
			return done, fault.InvalidField("name", "The catalogue already has an entry of this name. Edit that one instead.")
		default:
			return l.place(ctx, tx, catalogue, at, entry)
		}
	})
}

// Put saves each entry in the place of its namesake, or last if it has none. One that is there already changes nothing.
func (l *List[Entry]) Put(ctx context.Context, p access.Principal, entries ...Entry) error {
	return l.access.WriteSettings(ctx, p, func(log *journal.Log) error {
		return l.PutIn(ctx, log, p, entries, func(_ int, err error) error { return err })
	})
}

// PutIn is Put under a lock that the caller holds. judge hears how each entry fared, and if it returns nil the rest go on.
func (l *List[Entry]) PutIn(ctx context.Context, log *journal.Log, p access.Principal, entries []Entry, judge func(int, error) error) error {
	edits := make([]edit[Entry], len(entries))
	for i, entry := range entries {
		edits[i] = func(tx *db.Tx, catalogue *receipts.Catalogue) (change[Entry], error) {
			if err := l.check(&entry); err != nil {
				return change[Entry]{}, judge(i, err)
			}
			done, err := l.place(ctx, tx, catalogue, l.index(*l.in(catalogue), l.ID(entry)), entry)
			return done, judge(i, err)
		}
	}
	return l.changeIn(ctx, log, p, "saved", edits...)
}

// AllIn is All within a transaction.
func (l *List[Entry]) AllIn(ctx context.Context, tx *db.Tx) ([]Entry, error) {
	catalogue, err := Load(ctx, tx)
	return *l.in(&catalogue), err
}

// TidyID is the ID that an entry would have once it was saved.
func (l *List[Entry]) TidyID(entry Entry) string {
	_ = l.check(&entry) // Saving it says what is wrong.
	return l.ID(entry)
}

// place puts an entry at a place in its list, or last if that is negative.
func (l *List[Entry]) place(ctx context.Context, tx *db.Tx, catalogue *receipts.Catalogue, at int, entry Entry) (done change[Entry], err error) {
	if l.fits != nil {
		if err := l.fits(ctx, tx, catalogue, &entry); err != nil {
			return done, err
		}
	}
	switch entries := l.in(catalogue); {
	case at >= 0:
		done.Before, (*entries)[at] = new((*entries)[at]), entry
	case len(*entries) >= l.most:
		return done, fault.New(fault.Conflict, "This list has reached its limit of %d entries. Remove one first.", l.most)
	default:
		*entries = append(*entries, entry)
	}
	done.After = &entry
	return done, nil
}

// Remove takes an entry out.
func (l *List[Entry]) Remove(ctx context.Context, p access.Principal, entryID string) error {
	return l.change(ctx, p, "removed", l.removal(entryID))
}

// RemoveIn takes entries out under a lock that the caller holds.
func (l *List[Entry]) RemoveIn(ctx context.Context, log *journal.Log, p access.Principal, entries []Entry) error {
	edits := make([]edit[Entry], len(entries))
	for i, entry := range entries {
		edits[i] = l.removal(l.ID(entry))
	}
	return l.changeIn(ctx, log, p, "removed", edits...)
}

func (l *List[Entry]) removal(entryID string) edit[Entry] {
	return func(_ *db.Tx, catalogue *receipts.Catalogue) (done change[Entry], err error) {
		entries := l.in(catalogue)
		at := l.index(*entries, entryID)
		if at < 0 {
			return done, errNoEntry
		}
		done.Before = new((*entries)[at])
		*entries = slices.Delete(*entries, at, at+1)
		return done, nil
	}
}

// MoveBefore puts an entry just before another. Unlike "one place up", it means the same when it is sent twice.
func (l *List[Entry]) MoveBefore(ctx context.Context, p access.Principal, entryID, otherID string) error {
	return l.change(ctx, p, "moved", l.move(entryID, otherID))
}

// ArrangeIn gives these entries this order, under a lock that the caller holds. It moves only those that are out of it.
func (l *List[Entry]) ArrangeIn(ctx context.Context, log *journal.Log, p access.Principal, ids []string) error {
	var edits []edit[Entry]
	for i := len(ids) - 1; i > 0; i-- {
		edits = append(edits, func(tx *db.Tx, catalogue *receipts.Catalogue) (change[Entry], error) {
			if entries := *l.in(catalogue); l.index(entries, ids[i-1]) < l.index(entries, ids[i]) {
				return change[Entry]{}, nil
			}
			return l.move(ids[i-1], ids[i])(tx, catalogue)
		})
	}
	return l.changeIn(ctx, log, p, "moved", edits...)
}

func (l *List[Entry]) move(entryID, otherID string) edit[Entry] {
	return func(_ *db.Tx, catalogue *receipts.Catalogue) (done change[Entry], err error) {
		entries := l.in(catalogue)
		at := l.index(*entries, entryID)
		if at < 0 {
			return done, errNoEntry
		}
		moved := (*entries)[at]
		rest := slices.Delete(*entries, at, at+1)
		to := l.index(rest, otherID)
		if to < 0 {
			return done, errNoEntry
		}
		*entries = slices.Insert(rest, to, moved)
		return change[Entry]{After: &moved, Precedes: otherID}, nil
	}
}

func (l *List[Entry]) index(entries []Entry, entryID string) int {
	return slices.IndexFunc(entries, func(entry Entry) bool { return l.ID(entry) == entryID })
}

// change is what the log keeps of an edit. It may hold an address, so it goes in a part, which can be erased.
type change[Entry any] struct {
	Before   *Entry `json:"before,omitzero"`
	After    *Entry `json:"after,omitzero"`
	Precedes string `json:"precedes,omitzero"`
}

type edit[Entry any] func(*db.Tx, *receipts.Catalogue) (change[Entry], error)

func (l *List[Entry]) change(ctx context.Context, p access.Principal, verb string, one edit[Entry]) error {
	return l.access.WriteSettings(ctx, p, func(log *journal.Log) error { return l.changeIn(ctx, log, p, verb, one) })
}

// changeIn makes the edits, and logs each that changed something.
func (l *List[Entry]) changeIn(ctx context.Context, log *journal.Log, p access.Principal, verb string, edits ...edit[Entry]) error {
	catalogue, err := Load(ctx, log.Tx)
	if err != nil {
		return err
	}
	event := journal.Envelope{Topic: Topic, Subject: uuid.NewSHA1(log.Tenant.UUID(), []byte("\x00"+Topic)), Kind: l.kind + "_" + verb}
	for _, edit := range edits {
		done, err := edit(log.Tx, &catalogue)
		if err != nil {
			return err
		}
		if reflect.DeepEqual(done.Before, done.After) {
			continue
		}
		if err := journal.RecordSetting(ctx, log, event, p.Member, &done); err != nil {
			return err
		}
	}
	if err := usedTypesRemain(&catalogue); err != nil {
		return err
	}
	return save(ctx, log.Tx, &catalogue)
}
