package people

import (
	"cmp"
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Contact is how to write to a person now.
type Contact struct {
	Address  string // Empty if there is none that can be trusted.
	Language say.Language
	Accent   Colour // The tenant's, for the mail's button.
}

// ContactOf is the current contact of an identity that was stored.
func (s *Service) ContactOf(ctx context.Context, tx *db.Tx, identity Identity) (Contact, error) {
	return s.contact(ctx, tx, identity, "")
}

// ContactOnLine is the current contact of someone on a receipt, which may no longer be the address on their line.
func (s *Service) ContactOnLine(ctx context.Context, tx *db.Tx, line listed.Line) (Contact, error) {
	return s.contact(ctx, tx, s.IdentityOf(tx.Tenant, line.Person), line.Email)
}

func (s *Service) contact(ctx context.Context, tx *db.Tx, identity Identity, given string) (Contact, error) {
	known, err := s.lookUp(ctx, tx, identity)
	if err != nil {
		return Contact{}, err
	}
	contact := Contact{Address: cmp.Or(known.Email, given)}
	if known.trust == doubted && given == "" {
		contact.Address = known.Earlier
	} else if known.trust == doubted && known.Email != given {
		contact.Address = ""
	}
	portal, err := PortalIn(ctx, tx)
	if err != nil {
		return Contact{}, err
	}
	contact.Accent = portal.Accent.OnLight()
	contact.Language, err = s.languageOf(ctx, tx, portal, known.language)
	return contact, err
}

// Letter tells a person that there is news, and leaves the news itself in the portal. Mail is not private.
type Letter struct {
	Subject    string
	Paragraphs []string
	Path       string // Under the portal, such as "/receipts/R-4T8N-27HX".
}

// Post sends a person a letter in their language once tx commits. Without an address it does nothing.
func (s *Service) Post(ctx context.Context, tx *db.Tx, tenant access.Tenant, to Contact, write func(say.Language) Letter) error {
	if to.Address == "" {
		return nil
	}
	language := to.Language.In(tenant.Zone)
	letter := write(language)
	return s.Outbox.Post(ctx, tx, outbox.Letter{
		To: to.Address, Language: string(language.Tag()), Subject: tenant.Name + ": " + letter.Subject,
		Paragraphs: append(letter.Paragraphs, language.Say("mail.private")),
		Button:     outbox.Button{Label: language.Say("mail.read_it"), URL: s.URL(tenant, letter.Path), Colour: string(to.Accent)},
	})
}

// MailedInAJob is how many of a receipt's people one job writes to.
const MailedInAJob = 500

// Mailing is one slice of a letter to the people on a receipt.
type Mailing struct {
	From, Most int // Slots.
	Includes   func(*listed.Line) bool
	Write      func(say.Language) Letter
}

// PostToRoster posts a slice of a mailing, and gives the slot at which the next begins. That is 0 after the last.
func (s *Service) PostToRoster(ctx context.Context, tx *db.Tx, record *receipts.Record, mailing Mailing) (next int, _ error) {
	tenant, err := access.TenantOf(ctx, tx)
	if err != nil {
		return 0, err
	}
	roster := view.ForWork(record.Roster())
	end := min(mailing.From+mailing.Most, len(roster))
	for _, line := range roster[min(mailing.From, end):end] {
		if !mailing.Includes(&line) {
			continue
		}
		contact, err := s.ContactOnLine(ctx, tx, line)
		if err != nil {
			return 0, err
		}
		if err := s.Post(ctx, tx, tenant, contact, mailing.Write); err != nil {
			return 0, err
		}
	}
	if end == len(roster) {
		return 0, nil
	}
	return end, nil
}
