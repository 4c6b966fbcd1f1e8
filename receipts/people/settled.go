package people

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/peopledb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// SettledJob tells the next slice of a receipt's affected people how it ended.
type SettledJob struct {
	Tenant id.Tenant   `json:"tenant"`
	Action id.Action   `json:"action"`
	Result view.Result `json:"result"`
	From   int         `json:"from_slot"`
}

// Kind names the job in the queue.
func (SettledJob) Kind() string { return "tell_of_result" }

// Settlements queues a mail for each receipt that settles, if the tenant has chosen its type. Other receipts cost no job.
func (s *Service) Settlements() ledger.Projection {
	return ledger.Projection{Name: "settlements", Follow: s.queueSettled}
}

// settles reports whether a change brought a result that is news. That of an imported action is history.
func settles(change *ledger.Change) bool {
	result := view.ResultOf(change.Verdict)
	return result.IsSettled() && !change.Record.IsImported() && (change.Since == 0 || view.ResultOf(change.Before().State.Verdict()) != result)
}

func (s *Service) queueSettled(ctx context.Context, tx *ledger.Following, changes []ledger.Change) error {
	var settled []*ledger.Change
	for i := range changes {
		if settles(&changes[i]) {
			settled = append(settled, &changes[i])
		}
	}
	if s.Outbox == nil || settled == nil {
		return nil
	}
	portal, err := peopledb.New(tx).GetPortal(ctx, tx.Tenant)
	if err != nil && !db.IsMissing(err) {
		return fmt.Errorf("read which types are mailed: %w", err)
	}
	for _, change := range settled {
		if len(portal.MailedTypes) == 0 || !slices.Contains(portal.MailedTypes, change.Record.Type()) {
			continue
		}
		if err := queue.Add(ctx, tx.Tx, SettledJob{Tenant: tx.Tenant, Action: change.Record.ID, Result: view.ResultOf(change.Verdict)}); err != nil {
			return fmt.Errorf("queue the mail about a result: %w", err)
		}
	}
	return nil
}

// TellSettled works a SettledJob. It says nothing if the result has changed again since.
func (s *Service) TellSettled(ctx context.Context, job SettledJob) error {
	return s.Ledger.InTenant(ctx, job.Tenant, func(tx *db.Tx) error {
		record, err := ledger.Load(ctx, tx, job.Action, ledger.WithoutAppendix)
		if err != nil || view.ResultOf(record.State.Verdict()) != job.Result {
			return err
		}
		meant := view.MeantFor(&record)
		mailing := Mailing{
			From: job.From, Most: MailedInAJob, Write: settledLetter(&record),
			Includes: func(line *listed.Line) bool { return meant[line.Slot] && line.Is(listed.Affected) },
		}
		if job.From, err = s.PostToRoster(ctx, tx, &record, mailing); err != nil || job.From == 0 {
			return err
		}
		return queue.Add(ctx, tx, job)
	})
}

func settledLetter(record *receipts.Record) func(say.Language) Letter {
	reference := record.State.Opening.Reference
	return func(language say.Language) Letter {
		return Letter{
			Subject:    cmp.Or(view.News(record, language), language.Say("mail.settled_subject", say.With("Reference", reference))),
			Paragraphs: []string{language.Say("mail.settled", say.With("Reference", reference))},
			Path:       "/receipts/" + string(reference),
		}
	}
}
