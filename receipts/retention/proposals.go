package retention

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// proposal is a correction that waits or was declined.
type proposal = retentiondb.ListUnmadeCorrectionsRow

// dropProposal erases its words. With nothing left to confirm, one that waited counts as declined.
func (e *erasure) dropProposal(ctx context.Context, p proposal) error {
	waited, err := retentiondb.New(e.tx).DeclineCorrection(ctx, e.tx.Tenant, p.ID)
	if err != nil {
		return fmt.Errorf("decline an erased correction: %w", err)
	}
	if err := e.tx.EraseWords(ctx, p.ID); err != nil || waited == 0 {
		return err
	}
	return cases.TellOfDeclined(ctx, e.tx, p.ActionID, id.Reference(p.Reference))
}

// dropProposals erases all those on the receipts that have lost their surroundings.
func (e *erasure) dropProposals(ctx context.Context) error {
	rows, err := retentiondb.New(e.tx).ListUnmadeCorrections(ctx, e.bare, e.tx.Tenant, false)
	if err != nil {
		return fmt.Errorf("list proposed corrections: %w", err)
	}
	for _, row := range rows {
		if err := e.dropProposal(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// proposalsNaming looks on some receipts, or else on any. Proposals are few, so all are read, which finds spellings that the index of mentions does not.
func proposalsNaming(ctx context.Context, tx *db.Tx, traces *personal.Traces, on ...uuid.UUID) (naming []proposal, _ error) {
	rows, err := retentiondb.New(tx).ListUnmadeCorrections(ctx, on, tx.Tenant, on == nil)
	if err != nil || len(rows) == 0 {
		return nil, db.Doing("list proposed corrections", err)
	}
	words, err := ledger.LatestWords[doc.JSON](ctx, tx, idsOf(rows)...)
	if err != nil {
		return nil, fmt.Errorf("read proposed corrections: %w", err)
	}
	for i, row := range rows {
		if stored.Ask(words[i], traces.InJSON) {
			naming = append(naming, row)
		}
	}
	return naming, nil
}

func idsOf(proposals []proposal) (ids []uuid.UUID) {
	for _, p := range proposals {
		ids = append(ids, p.ID)
	}
	return ids
}

// leaveProposals erases, with their files, those that name the person. Each waits only for its own receipt.
func (r *requestSlice) leaveProposals(ctx context.Context, traces *personal.Traces, on ...uuid.UUID) error {
	rows, err := proposalsNaming(ctx, r.tx.Tx, traces, on...)
	if err != nil {
		return err
	}
	for _, row := range rows {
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
		if err := r.dropProposal(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// redactProposals takes those that name the people who go, and adds their files to the scope.
// Confirming one would write those people on the receipt again, unconcealed.
func (e *erasure) redactProposals(ctx context.Context, row *retentiondb.Redaction, scope *Scope, c *timedRecord) error {
	going := slices.DeleteFunc(view.ForWork(c.Roster()), func(line listed.Line) bool { return !slices.Contains(scope.People, line.Slot) })
	if len(going) == 0 {
		return nil
	}
	naming, err := proposalsNaming(ctx, e.tx.Tx, withLines(new(personal.Traces), going), c.ID.UUID())
	if err != nil {
		return err
	}
	taken := idsOf(naming)
	for _, file := range c.files {
		if slices.Contains(taken, file.Subject) && !slices.Contains(scope.Files, file.ID) {
			scope.Files = append(scope.Files, file.ID)
		}
	}
	if e.Proposals = len(naming); e.Hidden {
		asked := retentiondb.HideNeighboursParams{TenantID: e.tx.Tenant, Redaction: row.ID, Others: taken}
		if err := retentiondb.New(e.tx).HideNeighbours(ctx, asked); err != nil {
			return fmt.Errorf("keep proposed corrections as evidence: %w", err)
		}
	}
	for _, p := range naming {
		if err := e.dropProposal(ctx, p); err != nil {
			return err
		}
	}
	return nil
}
