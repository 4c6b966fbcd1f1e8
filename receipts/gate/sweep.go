package gate

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// SweepEvery is how late a receipt can learn that its permit or approval ran out. A permit request never waits for it.
const SweepEvery = 5 * time.Second

// SweepJob records what the passing of time has ended.
type SweepJob struct{}

// Kind names the job in the queue.
func (SweepJob) Kind() string { return "sweep_gate" }

// Sweep lapses permits that got no report, and looks at approvals that are unused or have expired.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return errors.Join(s.lapsePermits(ctx, tenant.ID), s.expireApprovals(ctx, tenant.ID))
	})
}

func (s *Service) lapsePermits(ctx context.Context, tenant id.Tenant) error {
	for {
		due, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]id.Action, error) {
			return gatedb.New(tx).ListDuePermits(ctx, tenant, tx.Now, sliceSize)
		})
		if len(due) == 0 {
			return err
		}
		err = s.inSlices(ctx, tenant, due, func(ctx context.Context, tx *ledger.Tx, record *receipts.Record) error {
			if err := lapse(ctx, tx, record); err != nil {
				return err
			}
			return gatedb.New(tx).SettleDuePermits(ctx, tenant, record.ID, tx.Now)
		})
		if err != nil {
			return err
		}
	}
}

func (s *Service) expireApprovals(ctx context.Context, tenant id.Tenant) error {
	for {
		due, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]uuid.UUID, error) {
			return gatedb.New(tx).ListDueApprovals(ctx, tenant, tx.Now, sliceSize)
		})
		if len(due) == 0 {
			return err
		}
		err = s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) (err error) {
			for i := 0; i < len(due) && err == nil; i++ {
				err = s.expire(ctx, tx, due[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// expire leaves an approval given if its action used it in time, and raises one that is given and unused.
func (s *Service) expire(ctx context.Context, tx *ledger.Tx, approval uuid.UUID) error {
	row, err := gatedb.New(tx).GetApproval(ctx, tx.Tenant, approval)
	if err != nil || row.DueAt == nil {
		return err
	}
	if row.OfAction && row.State == string(receipts.ApprovalGiven) {
		record, err := tx.Record(ctx, id.Action(row.Subject))
		if err != nil {
			return err
		}
		if attemptsOf(&record.State) > 0 {
			row.DueAt = nil
			return saveApproval(ctx, tx, &row)
		}
		if err := raiseUnused(ctx, tx, &row, &record); err != nil {
			return err
		}
		if tx.Now.Before(row.ExpiresAt) {
			row.DueAt = &row.ExpiresAt
			return saveApproval(ctx, tx, &row)
		}
	}
	return s.move(ctx, tx, &row, receipts.ApprovalExpired, receipts.Counterfoil, "")
}
