package cases

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// ErasureJob carries out whatever erasure is due in a tenant, upheld requests first.
type ErasureJob struct {
	Tenant id.Tenant `json:"tenant"`
}

// Kind names the job in the queue.
func (ErasureJob) Kind() string { return "erase_what_is_due" }

// decideErasure queues what a decision agrees to erase: everything recorded so far if the request
// is upheld, and its own receipt if it is upheld in part. An appeal's decision replaces the first.
func (d *writer) decideErasure(ctx context.Context, f *storedCase, outcome Outcome) ([]Measure, error) {
	owed := retentiondb.SaveErasureRequestParams{TenantID: d.Tenant, ID: f.ID, Whole: outcome == Upheld, Now: d.Now}
	switch {
	case outcome == Upheld:
		head, err := d.GetLog(ctx, d.Tenant)
		if err != nil {
			return nil, err
		}
		owed.Before = head.ReceiptCount
	case outcome == PartlyUpheld && !f.ActionID.IsZero():
		row, err := d.GetAction(ctx, d.Tenant, f.ActionID)
		if err != nil {
			return nil, err
		}
		owed.First, owed.Before = row.Number, row.Number+1
	default:
		return nil, retentiondb.New(d).DeleteErasureRequest(ctx, d.Tenant, f.ID)
	}
	if err := retentiondb.New(d).SaveErasureRequest(ctx, owed); err != nil {
		return nil, err
	}
	return []Measure{ErasureOwed}, queue.Add(ctx, d.Tx.Tx, ErasureJob{d.Tenant})
}

// Erasable marks the steps of a case whose text or files name some people, or all its steps if traces is nil. It lists their files too.
func Erasable(ctx context.Context, tx *db.Tx, row casesdb.Case, traces *personal.Traces) (mark journal.Mark, attached []uuid.UUID, _ error) {
	f, err := withSteps(ctx, tx, row)
	if err != nil {
		return mark, nil, err
	}
	mark.Subject = f.ID
	for i := range f.steps {
		taken := &f.steps[i]
		goes := traces == nil || stored.Ask(taken.said, func(said words) bool { return traces.In(said.Text) })
		for _, wanted := range taken.files() {
			if !goes {
				file, err := ledger.File(ctx, tx, f.ID, wanted)
				if err != nil {
					return mark, nil, err
				}
				goes = stored.Ask(file, func(file files.File) bool { return traces.In(file.Name) || traces.In(string(file.Content)) })
			}
		}
		if goes {
			mark.Operational, attached = append(mark.Operational, int32(i+1)), append(attached, taken.files()...)
		}
	}
	return mark, attached, nil
}

// ReportErasure adds our own message to a case, and mails its person that there is one.
func (s *Service) ReportErasure(ctx context.Context, tx *ledger.Tx, tenant access.Tenant, reference, text string) error {
	f, err := load(ctx, tx.Tx, reference)
	if err != nil {
		return err
	}
	d := &writer{Tx: tx, s: s, tenant: tenant, by: receipts.Counterfoil}
	return d.take(ctx, f, step{move: Reply, words: words{Text: text}})
}
