package gate

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// followStrike ends an approval that a correction has struck out. Where the approval was the grant itself, the authority ends.
func (s *Service) followStrike(ctx context.Context, tx *ledger.Tx, record *receipts.Record, versionsBefore int) error {
	approval, err := latestApproval(ctx, tx.Tx, record.ID.UUID())
	if err == nil && approval != nil && approval.State == string(receipts.ApprovalGiven) {
		err = s.move(ctx, tx, approval, receipts.ApprovalStruck, receipts.Counterfoil, "")
	}
	if err != nil {
		return err
	}
	under, err := authorityOf(ctx, tx.Tx, record)
	if err != nil || under == nil {
		return err
	}
	job := RecheckJob{Tenant: tx.Tenant, Authority: under.ID, Corrected: record.ID, Version: versionsBefore}
	if permit := record.State.Gate.Permit; permit != nil && permit.Endorsed != "" {
		job.All = true
		reason := fmt.Sprintf("A correction struck out its approval on receipt %s.", record.State.Opening.Reference)
		if err := under.revoke(ctx, tx, receipts.Counterfoil, reason); err != nil {
			return err
		}
	}
	return queue.Add(ctx, tx.Tx, job)
}

// RecheckJob questions the other actions that rest on the word of an approver who disowned one.
type RecheckJob struct {
	Tenant    id.Tenant `json:"tenant"`
	Authority uuid.UUID `json:"authority"`
	Corrected id.Action `json:"corrected"`
	Version   int       `json:"version"`      // The last that had the approval.
	All       bool      `json:"all,omitzero"` // The grant itself was disowned.
}

// Kind names the job in the queue.
func (RecheckJob) Kind() string { return "recheck_authority" }

const kindRecheck receipts.Kind = "recheck"

// Recheck puts a question in the inbox of each such action's owner.
func (s *Service) Recheck(ctx context.Context, job RecheckJob) error {
	var question string
	doubted, err := ledger.Read(ctx, s.Ledger, job.Tenant, func(tx *db.Tx) (doubted []id.Action, _ error) {
		corrected, err := ledger.Load(ctx, tx, job.Corrected, ledger.WithoutAppendix)
		if err != nil {
			return nil, err
		}
		approver := particularsOf(new(corrected.At(job.Version))).Authority.ApprovedBy
		question = fmt.Sprintf("Was this really approved? The approval on receipt %s, under the same authority, was struck out.",
			corrected.State.Opening.Reference)
		for before := uuid.Max; ; {
			records, err := recordsUnder(ctx, tx, job.Authority, before)
			if len(records) == 0 {
				return doubted, err
			}
			for _, other := range records {
				if before = other.ID.UUID(); other.ID != job.Corrected && (job.All || particularsOf(other).Authority.ApprovedBy == approver) {
					doubted = append(doubted, other.ID)
				}
			}
		}
	})
	if err != nil {
		return err
	}
	return s.inSlices(ctx, job.Tenant, doubted, func(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
		if record.Last(func(v *receipts.Version) bool {
			return v.Kind == kindRecheck && stored.Map(v.Content(), (*receipts.Content).Text) == stored.Of(question)
		}) != nil {
			return nil
		}
		_, err := tx.Note(ctx, record.ID, receipts.Note{
			Kind: kindRecheck, Told: "Its approval was put in question", Text: question, Facts: receipts.Facts{Question: &receipts.QuestionFacts{}},
		}, receipts.Counterfoil)
		return err
	})
}
