package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

const consentPrefix = 'N'

// ErrNoSuchConsent is the answer for a consent that is missing, and for one that is somebody else's.
var ErrNoSuchConsent = fault.New(fault.NotFound, "There is no such consent.")

// Agreement is what a person has consented to.
type Agreement struct {
	OperationID string `json:"operation_id,omitzero" longest:"500" doc:"Your id for this consent. Sent again, it gives the same consent."`

	Email     string           `json:"email,omitzero" is:"mailbox"`
	Ref       string           `json:"ref,omitzero" longest:"500" doc:"Your own id for the person. This or an email is required."`
	Types     []string         `json:"types" required:"true" is:"code" longest:"500" most:"items" doc:"The types of action that it covers."`
	Purpose   string           `json:"purpose" required:"true" longest:"20000" doc:"What they agreed to, as put to them. The portal shows it."`
	Source    string           `json:"source,omitzero" longest:"500" doc:"Where and how they gave it."`
	GivenAt   receipts.Instant `json:"given_at,omitzero" doc:"By default, now."`
	ExpiresAt receipts.Instant `json:"expires_at,omitzero"`
}

func (a *Agreement) person() listed.Person { return listed.Person{Email: a.Email, Ref: a.Ref} }

func (a *Agreement) check(catalogue *receipts.Catalogue, now time.Time) error {
	var c input.Checker
	if c.Check(a); a.Email == "" && a.Ref == "" {
		c.Add("email", "is required, unless a ref is given")
	}
	checkTypes(&c, "types", catalogue, a.Types...)
	if a.GivenAt.Time = cmp.Or(a.GivenAt.Time, now); a.GivenAt.After(now.Add(24 * time.Hour)) { // Today's date may be ahead of UTC.
		c.Add("given_at", "cannot be in the future")
	}
	if !a.ExpiresAt.IsZero() && !a.ExpiresAt.After(now) {
		c.Add("expires_at", "must be in the future")
	}
	return c.Err()
}

// identities are the person's own, and then that of their address. Either may be how another record knows them.
func (s *Service) identities(tenant id.Tenant, person listed.Person) [2]uuid.UUID {
	own := s.people.IdentityOf(tenant, person).UUID()
	if person.Email == "" {
		return [2]uuid.UUID{own, own}
	}
	return [2]uuid.UUID{own, s.people.IdentityOf(tenant, listed.Person{Email: person.Email}).UUID()}
}

// RecordConsent records a person's consent. No agent can. A repeat of an operation id never revives a withdrawn consent.
func (s *Service) RecordConsent(ctx context.Context, p access.Principal, agreement Agreement) (Consent, error) {
	consent := id.New[uuid.UUID]()
	err := s.write(ctx, p, role.ManageOutcomes, func(tx *ledger.Tx) error {
		undated := agreement.GivenAt.IsZero()
		if err := agreement.check(&tx.Recorder().Catalogue, tx.Now); err != nil {
			return err
		}
		operation := operationOf(tx, "consent", p, agreement.OperationID)
		if agreement = rewrite.All(agreement, tx.Recorder().Scrubber); operation != nil {
			if earlier, err := gatedb.New(tx).GetConsentByOperation(ctx, tx.Tenant, operation); err == nil {
				consent = earlier.ID
				return checkSameConsent(ctx, tx.Tx, earlier, agreement, undated)
			} else if !db.IsMissing(err) {
				return err
			}
		}
		if _, err := s.people.Enrol(ctx, tx.Tx, p.Tenant, agreement.person()); err != nil {
			return err
		}
		known := s.identities(tx.Tenant, agreement.person())
		row := gatedb.InsertConsentParams{
			TenantID: tx.Tenant, ID: consent, Person: known[0], Address: known[1], Types: agreement.Types, RecordedAt: tx.Now,
			Operation: operation,
		}
		if !agreement.ExpiresAt.IsZero() {
			row.ExpiresAt = &agreement.ExpiresAt.Time
		}
		recorded := event[Agreement]{topic: TopicConsent, subject: consent, kind: "recorded", by: tx.Author(p), words: &agreement}
		if err := gatedb.New(tx).InsertConsent(ctx, row); err != nil {
			return fmt.Errorf("save a consent: %w", err)
		}
		return recorded.log(ctx, tx)
	})
	if err != nil {
		return Consent{}, err
	}
	return s.Consent(ctx, p, consent.String())
}

func checkSameConsent(ctx context.Context, tx *db.Tx, earlier gatedb.Consent, again Agreement, undated bool) error {
	first, err := only(groundsOf[Agreement](ctx, tx, []gatedb.Consent{earlier}, consentID))
	if err != nil {
		return err
	}
	if undated {
		again.GivenAt = first.GivenAt
	}
	if same, err := sameWords(first, again); err != nil || same {
		return err
	}
	return fault.New(fault.Conflict, "You have already sent this, and that recorded a different consent, %s.",
		referenceOf(consentPrefix, earlier.ID))
}

// WithdrawConsent is for a person who has told the organisation by some other way than the portal.
func (s *Service) WithdrawConsent(ctx context.Context, p access.Principal, name string) error {
	return s.write(ctx, p, role.ManageOutcomes, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, name, ErrNoSuchConsent, gatedb.New(tx).GetConsent)
		if err != nil {
			return err
		}
		return withdraw(ctx, tx, &row, tx.Author(p))
	})
}

func withdraw(ctx context.Context, tx *ledger.Tx, row *gatedb.Consent, by receipts.Author) error {
	if row.WithdrawnAt != nil {
		return nil
	}
	withdrawn := event[remark]{topic: TopicConsent, subject: row.ID, kind: "withdrawn", by: by}
	if err := gatedb.New(tx).WithdrawConsent(ctx, tx.Now, tx.Tenant, row.ID); err != nil {
		return fmt.Errorf("withdraw a consent: %w", err)
	}
	if slices.ContainsFunc(row.Types, func(kind string) bool { return !slices.Contains(tx.InForce().Withdrawn, kind) }) {
		tx.TouchSettings()
	}
	if err := withdrawn.log(ctx, tx); err != nil {
		return err
	}
	return queue.Add(ctx, tx.Tx, MarkRunningJob{Tenant: tx.Tenant, Consent: row.ID})
}

// consentsOf gives each person's consents to a type of action.
func (s *Service) consentsOf(ctx context.Context, tx *db.Tx, persons []listed.Person, actionType string) ([][]gatedb.Consent, error) {
	if len(persons) == 0 {
		return nil, nil
	}
	persons, err := s.people.Complete(ctx, tx, persons)
	if err != nil {
		return nil, err
	}
	var wanted []uuid.UUID
	for _, person := range persons {
		known := s.identities(tx.Tenant, person)
		wanted = append(wanted, known[:]...)
	}
	rows, err := gatedb.New(tx).ListConsentsOfPeople(ctx, wanted, tx.Tenant)
	if err == nil {
		err = dateByGiving(ctx, tx, rows)
	}
	byIdentity := map[uuid.UUID][]gatedb.Consent{}
	for _, row := range rows {
		if slices.Contains(row.Types, actionType) {
			byIdentity[row.Person], byIdentity[row.Address] = append(byIdentity[row.Person], row), append(byIdentity[row.Address], row)
		}
	}
	theirs := make([][]gatedb.Consent, len(persons))
	for i := range persons {
		own, address := wanted[2*i], wanted[2*i+1]
		// Two refs may share an address, and neither speaks for the other.
		theirs[i] = slices.DeleteFunc(slices.Concat(byIdentity[own], byIdentity[address]), func(row gatedb.Consent) bool {
			return own != address && row.Person != row.Address && row.Person != own
		})
	}
	return theirs, err
}

// consentState sums one person's consents up. A withdrawal outweighs all that were given before it.
func consentState(rows []gatedb.Consent, now time.Time) (state ConsentState) {
	withdrawn := lastWithdrawal(rows)
	if !withdrawn.IsZero() {
		state = ConsentIsWithdrawn
	}
	if slices.ContainsFunc(rows, func(row gatedb.Consent) bool {
		return stateOfConsent(&row, now) == ConsentInForce && row.RecordedAt.After(withdrawn)
	}) {
		return ConsentInForce
	}
	return state
}

func (h *assessment) checkConsent(ctx context.Context) error {
	return h.checkConsentOf(ctx, h.terms.People)
}

func (h *assessment) checkConsentOf(ctx context.Context, people []listed.Person) error {
	needed := h.authority != nil && h.authority.fit(&h.terms, h.statedType).detail.NeedsConsent
	h.reasons.addIf(NoConsent, needed && len(people) == 0)
	theirs, err := h.consentsOf(ctx, h.tx.Tx, people, h.terms.Type)
	for _, rows := range theirs {
		state := consentState(rows, h.tx.Now)
		h.reasons.addIf(ConsentWithdrawn, state == ConsentIsWithdrawn)
		h.reasons.addIf(NoConsent, needed && state == "")
	}
	return err
}

func (s *Service) reachedByWithdrawal(ctx context.Context, tx *db.Tx, consent uuid.UUID) (runningSearch, error) {
	row, err := gatedb.New(tx).GetConsent(ctx, tx.Tenant, consent)
	if err != nil {
		return runningSearch{}, err
	}
	agreed, err := only(groundsOf[Agreement](ctx, tx, []gatedb.Consent{row}, consentID))
	if err != nil {
		return runningSearch{}, err
	}
	known, err := only(s.people.Complete(ctx, tx, []listed.Person{agreed.person()}))
	if err != nil {
		return runningSearch{}, err
	}
	kinds, err := catalogue.Load(ctx, tx)
	terms, theirs := s.Ledger.Terms(tx.Tenant), s.identities(tx.Tenant, known)
	isTheirs := func(line listed.Line) bool {
		onLine := s.identities(tx.Tenant, line.Person)
		return slices.Contains(theirs[:], onLine[0]) || onLine[1] == row.Person
	}
	return runningSearch{
		cause: consent, told: "A consent was withdrawn while it was still running",
		among: search.Any(search.Has(terms.Of(search.Person, known.Email)), search.Has(terms.Of(search.Person, known.Ref))),
		applies: func(record *receipts.Record) bool {
			return slices.Contains(row.Types, typeOf(&kinds, record)) && slices.ContainsFunc(affectedOn(record), isTheirs)
		},
	}, err
}
