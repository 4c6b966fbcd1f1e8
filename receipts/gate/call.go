package gate

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/advice"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// CallDecision is what an agent is to do with a call.
type CallDecision string

// The decisions.
const (
	CallNow     CallDecision = "call"
	CallWaits   CallDecision = "wait"
	CallRefused CallDecision = "refused"
)

// CallAnswer is the gate's whole answer to one call of a tool.
type CallAnswer struct {
	Decision  CallDecision `json:"decision" enum:"call,wait,refused"`
	Receipt   id.Action    `json:"receipt_id" doc:"Report the reply here. If the same call was waiting, this is its receipt."`
	Reference id.Reference `json:"reference"`
	Permit    Permit       `json:"permit,omitzero" doc:"With call, unless the tool is a confirmed look-up."`
	Approval  uuid.UUID    `json:"approval_id,omitzero" doc:"With wait."`
	Reasons   Reasons      `json:"reasons,omitzero"`
	Note      string       `json:"note,omitzero" doc:"Unless the decision is call: what to tell the model, in place of the tool's result."`
}

// AskToCall records a call and takes it through the gate. The same call, made again by any process that has the key, goes on
// with the receipt that waits for a person, was approved or was declined. The answer waits for that person as long as patience allows.
func (s *Service) AskToCall(ctx context.Context, p access.Principal, action *receipts.Action, patience time.Duration) (CallAnswer, error) {
	if err := p.Require(role.RecordActions); err != nil {
		return CallAnswer{}, err
	}
	if err := action.Check(); err != nil {
		return CallAnswer{}, err
	}
	if len(action.Events) > 0 {
		return CallAnswer{}, fault.InvalidField("events", "must be left out, since the call has not been made")
	}
	call := s.callHash(p, action)
	receipt, err := s.receiptOfCall(ctx, p, action, call)
	if err != nil {
		return CallAnswer{}, err
	}
	answer, err := s.answerCall(ctx, p, receipt, call)
	if err != nil || answer.Decision != CallWaits || patience == 0 {
		return answer, err
	}
	approval, err := s.AwaitApproval(ctx, p, answer.Approval.String(), patience)
	if err != nil || approval.State == receipts.ApprovalWaiting {
		return answer, err
	}
	return s.answerCall(ctx, p, answer.Receipt, call)
}

// callHash is equal for two calls that would do the same, for the same people and task. It leaves out what differs between processes.
func (s *Service) callHash(p access.Principal, a *receipts.Action) []byte {
	hasher := s.Ledger.Terms(p.Tenant.ID).Hasher
	terms := receipts.Terms{
		Type: a.Type, Provider: a.Tool.Provider, Tool: a.Tool.Name, Target: a.Target.ID, Amount: a.Amount, Request: a.Request,
		People: a.Affected, SideEffects: a.SideEffects,
	}
	sum := hasher.Sum("call", string(keyOf(p)), a.Task.ID, a.AuthorityID, a.Parent.OperationID, a.Parent.Step, terms.Hash(hasher).Hex())
	return sum[:]
}

// receiptOfCall finds the receipt that a call resumes, or else records one.
func (s *Service) receiptOfCall(ctx context.Context, p access.Principal, action *receipts.Action, call []byte) (id.Action, error) {
	resumed, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (id.Action, error) {
		resumed, err := resumedBy(ctx, tx, call)
		if err == nil && resumed.IsZero() && action.AuthorityID == "" {
			action.AuthorityID, err = standingAuthority(ctx, tx, keyOf(p), action)
		}
		return resumed, err
	})
	if err != nil || !resumed.IsZero() {
		return resumed, err
	}
	results, err := s.Ledger.Record(ctx, p, action)
	if err != nil {
		return id.Action{}, err
	}
	if results[0].Effect == ledger.Conflicted {
		return id.Action{}, fault.New(fault.Conflict, "Receipt %s has this operation_id with other content.", results[0].Record.State.Opening.Reference)
	}
	return results[0].Record.ID, results[0].Err
}

// resumedBy is the unsent action of which a person was asked about this call, or zero. A refusal stands for as long as an approval would have.
func resumedBy(ctx context.Context, tx *db.Tx, call []byte) (id.Action, error) {
	row, err := gatedb.New(tx).GetApprovalOfCall(ctx, tx.Tenant, call)
	if db.IsMissing(err) {
		return id.Action{}, nil
	}
	if err != nil {
		return id.Action{}, fmt.Errorf("look for the same call: %w", err)
	}
	if state := stateOf(&row, tx.Now); !isLive(state) && state != receipts.ApprovalDeclined || !tx.Now.Before(row.ExpiresAt) {
		return id.Action{}, nil
	}
	record, err := ledger.Load(ctx, tx, id.Action(row.Subject), ledger.WithoutAppendix)
	if err != nil || record.State.Exposure() != receipts.Unsent {
		return id.Action{}, err
	}
	return record.ID, nil
}

// standingAuthority is the newest in force that names the agent and the call's type. It is empty where the key has its own default.
func standingAuthority(ctx context.Context, tx *db.Tx, key receipts.KeyName, action *receipts.Action) (string, error) {
	known, err := catalogue.Load(ctx, tx)
	if err != nil || receipts.NamesAuthority(known.Key(key).Authority) {
		return "", err
	}
	rows, err := gatedb.New(tx).ListStandingAuthorities(ctx, tx.Tenant, tx.Now)
	if err != nil {
		return "", fmt.Errorf("list the standing authorities: %w", err)
	}
	grants, err := groundsOf[granted](ctx, tx, rows, authorityID)
	actionType := cmp.Or(known.ToolFor(&calls.Call{Provider: action.Tool.Provider, Tool: action.Tool.Name, Request: action.Request}).Type, action.Type)
	for i, grant := range grants {
		if grant.names(key) && grant.speaksOf(actionType) && !tx.Now.Before(grant.NotBefore.Time) {
			return rows[i].Reference, err
		}
	}
	return "", err
}

func (s *Service) answerCall(ctx context.Context, p access.Principal, action id.Action, call []byte) (answer CallAnswer, err error) {
	asked, err := s.inform(ctx, p, action.String(), PermitRequest{})
	if err != nil {
		return answer, err
	}
	err = s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		first, err := resumedBy(ctx, tx.Tx, call) // Another process may have made the same call meanwhile.
		if err != nil {
			return err
		}
		h, err := s.assessCall(ctx, tx, cmp.Or(first, action), &asked, tx.Author(p))
		if err != nil {
			return err
		}
		h.call = call
		answer, err = h.answerCall(ctx, tx.Author(p))
		return err
	})
	return answer, err
}

// assessCall gives what proof a call can: its request is its draft.
func (s *Service) assessCall(ctx context.Context, tx *ledger.Tx, action id.Action, asked *informed, by receipts.Author) (*assessment, error) {
	h, err := s.assessPermit(ctx, tx, action, asked)
	if err != nil || h.reasons.gravest() != toProve || !h.reasons.has(NoDraft) || h.terms.Request == nil {
		return h, err
	}
	if err := h.enterDraft(ctx, &Draft{Request: h.terms.Request}, by); err != nil {
		return nil, err
	}
	asked.version = h.record.State.Version
	return s.assessPermit(ctx, tx, action, asked)
}

func (h *assessment) answerCall(ctx context.Context, by receipts.Author) (CallAnswer, error) {
	opening := h.record.State.Opening
	answer := CallAnswer{Decision: CallNow, Receipt: h.record.ID, Reference: opening.Reference}
	if opening.IsLookup() && !opening.Guessed {
		return answer, nil
	}
	// Where the authority wants more proof than a call can give, a person's approval takes its place.
	h.reasons.addIf(NeedsPerson, h.reasons.gravest() == toProve && !h.isApproved())
	permit, refusal, err := h.conclude(ctx, by, usualPermit)
	switch {
	case err != nil || refusal == nil:
		answer.Permit = permit
	case refusal.Approval != uuid.Nil && h.reasons.Approvable():
		answer.Decision, answer.Reasons, answer.Approval = CallWaits, refusal.Reasons, refusal.Approval
		answer.Note = fmt.Sprintf("%sThe tool was not called yet: a person has been asked to approve it. %s "+
			"Tell the user that it waits for approval, and that it is not done. Once it is approved, make exactly the same call again, "+
			"in this session or another, before %s. Receipt %s.",
			advice.Prefix, h.reasons.without(ApprovalPending), h.approval.ExpiresAt.UTC().Format("2 January 15:04 UTC"), opening.Reference)
	default:
		answer.Decision, answer.Reasons = CallRefused, refusal.Reasons
		answer.Note = fmt.Sprintf("%sThe tool was not called. %s Receipt %s.", advice.Prefix, h.reasons, opening.Reference)
	}
	answer.Note = strings.Join(strings.Fields(answer.Note), " ")
	return answer, err
}
