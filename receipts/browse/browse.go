// Package browse reads receipts for a principal: rows, then records, then the view that is theirs.
package browse

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Service holds the use cases.
type Service struct {
	DB     *db.DB
	Ledger *ledger.Ledger
	Access *access.Service
}

// Get reads one receipt, named by its id or by its reference as people type it.
func (s *Service) Get(ctx context.Context, p access.Principal, name string, options view.Options) (view.Receipt, error) {
	var receipt view.Receipt
	err := s.Open(ctx, p, name, options, func(shown *OpenReceipt) error {
		receipt = shown.Receipt
		return nil
	})
	if err != nil {
		return view.Receipt{}, err
	}
	return receipt, nil
}

// Show gives a principal's view of a record that is already loaded.
func (s *Service) Show(ctx context.Context, p access.Principal, record *receipts.Record, options view.Options) (view.Receipt, error) {
	if !record.IsRecognised() && view.HidesPeople(p) {
		record = new(*record)
		if err := s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error { return ledger.Recognise(ctx, s.Ledger, tx, p, record) }); err != nil {
			return view.Receipt{}, err
		}
	}
	receipt, visible := view.For(p, record, options)
	if !visible {
		return view.Receipt{}, ledger.ErrNoSuchReceipt
	}
	return s.shown(ctx, p, &receipt)
}

// shown gives a view once any use of an elevation is in the log.
func (s *Service) shown(ctx context.Context, p access.Principal, receipt *view.Receipt) (view.Receipt, error) {
	if receipt.Opened != (access.Opened{}) {
		if err := s.Access.LogOpening(ctx, p, receipt.Elevation, receipt.ID, receipt.Opened); err != nil {
			return view.Receipt{}, err
		}
	}
	return *receipt, nil
}

// lines makes the list lines of those actions that the principal may see.
func lines(ctx context.Context, stored *ledger.Ledger, tx *db.Tx, p access.Principal, rows []store.Action) ([]view.Receipt, error) {
	found := make([]view.Receipt, 0, len(rows))
	if len(rows) == 0 {
		return found, nil
	}
	if view.RightsOf(p).Layers == view.Nowhere {
		// A verifier's line needs the external id, which is in a later event.
		for _, row := range rows {
			record, err := ledger.Load(ctx, tx, row.ID, ledger.WithAppendix)
			if err != nil {
				return nil, err
			}
			if receipt, visible := view.For(p, &record, view.Options{}); visible {
				found = append(found, receipt)
			}
		}
		return found, nil
	}
	heads, err := stored.LoadHeadsFor(ctx, tx, p, rows)
	for i := range heads {
		if line, visible := view.Line(p, &heads[i], say.English); visible {
			found = append(found, line)
		}
	}
	return found, err
}

// Words is a reader's copy of words that belong to no receipt, such as an authority's.
// Give it the whole, and drop fields afterwards: a full name in one is how a part of it is found in another.
func Words[T any](ctx context.Context, l *ledger.Ledger, tx *db.Tx, p access.Principal, text stored.Text[T]) (shown T, _ error) {
	words := &view.Words[T]{Text: text}
	if view.RightsOf(p).People != view.Everywhere {
		if err := ledger.Recognise(ctx, l, tx, access.Principal{}, words); err != nil {
			return shown, err
		}
	}
	return words.For(p), nil
}
