package probes

import (
	"context"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

const (
	slice = 50 // How many actions are handled under one taking of the lock.
	lease = 2 * time.Minute
	turn  = 15 * time.Second // After this, a tenant's checks give way to other jobs.
)

// TickJob finds the tenants that have checks due.
type TickJob struct{}

// Kind names the job.
func (TickJob) Kind() string { return "checks_tick" }

// InsertOpts leaves a failure to the next tick.
func (TickJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// CheckJob works through one tenant's due checks.
type CheckJob struct {
	Tenant id.Tenant `json:"tenant"`
}

// Kind names the job.
func (CheckJob) Kind() string { return "checks" }

// InsertOpts keeps a tenant with a slow provider to one worker.
func (CheckJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: 1, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}}}
}

// Tick queues a job for each tenant that has a check due.
func (s *Service) Tick(ctx context.Context) error {
	return s.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error {
			due, err := tx.HasDueChecks(ctx, tx.Tenant, tx.Now)
			if err != nil || !due {
				return err
			}
			return queue.Add(ctx, tx, CheckJob{Tenant: tenant.ID})
		})
	})
}

// RunDue makes a tenant's due checks, until none is left or its turn is over.
func (s *Service) RunDue(ctx context.Context, job CheckJob) error {
	for start := time.Now(); time.Since(start) < turn; {
		var due []id.Action
		err := s.DB.InTenant(ctx, job.Tenant, func(tx *db.Tx) (err error) {
			if due, err = tx.LockDueChecks(ctx, tx.Tenant, tx.Now, slice); err != nil {
				return err
			}
			return setDue(ctx, tx, due, tx.Now.Add(lease)) // If the server dies, they come due again then.
		})
		if err != nil || len(due) == 0 {
			return err
		}
		if err := s.run(ctx, job.Tenant, due); err != nil {
			return err
		}
	}
	return nil
}

func setDue(ctx context.Context, tx *db.Tx, actions []id.Action, at time.Time) error {
	for _, action := range actions {
		if err := tx.Later.SetCheckDue(ctx, at, tx.Tenant, action); err != nil {
			return err
		}
	}
	return nil
}

// CheckNow has the provider asked about each of the actions that has a connector, and says how many have one.
// One action is checked before it returns. More are checked by a job, which starts at once.
func (s *Service) CheckNow(ctx context.Context, p access.Principal, actions ...id.Action) (asked int, err error) {
	alone := len(actions) == 1
	for some := range slices.Chunk(actions, slice) {
		err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
			var due timetable
			for _, action := range some {
				record, err := managed(ctx, tx, p, action)
				if err != nil {
					return err
				}
				if alone {
					due.add(tx, &record, lease)
				} else {
					due.add(tx, &record, 0)
				}
			}
			asked += len(due.rows.ActionIds)
			if err := due.save(ctx, tx); err != nil || alone || asked == 0 {
				return err
			}
			return queue.Add(ctx, tx.Tx, CheckJob{Tenant: tx.Tenant})
		})
		if err != nil {
			return 0, err
		}
	}
	if alone && asked == 1 {
		err = s.run(ctx, p.Tenant.ID, actions)
	}
	return asked, err
}
