package cases

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Moment is one step of a case, as a reader may see it.
type Moment struct {
	Kind     Move         `json:"kind"`
	At       time.Time    `json:"at"`
	Internal bool         `json:"internal,omitzero" doc:"The person never sees it."`
	ByStaff  bool         `json:"by_staff,omitzero"`
	By       string       `json:"by,omitzero" doc:"The member or key that took the step."`
	Text     string       `json:"text,omitzero"`
	Files    []Attachment `json:"files,omitzero"`
	Assignee string       `json:"assignee,omitzero"`
	Due      time.Time    `json:"due,omitzero" doc:"The start of the last day for an answer, where the step set one."`
	Outcome  Outcome      `json:"outcome,omitzero" enum:"upheld,partly_upheld,rejected"`
	Alone    bool         `json:"not_independently_reviewed,omitzero"`
	Measures []Measure    `json:"measures,omitzero" doc:"What the decision also did."`
}

// moment names no member of staff.
func (s *pastStep) moment(said words) Moment {
	m := Moment{
		Kind: s.move, At: s.at, Internal: s.move.IsInternal(), ByStaff: s.By.Channel == receipts.ByPerson,
		Text: said.Text, Files: said.Files, Outcome: s.Outcome, Alone: s.Alone, Measures: s.Measures,
	}
	if !s.Due.IsZero() {
		m.Due = Deadline{s.Due}.LastDay()
	}
	return m
}

// StaffCase is a case as staff see it.
type StaffCase struct {
	Line
	Statement     Statement            `json:"statement,omitzero" doc:"The part of the receipt that is contested."`
	Involved      []listed.Involvement `json:"involved,omitzero" doc:"How the person is on the receipt."`
	Language      say.Tag              `json:"language,omitzero" doc:"The language in which the case was opened."`
	History       []Moment             `json:"history" doc:"Oldest first."`
	Known         listed.Person        `json:"known_as,omitzero" doc:"The person's ref, and the address that has the case now."`
	NewAddress    string               `json:"unconfirmed_address,omitzero" doc:"One that a receipt has since given for their ref."`
	FreshEvidence bool                 `json:"fresh_evidence" doc:"Someone other than the actor has added evidence since it was opened."`

	ReadersPart    string      `json:"-"` // The part that the reader had in it, if any.
	Staff          []Colleague `json:"-"` // Those to whom it can be assigned.
	LatestDeadline Deadline    `json:"-"`
	Alike          []Line      `json:"-"` // Other open cases of this kind on the same receipt.
}

// Get reads a case for staff.
func (s *Service) Get(ctx context.Context, p access.Principal, reference string) (staffCase StaffCase, err error) {
	if err := p.Require(role.HandleCases); err != nil {
		return staffCase, err
	}
	err = s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		f, err := load(ctx, tx, reference)
		if err != nil {
			return err
		}
		members, err := loadTeam(ctx, tx)
		if err != nil {
			return err
		}
		record, alike, err := surroundings(ctx, tx, f)
		if err != nil {
			return err
		}
		shown, err := lines(ctx, tx, p, append([]casesdb.Case{f.Case}, alike...))
		if err != nil {
			return err
		}
		person, err := s.people.VisitorOf(ctx, tx, p.Tenant, people.Identity(f.Person))
		if err != nil {
			return err
		}
		staffCase = reviewersOf(f, members, record).staffCase(p)
		staffCase.Known, staffCase.NewAddress = listed.Person{Ref: person.Person.Ref, Email: person.Address}, person.NewAddress
		staffCase.Line, staffCase.Alike = shown[0], shown[1:]
		return nil
	})
	return staffCase, err
}

func surroundings(ctx context.Context, tx *db.Tx, f *storedCase) (*receipts.Record, []casesdb.Case, error) {
	if f.ActionID.IsZero() {
		return nil, nil, nil
	}
	record, err := ledger.Load(ctx, tx, f.ActionID, ledger.WithoutAppendix)
	if err != nil {
		return nil, nil, err
	}
	others, err := casesdb.New(tx).ListCasesOnAction(ctx, tx.Tenant, f.ActionID, mostAtOnce)
	others = slices.DeleteFunc(others, func(row casesdb.Case) bool { return row.ID == f.ID || row.Kind != f.Kind || row.DueAt == nil })
	return &record, others[:min(len(others), mostAtOnce-1)], err
}

func (p reviewers) staffCase(reader access.Principal) StaffCase {
	d := StaffCase{
		Statement: p.opening().Statement, Involved: involvements(p.Involved), Language: stored.Codes(p.opening().said).Language,
		FreshEvidence: p.hasFreshEvidence(&Decision{Outcome: Rejected}, false), ReadersPart: p.partOf(colleague(reader)),
		Staff: p.team.where(Colleague.handlesCases), LatestDeadline: p.latestDeadline(),
	}
	for _, s := range p.steps {
		said, _ := view.Exact(reader, view.Cases, false, s.said)
		m := s.moment(said)
		m.By, m.Assignee = cmp.Or(said.Key, p.team.find(id.Member(s.Party)).Name), p.team.find(s.Assignee).Name
		d.History = append(d.History, m)
	}
	return d
}

func involvements(stored []string) (ways []listed.Involvement) {
	for _, way := range stored {
		ways = append(ways, listed.Involvement(way))
	}
	return ways
}

// Named reads the lines of the cases with these references, once each.
func (s *Service) Named(ctx context.Context, p access.Principal, references []string) ([]Line, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]Line, error) {
		batch, err := loadBatch(ctx, tx, references)
		if err != nil {
			return nil, err
		}
		rows := make([]casesdb.Case, len(batch))
		for i, f := range batch {
			rows[i] = f.Case
		}
		return lines(ctx, tx, p, rows)
	})
}

// OnReceipt lists a page of the cases about an action, open ones first.
func OnReceipt(ctx context.Context, shown *browse.OpenReceipt) ([]Line, error) {
	if err := shown.Reader.Require(role.HandleCases); err != nil || !shown.IsLinked {
		return nil, err
	}
	rows, err := casesdb.New(shown).ListCasesOnAction(ctx, shown.Tenant, shown.Record.ID, mostAtOnce)
	if err != nil {
		return nil, err
	}
	return lines(ctx, shown.Tx, shown.Reader, rows)
}

// File reads an attachment for staff.
func (s *Service) File(ctx context.Context, p access.Principal, reference string, wanted uuid.UUID) (files.File, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return files.File{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (files.File, error) {
		f, err := load(ctx, tx, reference)
		if err != nil {
			return files.File{}, err
		}
		found, err := f.attachment(ctx, tx, wanted)
		file, _ := view.Exact(p, view.CaseFiles, false, found)
		return file, err
	})
}

// attachment reads a file that one of the case's steps names.
func (f *storedCase) attachment(ctx context.Context, tx *db.Tx, wanted uuid.UUID) (none stored.Text[files.File], _ error) {
	if !slices.ContainsFunc(f.steps, func(s pastStep) bool { return slices.Contains(s.files(), wanted) }) {
		return none, errNoSuchCase
	}
	return ledger.File(ctx, tx, f.ID, wanted)
}

func (s *pastStep) files() (attached []uuid.UUID) {
	for _, file := range stored.Codes(s.said).Files {
		attached = append(attached, file.ID)
	}
	return attached
}
