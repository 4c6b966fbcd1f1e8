package cases

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/limit"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

var perPerson = limit.Rule{Name: "cases and messages", Most: 30, Per: time.Hour}

func (s *Service) count(ctx context.Context, v people.Visitor) error {
	return limit.Limiter{DB: s.DB, Keys: s.Keys}.Take(ctx, v.Tenant.ID, perPerson, v.Identity.UUID().String())
}

func (s *Service) asPerson(ctx context.Context, v people.Visitor, work func(*writer) error) error {
	return s.write(ctx, v.Tenant, byPerson, func(d *writer) error {
		d.speaks = v.Language
		return work(d)
	})
}

func loadOwn(ctx context.Context, tx *db.Tx, v people.Visitor, reference string) (*storedCase, error) {
	f, err := load(ctx, tx, reference)
	if err == nil && !v.Holds(people.Identity(f.Person)) {
		return nil, errNoSuchCase
	}
	return f, err
}

// readOwn is the only way in which a case is read for its person. It drops every internal step.
func readOwn(ctx context.Context, tx *db.Tx, v people.Visitor, reference string) (*storedCase, error) {
	f, err := loadOwn(ctx, tx, v, reference)
	if err != nil {
		return nil, err
	}
	f.steps = slices.DeleteFunc(f.steps, func(s pastStep) bool { return s.move.IsInternal() })
	return f, nil
}

// Tracked is a case as its person sees it.
type Tracked struct {
	Progress
	History     []Moment `json:"history"` // Newest first.
	Decision    *Moment  `json:"-"`       // The one that stands, unless an appeal is under way. Its measures are as they now stand.
	IsOnReceipt bool     `json:"-"`       // False once a correction has taken them off it.
}

// Track reads one of the visitor's cases.
func (s *Service) Track(ctx context.Context, v people.Visitor, reference string) (tracked Tracked, err error) {
	err = s.Ledger.Snapshot(ctx, v.Tenant.ID, func(tx *db.Tx) error {
		f, err := readOwn(ctx, tx, v, reference)
		if err != nil {
			return err
		}
		tracked.Progress = progressOf(&f.Case, tx.Now)
		for _, s := range slices.Backward(f.steps) {
			tracked.History = append(tracked.History, s.moment(view.Own(s.said)))
		}
		if ruling := f.last(Ruling); ruling != nil && !f.state().IsOpen() {
			tracked.Decision = new(ruling.moment(view.Own(ruling.said)))
			tracked.Decision.Measures = f.asTheyStand(ruling.Measures)
		}
		if f.ActionID.IsZero() {
			return nil
		}
		record, err := ledger.Load(ctx, tx, f.ActionID, ledger.WithoutAppendix)
		if err != nil {
			return err
		}
		tracked.IsOnReceipt = v.Slots(&record) != nil
		return nil
	})
	return tracked, err
}

// Own lists a page of the visitor's cases, newest first, from before a case of theirs if one is named. It reports whether there are more.
func (s *Service) Own(ctx context.Context, v people.Visitor, before string) (own []Progress, more bool, err error) {
	err = s.Ledger.Snapshot(ctx, v.Tenant.ID, func(tx *db.Tx) error {
		query := casesdb.ListCasesOfPeopleParams{TenantID: tx.Tenant, People: v.UUIDs(), Before: uuid.Max, Most: pageSize + 1}
		if before != "" {
			f, err := loadOwn(ctx, tx, v, before)
			if err != nil {
				return err
			}
			query.Before = f.ID
		}
		rows, err := casesdb.New(tx).ListCasesOfPeople(ctx, query)
		more = len(rows) > pageSize
		for _, row := range rows[:min(len(rows), pageSize)] {
			own = append(own, progressOf(&row, tx.Now))
		}
		return err
	})
	return own, more, err
}

// OwnFile reads a file that the visitor sent, or was sent.
func (s *Service) OwnFile(ctx context.Context, v people.Visitor, reference string, wanted uuid.UUID) (files.File, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (files.File, error) {
		f, err := readOwn(ctx, tx, v, reference)
		if err != nil {
			return files.File{}, err
		}
		found, err := f.attachment(ctx, tx, wanted)
		return view.Own(found), err
	})
}

// Send adds the visitor's message, withdrawal or appeal to their case.
func (s *Service) Send(ctx context.Context, v people.Visitor, reference string, post Post) error {
	if post.Kind != Withdrawal && post.Kind != Appeal { // The state table limits those two.
		post.Kind = Message
		if err := s.count(ctx, v); err != nil {
			return err
		}
	}
	return s.asPerson(ctx, v, func(d *writer) error {
		f, err := loadOwn(ctx, d.Tx.Tx, v, reference)
		if err != nil {
			return err
		}
		return d.post(ctx, f, post)
	})
}
