package commitments

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// How often the two sides' positions are compared, and how often while we do not know theirs.
const compareEvery, askEvery = 6 * time.Hour, 5 * time.Minute

// writer is a file that is open for change, under the tenant's lock.
type writer struct {
	*storedCommitment
	s  *Service
	tx *ledger.Tx
}

// stepAuthor is whoever takes a step, and how we know.
type stepAuthor struct {
	actor  deal.Actor
	author receipts.Author
	proof  deal.Provenance

	isAgent bool
}

var ourClock = stepAuthor{
	actor: deal.Clock, author: receipts.Counterfoil,
	proof: deal.Provenance{Author: "Counterfoil", Means: "It follows from the record and our clock"},
}

func (v stepAuthor) saying(text string) stepAuthor {
	v.proof.Text = text
	return v
}

// change runs work on one commitment, after any timer that is due.
func (s *Service) change(ctx context.Context, tenant id.Tenant, commitment uuid.UUID, work func(*writer) error) error {
	return s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
		found, err := readCommitment(ctx, tx.Tx, commitment)
		if err != nil {
			return err
		}
		return (&writer{found, s, tx}).run(ctx, work)
	})
}

func (d *writer) run(ctx context.Context, work func(*writer) error) error {
	if err := d.catchUp(ctx); err != nil {
		return err
	}
	if err := work(d); err != nil {
		return err
	}
	if err := d.catchUp(ctx); err != nil {
		return err
	}
	record, err := d.tx.Record(ctx, d.row.ActionID)
	if err != nil {
		return err
	}
	d.row.State, d.row.WakeAt = string(d.State), d.wakeAt()
	if d.State == deal.Cancelled && isOwed(&record) {
		d.row.State = stillOwed
	}
	return commitmentsdb.New(d.tx).SaveCommitment(ctx, commitmentsdb.SaveCommitmentParams(d.row))
}

// catchUp takes the steps that need nobody. So nothing slips in between a deadline and the job that notices it.
func (d *writer) catchUp(ctx context.Context) error {
	for d.State != "" {
		step, at := d.Timer(d.transport().patience())
		switch {
		case d.Can(deal.Fulfil, deal.Clock):
			step = deal.Fulfil
		case d.Can(deal.Cancel, deal.Clock):
			step = deal.Cancel
		case step == "" || at.After(d.tx.Now):
			return nil
		}
		if err := d.take(ctx, ourClock, deal.Transition{Step: step}); err != nil {
			return err
		}
	}
	return nil
}

func (d *writer) wakeAt() *time.Time {
	step, at := d.Timer(d.transport().patience())
	next := d.tx.Now.Add(compareEvery)
	if d.State == deal.Unresolved {
		next = d.tx.Now.Add(askEvery)
	}
	switch {
	case d.State.IsLive() && d.isCompared() && (step == "" || next.Before(at)):
		return &next
	case step != "":
		return &at
	default:
		return nil
	}
}

// take records one transition, with all that follows from it.
func (d *writer) take(ctx context.Context, by stepAuthor, t deal.Transition) error {
	if err := d.hasRoomFor(by.actor); err != nil {
		return err
	}
	t.By, t.At, t.Evidence = by.actor, d.tx.Now, rewrite.All(by.proof, d.tx.Recorder().Scrubber)
	if err := d.Take(&t); err != nil {
		return err
	}
	taken := &d.History[len(d.History)-1]
	for _, follow := range []func(context.Context, stepAuthor, *deal.Transition) error{
		d.keepHolds, d.voidApproval, d.listPeople, d.mirror, d.ask, d.tell, d.settleAmendment,
	} {
		if err := follow(ctx, by, taken); err != nil {
			return err
		}
	}
	lasting := facts{By: t.By, Version: t.Version, Action: d.row.ActionID, Authority: t.Mandate.Authority}
	return ledger.Append(ctx, d.tx, &journal.Event[facts, *deal.Transition]{
		Topic: Topic, Subject: d.row.Subject, Version: len(d.History), Kind: string(t.Step), Status: string(t.State), Facts: lasting, Words: taken,
	})
}

func (s *Service) newWriter(tx *ledger.Tx, commitment uuid.UUID, party commitmentsdb.Counterparty, agent string) *writer {
	row := commitmentsdb.Commitment{TenantID: tx.Tenant, ID: commitment, Subject: id.New[uuid.UUID](), CounterpartyID: party.ID, Agent: agent}
	return &writer{&storedCommitment{&deal.Commitment{}, row, party}, s, tx}
}
