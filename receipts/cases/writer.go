package cases

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// repeatWindow is how long the same step by the same hand counts as a button pressed twice.
const repeatWindow = time.Minute

// kindDispute is the event on a receipt that opens or ends a contest.
const kindDispute receipts.Kind = "dispute"

// writer is one transaction on cases, by one hand.
type writer struct {
	*ledger.Tx
	s      *Service
	tenant access.Tenant
	team   team
	by     receipts.Author
	staff  access.Principal // Zero unless the hand is staff's.
	speaks say.Language

	corrected corrections.Result // Of the decision that it has taken, if that had a correction.
}

var byPerson = receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByPortal}}

func (s *Service) write(ctx context.Context, tenant access.Tenant, by receipts.Author, work func(*writer) error) error {
	return s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) error {
		d, err := s.writerIn(ctx, tx, tenant, by)
		if err != nil {
			return err
		}
		return work(d)
	})
}

func (s *Service) writerIn(ctx context.Context, tx *ledger.Tx, tenant access.Tenant, by receipts.Author) (*writer, error) {
	members, err := loadTeam(ctx, tx.Tx)
	return &writer{Tx: tx, s: s, tenant: tenant, team: members, by: by}, err
}

func (s *Service) asStaff(ctx context.Context, p access.Principal, work func(*writer) error) error {
	if err := p.Require(role.HandleCases); err != nil {
		return err
	}
	return s.write(ctx, p.Tenant, receipts.Author{}, func(d *writer) error {
		d.by, d.staff = d.Author(p), p
		return work(d)
	})
}

// handle runs staff's work on one case.
func (s *Service) handle(ctx context.Context, p access.Principal, reference string, work func(*writer, *storedCase) error) error {
	return s.asStaff(ctx, p, func(d *writer) error {
		f, err := load(ctx, d.Tx.Tx, reference)
		if err != nil {
			return err
		}
		return work(d, f)
	})
}

func (d *writer) allow(f *storedCase, move Move) error {
	if f.state().Allows(move) {
		return nil
	}
	return d.speaks.Refuse(fault.Conflict, "case_error.moved_on", say.With("Reference", f.Reference))
}

// take is the one way in which a case changes. It checks the move against the state
// table, logs it, keeps the receipt's dispute in step, and tells whoever should know.
func (d *writer) take(ctx context.Context, f *storedCase, next step, uploads ...files.File) error {
	next.at, next.By, next.Party, next.Key = d.Now, d.by.Reporter, d.by.Party, string(d.by.Key)
	next.Text = d.Recorder().Scrubber.Text(next.Text) // As it will be stored, to tell a repeat.
	if f.repeats(&next, uploads) {
		return nil
	}
	if err := d.allow(f, next.move); err != nil {
		return err
	}
	for _, upload := range uploads {
		saved, err := d.Attach(ctx, f.ID, &upload)
		if err != nil {
			return err
		}
		next.Files = append(next.Files, Attachment{ID: saved, Name: upload.Name, Size: len(upload.Content)})
	}
	wasOpen := f.state().IsOpen()
	f.apply(next)
	if err := d.store(ctx, f, &next); err != nil {
		return err
	}
	if isOpen := f.state().IsOpen(); Kind(f.Kind) == Contest && isOpen != wasOpen {
		if err := d.markReceipt(ctx, f, isOpen); err != nil {
			return err
		}
	}
	return d.tell(ctx, f, &next)
}

func (f *storedCase) repeats(next *step, uploads []files.File) bool {
	if len(f.steps) == 0 || !slices.Contains([]Move{Message, Withdrawal, Appeal, Reply, Question, Note, Assignment}, next.move) {
		return false
	}
	last := &f.steps[len(f.steps)-1]
	sameFile := func(kept Attachment, sent files.File) bool {
		return kept.Name == sent.Name && kept.Size == len(sent.Content)
	}
	return last.move == next.move && last.By == next.By && last.Assignee == next.Assignee && next.at.Sub(last.at) < repeatWindow &&
		stored.Ask(last.said, func(said words) bool {
			return said.Text == next.Text && slices.EqualFunc(said.Files, uploads, sameFile)
		})
}

// apply folds an allowed step into the case's row.
func (f *storedCase) apply(next step) {
	state, _ := f.state().After(next.move)
	f.steps, f.State, f.UpdatedAt = append(f.steps, pastStep{next.move, next.at, next.facts, stored.Of(next.words)}), string(state), next.at
	f.Version = int32(len(f.steps))
	if next.move == Assignment || next.move == Appeal {
		f.MemberID = next.Assignee
	}
	switch {
	case !state.IsOpen():
		f.DueAt, f.AlertAt, f.Submission = nil, nil, []byte{}
	case !next.Due.IsZero():
		f.DueAt, f.AlertAt = &next.Due, new(next.Due.Add(-reminderLead))
	case next.move == Reminder:
		f.AlertAt = f.DueAt
	case next.move == Escalation:
		f.AlertAt = nil
	}
	if next.move == Appeal {
		f.Submission = f.ID[:] // It is open again, and must differ from every other open case.
	}
}

func (d *writer) store(ctx context.Context, f *storedCase, latest *step) error {
	err := ledger.Append(ctx, d.Tx, &journal.Event[facts, words]{
		Topic: ledger.CaseTopic, Subject: f.ID, Version: len(f.steps), Kind: string(latest.move), Status: f.State, Facts: latest.facts, Words: latest.words,
	})
	if err != nil {
		return err
	}
	return casesdb.New(d).SaveCase(ctx, casesdb.SaveCaseParams(f.Case))
}

// markReceipt says only that a contest began or ended. Who made it, and why, stays in the case.
func (d *writer) markReceipt(ctx context.Context, f *storedCase, open bool) error {
	by := d.by
	if open {
		by = byPerson // Also when staff wrote it down for them.
	}
	note := receipts.Note{Kind: kindDispute, Facts: receipts.Facts{Dispute: &receipts.DisputeFacts{Case: f.ID, Open: open}}}
	_, err := d.Note(ctx, f.ActionID, note, by)
	return err
}

// check holds a request to its tags. What it finds is said in whole sentences, since forms show them.
func check(language say.Language, request any) fault.Fields {
	c := input.Checker{TooLong: func(longest int) string { return language.Say("case_error.too_long", say.Count(longest)) }}
	c.Check(request)
	for i, field := range c.Fields {
		if strings.HasPrefix(field.Message, "case_error.") { // A tag names a phrase where the person reads it.
			c.Fields[i].Message = language.Say(say.Phrase(field.Message))
		}
	}
	return c.Fields
}
