package commitments

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Counterparty is an organisation that we deal with. It has an address and a key, or else an email address.
type Counterparty struct {
	Name      string  `json:"name" required:"true" longest:"200"`
	URL       string  `json:"url,omitzero" longest:"2000" doc:"Where it takes signed messages."`
	PublicKey string  `json:"public_key,omitzero" longest:"200" doc:"Its Ed25519 key: 32 bytes in base64url."`
	Email     string  `json:"email,omitzero" doc:"For a counterparty without software."`
	Agent     string  `json:"agent,omitzero" longest:"200" doc:"The name of the agent key that handles the offers which it begins."`
	Owner     string  `json:"owner,omitzero" is:"mailbox" doc:"The email address of who answers for commitments with it. By default, the caller's."`
	Language  say.Tag `json:"language,omitzero" enum:"en,de,es,fr,pl,ru" doc:"Of the mail that it gets. By default, en."`
}

// CounterpartyPage is one page of counterparties, with what they need to register us in turn.
type CounterpartyPage struct {
	OurURL       string `json:"our_url"`
	OurPublicKey string `json:"our_public_key"`
	paging.Page[Counterparty]
}

// AddCounterparty adds a counterparty, and refuses a name that another has.
func (s *Service) AddCounterparty(ctx context.Context, p access.Principal, c Counterparty) error {
	return s.register(ctx, p, c, true)
}

// Register adds a counterparty, or replaces the details of the one with that name.
func (s *Service) Register(ctx context.Context, p access.Principal, c Counterparty) error {
	return s.register(ctx, p, c, false)
}

func (s *Service) register(ctx context.Context, p access.Principal, c Counterparty, isNew bool) error {
	if err := p.Require(role.GrantAuthority); err != nil {
		return err
	}
	if strings.TrimSpace(c.Owner) == "" {
		c.Owner = p.Email
	}
	if err := c.check(); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		scrubber := tx.Recorder().Scrubber
		if c.Name = scrubber.Text(c.Name); scrubber.Text(c.URL) != c.URL {
			return fault.InvalidField("url", "must not hold a password or a token")
		}
		if _, err := findParty(ctx, tx.Tx, c.Name); isNew && !fault.Is(err, fault.NotFound) {
			return cmp.Or(err, fault.InvalidField("name", "is registered already. To alter that one, use Change beside it"))
		}
		other, err := commitmentsdb.New(tx).GetCounterpartyByKey(ctx, tx.Tenant, c.PublicKey)
		if err == nil && other.Handle != receipts.Lower(c.Name) {
			return fault.InvalidField("public_key", "is already registered for %s", other.Name)
		}
		if err != nil && !db.IsMissing(err) {
			return err
		}
		saved, err := commitmentsdb.New(tx).SaveCounterparty(ctx, commitmentsdb.SaveCounterpartyParams{
			TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Handle: receipts.Lower(c.Name), Name: c.Name,
			Email: c.Email, Url: c.URL, PublicKey: c.PublicKey, Agent: receipts.Lower(c.Agent), Owner: c.Owner, Language: string(c.Language),
		})
		if err != nil {
			return err
		}
		return logSetting(ctx, tx, p, "counterparty", "saved", &registration{saved, c.URL, c.PublicKey})
	})
}

// registration is what the log keeps of a counterparty. It leaves out the name and the email address, which can be a person's.
type registration struct {
	ID        uuid.UUID `json:"id"`
	URL       string    `json:"url,omitzero"`
	PublicKey string    `json:"public_key,omitzero"`
}

// Counterparty reads one by its name.
func (s *Service) Counterparty(ctx context.Context, p access.Principal, name string) (Counterparty, error) {
	if err := mayRead(p); err != nil {
		return Counterparty{}, err
	}
	row, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (commitmentsdb.Counterparty, error) { return findParty(ctx, tx, name) })
	return showParty(p, &row), err
}

func findParty(ctx context.Context, tx *db.Tx, name string) (commitmentsdb.Counterparty, error) {
	row, err := commitmentsdb.New(tx).GetCounterpartyByHandle(ctx, tx.Tenant, receipts.Lower(input.Storable(name)))
	if db.IsMissing(err) {
		err = fault.New(fault.NotFound, "There is no such counterparty.")
	}
	return row, err
}

// RemoveCounterparty removes one with which no commitment is on record.
func (s *Service) RemoveCounterparty(ctx context.Context, p access.Principal, name string) error {
	if err := p.Require(role.GrantAuthority); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		row, err := findParty(ctx, tx.Tx, name)
		if err != nil {
			return err
		}
		if removed, err := commitmentsdb.New(tx).DeleteUnusedCounterparty(ctx, tx.Tenant, row.ID); err != nil || removed == 0 {
			return cmp.Or[error](err, fault.New(fault.Conflict, "Commitments with %s are on record, so it stays until they are erased.", row.Name))
		}
		return logSetting(ctx, tx, p, "counterparty", "removed", &registration{ID: row.ID})
	})
}

func logSetting[T any](ctx context.Context, tx *ledger.Tx, p access.Principal, of journal.Topic, kind string, setting *T) error {
	return ledger.Append(ctx, tx, &journal.Event[receipts.Reporter, *T]{
		Topic: of, Subject: id.New[uuid.UUID](), Version: 1, Kind: kind, Facts: tx.Author(p).Reporter, Words: setting,
	})
}

func (c *Counterparty) check() error {
	c.Language = cmp.Or(say.Choose(string(c.Language), say.BuiltIn), c.Language, say.DefaultTag) // A tag such as de-AT will do.
	var wrong input.Checker
	wrong.Check(c)
	var valid bool
	signed, mailed := c.URL != "" || c.PublicKey != "", strings.TrimSpace(c.Email) != ""
	if c.Email, valid = access.ParseEmail(c.Email); !valid && (mailed || !signed) {
		wrong.Add("email", "must be an email address, unless you give an address for signed messages and a key")
	}
	if !signed {
		return wrong.Err()
	}
	if address, err := url.Parse(c.URL); err != nil || address.Host == "" || address.User != nil || address.Fragment != "" ||
		address.Scheme != "https" && address.Scheme != "http" {
		wrong.Add("url", "must be a whole address, such as https://example.com/api/v1/peers/acme")
	}
	key := decodeKey(c.PublicKey)
	if c.PublicKey = encodeKey(key); len(key) != ed25519.PublicKeySize {
		wrong.Add("public_key", "must be an Ed25519 public key: 32 bytes in base64")
	}
	return wrong.Err()
}

func encodeKey(key ed25519.PublicKey) string { return base64.RawURLEncoding.EncodeToString(key) }

// decodeKey reads either alphabet of base64. It gives nil for anything else.
func decodeKey(text string) ed25519.PublicKey {
	key, err := base64.RawURLEncoding.DecodeString(strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(text))
	if err != nil {
		return nil
	}
	return key
}

// Counterparties lists them by name.
func (s *Service) Counterparties(ctx context.Context, p access.Principal, cursor string) (CounterpartyPage, error) {
	if err := mayRead(p); err != nil {
		return CounterpartyPage{}, err
	}
	cursor = input.Storable(cursor)
	rows, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]commitmentsdb.Counterparty, error) {
		return commitmentsdb.New(tx).ListCounterparties(ctx, tx.Tenant, cursor, pageSize+1)
	})
	page := CounterpartyPage{OurURL: s.peerURL(p.Tenant), OurPublicKey: s.keyID(p.Tenant.ID)}
	rows, page.NextCursor = paging.Cut(rows, pageSize, func(last commitmentsdb.Counterparty) string { return last.Handle })
	for i := range rows {
		page.Items = append(page.Items, showParty(p, &rows[i]))
	}
	return page, err
}

// Withheld stands for an address that its reader may not see.
const Withheld = "(address withheld)"

// showParty gives the contact's address only to a reader who may see people's details.
func showParty(p access.Principal, row *commitmentsdb.Counterparty) Counterparty {
	shown := Counterparty{
		Name: row.Name, URL: row.Url, PublicKey: row.PublicKey, Email: row.Email, Agent: row.Agent, Owner: row.Owner,
		Language: say.Tag(row.Language),
	}
	if reach := view.RightsOf(p).People; row.Email != "" && reach != view.Everywhere && (reach != view.Owned || !p.Addresses().Has(row.Owner)) {
		shown.Email = Withheld
	}
	return shown
}
