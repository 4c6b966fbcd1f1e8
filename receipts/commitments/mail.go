package commitments

import (
	"cmp"
	"context"
	"crypto/hmac"
	"encoding/base64"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

// post is the transport for a counterparty without software: a mail out, and a page to answer on.
type post struct{ *Service }

func (post) patience() time.Duration { return 3 * 24 * time.Hour }

func (p post) ready(f *file) error {
	if f.party.Email == "" {
		return fault.New(fault.Conflict, "The address of this counterparty was erased. An owner can register another.")
	}
	if p.Outbox == nil {
		return fault.New(fault.Conflict, "This counterparty is reached by mail, and this server sends none.")
	}
	return nil
}

func (p post) carry(ctx context.Context, f *file, m *deal.Message) (*answer, error) {
	if p.ready(f) != nil {
		return nil, silence("This server sends no mail, or has no address for them")
	}
	return nil, p.DB.InTenant(ctx, f.row.TenantID, func(tx *db.Tx) error {
		tenant, err := access.TenantOf(ctx, tx)
		if err != nil {
			return err
		}
		return p.Outbox.Post(ctx, tx, f.letter(tenant.Name, m, p.PublicURL+"/p/"+tenant.Slug+linkPath+p.token(f)))
	})
}

const linkPath = "/commitments/"

func (f *file) letter(from string, m *deal.Message, link string) outbox.Letter {
	language, shared := say.Language(f.party.Language), f.Shared()
	word := func(english, russian string, args ...any) string {
		return language.Say(say.Both(english, russian), args...)
	}
	subject := word("%s from %s", "%s от %s", language.Say(messageNames[m.Step]), from)
	lines := []string{word("%s, about version %d of these terms.", "%s. Версия условий: %d.", subject, shared.Version)}
	if shared.Amends != uuid.Nil {
		lines = append(lines, language.Say(AmendsEarlier))
	}
	if m.Text != "" {
		lines = append(lines, word("They write: “%s”", "Вам пишут: «%s»", m.Text))
	}
	for _, clause := range Clauses(language, &shared.Terms) {
		if clause.Text != "" {
			lines = append(lines, clause.Name+": "+clause.Text)
		}
	}
	lines = append(lines, word("The fingerprint (SHA-256) of the terms is %s.", "Отпечаток условий (SHA-256): %s.", shared.Hash),
		word("Anyone who has this mail can answer for %s, so pass it on with care.",
			"Любой, у кого есть это письмо, может ответить от имени %s, поэтому пересылайте его осторожно.", f.party.Name))
	return outbox.Letter{
		To: f.party.Email, Language: string(language), Subject: subject, Paragraphs: lines,
		Attachment: outbox.Attachment{Name: "terms.json", Content: shared.Canonical()},
		Button:     outbox.Button{Label: word("Read and answer", "Прочитать и ответить"), URL: link},
	}
}

// token opens one commitment. It stops working when the counterparty's address changes.
func (s *Service) token(f *file) string {
	mark := s.Keys.Hash(f.row.TenantID, "commitment links", f.row.Subject.String()+f.party.Email)
	return base64.RawURLEncoding.EncodeToString(slices.Concat(f.row.ID[:], mark))
}

func (s *Service) opens(token string, f *file) bool {
	return f.party.PublicKey == "" && f.Shared() != nil && hmac.Equal([]byte(token), []byte(s.token(f)))
}

// named is the commitment that a token claims to open. One that is malformed names nothing.
func named(token string) (commitment uuid.UUID) {
	decoded, _ := base64.RawURLEncoding.DecodeString(token)
	copy(commitment[:], decoded)
	return commitment
}

// Invitation is all that a counterparty sees on its page.
type Invitation struct {
	Offer       deal.Offer
	Position    deal.Position
	Replaced    bool
	Theirs      bool // The counterparty wrote these terms.
	CancelAsked deal.Actor
	Remains     string // What a cancellation left, or would leave.
	Steps       []deal.Step
}

// Invitation reads the commitment that a link opens, and changes nothing.
func (s *Service) Invitation(ctx context.Context, tenant access.Tenant, token string) (Invitation, error) {
	f, err := db.Read(ctx, s.DB, tenant.ID, func(tx *db.Tx) (*file, error) { return readFile(ctx, tx, named(token)) })
	if err != nil || !s.opens(token, f) {
		return Invitation{}, cmp.Or[error](err, errNoSuchCommitment)
	}
	shown := Invitation{
		Offer: f.Shared().Offer, Position: f.Position(), Theirs: f.Shared().By == deal.Them, CancelAsked: f.CancelAskedBy,
		Replaced: f.IsReplaced(), Remains: cmp.Or(f.Remains, f.WouldRemain(s.DB.Now())),
	}
	for _, step := range pageSteps {
		steps, _ := f.Hear(&deal.Message{Step: step, TermsHash: f.Shared().Hash})
		if step == deal.Write && f.Can(step, deal.Them) || len(steps) > 0 && (step != deal.Accept || !shown.Theirs) {
			shown.Steps = append(shown.Steps, step)
		}
	}
	return shown, nil
}

var pageSteps = []deal.Step{
	deal.Acknowledge, deal.Accept, deal.Decline, deal.Write, deal.Report, deal.Fail, deal.AskCancel, deal.Cancel, deal.RefuseCancel,
}

// PageAnswer is what a counterparty sends from its page.
type PageAnswer struct {
	Step       deal.Step
	TermsHash  deal.Hash // Of the terms that the page showed.
	Name, Text string
	Terms      deal.Provisions // For a counter-offer.
}

// Answer records a counterparty's answer. One that came too late is recorded too, and then refused.
func (s *Service) Answer(ctx context.Context, tenant access.Tenant, token string, given *PageAnswer) error {
	var refusal string
	err := s.change(ctx, tenant.ID, named(token), func(d *desk) (err error) {
		if !s.opens(token, d.file) {
			return errNoSuchCommitment
		}
		m, err := d.pageMessage(given)
		if err != nil {
			return err
		}
		refusal, err = d.hear(ctx, m, deal.Provenance{
			Author: given.Name + " of " + d.party.Name, Means: "The link that we mailed to their registered address; the name is as typed",
		})
		return err
	})
	if err == nil && refusal != "" {
		return fault.New(fault.Conflict, "Your answer is on record, and changes nothing, because %s.", refusal)
	}
	return err
}

func (d *desk) pageMessage(given *PageAnswer) (m *deal.Message, err error) {
	var wrong fault.Fields
	deal.Required(&wrong, "name", &given.Name, deal.MostName)
	deal.Optional(&wrong, "text", &given.Text, deal.MostText)
	if !slices.Contains(pageSteps, given.Step) {
		wrong.Add("step", "must be chosen")
	}
	m = &deal.Message{Step: given.Step, TermsHash: given.TermsHash, Text: given.Text}
	if wrong != nil || given.Step != deal.Write {
		return m, wrong.Err()
	}
	if given.TermsHash != d.Shared().Hash {
		return nil, fault.New(fault.Conflict, "The terms have changed since you opened this page. Read them, and answer again.")
	}
	if m.Offer, err = d.offer(d.Shared().Version+1, d.Shared().Parties, &given.Terms); err == nil {
		m.TermsHash = m.Offer.Hash()
	}
	return m, err
}
