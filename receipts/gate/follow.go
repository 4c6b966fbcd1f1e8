package gate

import (
	"cmp"
	"context"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

// follow carries contests, corrections and repairs over to the gate. An ordinary receipt has none.
func (s *Service) follow(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) (err error) {
	for i := range changes {
		record := &changes[i].Record
		for v := changes[i].Since; v < len(record.Versions) && err == nil; v++ {
			switch facts := &record.Versions[v].Facts; {
			case facts.Dispute != nil:
				err = s.followContest(ctx, tx, record, facts.Dispute)
			case facts.Correction.StrikesApproval():
				err = cmp.Or(s.followStrike(ctx, tx, record, v), noteRepair(ctx, tx, record, v))
			case facts.Correction != nil || facts.Remedy != nil:
				err = noteRepair(ctx, tx, record, v)
			case facts.SetsTerms && record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindDraft }) != nil:
				err = tx.Later.DeleteReview(ctx, tx.Tenant, record.ID)
			}
		}
		if err = cmp.Or(err, closeStraggler(ctx, tx, record)); err != nil {
			return err
		}
	}
	return nil
}
