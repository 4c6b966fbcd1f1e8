package retention

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cite"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	holdTopic journal.Topic = "hold"

	kindHeld     receipts.Kind = "held"
	kindReleased receipts.Kind = "hold_released"
)

const holdPrefix = 'H'

var errNoSuchHold = fault.New(fault.NotFound, "There is no such hold. It may have been released.")

// HoldOrder asks for a legal hold.
type HoldOrder struct {
	Reason     string   `json:"reason" required:"true" longest:"1000" missing:"Give the reason, in at most 1000 characters." doc:"It is deleted when the hold is released."`
	Receipts   []string `json:"receipts,omitzero" most:"200" doc:"Up to 200 ids or references."`
	Everything bool     `json:"everything,omitzero" doc:"All receipts and cases, later ones too."`
}

// Refine asks for something to hold.
func (o *HoldOrder) Refine(wrong *input.Checker) {
	if !o.Everything && len(o.Receipts) == 0 {
		wrong.Add("receipts", "List from 1 to 200 receipts, or hold everything.")
	}
}

type holdFacts struct {
	By         id.Party     `json:"by"`
	Reference  id.Reference `json:"reference"`
	Everything bool         `json:"everything,omitzero"`
	Receipts   []uuid.UUID  `json:"receipts,omitzero"`
}

type holdWords struct {
	Reason string `json:"reason"`
}

// HoldReasons are in use for as long as they exist, since releasing a hold erases its reason.
var HoldReasons = ledger.Subject{
	Topics: []journal.Topic{holdTopic},
	InUse:  func(context.Context, *db.Tx, ledger.Remark) (bool, error) { return true, nil },
}

// PlaceHold stops the timers of receipts, and defers every request to erase from them.
func (s *Service) PlaceHold(ctx context.Context, p access.Principal, order HoldOrder) (id.Reference, error) {
	if err := p.Require(role.PlaceHolds); err != nil {
		return "", err
	}
	if order.Receipts = cite.Names(strings.Join(order.Receipts, "\n")); order.Everything { // A form sends its list as one text, even if it is not wanted.
		order.Receipts = nil
	}
	hold := id.New[uuid.UUID]()
	facts := holdFacts{By: p.Party, Reference: id.NewReference(holdPrefix, rand.Uint64()), Everything: order.Everything}
	return facts.Reference, s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		form := cite.Form{Checker: input.Form(&order), Ledger: s.Ledger, Tx: tx}
		actions, err := form.Find(ctx, "receipts", order.Receipts)
		if err := cmp.Or(err, form.Err()); err != nil {
			return err
		}
		err = retentiondb.New(tx).InsertLegalHold(ctx, retentiondb.InsertLegalHoldParams{
			TenantID: tx.Tenant, ID: hold, Reference: string(facts.Reference), Everything: order.Everything, PlacedBy: cmp.Or(p.Email, p.Name), PlacedAt: tx.Now,
		})
		if err != nil {
			return err
		}
		if err := retentiondb.New(tx).InsertLegalHoldReceipts(ctx, tx.Tenant, hold, actions); err != nil {
			return err
		}
		facts.Receipts = actions
		note := receipts.Note{Kind: kindHeld, Told: receipts.Sentence("Put under legal hold " + facts.Reference)}
		return logHold(ctx, tx, p, hold, facts, &holdWords{order.Reason}, note)
	})
}

// logHold writes an event for the hold, and a note on each receipt that it lists.
func logHold(ctx context.Context, tx *ledger.Tx, p access.Principal, hold uuid.UUID, facts holdFacts, words *holdWords, note receipts.Note) error {
	held, err := tx.ListLegalHoldReceipts(ctx, tx.Tenant, hold)
	if err != nil {
		return err
	}
	for _, row := range held {
		if _, err := tx.Note(ctx, row.ID, note, tx.Author(p)); err != nil {
			return err
		}
	}
	return ledger.Append(ctx, tx, &journal.Event[holdFacts, *holdWords]{Topic: holdTopic, Subject: hold, Kind: string(note.Kind), Facts: facts, Words: words})
}

// ReleaseHold ends a hold. Its reason, and whatever it alone has kept, are erased at once.
func (s *Service) ReleaseHold(ctx context.Context, p access.Principal, reference string) error {
	if err := p.Require(role.PlaceHolds); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		hold, err := findHold(ctx, tx.Tx, reference)
		if errors.Is(err, errNoSuchHold) {
			return fault.New(fault.Conflict, "This hold is not in force. Somebody may have released it already.")
		} else if err != nil {
			return err
		}
		facts := holdFacts{By: p.Party, Reference: id.Reference(hold.Reference), Everything: hold.Everything}
		note := receipts.Note{Kind: kindReleased, Told: receipts.Sentence("Legal hold " + hold.Reference + " was released")}
		if err := logHold(ctx, tx, p, hold.ID, facts, nil, note); err != nil {
			return err
		}
		if err := tx.EraseWords(ctx, hold.ID); err != nil {
			return err
		}
		if err := retentiondb.New(tx).DeleteLegalHold(ctx, tx.Tenant, hold.ID); err != nil {
			return err
		}
		return wakeRequests(ctx, tx.Tx)
	})
}

func findHold(ctx context.Context, tx *db.Tx, reference string) (retentiondb.LegalHold, error) {
	hold, err := retentiondb.New(tx).GetLegalHold(ctx, tx.Tenant, id.Spelling(holdPrefix, reference))
	if db.IsMissing(err) {
		return hold, errNoSuchHold
	}
	return hold, err
}

// Holds reads the page at a cursor, or the first. A cursor still serves once its hold is released.
func (s *Service) Holds(ctx context.Context, p access.Principal, cursor string) (page paging.Page[Hold], _ error) {
	if err := p.Require(role.PlaceHolds); err != nil {
		return page, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (paging.Page[Hold], error) {
		list := func(before uuid.UUID, most int32) ([]retentiondb.LegalHold, error) {
			return retentiondb.New(tx).ListLegalHolds(ctx, tx.Tenant, before, most)
		}
		holdID := func(row retentiondb.LegalHold) uuid.UUID { return row.ID }
		return paging.Read(cursor, pageSize, list, holdID, func(rows []retentiondb.LegalHold) ([]Hold, error) { return s.withReasons(ctx, tx, p, rows...) })
	})
}

// Hold is a legal hold that is in force.
type Hold struct {
	retentiondb.LegalHold
	Reason   string
	Receipts []id.Reference // A list of holds leaves them out.
}

func (s *Service) withReasons(ctx context.Context, tx *db.Tx, p access.Principal, rows ...retentiondb.LegalHold) ([]Hold, error) {
	holds, subjects := make([]Hold, len(rows)), make([]uuid.UUID, len(rows))
	for i := range rows {
		subjects[i] = rows[i].ID
	}
	words, err := ledger.LatestWords[holdWords](ctx, tx, subjects...)
	if err != nil {
		return nil, err
	}
	shown, err := browse.Words(ctx, s.Ledger, tx, p, stored.All(words))
	for i := range shown {
		holds[i] = Hold{LegalHold: rows[i], Reason: shown[i].Reason}
	}
	return holds, err
}

// Hold reads one, with the receipts that it lists.
func (s *Service) Hold(ctx context.Context, p access.Principal, reference string) (Hold, error) {
	if err := p.Require(role.PlaceHolds); err != nil {
		return Hold{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Hold, error) {
		found, err := findHold(ctx, tx, reference)
		if err != nil {
			return Hold{}, err
		}
		holds, err := s.withReasons(ctx, tx, p, found)
		if err != nil {
			return Hold{}, err
		}
		hold := holds[0]
		rows, err := tx.ListLegalHoldReceipts(ctx, tx.Tenant, hold.ID)
		for _, row := range rows {
			hold.Receipts = append(hold.Receipts, s.Ledger.Reference(&row))
		}
		return hold, err
	})
}
