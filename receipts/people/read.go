package people

import (
	"context"
	"fmt"
	"time"

	"github.com/counterfoil-app/counterfoil/access/limit"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/accessdb"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Find loads a record that the visitor is on, by its id or its reference as people type it. Any other is missing.
func (s *Service) Find(ctx context.Context, tx *db.Tx, v Visitor, name string) (receipts.Record, error) {
	row, err := s.Ledger.Find(ctx, tx, name)
	if err != nil {
		return receipts.Record{}, err
	}
	record, err := ledger.Load(ctx, tx, row.ID, ledger.WithoutAppendix)
	if err != nil {
		return receipts.Record{}, err
	}
	if v.Slots(&record) == nil {
		return receipts.Record{}, ledger.ErrNoSuchReceipt
	}
	err = s.Recognise(ctx, tx, &record)
	return record, err
}

// View is a record as the visitor sees it, in their language. The record need not be stored, so it serves for a preview.
func (s *Service) View(ctx context.Context, tx *db.Tx, v Visitor, record *receipts.Record) (view.PersonReceipt, error) {
	setting, err := settingFor(ctx, tx, v)
	if err != nil {
		return view.PersonReceipt{}, err
	}
	if setting.Task, err = widerTask(ctx, tx, record.ID); err != nil {
		return view.PersonReceipt{}, err
	}
	openings, err := accessdb.New(tx).ListActionOpenings(ctx, tx.Tenant, record.ID)
	if err != nil {
		return view.PersonReceipt{}, err
	}
	for _, row := range openings {
		setting.Openings = append(setting.Openings, row.Opening.OpenedAt)
	}
	if !record.IsRecognised() {
		if err := s.Recognise(ctx, tx, record); err != nil {
			return view.PersonReceipt{}, err
		}
	}
	receipt, theirs := view.ForPerson(v.holder, record, setting)
	if !theirs {
		return receipt, ledger.ErrNoSuchReceipt
	}
	return receipt, nil
}

func settingFor(ctx context.Context, tx *db.Tx, v Visitor) (view.Setting, error) {
	setting := view.Setting{Language: v.Language, Organisation: v.Tenant.Name}
	wordings, err := peopledb.New(tx).ListToolWordingsIn(ctx, tx.Tenant, string(v.Language.Tag()))
	if err != nil {
		return setting, fmt.Errorf("read the tenant's wording: %w", err)
	}
	setting.Wordings = storedWordings(wordings)
	members, err := tx.ListMembers(ctx, tx.Tenant)
	for _, member := range members {
		setting.Staff = append(setting.Staff, member.Name)
	}
	return setting, err
}

// deepestTask also ends a cycle of parents.
const deepestTask = 16

// widerTask is the verdict of an action's outermost ancestor, or nil if it has none.
func widerTask(ctx context.Context, tx *db.Tx, action id.Action) (verdict *receipts.Verdict, _ error) {
	row, err := tx.GetAction(ctx, tx.Tenant, action)
	if err != nil && !db.IsMissing(err) {
		return nil, err
	}
	for depth := 0; row.Parent != nil && depth < deepestTask; depth++ {
		parents, err := tx.ListActionsByOperation(ctx, [][]byte{row.Parent}, tx.Tenant)
		if len(parents) == 0 {
			return verdict, err
		}
		row, verdict = parents[0], new(ledger.StoredVerdict(parents[0]))
	}
	return verdict, nil
}

// Receipt reads one of the visitor's receipts.
func (s *Service) Receipt(ctx context.Context, v Visitor, name string) (view.PersonReceipt, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (view.PersonReceipt, error) {
		record, err := s.Find(ctx, tx, v, name)
		if err != nil {
			return view.PersonReceipt{}, err
		}
		return s.View(ctx, tx, v, &record)
	})
}

// kindReached is a person's own word on whether an effect reached them.
const kindReached receipts.Kind = "reached"

// Each answer stays in the log for ever, so one person cannot give them without end.
var answersPerReceipt = limit.Rule{Name: "portal answers by receipt", Most: 10, Per: 24 * time.Hour}

// SayReached records whether the effect reached the visitor. It settles their own line, and changes no status.
func (s *Service) SayReached(ctx context.Context, v Visitor, name string, reached bool) error {
	receipt, err := s.Receipt(ctx, v, name)
	if err != nil {
		return err
	}
	if err := s.limits.Take(ctx, v.Tenant.ID, answersPerReceipt, v.Identity.UUID().String()+receipt.ID.String()); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, v.Tenant.ID, func(tx *ledger.Tx) error {
		record, err := tx.Record(ctx, receipt.ID)
		if err != nil {
			return err
		}
		note := receipts.Note{Kind: kindReached, Told: "An affected person said that the effect did not reach them"}
		if reached {
			note.Told = "An affected person said that the effect reached them"
		}
		for _, line := range view.OwnLines(&record, v.Slots(&record)) {
			if line.Is(listed.Affected) && (line.Reached == nil || *line.Reached != reached) {
				note.Lines = append(note.Lines, listed.Line{Slot: line.Slot, Reached: &reached})
			}
		}
		if note.Lines != nil {
			_, err = tx.Note(ctx, record.ID, note, receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByPortal}})
		}
		return err
	})
}
