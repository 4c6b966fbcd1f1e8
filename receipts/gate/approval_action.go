package gate

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// ApprovalRequest asks for a person's approval of an action.
type ApprovalRequest struct {
	Request doc.JSON `json:"request,omitzero" doc:"Exactly what will be sent. By default, the action's request or its latest draft."`
}

// AskApproval has a person asked to approve an action's exact terms. If that could not lead to a permit, it gives a *Refusal.
func (s *Service) AskApproval(ctx context.Context, p access.Principal, receipt string, asked ApprovalRequest) (Approval, error) {
	informed, err := s.inform(ctx, p, receipt, PermitRequest{Request: asked.Request})
	if err != nil {
		return Approval{}, err
	}
	var refusal *Refusal
	var approval uuid.UUID
	err = s.onReceipt(ctx, p, role.RecordActions, receipt, func(tx *ledger.Tx, record *receipts.Record) error {
		h, err := s.assessPermit(ctx, tx, record.ID, &informed)
		if err != nil {
			return err
		}
		if !h.reasons.Approvable() {
			refusal = &Refusal{Reasons: h.reasons.approved()}
			return nil
		}
		if !isLive(h.approvalState()) {
			if err := h.askApproval(ctx, tx.Author(p)); err != nil {
				return err
			}
		}
		approval = h.approval.ID
		return nil
	})
	if err != nil {
		return Approval{}, err
	}
	if refusal != nil {
		return Approval{}, refusal
	}
	return s.Approval(ctx, p, approval.String())
}

func (h *assessment) askApproval(ctx context.Context, by receipts.Author) error {
	known, reference := particularsOf(h.record), h.record.State.Opening.Reference
	by.Party = h.record.State.Opening.Actor // Whoever made the key that opened it, though another of that name may ask.
	asking := &Asking{Subject: h.record.ID.UUID(), By: by, Approver: receipts.Lower(known.Owner), ofAction: true, call: h.call, Question: Question{
		Description: known.Description, Purpose: known.Purpose, Agent: known.AgentName, Key: h.key, Terms: h.terms, Undo: known.Undo,
		Order: orderOf(h.record), Instruction: known.Task.Instruction,
		Why: h.reasons.of(beyond, unresolved, toApprove), About: reference, Path: "/receipts/" + ConsolePath(reference),
	}}
	if a := h.authority; a != nil {
		asking.Approver = cmp.Or(string(a.Approver), a.Email, asking.Approver)
		asking.isReserved = a.Approver != ""
		asking.Authority, asking.Until = id.Reference(a.Reference), a.ExpiresAt.Time
	}
	asked, err := h.AskApprovalIn(ctx, h.tx, asking)
	if err != nil {
		return err
	}
	if h.approval, err = latestApproval(ctx, h.tx.Tx, asking.Subject); err != nil {
		return err
	}
	return pass(ctx, h.tx, h.record, &recording.GateStep{
		Kind: receipts.KindApproval, Told: approvalNews[receipts.ApprovalWaiting], Terms: &h.terms,
		Facts: receipts.GateFacts{Approval: &receipts.ApprovalFacts{ID: asked, State: receipts.ApprovalWaiting}},
	}, receipts.Counterfoil)
}

// retireApproval leaves alone the approval under which something may have happened.
func (h *assessment) retireApproval(ctx context.Context) (err error) {
	if h.approval == nil || h.record.State.Effects() > 0 {
		return nil
	}
	if err := h.retire(ctx, h.tx, h.approval, h.terms.Hash(h.hasher())); err != nil {
		return err
	}
	*h.record, err = h.tx.Record(ctx, h.record.ID)
	return err
}

// The bounds of a long poll. It asks the database, since the decision may be taken on another server.
const (
	LongestWait = time.Minute
	pollEvery   = 250 * time.Millisecond
)

// AwaitApproval reads an approval once it no longer waits, or when the patience has run out.
func (s *Service) AwaitApproval(ctx context.Context, p access.Principal, name string, patience time.Duration) (Approval, error) {
	read := func() (Approval, error) { return s.Approval(ctx, p, name) }
	return poll(ctx, patience, read, func(a *Approval) bool { return a.State == receipts.ApprovalWaiting })
}
