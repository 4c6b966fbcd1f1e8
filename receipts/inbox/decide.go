package inbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// mostDecided is how many receipts one decision covers. The rest of a larger group stays in the inbox.
const mostDecided = 10_000

const (
	sliceSize     = 100 // Receipts for each turn at the tenant's lock.
	longestReason = 2000
	longestSnooze = 366 * day
)

// target is one item under the lock, with all of its owner's concerns that are in view.
type target struct {
	tx       *ledger.Tx
	by       receipts.Author
	item     *inboxdb.Item
	record   receipts.Record
	concerns []concern
}

// decide applies one decision to each item of a selection, and says how many it reached.
func (s *Service) decide(
	ctx context.Context, p access.Principal, chosen Selection, apply func(context.Context, *target) error,
) (int, error) {
	items, err := s.choose(ctx, p, chosen)
	if err != nil {
		return 0, err
	}
	ctx = context.WithoutCancel(ctx) // Closing the page must not leave a group half decided.
	reached := 0
	for slice := range slices.Chunk(items, sliceSize) {
		err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
			targets, err := unchanged(ctx, tx, slice)
			if err != nil {
				return err
			}
			for i := range targets {
				targets[i].by = tx.Author(p)
				if err := apply(ctx, &targets[i]); err != nil {
					return err
				}
			}
			reached += len(targets)
			return nil
		})
		if err != nil {
			return reached, err
		}
	}
	if reached == 0 {
		return 0, errStale
	}
	return reached, nil
}

func (s *Service) choose(ctx context.Context, p access.Principal, chosen Selection) ([]inboxdb.Item, error) {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]inboxdb.Item, error) { return s.selected(ctx, tx, chosen, mostDecided) })
}

// unchanged leaves out the receipts that got news while earlier slices were being written.
func unchanged(ctx context.Context, tx *ledger.Tx, items []inboxdb.Item) (targets []target, err error) {
	for i := range items {
		t := target{tx: tx, item: &items[i]}
		if t.record, err = tx.Record(ctx, t.item.ActionID); err != nil {
			return nil, err
		}
		for _, c := range concernsOf(&t.record, &tx.Recorder().Catalogue, tx.Now) {
			if ownerKey(tx.Recorder().Hasher, c.address) == t.item.Owner && c.state != Waiting {
				t.concerns = append(t.concerns, c)
			}
		}
		if t.record.Latest().Position == t.item.Position && t.concerns != nil {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

// note writes a decision, with whose item it was about and until when it holds.
func (t *target) note(ctx context.Context, note receipts.Note, until time.Time) error {
	_, err := t.tx.Enter(ctx, t.record.ID, func(record *receipts.Record) (receipts.Entry, error) {
		entry := t.tx.Recorder().Note(record, note, t.by)
		entry.SetOwner(t.concerns[0].Owner, until)
		return entry, nil
	})
	return err
}

func checkReason(wrong *fault.Fields, reason string) string {
	switch reason = strings.TrimSpace(reason); {
	case reason == "":
		wrong.Add("reason", "Give a reason. It goes on each receipt.")
	case len(reason) > longestReason:
		wrong.Add("reason", "Shorten the reason to %d characters.", longestReason)
	}
	return reason
}

func (s *Service) checkUntil(wrong *fault.Fields, until time.Time) {
	if now := s.DB.Now(); !until.After(now) || until.After(now.Add(longestSnooze)) {
		wrong.Add("until", "Choose a day from tomorrow to a year from now.")
	}
}

// Dismiss takes items out of the inbox until there is news. It changes no outcome, and unblocks nothing.
func (s *Service) Dismiss(ctx context.Context, p access.Principal, chosen Selection, reason string) (int, error) {
	var wrong fault.Fields
	if reason = checkReason(&wrong, reason); wrong != nil {
		return 0, wrong.Err()
	}
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		note := receipts.Note{Kind: kindDismissed, Told: "Dismissed from the inbox, which changes no outcome", Text: reason}
		return t.note(ctx, note, time.Time{})
	})
}

// Snooze puts items aside until a time, or until there is news.
func (s *Service) Snooze(ctx context.Context, p access.Principal, chosen Selection, until time.Time) (int, error) {
	var wrong fault.Fields
	if s.checkUntil(&wrong, until); wrong != nil {
		return 0, wrong.Err()
	}
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		return t.note(ctx, receipts.Note{Kind: kindSnoozed, Told: tellUntil("Snoozed in the inbox", until)}, until)
	})
}

func tellUntil(what string, until time.Time) receipts.Sentence {
	return receipts.Sentence(what + " until " + until.UTC().Format("2 Jan 2006, 15:04 MST"))
}

// Accept snoozes a group, and whatever joins it, until a time.
func (s *Service) Accept(ctx context.Context, p access.Principal, chosen Selection, until time.Time, reason string) (int, error) {
	var wrong fault.Fields
	s.checkUntil(&wrong, until)
	if reason = checkReason(&wrong, reason); wrong != nil {
		return 0, wrong.Err()
	}
	var saved bool
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		if t.item.Harm >= urgent || chosen.Only != "" {
			return fault.New(fault.Conflict, "Only a whole cause that is not urgent can be accepted in advance.")
		}
		if !saved {
			if err := inboxdb.New(t.tx).SaveAcceptance(ctx, t.tx.Tenant, chosen.Group, until); err != nil {
				return err
			}
			saved = true
		}
		return t.note(ctx, receipts.Note{Kind: kindSnoozed, Told: tellUntil("Its cause was accepted", until), Text: reason}, until)
	})
}

// Resume brings snoozed items back, and ends any acceptance of their cause.
func (s *Service) Resume(ctx context.Context, p access.Principal, chosen Selection) (int, error) {
	var ended bool
	return s.decide(ctx, p, chosen, func(ctx context.Context, t *target) error {
		if !ended {
			if err := inboxdb.New(t.tx).DeleteAcceptance(ctx, t.tx.Tenant, chosen.Group); err != nil {
				return err
			}
			ended = true
		}
		return t.note(ctx, receipts.Note{Kind: kindResumed, Told: "Brought back to the inbox"}, time.Time{})
	})
}
