package commitments

import (
	"context"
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

func (p post) ready(f *storedCommitment) error {
	if f.party.Email == "" {
		return fault.New(fault.Conflict, "The address of this counterparty was erased. An owner can register another.")
	}
	if p.Outbox == nil {
		return fault.New(fault.Conflict, "This counterparty is reached by mail, and this server sends none.")
	}
	return nil
}

func (p post) carry(ctx context.Context, f *storedCommitment, m *deal.Message) (*answer, error) {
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

func (f *storedCommitment) letter(from string, m *deal.Message, link string) outbox.Letter {
	language, shared := say.Tag(f.party.Language).Language(), f.Shared()
	step := m.Step
	if step == deal.AskCancel && f.State == deal.Cancelled { // A withdrawal asks nothing of them.
		step = deal.Cancel
	}
	subject := language.Say("offer_mail.subject", say.With("Message", language.Say(messageNames[step])), say.With("Organisation", from))
	lines := []string{language.Say("offer_mail.about", say.With("Subject", subject), say.Number("Version", shared.Version))}
	if shared.Amends != uuid.Nil {
		lines = append(lines, language.Say("offer.amends_earlier"))
	}
	if m.Text != "" {
		lines = append(lines, language.Say("offer_mail.quote", say.With("Text", m.Text)))
	}
	for _, clause := range Clauses(language, &shared.Terms) {
		if clause.Text != "" {
			lines = append(lines, clause.Name+": "+clause.Text)
		}
	}
	lines = append(lines, language.Say("offer_mail.fingerprint", say.With("Hash", shared.Hash)),
		language.Say("offer_mail.warning", say.With("Counterparty", f.party.Name)))
	return outbox.Letter{
		To: f.party.Email, Language: string(language.Tag()), Subject: subject, Paragraphs: lines,
		Attachment: outbox.Attachment{Name: "terms.json", Content: shared.Canonical()},
		Button:     outbox.Button{Label: language.Say("offer_mail.button"), URL: link},
	}
}
