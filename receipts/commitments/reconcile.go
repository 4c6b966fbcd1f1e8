package commitments

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// reconcile takes the steps that their position proves, and then records how the two positions compare.
func (d *writer) reconcile(ctx context.Context, heard *answer) error {
	by := d.them(heard.proof).saying(heard.Refusal)
	for step := d.Learn(heard.Position); step != ""; step = d.Learn(heard.Position) {
		if err := d.take(ctx, by, deal.Transition{Step: step}); err != nil {
			return err
		}
	}
	if err := d.catchUp(ctx); err != nil {
		return err
	}
	if last := d.Comparison(); last != nil && *last.Theirs == heard.Position {
		return nil
	}
	return d.take(ctx, by, deal.Transition{Step: deal.Compare, Theirs: &heard.Position})
}

func (f *storedCommitment) canCompare() bool { return f.party.PublicKey != "" && f.Shared() != nil }

// isCompared says whether we compare unasked. Their commitments hold no order that reached them through the agent's own tool.
func (f *storedCommitment) isCompared() bool { return f.canCompare() && !f.ByOwnTool }

// CompareJob asks the counterparty where it stands.
type CompareJob struct {
	Tenant     id.Tenant `json:"tenant"`
	Commitment uuid.UUID `json:"commitment"`
	With       uuid.UUID `json:"with,omitzero"` // The counterparty.
}

// Kind names the job in the queue.
func (CompareJob) Kind() string { return "compare_commitment" }

// InsertOpts allows few attempts, since the next comparison is never far off.
func (CompareJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 3} }

// Lane is the counterparty's.
func (j CompareJob) Lane() queue.Lane { return queue.Lane{Tenant: j.Tenant, To: j.With.String()} }

func (d *writer) compareSoon(ctx context.Context) error {
	return queue.Add(ctx, d.tx.Tx, CompareJob{Tenant: d.tx.Tenant, Commitment: d.row.ID, With: d.party.ID})
}

// Compare works a CompareJob.
func (s *Service) Compare(ctx context.Context, job CompareJob) error {
	var asking *writer
	err := s.change(ctx, job.Tenant, job.Commitment, func(d *writer) error {
		asking = d
		return nil
	})
	if err != nil || !asking.canCompare() {
		return unlessGone(err)
	}
	heard, err := signedHTTP{s}.carry(ctx, asking.storedCommitment, asking.message(&deal.Transition{Step: deal.Compare}))
	if err != nil {
		return err
	}
	return unlessGone(s.change(ctx, job.Tenant, job.Commitment, func(d *writer) error {
		if d.Position() != asking.Position() {
			return nil // We have moved since we asked, so their answer would show a difference that is not there.
		}
		return d.reconcile(ctx, heard)
	}))
}

// SweepJob runs the timers.
type SweepJob struct{}

// Kind names the job in the queue.
func (SweepJob) Kind() string { return "sweep_commitments" }

// Sweep expires, times out and compares whatever is due.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		due, err := s.due(ctx, tenant.ID)
		for _, commitment := range due {
			err = errors.Join(err, s.wake(ctx, tenant.ID, commitment))
		}
		return err
	})
}

func (s *Service) wake(ctx context.Context, tenant id.Tenant, commitment uuid.UUID) error {
	err := s.change(ctx, tenant, commitment, func(d *writer) error {
		if !d.isCompared() {
			return nil
		}
		return d.compareSoon(ctx)
	})
	if errors.Is(err, errDamaged) { // Or it would stay first among those that are due.
		return s.DB.InTenant(ctx, tenant, func(tx *db.Tx) error {
			return commitmentsdb.New(tx).PutOffCommitment(ctx, tx.Now.Add(compareEvery), tenant, commitment)
		})
	}
	return unlessGone(err)
}

func (s *Service) due(ctx context.Context, tenant id.Tenant) ([]uuid.UUID, error) {
	return ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]uuid.UUID, error) {
		return commitmentsdb.New(tx).ListDueCommitments(ctx, tenant, tx.Now)
	})
}
