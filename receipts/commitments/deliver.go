package commitments

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// transport carries messages to one counterparty.
type transport interface {
	// ready refuses if nothing could be sent.
	ready(f *storedCommitment) error
	// patience is how long an answer may take before the outcome is unresolved.
	patience() time.Duration
	// carry runs outside the lock. It gives no answer if one can only come later.
	carry(ctx context.Context, f *storedCommitment, m *deal.Message) (*answer, error)
}

// answer is a response whose author is known.
type answer struct {
	deal.Response
	proof deal.Provenance
}

// silence says why no trustworthy answer came, in words that may be stored.
type silence string

func (s silence) Error() string { return string(s) }

func (s *Service) transportFor(f *storedCommitment) transport {
	if f.party.PublicKey != "" {
		return signedHTTP{s}
	}
	return post{s}
}

func (d *writer) transport() transport { return d.s.transportFor(d.storedCommitment) }

// DeliverJob sends the message that one transition calls for.
type DeliverJob struct {
	Tenant     id.Tenant `json:"tenant"`
	Commitment uuid.UUID `json:"commitment"`
	Transition int       `json:"transition"`  // Its place in the history.
	To         uuid.UUID `json:"to,omitzero"` // The counterparty.
}

// Kind names the job in the queue.
func (DeliverJob) Kind() string { return "deliver_commitment_message" }

// InsertOpts gives up after about a day. From then on, comparisons show the difference.
func (DeliverJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 14} }

// Lane is the counterparty's.
func (j DeliverJob) Lane() queue.Lane { return queue.Lane{Tenant: j.Tenant, To: j.To.String()} }

// notices are our steps that the counterparty is told of, and that need no authority.
var notices = []deal.Step{deal.Decline, deal.Report, deal.Fail, deal.AskCancel, deal.Cancel, deal.RefuseCancel}

// tell has the counterparty told of a step. A notice gets its receipt here, and terms get theirs when the gate lets them go.
func (d *writer) tell(ctx context.Context, by stepAuthor, t *deal.Transition) (err error) {
	notice := t.By == deal.Us && slices.Contains(notices, t.Step) && d.Shared() != nil
	if notice {
		action, author := d.notice(by, t.Step)
		t.Receipt, err = d.open(ctx, action, author)
	}
	if err == nil && (notice || t.Step == deal.Queue) {
		err = queue.Add(ctx, d.tx.Tx, DeliverJob{Tenant: d.tx.Tenant, Commitment: d.row.ID, Transition: len(d.History) - 1, To: d.party.ID})
	}
	return err
}

var requested = receipts.Event{Kind: receipts.KindProgress, Stage: "requested"}

func (f *storedCommitment) message(t *deal.Transition) *deal.Message {
	m := &deal.Message{ID: id.New[uuid.UUID](), Commitment: f.row.ID, Step: t.Step, TermsHash: f.Shared().Hash, Text: t.Evidence.Text}
	switch {
	case t.Step == deal.Send && f.Offering():
		m.Step, m.Offer = deal.Write, &f.Current().Offer
	case t.Step == deal.Send:
		m.Step = deal.Accept
	}
	return m
}

// Deliver works a DeliverJob. An offer or an acceptance is tried once for each check of its authority; a notice is tried again.
func (s *Service) Deliver(ctx context.Context, job DeliverJob) error {
	var sending *writer
	var cause *deal.Transition
	err := s.change(ctx, job.Tenant, job.Commitment, func(d *writer) (err error) {
		if job.Transition >= len(d.History) { // It was erased, and its id has been used again.
			return errNoSuchCommitment
		}
		if sending, cause = d, &d.History[job.Transition]; cause.Step == deal.Queue {
			cause, err = d.release(ctx, cause)
		}
		return err
	})
	if err != nil || cause == nil {
		return unlessGone(err)
	}
	heard, failure := sending.transport().carry(ctx, sending.storedCommitment, sending.message(cause))
	reason, silent := errors.AsType[silence](failure)
	if failure != nil && !silent {
		return failure
	}
	ctx = context.WithoutCancel(ctx) // What was heard is recorded, even during a shutdown.
	err = s.change(ctx, job.Tenant, job.Commitment, func(d *writer) error {
		if silent {
			return d.hearNothing(ctx, cause, reason)
		}
		return d.hearBack(ctx, cause, heard)
	})
	if err == nil && cause.Step != deal.Send {
		return failure
	}
	return unlessGone(err)
}

// release is the moment of sending. It gives nil if nothing may be sent after all.
func (d *writer) release(ctx context.Context, queued *deal.Transition) (*deal.Transition, error) {
	if !d.Queued || d.Last(deal.Queue) != queued {
		return nil, nil
	}
	receipt, err := d.permit(ctx)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return nil, d.take(ctx, ourClock.saying(refusal.Message), deal.Transition{Step: deal.Lapse, Receipt: receipt})
	}
	if err != nil {
		return nil, err
	}
	by := ourClock.saying(queued.Evidence.Text)
	by.proof.Means = "We checked the authority again, and handed the message over"
	if err := d.take(ctx, by, deal.Transition{Step: deal.Send, Receipt: receipt}); err != nil {
		return nil, err
	}
	return d.Last(deal.Send), nil
}

func (d *writer) hearNothing(ctx context.Context, cause *deal.Transition, reason silence) error {
	event := reply(replies.Reply{Error: string(reason)})
	event.ID = "silence"
	if err := d.report(ctx, cause.Receipt, receipts.Counterfoil, event); err != nil {
		return err
	}
	if cause.Step != deal.Send || !d.Can(deal.TimeOut, deal.Clock) {
		return nil
	}
	return d.take(ctx, ourClock.saying(string(reason)), deal.Transition{Step: deal.TimeOut})
}

func (d *writer) hearBack(ctx context.Context, cause *deal.Transition, heard *answer) error {
	if heard == nil {
		return d.report(ctx, cause.Receipt, receipts.Counterfoil, reply(replies.Reply{HTTPStatus: 202, Body: doc.JSON(`{"status":"queued"}`)}))
	}
	by := d.them(heard.proof)
	if err := d.report(ctx, cause.Receipt, receipts.Counterfoil, reply(replies.Reply{HTTPStatus: 200})); err != nil {
		return err
	}
	seen := receipts.SeenFinished
	if heard.Refusal != "" {
		seen = receipts.SeenFailed
	}
	if err := d.witness(ctx, by, cause.Receipt, seen); err != nil {
		return err
	}
	return d.reconcile(ctx, heard)
}
