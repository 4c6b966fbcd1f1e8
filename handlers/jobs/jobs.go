// Package jobs is the door for work that no request waits for. Like a handler,
// a worker reads its arguments and calls one use case.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/handlers/app"
)

const (
	localWorkers = 4
	timerWorkers = 100                    // Several runs of each, since a slow tenant can keep one for a minute.
	fetchPause   = 10 * time.Millisecond  // River's own 100 ms would hold four workers to 40 jobs a second.
	outboundPoll = 250 * time.Millisecond // Nothing announces that a job which was put off is due.
	finishedKept = time.Hour
	stopPatience = 10 * time.Second
	lease        = 15 * time.Second // How long a server may be silent before others take its jobs.
)

// Start works jobs until stop is called, which lets running jobs finish for a while and then cancels them.
func Start(ctx context.Context, services *app.Services) (stop func(), err error) {
	ctx = context.WithoutCancel(ctx)
	open, closeLanes := context.WithCancel(ctx)
	defer func() {
		if err != nil {
			closeLanes()
		}
	}()
	r := newRoster(services, queue.NewLanes(open))
	client, err := river.NewClient(riverpgxv5.New(services.DB.Pool()), &river.Config{
		Queues: map[string]river.QueueConfig{
			queue.LocalQueue:    {MaxWorkers: localWorkers},
			queue.TimerQueue:    {MaxWorkers: timerWorkers},
			queue.OutboundQueue: {MaxWorkers: queue.OutboundWorkers, FetchPollInterval: outboundPoll},
		},
		CompletedJobRetentionPeriod: finishedKept,

		Workers:              r.workers,
		FetchCooldown:        fetchPause,
		PeriodicJobs:         r.periodic,
		PollOnly:             services.DB.BehindPooler(),  // LISTEN does not pass through a pooler.
		FetchOnlyKnownKinds:  true,                        // Leaves letters to a server that has mail.
		RescueStuckJobsAfter: 2 * river.JobTimeoutDefault, // For a job that a live server failed to mark as finished.
		SoftStopTimeout:      stopPatience,
		Logger:               slog.New(warningsOnly{services.Logger.Handler()}),
	})
	if err != nil {
		return nil, fmt.Errorf("set up the job queue: %w", err)
	}
	clock := &clockWatcher{Services: services}
	clock.tryBeat(ctx) // Before any job, so that none waits for a date that a wrong clock set.
	if err := client.Start(ctx); err != nil {
		return nil, fmt.Errorf("start the job queue: %w", err)
	}
	leasing, stopLeasing := context.WithCancel(ctx)
	var keeper sync.WaitGroup
	keeper.Go(func() { queue.KeepLeases(leasing, services.DB, client.ID(), lease) })
	keeper.Go(func() { services.Ledger.KeepFollowing(leasing) })
	keeper.Go(func() { clock.watch(leasing) })
	return func() {
		closeLanes()
		_ = client.Stop(ctx) // It fails only when its context ends.
		stopLeasing()
		keeper.Wait()
	}, nil
}
