package people

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// mostRefs bounds what one address holds, such as a placeholder that was reported for every customer.
const mostRefs = 50

// Visitor is a person in the portal. It is worked out afresh for each request, so a change of address takes effect at once.
type Visitor struct {
	Tenant access.Tenant
	// Identity is what to file something of theirs under when it is about no receipt. Otherwise see IdentityOn.
	Identity Identity
	// Identities is all that they hold. Whatever is filed under one of them is theirs.
	Identities []Identity
	// Person is the ref or the address behind Identity, as a receipt would list them.
	Person listed.Person
	// Address is where their mail goes. It is empty for someone known only by ref, until VerifyContact.
	Address   string
	Preferred say.Tag      // The language that they last chose, if any.
	Language  say.Language // That of the page which they are reading.

	// Spellings are the names that receipts have given them, and whatever staff have added.
	Spellings []personal.Detail
	// NewAddress is one that a receipt has given for their ref, and that nobody has confirmed.
	NewAddress string

	holder view.Holder
}

// Holds reports whether an identity is the visitor's.
func (v Visitor) Holds(identity Identity) bool { return slices.Contains(v.Identities, identity) }

// UUIDs is Identities, for a query.
func (v Visitor) UUIDs() []uuid.UUID {
	stored := make([]uuid.UUID, len(v.Identities))
	for i, identity := range v.Identities {
		stored[i] = identity.UUID()
	}
	return stored
}

// Slots is the visitor's own lines on a record. It is empty if they are not on it, or were struck from it.
func (v Visitor) Slots(record *receipts.Record) []int {
	return stored.Ask(record.Roster(), v.holder.Slots)
}

// IdentityOn is what to file something about a record under, so that it follows the line that it is about.
func (s *Service) IdentityOn(v Visitor, record *receipts.Record) Identity {
	for _, line := range view.OwnLines(record, v.Slots(record)) {
		if identity := s.IdentityOf(v.Tenant.ID, line.Person); v.Holds(identity) {
			return identity
		}
	}
	return v.Identity
}

// visitorFor is who someone with this ref, or else this address, would be if they signed in. It writes nothing.
func (s *Service) visitorFor(ctx context.Context, tx *db.Tx, tenant access.Tenant, person listed.Person) (Visitor, error) {
	identity := s.IdentityOf(tenant.ID, person)
	known, err := s.lookUp(ctx, tx, identity)
	if err != nil {
		return Visitor{}, err
	}
	v := Visitor{Tenant: tenant, Identity: identity, Identities: []Identity{identity}, Preferred: known.language, Spellings: known.Spellings}
	if person.Ref == "" {
		v.Address = receipts.Lower(person.Email)
		v.Person.Email, v.holder.Email = v.Address, v.Address
		v.Identities = s.AddressIDs(tenant.ID, v.Address)
		err := s.addRefs(ctx, tx, &v)
		return v, err
	}
	v.Person.Ref, v.holder.Refs = person.Ref, []string{person.Ref}
	if v.Address = known.settledAddress(); known.trust == doubted {
		v.NewAddress = known.Email
	}
	// An agent's word is not enough to open what is listed under an address alone.
	if known.trust == confirmed {
		v.holder.Email, v.Identities = known.Email, append(v.Identities, s.AddressIDs(tenant.ID, known.Email)...)
	}
	return v, nil
}

// addRefs gives an address the refs that are now at it.
func (s *Service) addRefs(ctx context.Context, tx *db.Tx, v *Visitor) error {
	addresses := v.UUIDs()
	rows, err := peopledb.New(tx).ListPeopleAtAddress(ctx, tx.Tenant, addresses, mostRefs)
	if err != nil {
		return fmt.Errorf("list the refs at an address: %w", err)
	}
	own := v.Identity
	for _, row := range rows {
		known, err := s.unseal(row)
		if err != nil {
			return err
		}
		if known.trust != doubted {
			v.holder.Refs, own, v.Spellings = append(v.holder.Refs, known.Ref), Identity(row.ID), append(v.Spellings, known.Spellings...)
		} else if slices.Contains(addresses, *row.Address) {
			v.holder.Doubted = append(v.holder.Doubted, known.Ref)
		}
		// While a ref's address is in doubt, its cases and consents stay where they were.
		if mailbox.Canonical(known.settledAddress()) == mailbox.Canonical(v.Address) {
			v.Identities, v.Preferred = append(v.Identities, Identity(row.ID)), cmp.Or(v.Preferred, known.language)
		}
	}
	if len(v.holder.Refs) == 1 {
		v.Identity, v.Person.Ref = own, v.holder.Refs[0]
	}
	return nil
}

// Enrol is visitorFor for someone whom a member or the tenant's own system names, and who must be written to later by
// their identity alone. It keeps their name, and gives a ref that has no address yet the one that comes with it.
func (s *Service) Enrol(ctx context.Context, tx *db.Tx, tenant access.Tenant, person listed.Person) (Visitor, error) {
	err := s.change(ctx, tx, person, func(known *entry) error {
		if known.addSpelling(personal.Detail{Kind: personal.Name, Text: person.Name}); known.Email == "" && known.hearAddress(person.Email) {
			known.trust = "" // No receipt gave it, so it needs a timer of its own.
		}
		return nil
	})
	if err != nil {
		return Visitor{}, err
	}
	return s.visitorFor(ctx, tx, tenant, person)
}

// Owns reports whether something that was filed under a person and their address is the visitor's.
// The address is enough only while the directory has no other for that person.
func (s *Service) Owns(ctx context.Context, tx *db.Tx, v Visitor, person, address Identity) (bool, error) {
	if v.Holds(person) || !v.Holds(address) {
		return v.Holds(person), nil
	}
	known, err := s.lookUp(ctx, tx, person)
	return known.Email == "", err
}

// VisitorOf is visitorFor for an identity that was stored. One that is not in the directory holds nothing else.
func (s *Service) VisitorOf(ctx context.Context, tx *db.Tx, tenant access.Tenant, identity Identity) (Visitor, error) {
	known, err := s.lookUp(ctx, tx, identity)
	if err != nil || known.Person == (listed.Person{}) {
		return Visitor{Tenant: tenant, Identity: identity, Identities: []Identity{identity}}, err
	}
	return s.visitorFor(ctx, tx, tenant, known.Person)
}

// SetLanguage remembers the language that a visitor reads, for their mail.
func (s *Service) SetLanguage(ctx context.Context, v Visitor, language say.Tag) error {
	return s.Ledger.InTenant(ctx, v.Tenant.ID, func(tx *db.Tx) error { return setLanguage(ctx, tx, v, language) })
}

func setLanguage(ctx context.Context, tx *db.Tx, v Visitor, language say.Tag) error {
	for _, identity := range v.Identities {
		if err := peopledb.New(tx).SetPersonLanguage(ctx, string(language), tx.Tenant, identity.UUID()); err != nil {
			return err
		}
	}
	return nil
}
