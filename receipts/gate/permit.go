package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

const (
	usualPermit   = 5 * time.Minute
	longestPermit = time.Hour // The maximum of TTLSeconds.
)

// PermitRequest asks to send one request.
type PermitRequest struct {
	Request    doc.JSON `json:"request,omitzero" is:"exact" doc:"Exactly what will be sent. By default, the action's request or its latest draft."`
	TTLSeconds int      `json:"ttl_seconds,omitzero" minimum:"1" maximum:"3600" doc:"How long the agent needs to call and report. By default, 300."`
}

// Permit allows one attempt.
type Permit struct {
	ID             uuid.UUID `json:"id"`
	IdempotencyKey string    `json:"idempotency_key" doc:"To give the provider. It is the same for every attempt of one action."`
	ExpiresAt      time.Time `json:"expires_at" doc:"With no reply reported by then, the outcome is unknown."`
	Attempt        int       `json:"attempt"`
	TermsHash      string    `json:"terms_hash"`
	ContentHash    string    `json:"content_hash,omitzero"`
}

// Permit gives an agent one permit for its action, or a *Refusal. Either is on the receipt when it returns.
func (s *Service) Permit(ctx context.Context, p access.Principal, receipt string, asked PermitRequest) (permit Permit, err error) {
	informed, err := s.inform(ctx, p, receipt, asked)
	if err != nil {
		return permit, err
	}
	var refusal *Refusal
	err = s.onReceipt(ctx, p, role.RecordActions, receipt, func(tx *ledger.Tx, record *receipts.Record) error {
		permit, refusal, err = s.permit(ctx, tx, record.ID, tx.Author(p), &informed, asked.TTLSeconds)
		return err
	})
	if err == nil && refusal != nil {
		return permit, refusal
	}
	return permit, err
}

// PermitIn is Permit within another use case, which should commit a refusal too.
func (s *Service) PermitIn(
	ctx context.Context, tx *ledger.Tx, action id.Action, by receipts.Author, asked PermitRequest,
) (Permit, *Refusal, error) {
	if err := input.Check(&asked); err != nil {
		return Permit{}, nil, err
	}
	return s.permit(ctx, tx, action, by, &informed{request: asked.Request}, asked.TTLSeconds)
}

func (s *Service) permit(
	ctx context.Context, tx *ledger.Tx, action id.Action, by receipts.Author, asked *informed, seconds int,
) (Permit, *Refusal, error) {
	h, err := s.assessPermit(ctx, tx, action, asked)
	if err != nil {
		return Permit{}, nil, err
	}
	return h.conclude(ctx, by, cmp.Or(time.Duration(seconds)*time.Second, usualPermit))
}

// conclude gives the permit, or refuses it. If all that it lacks is an approval, a person is asked.
func (h *assessment) conclude(ctx context.Context, by receipts.Author, life time.Duration) (Permit, *Refusal, error) {
	if len(h.reasons) == 0 {
		permit, err := h.grant(ctx, life)
		return permit, nil, err
	}
	if h.reasons.gravest() == toApprove && !h.reasons.has(ApprovalPending) && h.reasons.Approvable() {
		if err := h.askApproval(ctx, by); err != nil {
			return Permit{}, nil, err
		}
		h.reasons.add(ApprovalPending)
	}
	refusal, err := h.refuse(ctx)
	return Permit{}, refusal, err
}

// assessPermit makes every check of a permit, once what time or a changed term has ended is on the receipt.
func (s *Service) assessPermit(ctx context.Context, tx *ledger.Tx, action id.Action, asked *informed) (*assessment, error) {
	record, err := tx.Record(ctx, action)
	if err != nil {
		return nil, err
	}
	if err := lapse(ctx, tx, &record); err != nil {
		return nil, err
	}
	recorded := requestOf(&record)
	request := recorded
	if asked.request != nil {
		request = tx.Recorder().Scrubber.JSON(asked.request)
	}
	isChanged := recorded != nil && !sameJSON(recorded, request)
	amountInDoubt, err := asked.adopt(ctx, tx, &record, !isChanged)
	if err != nil {
		return nil, err
	}
	if err := tx.Sync(ctx); err != nil {
		return nil, err
	}
	h, err := s.assess(ctx, tx, &record, request)
	if err != nil {
		return nil, err
	}
	h.amountInDoubt = amountInDoubt
	h.checkAuthority()
	h.reasons.addIf(RequestChanged, isChanged)
	err = h.run(ctx,
		h.retireApproval, h.checkCitation, h.checkStops, h.checkTask, h.checkContests, h.checkConsent, h.checkOrder, h.checkBinding,
		h.checkExposure, h.checkTwins, h.checkAllowance,
	)
	if h.checkApproval(); len(h.reasons.of(toApprove, beyond)) == 0 { // An approval would make proof needless.
		h.checkProof()
	}
	return h, err
}

// checkCitation tells an agent that the authority which it cited is another's.
func (h *assessment) checkCitation(ctx context.Context) error {
	cited := particularsOf(h.record).AuthorityID
	if h.authority != nil || cited == "" {
		return nil
	}
	found, err := findAuthority(ctx, h.tx.Tx, cited)
	h.reasons.addIf(WrongAgent, found != nil)
	return err
}

func (h *assessment) grant(ctx context.Context, life time.Duration) (Permit, error) {
	facts := &receipts.PermitFacts{
		ID: id.New[uuid.UUID](), Attempt: attemptsOf(&h.record.State) + 1, Expires: sooner(h.tx.Now.Add(life), h.until()),
		Rigour: h.rigour(), Resend: h.resend,
	}
	if earlier := h.record.State.Gate.Permit; earlier != nil { // So a provider that honours it acts once, even if a reply was misreported.
		facts.Key = earlier.Key
	} else {
		facts.Key = h.tx.IdempotencyKey(h.record.ID)
	}
	step := &recording.GateStep{
		Kind: receipts.KindPermit, Told: "A permit was given", Facts: receipts.GateFacts{Permit: facts}, Terms: &h.terms,
	}
	switch {
	case h.resend:
		step.Told = "A permit was given to send the same request again, under the same idempotency key"
	case facts.Attempt > 1:
		step.Told = receipts.Sentence(fmt.Sprintf("A permit was given for attempt %d", facts.Attempt))
	}
	if h.fit.isExact() && h.authority.ByPerson && !h.isApproved() && h.record.State.Opening.HasAuthority {
		facts.Endorsed, step.Note.Approver = receipts.Independent, h.authority.Email
		if h.authority.Party == h.record.State.Opening.Actor.UUID() {
			facts.Endorsed = receipts.Alone
		}
	}
	terms, content := h.terms.Hash(h.hasher()), h.hasher().Content(h.terms.Request)
	if err := pass(ctx, h.tx, h.record, step, receipts.Counterfoil); err != nil {
		return Permit{}, err
	}
	if err := gatedb.New(h.tx).DeleteReview(ctx, h.tx.Tenant, h.record.ID); err != nil {
		return Permit{}, fmt.Errorf("end a review: %w", err)
	}
	err := gatedb.New(h.tx).InsertPermit(ctx, gatedb.InsertPermitParams{
		TenantID: h.tx.Tenant, ActionID: h.record.ID, Attempt: int32(facts.Attempt), Terms: terms[:], Content: content[:], DueAt: &facts.Expires,
	})
	return Permit{
		ID: facts.ID, IdempotencyKey: h.record.IdempotencyKey(), ExpiresAt: facts.Expires, Attempt: facts.Attempt,
		TermsHash: terms.Hex(), ContentHash: content.Hex(),
	}, err
}

// refuse puts a refusal on the receipt, unless it says what the last one did.
func (h *assessment) refuse(ctx context.Context) (*Refusal, error) {
	refusal, codes := &Refusal{Reasons: h.advised()}, h.reasons.codes()
	if h.reasons.has(ApprovalPending) {
		refusal.Approval = h.approval.ID
	}
	if slices.Equal(codes, h.record.State.Gate.Refused) || h.statedType == "" { // An erased receipt takes nothing more.
		return refusal, nil
	}
	told := receipts.Sentence("A permit was refused. " + plainly(codes).String())
	return refusal, pass(ctx, h.tx, h.record, &recording.GateStep{
		Kind: receipts.KindRefusal, Told: told, Facts: receipts.GateFacts{Refused: codes},
	}, receipts.Counterfoil)
}

// advised is the reasons with what only the agent can act on. An approver and the receipt get them plain.
func (h *assessment) advised() Reasons {
	reasons := slices.Clone(h.reasons)
	at := slices.IndexFunc(reasons, func(reason Reason) bool { return reason.Code == NoAuthority })
	switch cited := particularsOf(h.record).AuthorityID; {
	case at < 0 || h.authority != nil || reasons.has(ApprovalPending) || reasons.has(WrongAgent):
	case cited == "":
		reasons[at].Detail += " Cite one as authority_id when you record an action, or ask for an approval."
	default:
		reasons[at].Detail += fmt.Sprintf(" There is none called “%s”. Check the authority_id, or ask for an approval.", cited)
	}
	return reasons
}

// lapse makes the outcome unknown if a permit has run out with no report.
func lapse(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	if !isOverdue(&record.State, tx.Now) {
		return nil
	}
	return pass(ctx, tx, record, &recording.GateStep{
		Kind: receipts.KindLapse, Told: "The permit ran out with no report of a reply",
		Facts: receipts.GateFacts{Lapsed: record.State.Gate.Attempt()},
	}, receipts.Counterfoil)
}
