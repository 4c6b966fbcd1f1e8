package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Watcher carries contests, corrections, repairs and unpermitted sendings over to the gate, and closes those of its questions that are settled.
func (s *Service) Watcher() ledger.Watcher {
	return ledger.Watcher{
		Concerns: func(_ *ledger.Tx, change *ledger.Change) bool {
			record := &change.Record
			return len(record.State.Questions) > 0 || bypassesApproval(change) || slices.ContainsFunc(change.Added(), func(v receipts.Version) bool {
				return v.Facts.Dispute != nil || v.Facts.Correction != nil || v.Facts.Remedy != nil || outdatesReview(record, &v.Facts)
			})
		},
		Act: func(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
			for i := range changes {
				if err := s.follow(ctx, tx, &changes[i]); err != nil {
					return fmt.Errorf("tell the gate of a change: %w", err)
				}
			}
			return nil
		},
	}
}

func outdatesReview(record *receipts.Record, facts *receipts.Facts) bool {
	return facts.SetsTerms && record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindDraft }) != nil
}

func (s *Service) follow(ctx context.Context, tx *ledger.Tx, change *ledger.Change) error {
	for v := change.Since; v < len(change.Record.Versions); v++ {
		if err := s.followVersion(ctx, tx, &change.Record, v); err != nil {
			return err
		}
	}
	if bypassesApproval(change) {
		if err := s.endBypassed(ctx, tx, &change.Record); err != nil {
			return err
		}
	}
	if err := closeUnusedQuestion(ctx, tx, &change.Record); err != nil {
		return err
	}
	return closeRunningQuestion(ctx, tx, &change.Record)
}

func (s *Service) followVersion(ctx context.Context, tx *ledger.Tx, record *receipts.Record, v int) error {
	switch facts := &record.Versions[v].Facts; {
	case facts.Dispute != nil:
		return s.followContest(ctx, tx, record, facts.Dispute)
	case facts.Correction.StrikesApproval():
		if err := s.followStrike(ctx, tx, record, v); err != nil {
			return err
		}
		return noteRepair(ctx, tx, record, v)
	case facts.Correction != nil || facts.Remedy != nil:
		return noteRepair(ctx, tx, record, v)
	case outdatesReview(record, facts):
		return gatedb.New(tx).DeleteReview(ctx, tx.Tenant, record.ID)
	default:
		return nil
	}
}
