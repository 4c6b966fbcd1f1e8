package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/operating"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/tools"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
)

// roster collects the workers, and the jobs that come round by themselves.
type roster struct {
	*app.Services
	lanes    *queue.Lanes
	workers  *river.Workers
	periodic []*river.PeriodicJob
}

// newRoster lists every kind of job.
func newRoster(services *app.Services, lanes *queue.Lanes) *roster {
	r := &roster{Services: services, lanes: lanes, workers: river.NewWorkers()}

	every[access.SweepJob](r, 15*time.Minute, r.unlessClockIsAhead(r.Access.Sweep))
	every[cases.AlertJob](r, 15*time.Minute, r.Cases.Alert)
	every[checks.TickJob](r, time.Second, r.Checks.Tick)
	every[checks.SweepJob](r, 5*time.Minute, r.Checks.Sweep)
	every[inbox.SweepJob](r, inbox.SweepEvery, r.Inbox.Sweep)
	every[ledger.FollowJob](r, ledger.FollowEvery, func(ctx context.Context) error {
		return r.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error { return r.Ledger.Follow(ctx, tenant.ID) })
	})
	every[tools.FollowJob](r, tools.FollowEvery, r.Tools.Follow)
	every[proofs.RoundJob](r, proofs.RoundInterval, r.Proofs.Round)
	every[gate.SweepJob](r, gate.SweepEvery, r.Gate.Sweep)
	every[commitments.SweepJob](r, 30*time.Second, r.Commitments.Sweep)
	every[retention.RoundJob](r, retention.SweepInterval, r.Retention.Round)
	every[imports.SweepJob](r, time.Hour, r.unlessClockIsAhead(r.Imports.Sweep))
	every[webhooks.TickJob](r, time.Second, r.Webhooks.Tick)
	every[webhooks.SweepJob](r, time.Hour, r.unlessClockIsAhead(r.Webhooks.Sweep))
	every[operating.SweepJob](r, time.Hour, r.unlessClockIsAhead(r.Operating.Sweep))

	on(r, r.Corrections.Tell)
	on(r, r.Cases.FollowUp)
	on(r, r.People.TellSettled)
	on(r, r.Inbox.SendAlarms)
	on(r, r.Proofs.Check)
	on(r, r.Gate.MarkRunning)
	on(r, r.Gate.Recheck)
	on(r, r.Retention.Sweep)
	on(r, r.Cases.TellOfDoubt)

	outbound(r, r.Checks.RunDue)
	outbound(r, r.Checks.SweepRefunds)
	outbound(r, r.Proofs.Send)
	outbound(r, r.Commitments.Deliver)
	outbound(r, r.Commitments.Compare)
	outbound(r, r.Webhooks.Send)
	if r.Outbox != nil {
		river.AddWorker(r.workers, &letterWorker{lanes: r.lanes, outbox: r.Outbox, sender: r.Sender, logger: r.Logger})
	}
	return r
}

// on gives a kind of job its worker.
func on[Args river.JobArgs](r *roster, work func(context.Context, Args) error) {
	river.AddWorker(r.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[Args]) error { return work(ctx, job.Args) }))
}

// outbound is on for a job that calls another machine.
func outbound[Args queue.Outbound](r *roster, work func(context.Context, Args) error) {
	on(r, func(ctx context.Context, args Args) error {
		return r.lanes.Work(args, func() error { return work(ctx, args) })
	})
}

// every runs work at an interval, and at start, on one of the servers.
func every[Args river.JobArgs](r *roster, interval time.Duration, work func(context.Context) error) {
	rounds := access.NewRounds()
	on(r, func(ctx context.Context, _ Args) error { return work(rounds.Join(ctx)) })
	r.periodic = append(r.periodic, river.NewPeriodicJob(afterEachRun(interval), func() (river.JobArgs, *river.InsertOpts) {
		return *new(Args), &river.InsertOpts{Queue: queue.TimerQueue}
	}, &river.PeriodicJobOpts{RunOnStart: true}))
}
