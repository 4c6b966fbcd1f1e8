package people

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// LinkLifetime is how long a one-time link works, unless it is asked to last for days.
const LinkLifetime = 15 * time.Minute

// Customer is someone whom the tenant's own app has signed in, and how they read.
type Customer struct {
	Email    string `json:"email,omitzero" is:"mailbox" doc:"The person's address. Give this or ref."`
	Ref      string `json:"ref,omitzero" most:"1000" doc:"Your own id for the person."`
	Language string `json:"language,omitzero" doc:"A tag such as de or en-GB. One that the portal does not offer is passed over."`
	Zone     string `json:"zone,omitzero" doc:"The person's time zone, such as Europe/Berlin. By default, their browser's or else yours."`
}

// Refine asks for one way to know the person, and gives the zone its one spelling.
func (c *Customer) Refine(wrong *input.Checker) {
	if (c.Ref == "") == (c.Email == "") {
		wrong.Add("email", "Give either email or ref.")
	}
	if _, isLanguage := say.ParseTag(c.Language); c.Language != "" && !isLanguage {
		wrong.Add("language", "Give a language's code, such as de or en-GB.")
	}
	zone, isZone := say.ParseZone(c.Zone)
	if c.Zone = string(zone); !isZone {
		wrong.Add("zone", "Give a time zone by its region and city, such as Europe/Berlin.")
	}
}

func (c *Customer) person() listed.Person { return listed.Person{Email: c.Email, Ref: c.Ref} }

// LinkRequest asks for a link that signs a customer in.
type LinkRequest struct {
	Customer
	Receipt string `json:"receipt,omitzero" doc:"The reference of the receipt to open. By default the link opens their list."`
	Days    int    `json:"valid_for_days,omitzero" minimum:"1" maximum:"30" doc:"For a link in a mail or a help-desk reply. By default it lasts 15 minutes."`
}

// ReceiptName is a receipt's reference or id as an address spells it, or "" if what was typed is neither.
func ReceiptName(typed string) string {
	if action, err := id.Parse[id.Action](strings.TrimSpace(typed)); err == nil {
		return action.String()
	}
	return id.Spelling('R', typed)
}

// Link makes a one-time link. It does not say whether the customer is on any receipt, the one that it names included.
// What it opens is in its query and not in the database, so that it still leads there once it is spent.
func (s *Service) Link(ctx context.Context, p access.Principal, asked LinkRequest) (link string, err error) {
	if err := p.Require(role.LinkToPortal); err != nil {
		return "", err
	}
	var wrong input.Checker
	wrong.Check(&asked)
	receipt, lifetime := ReceiptName(asked.Receipt), max(LinkLifetime, time.Duration(asked.Days)*24*time.Hour)
	if receipt == "" && asked.Receipt != "" {
		wrong.Add("receipt", "Give a receipt's reference, such as R-7K4M-92QD.")
	}
	if err := wrong.Err(); err != nil {
		return "", err
	}
	language, _ := say.ParseTag(asked.Language)
	query := url.Values{"receipt": {receipt}, "language": {string(language)}, "zone": {asked.Zone}}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	err = s.Ledger.InTenant(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		holder, err := s.enrol(ctx, tx, asked.person())
		if err != nil {
			return err
		}
		token, err := door.IssueLink(ctx, tx, holder.UUID(), lifetime)
		link = s.URL(p.Tenant, (&url.URL{Path: "/link/" + token, RawQuery: query.Encode()}).RequestURI())
		return err
	})
	return link, err
}

// voidLinksIfMoved is for a ref that is about to get an address. Links for it may be lying in the mailbox of another.
func (s *Service) voidLinksIfMoved(ctx context.Context, tx *db.Tx, person listed.Person) error {
	identity := s.IdentityOf(tx.Tenant, person)
	known, err := s.lookUp(ctx, tx, identity)
	if err != nil || known.Email == "" || known.Email == receipts.Lower(person.Email) {
		return err
	}
	return door.VoidLinks(ctx, tx, identity.UUID())
}

// VisitorAs is who a customer would be in the portal, for an app that shows their receipts itself. It writes nothing.
func (s *Service) VisitorAs(ctx context.Context, p access.Principal, customer Customer) (Visitor, error) {
	if err := p.Require(role.LinkToPortal); err != nil {
		return Visitor{}, err
	}
	if err := input.Check(&customer); err != nil {
		return Visitor{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Visitor, error) {
		v, err := s.visitorFor(ctx, tx, p.Tenant, customer.person())
		if err != nil {
			return Visitor{}, err
		}
		portal, err := PortalIn(ctx, tx)
		if err != nil {
			return Visitor{}, err
		}
		language, err := s.languageOf(ctx, tx, portal, portal.Choose(customer.Language, string(v.Preferred)))
		v.Language = language.In(cmp.Or(say.Zone(customer.Zone), p.Tenant.Zone))
		return v, err
	})
}
