// Package cite is what incidents, statements and holds share. Each cites receipts by id, in words
// that name nobody, so that erasing a receipt or a person leaves nothing behind in it.
package cite

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Form adds what only the database can tell to what a request's tags have found. It passes over a field that is wrong already.
type Form struct {
	input.Checker
	Ledger *ledger.Ledger
	Tx     *ledger.Tx

	failure error
}

// Names splits a typed list of receipts at lines, tabs, commas and semicolons, and at spaces that are not inside a reference.
func Names(typed string) (names []string) {
	for item := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) }) {
		if id.Spelling(id.ReceiptPrefix, item) != "" {
			names = append(names, strings.TrimSpace(item))
		} else {
			names = append(names, strings.Fields(item)...)
		}
	}
	return names
}

// Cite loads the receipts that a field names by id or reference, each once. The caller may browse every receipt.
func (f *Form) Cite(ctx context.Context, field string, names []string) ([]*receipts.Record, error) {
	actions, err := f.Find(ctx, field, names)
	if err != nil {
		return nil, err
	}
	return ledger.LoadInOrder(ctx, f.Tx.Tx, actions)
}

// Find is Cite for a caller that needs only the ids.
func (f *Form) Find(ctx context.Context, field string, names []string) (actions []uuid.UUID, _ error) {
	if f.Faults(field) {
		return nil, nil
	}
	for _, name := range names {
		switch row, err := f.Ledger.Find(ctx, f.Tx.Tx, name); {
		case errors.Is(err, ledger.ErrNoSuchReceipt):
			f.Add(field, "There is no receipt “%.40s”.", name)
		case err != nil:
			return nil, err
		case !slices.Contains(actions, row.ID.UUID()):
			actions = append(actions, row.ID.UUID())
		}
	}
	return actions, nil
}

// IDs lists the records' actions.
func IDs(records []*receipts.Record) (actions []uuid.UUID) {
	for _, record := range records {
		actions = append(actions, record.ID.UUID())
	}
	return actions
}

// Words scrubs a text. It refuses one that holds anyone's details, or names anyone on the records.
func (f *Form) Words(ctx context.Context, field, text string, records []*receipts.Record) string {
	if f.Faults(field) {
		return ""
	}
	if found := personal.Find(text); found != nil && found[0].Kind == personal.Address {
		f.Add(field, "Take the email address out of the %s. Nothing personal can go here.", field)
	} else {
		f.refuseNames(ctx, field, text, found, records)
	}
	return f.Tx.Recorder().Scrubber.Text(text)
}

// PublicWords is Words for what anyone will read, where nothing can be hidden later. It refuses the name or ref of any customer.
func (f *Form) PublicWords(ctx context.Context, field, text string, records []*receipts.Record) string {
	if text = f.Words(ctx, field, text, records); f.Faults(field) || f.failure != nil {
		return text
	}
	if shown, err := browse.Words(ctx, f.Ledger, f.Tx.Tx, view.Mail, stored.Of(text)); err != nil {
		f.failure = err
	} else if shown != text {
		f.Add(field, "A customer is named in the %s. Take out their name or ID: nothing personal can go here.", field)
	}
	return text
}

func (f *Form) refuseNames(ctx context.Context, field, text string, found []personal.Detail, records []*receipts.Record) {
	if err := ledger.Recognise(ctx, f.Ledger, f.Tx.Tx, view.Mail, records...); err != nil {
		f.failure = err
	} else if i := slices.IndexFunc(records, func(record *receipts.Record) bool { return view.Names(text, record) }); i >= 0 {
		f.Add(field, "Someone on receipt %s is named in the %s. Take out their name or ID: nothing personal can go here.",
			records[i].State.Opening.Reference, field)
	} else if found != nil {
		f.Add(field, "Take “%s” out of the %s. Nothing personal can go here.", found[0].Text, field)
	}
}

// Err is what stopped the form from being checked, or else what is wrong with it.
func (f *Form) Err() error {
	if f.failure != nil {
		return f.failure
	}
	return f.Fields.Err()
}

// Reference follows from what a subject opens with, so that a form which is sent twice finds what it made the first time.
func Reference(hasher *receipts.Hasher, prefix byte, records []*receipts.Record, words ...string) id.Reference {
	var cited []string
	for _, record := range records {
		cited = append(cited, record.ID.String())
	}
	slices.Sort(cited)
	// The first field is part of every stored reference, so it keeps its spelling.
	sum := hasher.Sum(slices.Concat([]string{"binder", string(prefix)}, words, cited)...)
	return id.NewReference(prefix, binary.BigEndian.Uint64(sum[:]))
}
