package gate

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// ApprovalNotice is what may be said of an approval where we do not know who reads. It has no free text and no customer.
type ApprovalNotice struct {
	Reference id.Reference
	State     receipts.ApprovalState
	Key       receipts.KeyName
	Type      TypeCode
	Amount    receipts.Money
	Why       Reasons
	ExpiresAt time.Time
	DecidedBy id.Member // Zero until then, and for a key that no member made.
	Alone     bool
	IsUnused  bool
	Action    *receipts.Record // Nil if the approval is of something else.
}

// TypeCode is a type of action from the catalogue.
type TypeCode string

// ApprovalNoticeIn reads it as the approval now stands.
func ApprovalNoticeIn(ctx context.Context, tx *db.Tx, approval uuid.UUID) (ApprovalNotice, error) {
	row, err := gatedb.New(tx).GetApproval(ctx, tx.Tenant, approval)
	if err != nil {
		return ApprovalNotice{}, fmt.Errorf("read an approval: %w", err)
	}
	words, err := only(wordsOf[Question](ctx, tx, []gatedb.Approval{row}, approvalID))
	if err != nil {
		return ApprovalNotice{}, err
	}
	asked, actionType := stored.Codes(words), stored.Codes(stored.Map(words, func(q Question) TypeCode { return TypeCode(q.Terms.Type) }))
	notice := ApprovalNotice{
		Reference: referenceOf(approvalPrefix, row.ID), State: receipts.ApprovalState(row.State), Key: asked.Key, Type: actionType,
		Amount: asked.Terms.Amount, Why: plainly(asked.Why.codes()), ExpiresAt: row.ExpiresAt, Alone: row.Alone,
	}
	if row.DecidedAt != nil {
		notice.DecidedBy = row.MemberID
	}
	if !row.OfAction {
		return notice, nil
	}
	record, err := ledger.Load(ctx, tx, id.Action(row.Subject), ledger.WithoutAppendix)
	notice.Action, notice.IsUnused = &record, isUnused(&record)
	return notice, err
}
