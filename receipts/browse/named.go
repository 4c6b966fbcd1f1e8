package browse

import (
	"context"
	"errors"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Named reads the list lines of the receipts with these ids or references, and leaves out any that
// is missing or hidden. Unlike Get, it opens nothing under an elevation.
func (s *Service) Named(ctx context.Context, p access.Principal, names ...string) ([]view.Receipt, error) {
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]view.Receipt, error) {
		var rows []store.Action
		for _, name := range names {
			switch row, err := s.Ledger.Find(ctx, tx, name); {
			case err == nil:
				rows = append(rows, row)
			case !errors.Is(err, ledger.ErrNoSuchReceipt):
				return nil, err
			}
		}
		found, err := lines(ctx, s.Ledger, tx, p, rows)
		for i := range found { // One whose first event is damaged has lost its reference, and its row has not.
			at := slices.IndexFunc(rows, func(row store.Action) bool { return row.ID == found[i].ID })
			found[i].Reference = s.Ledger.Reference(&rows[at])
		}
		return found, err
	})
}

// Numbered reads the list lines of the receipts with these numbers, newest first.
func Numbered(ctx context.Context, stored *ledger.Ledger, tx *db.Tx, p access.Principal, numbers []int64) ([]view.Receipt, error) {
	rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	if err != nil {
		return nil, err
	}
	return lines(ctx, stored, tx, p, rows)
}
