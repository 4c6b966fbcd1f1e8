package commitments

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// NewCommitment begins a commitment in which we make the first offer.
type NewCommitment struct {
	ID           uuid.UUID       `json:"id,omitzero" doc:"An id of your choice makes sending the draft again harmless."`
	Counterparty string          `json:"counterparty" required:"true" longest:"200" doc:"Its registered name."`
	Type         string          `json:"type,omitzero" doc:"A type that the catalogue marks as binding. By default, commitment."`
	Purpose      string          `json:"purpose,omitzero"`
	Agent        string          `json:"agent,omitzero" longest:"200" doc:"For an owner's draft: the name of the agent key whose authority it needs."`
	Affected     []listed.Person `json:"affected,omitzero" doc:"The people whom it is for. Their erasure reaches its terms."`
	OurRole      string          `json:"our_role" required:"true" longest:"200" doc:"Such as buyer."`
	TheirRole    string          `json:"their_role" required:"true" longest:"200" doc:"Such as seller."`
	Terms        deal.Provisions `json:"terms" required:"true"`
}

// Draft records new terms. They bind nobody, and the counterparty learns nothing of them.
func (s *Service) Draft(ctx context.Context, p access.Principal, asked *NewCommitment) (uuid.UUID, error) {
	if err := p.Require(role.HandleCommitments); err != nil {
		return uuid.Nil, err
	}
	if err := input.Check(asked); err != nil {
		return uuid.Nil, err
	}
	commitment := cmp.Or(asked.ID, id.New[uuid.UUID]())
	return commitment, s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		party, err := commitmentsdb.New(tx).GetCounterpartyByHandle(ctx, tx.Tenant, receipts.Lower(asked.Counterparty))
		if db.IsMissing(err) {
			return fault.InvalidField("counterparty", "is not registered; an owner can register it under Commitments")
		}
		if err != nil {
			return err
		}
		d := s.newWriter(tx, commitment, party, cmp.Or(agentName(p), receipts.Lower(asked.Agent)))
		parties := []deal.Signatory{{Name: p.Tenant.Name, Role: asked.OurRole}, {Name: party.Name, Role: asked.TheirRole}}
		offer, err := d.offer(1, parties, &asked.Terms)
		if err != nil {
			return err
		}
		if earlier, err := readCommitment(ctx, tx.Tx, commitment); !errors.Is(err, errNoSuchCommitment) {
			if err == nil && (earlier.Versions[0].Hash != offer.Hash() || earlier.row.Agent != d.row.Agent) {
				return fault.New(fault.Conflict, "That id belongs to another commitment.")
			}
			return err
		}
		about := matter{cmp.Or(receipts.Code(asked.Type), DefaultType), asked.Purpose, asked.Affected}
		if !tx.Recorder().Catalogue.Type(about.actionType).Binds {
			return fault.InvalidField("type", "is %q, which the catalogue does not mark as binding the organisation", about.actionType)
		}
		return d.begin(ctx, d.us(p), about, offer)
	})
}

func (d *writer) begin(ctx context.Context, by stepAuthor, about matter, offer *deal.Offer) error {
	if err := d.openReceipt(ctx, by.author, about, offer); err != nil {
		return err
	}
	return d.run(ctx, func(d *writer) error { return d.take(ctx, by, deal.Transition{Step: deal.Write, Offer: offer}) })
}

func agentName(p access.Principal) string {
	if p.Roles.Has(role.Agent) {
		return receipts.Lower(p.Name)
	}
	return ""
}

// offer scrubs and checks terms that somebody has typed.
func (d *writer) offer(version int, parties []deal.Signatory, terms *deal.Provisions) (*deal.Offer, error) {
	offer := rewrite.All(deal.Offer{Commitment: d.row.ID, Version: version, Parties: parties, Terms: *terms}, d.tx.Recorder().Scrubber)
	if len(d.Versions) > 0 {
		offer.Amends = d.Amends()
	}
	if err := offer.Check(); err != nil {
		return nil, err
	}
	if !offer.Terms.ValidUntil.After(d.tx.Now) {
		return nil, fault.InvalidField("terms.valid_until", "has passed")
	}
	return &offer, nil
}

func (d *writer) us(p access.Principal) stepAuthor {
	proof := deal.Provenance{Author: p.Name, Means: "An API key of ours"}
	if p.Key.IsZero() {
		proof = deal.Provenance{Author: cmp.Or(p.Name, p.Email), Means: "A member, signed in to the console"}
	}
	return stepAuthor{actor: deal.Us, author: d.tx.Author(p), proof: proof, isAgent: agentName(p) != ""}
}

// Verb is something that our side can ask for.
type Verb string

// verbs gives the step of each.
var verbs = map[Verb]deal.Step{
	"amend": deal.Write, "ask_approval": deal.AskApproval, "propose": deal.Propose, "reserve": deal.Reserve,
	"authorize": deal.Authorize, "send": deal.Queue,
	"decline": deal.Decline, "report_fulfilment": deal.Report, "report_failure": deal.Fail, "request_cancellation": deal.AskCancel,
	"confirm_cancellation": deal.Cancel, "refuse_cancellation": deal.RefuseCancel, "reconcile": deal.Compare,
}

func (f *storedCommitment) stepFor(verb Verb) deal.Step {
	if verbs[verb] == deal.Write && f.Can(deal.Amend, deal.Us) {
		return deal.Amend
	}
	return verbs[verb]
}

// CommitmentMove is one step by our side.
type CommitmentMove struct {
	Verb      Verb      `json:"step" required:"true" doc:"One of the commitment's next_steps."`
	TermsHash deal.Hash `json:"terms_hash" required:"true" doc:"Of the terms that you read. If they have changed, the answer is 409."`
	Text      string    `json:"text,omitzero" longest:"2000" doc:"The reason or the evidence. The counterparty reads it, if the step is sent."`

	Terms      *deal.Provisions `json:"terms,omitzero" is:"apart" doc:"amend: the whole of the new terms. On their offer, this is a counter-offer."`
	Resource   string           `json:"resource,omitzero" doc:"reserve: the name of a budget, stock or set of time slots."`
	Amount     receipts.Decimal `json:"amount,omitzero" doc:"reserve: by default the price, the quantity, or one slot."`
	Authority  string           `json:"authority_id,omitzero" doc:"authorize, ask_approval: by default, the key's own."`
	Understood bool             `json:"irreversible_understood,omitzero" doc:"Required for a step that cannot be wholly undone."`
}

// Move takes one step for our side. It gives the commitment to go on with, which is a new one after an amendment of terms that stand.
func (s *Service) Move(ctx context.Context, p access.Principal, commitment uuid.UUID, move *CommitmentMove) (uuid.UUID, error) {
	if err := p.Require(role.HandleCommitments); err != nil {
		return uuid.Nil, err
	}
	var lapsed error
	next := commitment
	err := s.change(ctx, p.Tenant.ID, commitment, func(d *writer) error {
		if !d.isSeenBy(p) {
			return errNoSuchCommitment
		}
		step, err := d.checkMove(move)
		if err != nil {
			return err
		}
		if step == deal.Amend {
			next, err = d.amend(ctx, d.us(p).saying(move.Text), move.Terms)
			return err
		}
		err = d.move(ctx, p, step, move)
		if refusal, refused := errors.AsType[*gate.Refusal](err); refused && step == deal.Queue {
			lapsed = err // The refusal is committed, so that the terms can be authorized again.
			return d.take(ctx, ourClock.saying(refusal.Error()), deal.Transition{Step: deal.Lapse})
		}
		return err
	})
	return next, cmp.Or(err, lapsed)
}

func (d *writer) checkMove(move *CommitmentMove) (deal.Step, error) {
	var wrong input.Checker
	wrong.Check(move)
	step := d.stepFor(receipts.Code(move.Verb))
	if step == "" && move.Verb != "" {
		wrong.Add("step", "must be one of the commitment's next steps")
	}
	if move.Text == "" && (step == deal.Report || step == deal.Fail) {
		wrong.Add("text", "is required, to say how you know")
	}
	if (step == deal.Write || step == deal.Amend) && move.Terms == nil {
		wrong.Add("terms", "is required")
	}
	switch remains := d.irreversible(step, d.tx.Now); {
	case wrong.Fields != nil:
		return step, wrong.Err()
	case deal.Hash(receipts.Lower(string(move.TermsHash))) != d.Current().Hash:
		return step, fault.New(fault.Conflict, "The terms have changed since you read them. Read version %d first.", d.Current().Version)
	case !d.allows(step):
		return step, d.Refusal(step)
	case remains != "" && !move.Understood:
		return step, fault.InvalidField("irreversible_understood", "must be confirmed, since this cannot be undone: %s", remains)
	default:
		return step, nil
	}
}

func (d *writer) move(ctx context.Context, p access.Principal, step deal.Step, move *CommitmentMove) (err error) {
	t, by := deal.Transition{Step: step}, d.us(p).saying(move.Text)
	switch step {
	case deal.Write:
		t.Offer, err = d.offer(d.Current().Version+1, d.Current().Parties, move.Terms)
	case deal.Reserve:
		t.Hold, err = d.hold(ctx, move.Resource, move.Amount)
	case deal.Authorize:
		if t.Mandate, err = d.mandate(ctx, move.Authority); err == nil {
			err = d.reserveAsBefore(ctx)
		}
	case deal.AskApproval:
		t.Mandate, err = d.askApproval(ctx, by, move.Authority)
	case deal.Queue:
		if err = d.transport().ready(d.storedCommitment); err == nil {
			err = d.recheck(ctx)
		}
	case deal.Compare:
		return d.compareSoon(ctx)
	default:
	}
	if err != nil {
		return err
	}
	return d.take(ctx, by, t)
}
