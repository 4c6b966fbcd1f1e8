package gate

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// ConsentState says whether a consent still counts.
type ConsentState string

// The states of a consent.
const (
	ConsentInForce      ConsentState = "in_force"
	ConsentIsExpired    ConsentState = "expired"
	ConsentIsWithdrawn  ConsentState = "withdrawn"
	ConsentIsOutweighed ConsentState = "outweighed" // By the later withdrawal of another.
)

// Consent is a consent as one reader may see it.
type Consent struct {
	ID        uuid.UUID    `json:"id"`
	Reference id.Reference `json:"reference"`
	State     ConsentState `json:"state" enum:"in_force,expired,withdrawn,outweighed"`
	Agreement
	OutweighedFor []string     `json:"outweighed_for,omitzero" doc:"The types for which it does not count, as the person has since withdrawn another."`
	Withheld      bool         `json:"withheld,omitzero" doc:"Whose it is, and its source, are only for staff and the person."`
	RecordedAt    time.Time    `json:"recorded_at"`
	WithdrawnAt   time.Time    `json:"withdrawn_at,omitzero"`
	Running       []RunningJob `json:"still_running,omitzero" doc:"After a withdrawal. The organisation's list leaves them out."`
}

func consentID(row gatedb.Consent) uuid.UUID { return row.ID }

func stateOfConsent(row *gatedb.Consent, now time.Time) ConsentState {
	switch {
	case row.WithdrawnAt != nil:
		return ConsentIsWithdrawn
	case row.ExpiresAt != nil && !now.Before(*row.ExpiresAt):
		return ConsentIsExpired
	default:
		return ConsentInForce
	}
}

// readConsents leaves it to open which of each consent's words the reader gets.
func (s *Service) readConsents(
	ctx context.Context, tx *db.Tx, rows []gatedb.Consent, open func(stored.Text[[]Agreement]) ([]Agreement, error),
) ([]Consent, error) {
	closed, err := wordsOf[Agreement](ctx, tx, rows, consentID)
	if err != nil {
		return nil, err
	}
	words, err := open(stored.All(closed))
	if err != nil {
		return nil, err
	}
	shown := make([]Consent, len(rows))
	for i, row := range rows {
		shown[i] = Consent{
			ID: row.ID, Reference: referenceOf(consentPrefix, row.ID), State: stateOfConsent(&row, tx.Now), Agreement: words[i],
			RecordedAt: row.RecordedAt.UTC(), WithdrawnAt: db.TimeOf(row.WithdrawnAt),
		}
		shown[i].Types = row.Types
	}
	return shown, s.markOutweighed(ctx, tx, shown, closed)
}

func (s *Service) showConsents(ctx context.Context, tx *db.Tx, p access.Principal, rows []gatedb.Consent) ([]Consent, error) {
	shown, err := s.readConsents(ctx, tx, rows, func(words stored.Text[[]Agreement]) ([]Agreement, error) {
		return browse.Words(ctx, s.Ledger, tx, p, words)
	})
	for i := range shown {
		if c := &shown[i]; view.RightsOf(p).People != view.Everywhere {
			c.Withheld, c.Email, c.Ref, c.Source = true, "", "", ""
			c.OperationID = "" // It may be made from the person's own id.
		}
	}
	return shown, err
}

// Consent reads one, with what is still running if it was withdrawn.
func (s *Service) Consent(ctx context.Context, p access.Principal, name string) (Consent, error) {
	return read(ctx, s, p, role.BrowseReceipts, func(tx *db.Tx) (Consent, error) {
		row, err := fetch(ctx, tx, name, ErrNoSuchConsent, gatedb.New(tx).GetConsent)
		if err != nil {
			return Consent{}, err
		}
		consent, err := only(s.showConsents(ctx, tx, p, []gatedb.Consent{row}))
		if err == nil && row.WithdrawnAt != nil {
			consent.Running, err = s.runningFor(ctx, tx, p, row.ID)
		}
		return consent, err
	})
}

// Consents lists them. Staff can ask for all of one person's, by a ref or an address.
func (s *Service) Consents(ctx context.Context, p access.Principal, person, cursor string) (paging.Page[Consent], error) {
	if person = strings.TrimSpace(person); person != "" {
		return read(ctx, s, p, role.HandleCases, func(tx *db.Tx) (page paging.Page[Consent], _ error) {
			known := s.identities(tx.Tenant, listed.Person{Ref: person, Email: mailbox.OrText(person)})
			rows, err := gatedb.New(tx).ListConsentsOfPeople(ctx, known[:], tx.Tenant)
			if err == nil {
				page.Items, err = s.showConsents(ctx, tx, p, rows)
			}
			return page, err
		})
	}
	return read(ctx, s, p, role.BrowseReceipts, func(tx *db.Tx) (paging.Page[Consent], error) {
		list := func(before uuid.UUID, most int32) ([]gatedb.Consent, error) {
			return gatedb.New(tx).ListConsents(ctx, tx.Tenant, before, most)
		}
		return paging.Read(cursor, pageSize, list, consentID, func(rows []gatedb.Consent) ([]Consent, error) { return s.showConsents(ctx, tx, p, rows) })
	})
}

// OwnConsents lists a person's consents, each with what is still running since they withdrew it.
func (s *Service) OwnConsents(ctx context.Context, v people.Visitor) ([]Consent, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) ([]Consent, error) {
		rows, err := gatedb.New(tx).ListConsentsOfPeople(ctx, v.UUIDs(), tx.Tenant)
		if err != nil {
			return nil, err
		}
		var theirs []gatedb.Consent
		for _, row := range rows {
			if owns, err := s.people.Owns(ctx, tx, v, people.Identity(row.Person), people.Identity(row.Address)); err != nil {
				return nil, err
			} else if owns {
				theirs = append(theirs, row)
			}
		}
		own, err := s.readConsents(ctx, tx, theirs, func(words stored.Text[[]Agreement]) ([]Agreement, error) { return view.Own(words), nil })
		for i := range own {
			if own[i].State != ConsentIsWithdrawn {
				continue
			}
			records, err := runningAfter(ctx, tx, own[i].ID)
			if err != nil {
				return nil, err
			}
			if err := ledger.Recognise(ctx, s.Ledger, tx, access.Principal{}, records...); err != nil {
				return nil, err
			}
			for _, record := range records {
				if slots := v.Slots(record); slots != nil {
					own[i].Running = append(own[i].Running, jobOf(record, view.OwnText(record, slots, v.Language)))
				}
			}
		}
		return own, err
	})
}

// WithdrawOwnConsent withdraws one of a person's consents. No permit rests on it from then on.
func (s *Service) WithdrawOwnConsent(ctx context.Context, v people.Visitor, name string) error {
	return s.Ledger.Write(ctx, v.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, name, ErrNoSuchConsent, gatedb.New(tx).GetConsent)
		if err != nil {
			return err
		}
		if owns, err := s.people.Owns(ctx, tx.Tx, v, people.Identity(row.Person), people.Identity(row.Address)); err != nil {
			return err
		} else if !owns {
			return ErrNoSuchConsent
		}
		return withdraw(ctx, tx, &row, receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByPortal}})
	})
}
