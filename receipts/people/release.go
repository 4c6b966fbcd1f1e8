package people

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Release lets everyone on a shared receipt read what its agent wrote, except for text in which another customer is found.
func (s *Service) Release(ctx context.Context, p access.Principal, name string) error {
	if err := p.Require(role.HandleCases); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := s.Ledger.Find(ctx, tx.Tx, name)
		if err != nil {
			return err
		}
		record, err := tx.Record(ctx, row.ID)
		if err != nil || view.IsReleased(&record) {
			return err
		}
		_, err = tx.Note(ctx, row.ID, receipts.Note{Kind: view.KindReleased, Told: "The agent’s text was released to the people on the receipt"}, tx.Author(p))
		return err
	})
}
