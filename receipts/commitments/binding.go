package commitments

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// isOurs reports whether we opened the action ourselves, which no caller can make it seem.
func isOurs(record *receipts.Record) bool {
	return record.Versions[0].Facts.By.Channel == receipts.ByCounterfoil
}

// citedBy finds the commitment that an action names as its task, if its own agent handles that. Otherwise it gives nil.
func (s *Service) citedBy(ctx context.Context, tx *ledger.Tx, record *receipts.Record) (*writer, error) {
	found, err := readCommitment(ctx, tx.Tx, taskOf(record))
	if err != nil || found.row.Agent != string(record.Key()) {
		return nil, unlessGone(err)
	}
	return &writer{found, s, tx}, nil
}

// Objection is the gate's check on an action that binds the organisation, such as an order placed through an agent's own tool.
func (s *Service) Objection(ctx context.Context, tx *ledger.Tx, record *receipts.Record, terms *receipts.Terms) (string, error) {
	d, err := s.citedBy(ctx, tx, record)
	if d == nil {
		return "Give the id of one as task.id.", err
	}
	sent := d.Last(deal.Send)
	again := sent != nil && sent.Receipt == record.ID && d.State.IsLive()
	if !again && (d.State != deal.Authorized || d.Queued != isOurs(record)) {
		return "That commitment is not authorized, or its one sending is taken.", nil
	}
	if !tx.Now.Before(d.Current().Terms.ValidUntil.Time) || d.CancelAskedBy != "" {
		return "That commitment has expired, or is being cancelled.", nil
	}
	proposal, err := d.proposal(ctx, "")
	if err == nil {
		err = d.recheck(ctx)
	}
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return refusal.Message, nil
	}
	if err != nil {
		return "The commitment could not be read.", err
	}
	var cited uuid.UUID
	if grant := record.State.Opening.Grant; grant != nil {
		cited = grant.ID
	}
	allowed := &proposal.Terms
	if terms.Type != allowed.Type || receipts.Lower(terms.Target) != receipts.Lower(allowed.Target) || terms.Amount != allowed.Amount ||
		d.Mandate.Authority != uuid.Nil && cited != d.Mandate.Authority {
		return "The action must have the commitment’s type, price and authority, and its counterparty as target.", nil
	}
	return "", nil
}

// taskOf is zero unless the action's task has the form of an id.
func taskOf(record *receipts.Record) uuid.UUID {
	return stored.Ask(record.Particulars(), func(known receipts.Particulars) uuid.UUID {
		task, _ := parseID(known.Task.ID)
		return task
	})
}

// OrderWatcher counts the permit for such an action as the commitment's one sending, and what comes of the action as the answer.
// Other receipts cost no query.
func (s *Service) OrderWatcher() ledger.Watcher {
	return ledger.Watcher{
		Concerns: func(_ *ledger.Tx, change *ledger.Change) bool {
			record := &change.Record
			return record.State.Gate.Permit != nil && !isOurs(record) && taskOf(record) != uuid.Nil
		},
		Act: func(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
			for i := range changes {
				if err := s.followOrder(ctx, tx, &changes[i]); err != nil {
					return fmt.Errorf("follow an order: %w", err)
				}
			}
			return nil
		},
	}
}

func (s *Service) followOrder(ctx context.Context, tx *ledger.Tx, change *ledger.Change) error {
	record := &change.Record
	binds := func(terms receipts.Terms) bool { return tx.Recorder().Catalogue.Type(terms.Type).Binds }
	if !stored.Ask(tx.Recorder().TermsOf(record, record.Request()), binds) {
		return nil
	}
	d, err := s.citedBy(ctx, tx, record)
	if d == nil {
		return err
	}
	permitted := slices.ContainsFunc(change.Added(), func(v receipts.Version) bool { return v.Kind == receipts.KindPermit })
	return d.run(ctx, func(d *writer) error {
		by := ourClock
		if permitted && !d.Queued && d.Can(deal.Send, deal.Clock) {
			by.proof.Means = "The gate gave the agent a permit to send the terms through its own tool"
			if err := d.take(ctx, by, deal.Transition{Step: deal.Send, Receipt: record.ID}); err != nil {
				return err
			}
		}
		if !d.ByOwnTool || d.Last(deal.Send).Receipt != record.ID {
			return nil
		}
		by.proof.Means = "The receipt of the order that the agent placed, which says who has checked it"
		for _, step := range stepsShownBy(&record.State) {
			if !d.Can(step, deal.Clock) {
				continue
			}
			if err := d.take(ctx, by, deal.Transition{Step: step, Receipt: record.ID}); err != nil {
				return err
			}
		}
		return nil
	})
}

// stepsShownBy is what an order's receipt says of its commitment. Each is taken if it is still to be taken.
func stepsShownBy(order *receipts.State) []deal.Step {
	switch order.Exposure() {
	case receipts.TookEffect:
		done := []receipts.Status{receipts.Completed, receipts.ExternalConfirmationPending, receipts.IndependentlyVerified}
		if slices.Contains(done, order.Verdict().Outcome) {
			return []deal.Step{deal.Acknowledge, deal.Accept}
		}
		return []deal.Step{deal.Acknowledge}
	case receipts.Unresolved:
		return []deal.Step{deal.TimeOut}
	case receipts.Harmless:
		return []deal.Step{deal.Bounce, deal.Fail}
	default:
		return nil
	}
}
