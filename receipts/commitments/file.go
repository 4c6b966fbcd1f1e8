package commitments

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

const (
	topic journal.Topic = "commitment"

	mostTransitions = 500 // For each side, so that neither can use up the other's.
	// How often the two sides' positions are compared, and how often while we do not know theirs.
	compareEvery, askEvery = 6 * time.Hour, 5 * time.Minute
)

var errNoSuchCommitment = fault.New(fault.NotFound, "There is no such commitment.")

// file is a commitment with its row and its counterparty.
type file struct {
	*deal.Commitment
	row   store.Commitment
	party store.Counterparty
}

// desk is a file that is open for change, under the tenant's lock.
type desk struct {
	*file
	s  *Service
	tx *ledger.Tx
}

// voice is whoever takes a step, and how we know.
type voice struct {
	actor  deal.Actor
	author receipts.Author
	proof  deal.Provenance
}

var ourClock = voice{
	deal.Clock, receipts.Counterfoil, deal.Provenance{Author: "Counterfoil", Means: "It follows from the record and our clock"},
}

func (v voice) saying(text string) voice {
	v.proof.Text = text
	return v
}

// facts are what the envelope keeps for ever. A terms hash is not among them, since terms could be guessed from it.
type facts struct {
	By        deal.Actor `json:"by"`
	Version   int        `json:"terms_version"`
	Action    id.Action  `json:"action"`
	Authority uuid.UUID  `json:"authority,omitzero"`
}

func readFile(ctx context.Context, tx *db.Tx, commitment uuid.UUID) (*file, error) {
	row, err := tx.GetCommitment(ctx, tx.Tenant, commitment)
	if db.IsMissing(err) {
		return nil, errNoSuchCommitment
	}
	if err != nil {
		return nil, err
	}
	files, err := readFiles(ctx, tx, row)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

func readFiles(ctx context.Context, tx *db.Tx, rows ...store.Commitment) ([]*file, error) {
	subjects := make([]uuid.UUID, len(rows))
	for i := range rows {
		subjects[i] = rows[i].Subject
	}
	events, err := tx.ListEventsOfSubjects(ctx, subjects, false, tx.Tenant)
	if err != nil {
		return nil, err
	}
	histories := map[uuid.UUID][]deal.Transition{}
	for _, event := range events {
		var t deal.Transition
		if json.Unmarshal(journal.Part(event.Operational).Content(), &t, receipts.Lenient) != nil {
			return nil, &journal.DamageError{Position: event.Position, Subject: event.Subject, What: "a transition is unreadable"}
		}
		histories[event.Subject] = append(histories[event.Subject], t)
	}
	files, parties := make([]*file, len(rows)), map[uuid.UUID]store.Counterparty{}
	for i, row := range rows {
		if _, known := parties[row.CounterpartyID]; !known {
			if parties[row.CounterpartyID], err = tx.GetCounterparty(ctx, tx.Tenant, row.CounterpartyID); err != nil {
				return nil, err
			}
		}
		files[i] = &file{deal.Replay(histories[row.Subject]), row, parties[row.CounterpartyID]}
	}
	return files, nil
}

// change runs work on one commitment, after any timer that is due.
func (s *Service) change(ctx context.Context, tenant id.Tenant, commitment uuid.UUID, work func(*desk) error) error {
	return s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
		found, err := readFile(ctx, tx.Tx, commitment)
		if err != nil {
			return err
		}
		return (&desk{found, s, tx}).run(ctx, work)
	})
}

func (d *desk) run(ctx context.Context, work func(*desk) error) error {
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
	return d.tx.SaveCommitment(ctx, store.SaveCommitmentParams(d.row))
}

// catchUp takes the steps that need nobody. So nothing slips in between a deadline and the job that notices it.
func (d *desk) catchUp(ctx context.Context) error {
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

func (d *desk) wakeAt() *time.Time {
	step, at := d.Timer(d.transport().patience())
	next := d.tx.Now.Add(compareEvery)
	if d.State == deal.Unresolved {
		next = d.tx.Now.Add(askEvery)
	}
	switch {
	case d.State.IsLive() && d.canCompare() && (step == "" || next.Before(at)):
		return &next
	case step != "":
		return &at
	default:
		return nil
	}
}

// take records one transition, with all that follows from it.
func (d *desk) take(ctx context.Context, by voice, t deal.Transition) error {
	if err := d.hasRoomFor(by.actor); err != nil {
		return err
	}
	t.By, t.At, t.Evidence = by.actor, d.tx.Now, receipts.Rewrite(by.proof, d.tx.Clerk().Scrubber)
	if err := d.Take(&t); err != nil {
		return err
	}
	taken := &d.History[len(d.History)-1]
	for _, follow := range []func(context.Context, voice, *deal.Transition) error{
		d.keepHolds, d.voidApproval, d.listPeople, d.mirror, d.ask, d.tell, d.settleAmendment,
	} {
		if err := follow(ctx, by, taken); err != nil {
			return err
		}
	}
	lasting := facts{By: t.By, Version: t.Version, Action: d.row.ActionID, Authority: t.Mandate.Authority}
	envelope := journal.Envelope{Topic: topic, Subject: d.row.Subject, Version: len(d.History), Kind: string(t.Step), Status: string(t.State)}
	return appendEvent(d.tx.Log, envelope, lasting, taken)
}

func (f *file) hasRoomFor(actor deal.Actor) error {
	count := 0
	for i := range f.History {
		if f.History[i].By == actor {
			count++
		}
	}
	if actor != deal.Clock && count >= mostTransitions {
		return fault.New(fault.Conflict, "This commitment has reached the limit of %d steps by one side.", mostTransitions)
	}
	return nil
}

func appendEvent[Facts, Words any](log *journal.Log, envelope journal.Envelope, lasting Facts, words *Words) error {
	envelope, content, err := journal.Compose(envelope, lasting, words, receipts.Lenient)
	if err == nil {
		_, err = log.Append(envelope, content)
	}
	return err
}
