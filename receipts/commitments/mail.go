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
