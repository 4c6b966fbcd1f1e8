package people

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// Applicant is all that a request for erasure covers. A ref brings its address along, unless other refs share that.
func (s *Service) Applicant(ctx context.Context, tx *db.Tx, tenant access.Tenant, identity Identity) (Visitor, error) {
	v, err := s.VisitorOf(ctx, tx, tenant, identity)
	if err != nil || v.Person.Ref == "" || v.Address == "" {
		return v, err
	}
	atAddress, err := s.visitorFor(ctx, tx, tenant, listed.Person{Email: v.Address})
	if atAddress.Identity == identity && len(atAddress.holder.Doubted) == 0 {
		return atAddress, err
	}
	return v, err
}

// Known lists the refs and the address that the visitor holds.
func (v Visitor) Known() []personal.Detail {
	known := listed.Person{Email: v.holder.Email}.Details()
	for _, ref := range v.holder.Refs {
		known = append(known, personal.Detail{Kind: personal.Ref, Text: ref})
	}
	return known
}

// EveryLine is more than Slots: also where they were struck off or only mentioned, and where the
// receipt lists them a second time by their address or name alone. A line that they have only as a colleague is not among them.
func (v Visitor) EveryLine(roster listed.Roster) []listed.Line {
	var held []listed.Person
	for i := range roster {
		if v.holder.Owns(&roster[i]) {
			held = append(held, roster[i].Identities()...)
		}
	}
	return slices.DeleteFunc(slices.Clone(roster), func(line listed.Line) bool {
		isSame := func(own listed.Person) bool {
			given := receipts.Lower(cmp.Or(line.Email, line.Name))
			return line.Ref == "" && given != "" && (given == receipts.Lower(own.Email) || given == receipts.Lower(own.Name))
		}
		return line.IsColleague() || !v.holder.Owns(&line) && !slices.ContainsFunc(held, isSame)
	})
}

// IdentitiesOn lists the identities that these lines may have in the directory.
func (s *Service) IdentitiesOn(tx *db.Tx, lines []listed.Line) (identities []uuid.UUID) {
	for i := range lines {
		identities = append(identities, s.IdentityOf(tx.Tenant, lines[i].Person).UUID(), s.addressID(tx.Tenant, lines[i].Email).UUID())
	}
	return identities
}

// ForgetUnneeded forgets those of the people who are now on no receipt and have no case or consent, and counts them.
func (s *Service) ForgetUnneeded(ctx context.Context, tx *db.Tx, identities []uuid.UUID) (int, error) {
	rows, err := peopledb.New(tx).ListPeopleByID(ctx, identities, tx.Tenant)
	if len(rows) == 0 {
		return 0, err
	}
	naming := make([]search.Query, len(rows))
	for i, row := range rows {
		known, err := s.unseal(row)
		if err != nil {
			return 0, err
		}
		naming[i] = search.Has(s.Ledger.Terms(tx.Tenant).Of(search.Person, cmp.Or(known.Ref, known.Email)))
	}
	if err := search.Prime(ctx, tx, naming...); err != nil {
		return 0, err
	}
	var onNone []uuid.UUID
	for i, row := range rows {
		found, err := naming[i].Newest(ctx, tx, 1)
		if err != nil {
			return 0, err
		}
		if found == nil {
			onNone = append(onNone, row.ID)
		}
	}
	unneeded, err := peopledb.New(tx).ListUnneededPeople(ctx, onNone, tx.Tenant)
	if err != nil {
		return 0, err
	}
	return len(unneeded), Forget(ctx, tx, unneeded)
}

// Forget takes people out of the directory, and signs them out.
func Forget(ctx context.Context, tx *db.Tx, identities []uuid.UUID) error {
	steps := make([]db.Step, len(identities))
	for i, identity := range identities {
		steps[i] = func() error { return peopledb.New(tx).DeletePerson(ctx, tx.Tenant, identity) }
	}
	if err := tx.Together(ctx, steps...); err != nil {
		return err
	}
	return door.ShutOut(ctx, tx, identities...)
}
