package checks

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	slice = 50 // How many actions are handled under one taking of the lock.
	lease = 2 * time.Minute
	turn  = 25 * time.Second // After it a job starts nothing new, so that it ends within its minute.
	// slicesAtOnce keeps the widest window full while some slices are being read and others written.
	slicesAtOnce = 8
)

// TickJob finds the tenants that have checks due.
type TickJob struct{}

// Kind names the job.
func (TickJob) Kind() string { return "checks_tick" }

// InsertOpts leaves a failure to the next tick.
func (TickJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// CheckJob works through the due checks of one connector, or of all a tenant's if it names none.
type CheckJob struct {
	Tenant    id.Tenant              `json:"tenant"`
	Connector receipts.ConnectorName `json:"connector,omitzero"`
}

// Kind names the job.
func (CheckJob) Kind() string { return "checks" }

// Lane is the connector's.
func (j CheckJob) Lane() queue.Lane { return queue.Lane{Tenant: j.Tenant, To: string(j.Connector)} }

// InsertOpts keeps a connector to one job, whose window then limits the calls to its provider.
func (CheckJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: 1, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}}}
}

// Tick queues a job for each connector that has a check due.
func (s *Service) Tick(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		var connectors []string
		err := s.DB.Glance(ctx, tenant.ID, func(tx *db.Tx) (err error) {
			connectors, err = checksdb.New(tx).ListConnectorsWithDueChecks(ctx, tx.Tenant, tx.Now)
			return err
		})
		if err != nil || len(connectors) == 0 {
			return err
		}
		return s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error {
			for _, name := range connectors {
				if err := queue.Add(ctx, tx, CheckJob{tenant.ID, receipts.ConnectorName(name)}); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// RunDue makes a job's checks, until none is left or its turn is over. It takes on several slices at once for as long as the provider keeps up.
func (s *Service) RunDue(ctx context.Context, job CheckJob) error {
	var window queue.Window
	var failure error
	ended, running := make(chan error), 0
	for start := time.Now(); ; {
		room := min(1+slicesAtOnce*window.Width()/queue.Widest, slicesAtOnce)
		var due []id.Action
		if failure == nil && running < room && time.Since(start) < turn {
			due, failure = s.claim(ctx, job)
		}
		switch {
		case failure == nil && len(due) > 0:
			running++
			go func() { ended <- queue.Recovered(func() error { return s.run(ctx, job.Tenant, due, &window) }) }()
		case running == 0:
			return failure
		default:
			failure = errors.Join(failure, <-ended)
			running--
		}
	}
}

// claim takes a slice of the due checks. If the server dies, they come due again when the lease ends.
func (s *Service) claim(ctx context.Context, job CheckJob) (due []id.Action, err error) {
	err = s.DB.InTenant(ctx, job.Tenant, func(tx *db.Tx) (err error) {
		due, err = checksdb.New(tx).LockDueChecks(ctx, checksdb.LockDueChecksParams{TenantID: tx.Tenant, Now: tx.Now, Connector: string(job.Connector), Most: slice})
		if err != nil {
			return err
		}
		return setDue(ctx, tx, due, tx.Now.Add(lease))
	})
	return due, err
}

func setDue(ctx context.Context, tx *db.Tx, actions []id.Action, at time.Time) error {
	for _, action := range actions {
		if err := checksdb.New(tx).SetCheckDue(ctx, at, tx.Tenant, action); err != nil {
			return err
		}
	}
	return nil
}

// Asked is what came of CheckNow.
type Asked struct {
	Count   int    // How many of the actions have a connector that can ask.
	Trouble string // For one action alone, why its look proved nothing.
}

// CheckNow has the provider asked about each of the actions that has a connector.
// One action is checked before it returns. More are checked by a job, which starts at once.
func (s *Service) CheckNow(ctx context.Context, p access.Principal, actions ...id.Action) (asked Asked, err error) {
	alone, scheduled := len(actions) == 1, 0
	for some := range slices.Chunk(actions, slice) {
		err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
			connectors, err := s.scheduleNow(ctx, tx, p, some, alone)
			if err != nil {
				return err
			}
			all, err := s.loadConnectors(ctx, tx.Tx)
			for _, name := range connectors {
				if c := all.named(receipts.ConnectorName(name)); c != nil && c.Asks() {
					asked.Count++
				}
			}
			scheduled += len(connectors)
			return err
		})
		if err != nil {
			return Asked{}, err
		}
	}
	if !alone || scheduled == 0 {
		return asked, nil
	}
	if err := s.run(ctx, p.Tenant.ID, actions, new(queue.Window)); err != nil {
		return asked, err
	}
	row, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (checksdb.Check, error) { return checksdb.New(tx).GetCheck(ctx, tx.Tenant, actions[0]) })
	asked.Trouble = row.Trouble
	return asked, db.Doing("read how the check went", err)
}

// scheduleNow makes the actions' checks due, and names the connector of each that has one. A check that its caller will make is leased.
func (s *Service) scheduleNow(ctx context.Context, tx *ledger.Tx, p access.Principal, actions []id.Action, isLeased bool) ([]string, error) {
	var due timetable
	var after time.Duration
	if isLeased {
		after = lease
	}
	for _, action := range actions {
		record, err := managed(ctx, tx, p, action)
		if err != nil {
			return nil, err
		}
		due.add(tx, &record, after)
	}
	if err := due.save(ctx, tx); err != nil || isLeased || len(due.rows.Connectors) == 0 {
		return due.rows.Connectors, err
	}
	return due.rows.Connectors, queue.Add(ctx, tx.Tx, CheckJob{Tenant: tx.Tenant})
}
