package gate

import (
	"context"
	"time"

	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// UnusedAfter is how long an approved action may go unsent before its owner is told. The approver believes it done.
const UnusedAfter = 15 * time.Minute

const kindUnused receipts.Kind = "approval_unused"

// raiseUnused puts a question on an action that was approved and has not been sent, once for each approval.
func raiseUnused(ctx context.Context, tx *ledger.Tx, row *gatedb.Approval, record *receipts.Record) error {
	if verdict := record.State.Verdict(); isUnused(record) || verdict.Status != verdict.Outcome { // Somebody has ended or contested it.
		return nil
	}
	unused := event[remark]{topic: TopicApproval, subject: row.ID, kind: "unused", state: row.State, by: receipts.Counterfoil, about: row.Subject}
	if err := unused.log(ctx, tx); err != nil {
		return err
	}
	_, err := tx.Note(ctx, record.ID, receipts.Note{
		Kind: kindUnused, Told: "It was approved, and the agent has not come back for it", Facts: receipts.Facts{Question: &receipts.QuestionFacts{}},
		Text: "It was approved, and has not been done. Have the agent make the same call again while the approval lasts, or do it another way.",
	}, receipts.Counterfoil)
	return err
}

// isUnused reports whether raiseUnused has spoken since the latest step through the gate.
func isUnused(record *receipts.Record) bool {
	last := record.Last(func(v *receipts.Version) bool {
		return v.Kind == kindUnused || v.Kind == receipts.KindApproval || v.Kind == receipts.KindPermit
	})
	return last != nil && last.Kind == kindUnused
}

// closeUnusedQuestion answers our own question once the agent has come back.
func closeUnusedQuestion(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	for _, raised := range record.State.Questions {
		if record.Versions[raised-1].Kind != kindUnused || attemptsOf(&record.State) == 0 {
			continue
		}
		if err := answerQuestion(ctx, tx, record, raised, "The agent came back for it"); err != nil {
			return err
		}
	}
	return nil
}

func answerQuestion(ctx context.Context, tx *ledger.Tx, record *receipts.Record, raised int, told receipts.Sentence) error {
	_, err := tx.Note(ctx, record.ID, receipts.Note{
		Kind: receipts.KindAnswer, Told: told, Facts: receipts.Facts{Question: &receipts.QuestionFacts{Answers: raised}},
	}, receipts.Counterfoil)
	return err
}

// bypassesApproval reports whether an action was sent while a person was still being asked about it.
func bypassesApproval(change *ledger.Change) bool {
	before, now := &change.Before().State, &change.Record.State
	return now.Gate.Approval.State == receipts.ApprovalWaiting &&
		(len(now.Attempts) > len(before.Attempts) || before.Effects() == 0 && now.Effects() > 0)
}

// endBypassed leaves nothing to approve: a decision afterwards would make the action look allowed.
func (s *Service) endBypassed(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	row, err := latestApproval(ctx, tx.Tx, record.ID.UUID())
	if err != nil || row == nil || row.State != string(receipts.ApprovalWaiting) {
		return err
	}
	return s.move(ctx, tx, row, receipts.ApprovalBypassed, receipts.Counterfoil, "")
}
