package checks

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Sighting is what a person found when they looked.
type Sighting string

// The sightings.
const (
	AsExpected   Sighting = "as_expected" // It happened once, and every expected field matches.
	UnderWay     Sighting = "under_way"
	PartlyDone   Sighting = "partly_done"
	DidNotHappen Sighting = "did_not_happen"
	MoreThanOnce Sighting = "more_than_once"
)

var sightings = map[Sighting]receipts.Event{
	AsExpected:   {Seen: receipts.SeenFinished, Effects: new(1)},
	UnderWay:     {Seen: receipts.SeenPending},
	PartlyDone:   {Seen: receipts.SeenPartial},
	DidNotHappen: {Seen: receipts.SeenFailed},
	MoreThanOnce: {Seen: receipts.SeenFinished, Effects: new(2)},
}

// ownLook is the source of all that a person attests, so that their later word replaces their earlier one.
const ownLook = "A person's own check"

// OwnWord says why evidence from the maker of an agent's key settles nothing.
const OwnWord = "You made the agent’s key, so your word can raise a doubt and cannot settle the outcome. Ask somebody else to look."

// Attestation is a person's evidence.
type Attestation struct {
	Found   Sighting
	Note    string // Where they looked, and what they saw.
	Files   []files.File
	Version int // The version of the receipt that they had before them, or 0 for whichever is the latest.
}

func (a *Attestation) check() error {
	var problems fault.Fields
	if _, known := sightings[a.Found]; !known {
		problems.Add("found", "Choose what you found.")
	}
	if a.Note = strings.TrimSpace(a.Note); a.Note == "" {
		problems.Add("note", "Say where you looked, and what you saw.")
	} else if len(a.Note) > receipts.MostText {
		problems.Add("note", "Shorten the note to %d characters or fewer, or attach it as a file.", receipts.MostText)
	}
	return problems.Err()
}

// Attest adds a person's evidence to a receipt.
func (s *Service) Attest(ctx context.Context, p access.Principal, action id.Action, said Attestation) error {
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		_, err := s.AttestIn(ctx, tx, p, action, said)
		return err
	})
}

// AttestIn is Attest inside another use case's transaction. It returns the record after the evidence.
func (s *Service) AttestIn(
	ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action, said Attestation,
) (receipts.Record, error) {
	record, err := managed(ctx, tx, p, action)
	if err != nil {
		return record, err
	}
	if err := said.check(); err != nil {
		return record, err
	}
	if said.Version != 0 && said.Version != record.State.Version {
		return record, fault.New(fault.Conflict, "The receipt has changed since you opened this page. Read it again, then send this once more.")
	}
	observed := fields{}
	if said.Found == AsExpected {
		observed = fieldsOf(particularsOf(&record).Expected.Parse())
	}
	for _, file := range said.Files {
		if _, err := tx.Attach(ctx, action.UUID(), &file); err != nil {
			return record, err
		}
		digest := sha256.Sum256(file.Content) // In the log, it shows that the file is the one that was attached.
		observed["SHA-256 of "+file.Name] = doc.Text(hex.EncodeToString(digest[:]))
	}
	event := sightings[said.Found]
	event.Kind, event.Source, event.Text, event.Observed = receipts.KindEvidence, ownLook, said.Note, observed.json()
	return tx.Report(ctx, action, &event, tx.Author(p))
}

// ConfirmCopyGone records that one copy of deleted data, named by its place in receipts.CopiesOf, is gone too.
func (s *Service) ConfirmCopyGone(ctx context.Context, p access.Principal, action id.Action, place int) error {
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		record, err := managed(ctx, tx, p, action)
		if err != nil || !slices.Contains(record.UnconfirmedCopies(), place) {
			return err
		}
		if p.Party == record.State.Opening.Actor {
			return fault.New(fault.Forbidden, "Someone other than the maker of the agent's key must confirm this.")
		}
		known := particularsOf(&record)
		_, err = tx.Note(ctx, action, receipts.Note{
			Kind: receipts.KindCopyGone, Told: "A copy of the deleted data was confirmed to be gone",
			Text: receipts.CopiesOf(&known.Details)[place].Where,
		}, tx.Author(p))
		return err
	})
}

// managed loads a record whose outcome the principal may look into.
func managed(ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action) (receipts.Record, error) {
	if err := p.Require(role.ManageOutcomes); err != nil {
		return receipts.Record{}, err
	}
	record, err := tx.Record(ctx, action)
	if err == nil && !view.Exists(p, &record) {
		err = ledger.ErrNoSuchReceipt
	}
	return record, err
}

// File is one that was attached to a receipt's evidence.
func (s *Service) File(ctx context.Context, p access.Principal, name string, file uuid.UUID) (files.File, error) {
	receipt, err := s.Browse.Get(ctx, p, name, view.Options{OpenAppendix: true})
	if err != nil {
		return files.File{}, err
	}
	found, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (stored.Text[files.File], error) {
		return ledger.File(ctx, tx, receipt.ID.UUID(), file)
	})
	opened, allowed := receipt.File(found)
	if !allowed {
		return opened, ledger.ErrNoSuchFile
	}
	return opened, err
}
