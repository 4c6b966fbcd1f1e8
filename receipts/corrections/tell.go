package corrections

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// The first few people are told with the correction itself, and the rest by jobs, which need no lock.
const toldAtOnce = 100

// TellJob tells the next slice of a receipt's people that it was corrected, or that a remedy has moved.
type TellJob struct {
	Tenant   id.Tenant `json:"tenant"`
	Action   id.Action `json:"action"`
	From     int       `json:"from_slot"`
	OfRemedy bool      `json:"of_remedy,omitzero"`
}

// Kind names the job in the queue.
func (TellJob) Kind() string { return "tell_of_correction" }

// Tell works a TellJob. It reads the list afresh, so nobody who has been struck off since is told.
func (s *Service) Tell(ctx context.Context, job TellJob) error {
	return s.Ledger.InTenant(ctx, job.Tenant, func(tx *db.Tx) error {
		record, err := ledger.Load(ctx, tx, job.Action, ledger.WithoutAppendix)
		if err != nil {
			return err
		}
		return s.tell(ctx, tx, &record, job, people.MailedInAJob)
	})
}

func (s *Service) tell(ctx context.Context, tx *db.Tx, record *receipts.Record, job TellJob, most int) error {
	if s.Outbox == nil {
		return nil
	}
	next, err := s.people.PostToRoster(ctx, tx, record, people.Mailing{
		From: job.From, Most: most, Write: job.letter(record.State.Opening.Reference),
		Includes: func(line *listed.Line) bool {
			return line.Is(listed.Affected, listed.Instructed, listed.Approved)
		},
	})
	if err != nil || next == 0 {
		return err
	}
	return queue.Add(ctx, tx, TellJob{Tenant: tx.Tenant, Action: record.ID, From: next, OfRemedy: job.OfRemedy})
}

func (job TellJob) letter(receipt id.Reference) func(say.Language) people.Letter {
	subject, news := say.Phrase("mail.corrected_subject"), say.Phrase("mail.corrected")
	if job.OfRemedy {
		subject, news = "mail.remedy_subject", "mail.remedy"
	}
	return func(language say.Language) people.Letter {
		return people.Letter{
			Subject:    language.Say(subject, say.With("Reference", receipt)),
			Paragraphs: []string{language.Say(news)},
			Path:       "/receipts/" + string(receipt),
		}
	}
}
