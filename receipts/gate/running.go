package gate

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// RunningJob is work that goes on at a provider in spite of a stop or a withdrawn consent.
type RunningJob struct {
	Receipt     id.Reference `json:"receipt"`
	Description string       `json:"description,omitzero"`
	HowToCancel string       `json:"how_to_cancel,omitzero" doc:"Left out if the agent did not say."`
}

// MarkRunningJob marks what is still running after a stop or a withdrawn consent.
type MarkRunningJob struct {
	Tenant  id.Tenant `json:"tenant"`
	Stop    uuid.UUID `json:"stop,omitzero"`
	Consent uuid.UUID `json:"consent,omitzero"`
}

// Kind names the job in the queue.
func (MarkRunningJob) Kind() string { return "mark_stragglers" }

var runningStatuses = []string{
	string(receipts.Requested), string(receipts.Accepted), string(receipts.Executing),
	string(receipts.Disputed), string(receipts.CancelRequested),
}

// isRunning leaves out routine work that rests once it is handed over.
func isRunning(record *receipts.Record) bool {
	verdict := record.State.Verdict()
	if !slices.Contains(runningStatuses, string(verdict.Status)) {
		return false
	}
	return record.IsRunningJob(verdict) || verdict.Outcome == receipts.Accepted && verdict.Basis != receipts.HandedOver
}

// runningSearch says where to look for the jobs that a stop or a withdrawal reaches, and how to know one.
type runningSearch struct {
	cause   uuid.UUID
	among   search.Query
	applies func(*receipts.Record) bool
	told    receipts.Sentence
}

// MarkRunning puts a question on each, for its owner and its people, with how to cancel it.
func (s *Service) MarkRunning(ctx context.Context, job MarkRunningJob) error {
	c, err := ledger.Read(ctx, s.Ledger, job.Tenant, func(tx *db.Tx) (runningSearch, error) {
		if job.Stop != uuid.Nil {
			return s.reachedByStop(ctx, tx, job.Stop)
		}
		return s.reachedByWithdrawal(ctx, tx, job.Consent)
	})
	if err != nil {
		return err
	}
	terms := s.Ledger.Terms(job.Tenant)
	var running []search.Query
	for _, status := range runningStatuses {
		running = append(running, search.Has(terms.Of(search.Status, status)))
	}
	found, err := ledger.Read(ctx, s.Ledger, job.Tenant, func(tx *db.Tx) (found []id.Action, _ error) {
		err := eachMatch(ctx, tx, search.All(c.among, search.Any(running...)), math.MaxInt, func(record *receipts.Record) bool {
			if isRunning(record) && c.applies(record) {
				found = append(found, record.ID)
			}
			return true
		})
		return found, err
	})
	if err != nil {
		return err
	}
	return s.inSlices(ctx, job.Tenant, found, c.mark)
}

func (s *Service) reachedByStop(ctx context.Context, tx *db.Tx, stop uuid.UUID) (runningSearch, error) {
	row, err := gatedb.New(tx).GetStop(ctx, tx.Tenant, stop)
	if err != nil {
		return runningSearch{}, err
	}
	words, err := only(groundsOf[stopped](ctx, tx, []gatedb.Stop{row}, stopID))
	terms := s.Ledger.Terms(tx.Tenant)
	c := runningSearch{cause: stop, among: search.All(), told: "A stop came while it was still running", applies: func(record *receipts.Record) bool {
		return row.LiftedAt == nil && actorOf(record).isHeldBy(terms.Hasher, row)
	}}
	switch words.Scope {
	case TaskScope:
		c.among = named(terms, search.Task, words.Name)
	case AgentScope:
		c.among = search.Any(search.Has(terms.Of(search.Key, words.Name)), search.Has(terms.Of(search.Agent, words.Name)))
	default:
	}
	return c, err
}

func (c *runningSearch) mark(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	if isNew, err := gatedb.New(tx).InsertStillRunning(ctx, tx.Tenant, c.cause, record.ID); err != nil || isNew == 0 {
		return err
	}
	question := "It is still running after a stop. The agent did not say how to cancel it, so ask the provider."
	if how := particularsOf(record).Job.HowToCancel; how != "" {
		question = "It is still running after a stop. To cancel it: " + how
	}
	_, err := tx.Note(ctx, record.ID, receipts.Note{
		Kind: receipts.KindStopped, Told: c.told, Text: question, Facts: receipts.Facts{Question: &receipts.QuestionFacts{}},
	}, receipts.Counterfoil)
	return err
}

// closeRunningQuestion answers our own question once the job has ended.
func closeRunningQuestion(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
	for _, raised := range record.State.Questions {
		if record.Versions[raised-1].Kind != receipts.KindStopped || isRunning(record) || record.State.Exposure() == receipts.Unresolved {
			continue
		}
		if err := answerQuestion(ctx, tx, record, raised, "It is no longer running"); err != nil {
			return err
		}
	}
	return nil
}

func runningAfter(ctx context.Context, tx *db.Tx, cause uuid.UUID) ([]*receipts.Record, error) {
	actions, err := gatedb.New(tx).ListStillRunning(ctx, gatedb.ListStillRunningParams{
		TenantID: tx.Tenant, Cause: cause, Statuses: runningStatuses, Most: sliceSize,
	})
	if err != nil {
		return nil, err
	}
	records, err := loadAll(ctx, tx, actions)
	return slices.DeleteFunc(records, func(record *receipts.Record) bool { return !isRunning(record) }), err
}

func (s *Service) runningFor(ctx context.Context, tx *db.Tx, p access.Principal, cause uuid.UUID) (running []RunningJob, _ error) {
	records, err := runningAfter(ctx, tx, cause)
	if err != nil {
		return nil, err
	}
	err = ledger.Recognise(ctx, s.Ledger, tx, p, records...)
	for _, record := range records {
		if text, visible := view.TextFor(p, record); visible {
			running = append(running, jobOf(record, text))
		}
	}
	return running, err
}

func jobOf(record *receipts.Record, text view.Text) RunningJob {
	return view.Show(text, stored.Map(record.Particulars(), func(known receipts.Particulars) RunningJob {
		return RunningJob{record.State.Opening.Reference, known.Description, known.Job.HowToCancel}
	}))
}
