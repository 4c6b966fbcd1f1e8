package inbox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Assign gives items to a member. That makes them the receipt's owner, unless the item is only a question or a remedy on it.
func (s *Service) Assign(ctx context.Context, p access.Principal, chosen Selection, owner string) (int, error) {
	owner, err := s.checkOwner(ctx, p, owner)
	if err != nil {
		return 0, err
	}
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		for _, c := range t.concerns {
			if c.Version != nil {
				if err := s.handOn(ctx, p, t, c.Version, owner); err != nil {
					return err
				}
			}
		}
		if !slices.ContainsFunc(t.concerns, func(c concern) bool { return c.Version == nil }) {
			return nil
		}
		return t.note(ctx, receipts.Note{
			Kind: kindAssigned, Told: "The action was given a new owner", Amendment: &receipts.Amendment{Owner: owner},
			Facts: receipts.Facts{Clears: []receipts.Flag{receipts.Orphan}},
		}, time.Time{})
	})
}

// handOn raises a question or a remedy again, for another owner.
func (s *Service) handOn(ctx context.Context, p access.Principal, t *target, raised *receipts.Version, owner string) error {
	said := cmp.Or(view.ForWork(t.record.RealLayers(&raised.Entry)).Summary, &receipts.Summary{})
	if remedy := raised.Facts.Remedy; remedy != nil {
		_, err := s.RemedyIn(ctx, t.tx, p, t.record.ID,
			&receipts.Remedy{Kind: remedy.Kind, Owner: owner, Text: said.Text, Amount: said.Amount})
		return err
	}
	moved := receipts.Note{Kind: kindAssigned, Told: "A question was handed on"}
	moved.Facts.Question = &receipts.QuestionFacts{Answers: raised.Number}
	if err := t.note(ctx, moved, time.Time{}); err != nil {
		return err
	}
	again := &receipts.Event{Kind: receipts.KindQuestion, Owner: owner, Text: said.Text, Due: receipts.Instant{Time: raised.Due()}}
	_, err := t.tx.Report(ctx, t.record.ID, again, t.by)
	return err
}

// CheckNow has the provider asked about each item that has a connector, and says how many have one.
func (s *Service) CheckNow(ctx context.Context, p access.Principal, chosen Selection) (asked checks.Asked, err error) {
	items, err := s.choose(ctx, p, chosen)
	if err != nil {
		return asked, err
	}
	actions := make([]id.Action, len(items))
	for i := range items {
		actions[i] = items[i].ActionID
	}
	return s.checks.CheckNow(ctx, p, actions...)
}

// Attest adds what a person found to each item's receipt.
func (s *Service) Attest(ctx context.Context, p access.Principal, chosen Selection, said checks.Attestation) (int, error) {
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		record, err := s.checks.AttestIn(ctx, t.tx, p, t.record.ID, said)
		if err == nil && said.Found == checks.AsExpected && record.Latest().Facts.Evidence.Independence == receipts.Own {
			return fault.InvalidField("found", "%s", checks.OwnWord) // The item would stay, with nothing to say why.
		}
		return err
	})
}

// StartRemedy opens a remedy on each item's receipt.
func (s *Service) StartRemedy(ctx context.Context, p access.Principal, chosen Selection, remedy receipts.Remedy) (int, error) {
	var wrong fault.Fields
	if remedy.Kind == "" {
		wrong.Add("kind", "Choose a kind of remedy.")
	}
	if strings.TrimSpace(remedy.Text) == "" {
		wrong.Add("text", "Say what is to be done.")
	}
	if wrong != nil {
		return 0, wrong.Err()
	}
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		_, err := s.RemedyIn(ctx, t.tx, p, t.record.ID, new(remedy))
		return err
	})
}

// Ask adds an owner's own open question to a receipt.
func (s *Service) Ask(ctx context.Context, p access.Principal, receipt, text, owner string, due time.Time) error {
	owner, err := s.checkOwner(ctx, p, owner)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return fault.InvalidField("text", "Write the question.")
	}
	question := &receipts.Event{Kind: receipts.KindQuestion, Text: text, Owner: owner, Due: receipts.Instant{Time: due}}
	_, err = s.Ledger.Report(ctx, p, receipt, question)
	return err
}

// Answer closes the question that a version raised.
func (s *Service) Answer(ctx context.Context, p access.Principal, receipt string, question int, text string) error {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return fault.InvalidField("text", "Write the answer.")
	}
	_, err := s.Ledger.Report(ctx, p, receipt, &receipts.Event{Kind: receipts.KindAnswer, Text: text, Question: question})
	return err
}
