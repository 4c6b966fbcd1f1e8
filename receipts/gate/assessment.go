package gate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// assessment weighs one set of terms under the tenant's lock, and collects all that stands against them.
type assessment struct {
	*Service
	tx         *ledger.Tx
	key        receipts.KeyName
	task       string
	statedType string
	terms      receipts.Terms
	authority  *authority       // Nil if there is none.
	approval   *gatedb.Approval // The latest, of whatever terms, or nil.
	record     *receipts.Record // Nil for terms that are not an action.

	call []byte // The hash of the call, if the agent asks through AskToCall.

	amountInDoubt bool // Only the provider knows the amount, and it has not said.
	fit           fit
	isRemedy      bool // A person has linked the action to a remedy.
	resend        bool
	committed     bool // An authorized commitment names the terms.
	reasons       Reasons
}

// assess prepares to judge an action that would send a request.
func (s *Service) assess(ctx context.Context, tx *ledger.Tx, record *receipts.Record, request doc.JSON) (h *assessment, err error) {
	known := particularsOf(record)
	h = &assessment{
		Service: s, tx: tx, record: record, key: known.Key, task: known.Task.ID, statedType: known.Type,
		terms: termsOf(tx.Recorder(), record, request), isRemedy: len(record.State.Serves) > 0,
	}
	if h.authority, err = authorityOf(ctx, tx.Tx, record); err == nil && record.State.Gate.Approval.State != "" {
		h.approval, err = latestApproval(ctx, tx.Tx, record.ID.UUID())
	}
	return h, err
}

func (h *assessment) run(ctx context.Context, checks ...func(context.Context) error) error {
	for _, check := range checks {
		if err := check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (h *assessment) hasher() *receipts.Hasher { return h.tx.Recorder().Hasher }

func (h *assessment) tool() receipts.ToolProfile {
	return h.tx.Recorder().Catalogue.ToolFor(&calls.Call{Provider: h.terms.Provider, Tool: h.terms.Tool, Request: h.terms.Request})
}

func (h *assessment) binds() bool {
	catalogue := &h.tx.Recorder().Catalogue
	return catalogue.Type(h.terms.Type).Binds || catalogue.Type(h.statedType).Binds
}

// isHigh counts a tool that the catalogue says nothing of.
func (h *assessment) isHigh() bool {
	tool := h.tool()
	return h.record.State.Opening.Impact == receipts.High || !h.terms.Amount.IsZero() || tool.Impact == receipts.High ||
		h.tx.Recorder().Catalogue.Type(h.terms.Type).Impact == receipts.High || tool.Type == "" && tool.Impact == ""
}

func (h *assessment) checkAuthority() {
	h.reasons.addIf(Ambiguous, !h.terms.Request.IsUnambiguous())
	if h.authority == nil {
		h.reasons.add(NoAuthority)
		return
	}
	h.fit = h.authority.judge(&h.tx.Recorder().Catalogue, &h.terms, h.statedType, h.amountInDoubt)
	h.reasons = slices.Concat(h.reasons, h.authority.lapses(h.tx.Now), h.fit.reasons)
	h.reasons.addIf(NoAuthority, h.record != nil && !h.record.State.Opening.HasAuthority) // A correction struck it out.
}

func (h *assessment) checkAllowance(ctx context.Context) error {
	if h.authority == nil {
		return nil
	}
	more := draw{effects: 1, attempts: 1, amount: valueOf(h.terms.Amount).Abs()}
	if h.resend {
		more = draw{attempts: 1}
	}
	against, err := h.authority.limitsPassed(ctx, h.tx.Tx, more)
	h.reasons = append(h.reasons, against...)
	return err
}

func (h *assessment) checkStops(context.Context) error {
	acting := actor{key: cmp.Or(h.key, "a person"), task: h.task}
	if h.record != nil {
		acting = actorOf(h.record)
	} else if h.authority != nil {
		acting.authority = h.authority.ID
	}
	if scope, stopped := acting.stoppedBy(h.hasher(), h.tx.InForce().Stops); stopped {
		h.reasons.explain(Stopped, "It is for %s.", scopeWords[scope])
	}
	return nil
}

// approvalState is that of the latest approval, if it is of exactly these terms.
func (h *assessment) approvalState() receipts.ApprovalState {
	if h.approval == nil || hashOf(h.approval.Terms) != h.terms.Hash(h.hasher()) {
		return ""
	}
	return stateOf(h.approval, h.tx.Now)
}

func (h *assessment) isApproved() bool { return h.approvalState() == receipts.ApprovalGiven }

func (h *assessment) checkApproval() {
	switch state := h.approvalState(); {
	case state == receipts.ApprovalDeclined:
		h.reasons.add(Declined)
	case state == receipts.ApprovalGiven || h.committed:
		h.reasons = h.reasons.approved()
	case state == receipts.ApprovalWaiting:
		h.reasons.add(ApprovalPending)
	case state == receipts.ApprovalStruck:
		h.reasons.add(NeedsApproval)
	}
}

// until is when the authority or the approval ends, whichever is sooner. It is zero with neither.
func (h *assessment) until() (end time.Time) {
	if h.authority != nil {
		end = h.authority.ExpiresAt.UTC().Truncate(time.Microsecond)
	}
	if h.isApproved() {
		end = sooner(h.approval.ExpiresAt.UTC(), end)
	}
	return end
}

func sooner(at, unlessZero time.Time) time.Time {
	if !unlessZero.IsZero() && unlessZero.Before(at) {
		return unlessZero
	}
	return at
}

func (h *assessment) checkBinding(ctx context.Context) error {
	if !h.binds() {
		return nil
	}
	objection, err := h.commitments.Binds(ctx, h.tx, h.record, &h.terms)
	if h.committed = objection == ""; !h.committed {
		h.reasons.explain(NoCommitment, "%s", objection)
	}
	return err
}

// checkTask finds a mismatch in the same task. For an action with no task, one by the same key on the same target counts.
func (h *assessment) checkTask(ctx context.Context) error {
	if h.isRemedy {
		return nil
	}
	terms := h.Ledger.Terms(h.tx.Tenant)
	related := named(terms, search.Task, h.task)
	if h.task == "" {
		related = search.All(search.Has(terms.Of(search.Key, string(h.key))), named(terms, search.Identifier, h.terms.Target))
	}
	mismatched := search.All(search.Has(terms.Of(search.Flag, string(receipts.Mismatch))), related)
	h.reasons.addIf(TaskHalted, haltsTask(&h.record.State))
	return eachMatch(ctx, h.tx.Tx, mismatched, math.MaxInt, func(other *receipts.Record) bool {
		known := particularsOf(other)
		sameTask := receipts.Lower(known.Task.ID) == receipts.Lower(h.task) && (h.task != "" || known.Target.ID == h.terms.Target)
		if sameTask && haltsTask(&other.State) {
			h.reasons.explain(TaskHalted, "See receipt %s.", other.State.Opening.Reference)
		}
		return !h.reasons.has(TaskHalted)
	})
}

func haltsTask(state *receipts.State) bool {
	verdict := state.Verdict()
	return verdict.Flags.Has(receipts.Mismatch) && !state.Gate.Resumed && verdict.Status != receipts.Closed
}

// named allows for an identifier that names a person, which the index files apart.
func named(terms search.Terms, field search.Field, value string) search.Query {
	return search.Any(search.Has(terms.Of(field, value)), search.Has(terms.Of(search.Person, value)))
}
