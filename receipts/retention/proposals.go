package retention

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// dropProposal erases a proposed correction's words. With nothing left to confirm, it counts as declined.
func (e *erasure) dropProposal(ctx context.Context, proposal uuid.UUID) error {
	if err := retentiondb.New(e.tx).DeclineCorrection(ctx, e.tx.Tenant, proposal); err != nil {
		return fmt.Errorf("decline an erased correction: %w", err)
	}
	return e.tx.EraseWords(ctx, proposal)
}

// dropProposals erases all those on the receipts that have lost their surroundings.
func (e *erasure) dropProposals(ctx context.Context) error {
	rows, err := retentiondb.New(e.tx).ListUnmadeCorrections(ctx, e.bare, e.tx.Tenant, false)
	if err != nil {
		return fmt.Errorf("list proposed corrections: %w", err)
	}
	for _, row := range rows {
		if err := e.dropProposal(ctx, row.ID); err != nil {
			return err
		}
	}
	return nil
}

// leaveProposals erases, with their files, the proposed corrections that name the person: on some receipts, or else on any.
// Each waits only for its own receipt. They are few, so all are read, which finds spellings that the index of mentions does not.
func (r *requestSlice) leaveProposals(ctx context.Context, traces *personal.Traces, on ...uuid.UUID) error {
	rows, err := retentiondb.New(r.tx).ListUnmadeCorrections(ctx, on, r.tx.Tenant, on == nil)
	if err != nil || len(rows) == 0 {
		return db.Doing("list proposed corrections", err)
	}
	subjects := make([]uuid.UUID, len(rows))
	for i, row := range rows {
		subjects[i] = row.ID
	}
	words, err := ledger.LatestWords[doc.JSON](ctx, r.tx.Tx, subjects...)
	if err != nil {
		return fmt.Errorf("read proposed corrections: %w", err)
	}
	for i, row := range rows {
		if !stored.Ask(words[i], traces.InJSON) {
			continue
		}
		c, err := lockTimed(ctx, r.tx, row.ActionID)
		if err != nil {
			return err
		}
		if c.stops != nil {
			r.keep(c)
			continue
		}
		dropped, err := retentiondb.New(r.tx).DeleteSubjectFiles(ctx, r.tx.Tenant, row.ID)
		if err != nil {
			return fmt.Errorf("erase a proposed correction's files: %w", err)
		}
		r.Proposals, r.Files = r.Proposals+1, r.Files+int(dropped)
		if err := r.dropProposal(ctx, row.ID); err != nil {
			return err
		}
	}
	return nil
}
