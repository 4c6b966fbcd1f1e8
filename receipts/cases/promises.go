package cases

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// A decision can promise a correction and a remedy. Their case is told what becomes of each, and then promises them no longer.

var (
	aboutCorrection = []Measure{CorrectionProposed, Corrected, CorrectionDeclined}
	aboutRemedy     = []Measure{RemedyStarted, RemedyDone, RemedyImpossible, RemedyDropped}
)

var remedyMeasures = map[receipts.RemedyState]Measure{
	receipts.RemedyOpen: RemedyStarted, receipts.RemedyDone: RemedyDone,
	receipts.RemedyImpossible: RemedyImpossible, receipts.RemedyDropped: RemedyDropped,
}

// lastSaid is the latest of these measures in the case, with the step that said it, or nil.
func (f *storedCase) lastSaid(about []Measure) (Measure, *pastStep) {
	for i := range slices.Backward(f.steps) {
		for _, measure := range f.steps[i].Measures {
			if slices.Contains(about, measure) {
				return measure, &f.steps[i]
			}
		}
	}
	return "", nil
}

// asTheyStand replaces each of a decision's measures with the latest word on it.
func (f *storedCase) asTheyStand(measures []Measure) []Measure {
	measures = slices.Clone(measures)
	for i := range measures {
		for _, about := range [][]Measure{aboutCorrection, aboutRemedy} {
			if slices.Contains(about, measures[i]) {
				measures[i], _ = f.lastSaid(about)
			}
		}
	}
	return measures
}

// awaits reports whether news is of something that the case was promised, and differs from what it last heard.
// A decision of format 1 does not say which correction or remedy it meant.
func (f *storedCase) awaits(news *facts) bool {
	if news.Remedy != "" {
		said, in := f.lastSaid(aboutRemedy)
		return in != nil && said != news.Measures[0] && cmp.Or(in.Remedy, news.Remedy) == news.Remedy
	}
	said, in := f.lastSaid(aboutCorrection)
	return said == CorrectionProposed && cmp.Or(in.Correction, news.Correction) == news.Correction
}

// FollowUpJob tells a receipt's cases that a correction was declined, or else what its versions after Since have done about their promises.
type FollowUpJob struct {
	Tenant   id.Tenant    `json:"tenant"`
	Action   id.Action    `json:"action"`
	Since    int          `json:"since"`
	Declined id.Reference `json:"declined,omitzero"`
}

// Kind names the job in the queue.
func (FollowUpJob) Kind() string { return "follow_up_cases" }

// Watcher queues a FollowUpJob when a remedy moves, or a waiting correction is confirmed. Other receipts cost nothing.
// It is a job because an agent's report can finish a remedy, and mail needs the directory, which a group of writes cannot read.
var Watcher = ledger.Watcher{
	Concerns: func(_ *ledger.Tx, change *ledger.Change) bool { return newsIn(&change.Record, change.Since) != nil },
	Act: func(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
		for i := range changes {
			if err := queue.Add(ctx, tx.Tx, FollowUpJob{Tenant: tx.Tenant, Action: changes[i].Record.ID, Since: changes[i].Since}); err != nil {
				return err
			}
		}
		return nil
	},
}

// newsIn gives a remedy as it stands now, so that jobs which run out of order still end on the truth.
func newsIn(record *receipts.Record, since int) (news []facts) {
	for i := since; i < len(record.Versions); i++ {
		told := &record.Versions[i].Facts
		if remedy := told.Remedy; remedy != nil {
			news = append(news, facts{Remedy: remedy.Kind, Measures: []Measure{remedyMeasures[record.State.Remedy(remedy.Kind).State]}})
		}
		if made := told.Correction; made != nil && made.Review == receipts.Reviewed {
			news = append(news, facts{Correction: made.Reference, Measures: []Measure{Corrected}})
		}
	}
	return news
}

// FollowUp works a FollowUpJob.
func (s *Service) FollowUp(ctx context.Context, job FollowUpJob) error {
	return s.Ledger.Write(ctx, job.Tenant, func(tx *ledger.Tx) error {
		if job.Declined != "" {
			return s.followUp(ctx, tx, job.Action, facts{Correction: job.Declined, Measures: []Measure{CorrectionDeclined}})
		}
		record, err := tx.Record(ctx, job.Action)
		if err != nil {
			return err
		}
		return s.followUp(ctx, tx, job.Action, newsIn(&record, job.Since)...)
	})
}

// TellOfDeclined has the cases followed up that were promised a correction which will not be made.
func TellOfDeclined(ctx context.Context, tx *ledger.Tx, action id.Action, correction id.Reference) error {
	return queue.Add(ctx, tx.Tx, FollowUpJob{Tenant: tx.Tenant, Action: action, Declined: correction})
}

func (s *Service) followUp(ctx context.Context, tx *ledger.Tx, action id.Action, news ...facts) error {
	rows, err := casesdb.New(tx).ListCasesOnActions(ctx, []uuid.UUID{action.UUID()}, tx.Tenant)
	rows = slices.DeleteFunc(rows, func(row casesdb.Case) bool { return row.Person == uuid.Nil }) // An erased case has nobody to tell.
	if err != nil || len(rows) == 0 {
		return db.Doing("list a receipt's cases", err)
	}
	tenant, err := access.TenantOf(ctx, tx.Tx)
	if err != nil {
		return err
	}
	d, err := s.writerIn(ctx, tx, tenant, receipts.Counterfoil)
	if err != nil {
		return err
	}
	for _, row := range rows {
		f, err := withSteps(ctx, tx.Tx, row)
		if err != nil {
			return err
		}
		for i := range news {
			if !f.awaits(&news[i]) {
				continue
			}
			if err := d.take(ctx, f, step{move: FollowUp, facts: news[i]}); err != nil {
				return err
			}
		}
	}
	return nil
}
