package cases

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/people"
)

// addressDoubted is no step of a case, only news for those who handle it.
const addressDoubted Move = "address_doubted"

// TellOfDoubt mails whoever handles a person's open cases that a receipt has given another address for them.
func (s *Service) TellOfDoubt(ctx context.Context, job people.DoubtJob) error {
	row, err := s.DB.Directory().GetTenant(ctx, job.Tenant)
	if err != nil {
		return fmt.Errorf("read a tenant: %w", err)
	}
	tenant := access.Tenant{ID: row.ID, Slug: row.Slug, Name: row.Name}
	rows, err := db.Read(ctx, s.DB, tenant.ID, func(tx *db.Tx) ([]casesdb.Case, error) {
		return casesdb.New(tx).ListCasesOfPeople(ctx, casesdb.ListCasesOfPeopleParams{
			TenantID: tx.Tenant, People: []uuid.UUID{job.Person}, Before: uuid.Max, Most: math.MaxInt32,
		})
	})
	if rows = slices.DeleteFunc(rows, func(row casesdb.Case) bool { return row.DueAt == nil }); len(rows) == 0 {
		return db.Doing("list a person's cases", err)
	}
	return s.write(ctx, tenant, receipts.Counterfoil, func(d *writer) error {
		for _, open := range rows {
			for _, member := range d.concerned(&storedCase{Case: open}, addressDoubted) {
				if err := s.Outbox.Post(ctx, d.Tx.Tx, d.staffLetter(member, progressOf(&open, d.Now), addressDoubted)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// SetAddress confirms the address of a case's person, who must be known by a ref. Any other address loses access at once.
func (s *Service) SetAddress(ctx context.Context, p access.Principal, reference, address string) error {
	staffCase, err := s.Get(ctx, p, reference)
	if err != nil {
		return err
	}
	if staffCase.Known.Ref == "" {
		return fault.New(fault.Conflict, "This person is known only by their address, so it cannot be changed.")
	}
	_, err = s.people.SetAddress(ctx, p, people.PersonAddress{Ref: staffCase.Known.Ref, Email: address})
	return err
}

// AddSpelling notes something else by which a case's person is to be found and erased.
func (s *Service) AddSpelling(ctx context.Context, p access.Principal, reference, spelling string) error {
	return s.handle(ctx, p, reference, func(d *writer, f *storedCase) error {
		return s.people.AddSpelling(ctx, d.Tx.Tx, people.Identity(f.Person), spelling)
	})
}
