package ledger

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/counterfoil-app/counterfoil/db/id"
)

const (
	followEvery     = 40 * time.Millisecond // Less often, the receipts that wait in memory cost more than the transactions that it spares.
	statisticsEvery = time.Second
)

// KeepFollowing has the follower keep close behind this server's writes, until ctx ends.
// No answer depends on it, since a reader catches the follower up. It keeps that short, and alerts prompt.
func (l *Ledger) KeepFollowing(ctx context.Context) {
	var working sync.WaitGroup
	defer working.Wait()
	var refreshed time.Time
	for ticks := time.Tick(followEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		behind := l.writersAhead()
		for _, w := range behind {
			working.Go(func() { w.followOrLog(ctx) })
		}
		if behind != nil && time.Since(refreshed) > statisticsEvery {
			refreshed = time.Now()
			working.Go(func() { logFailure(ctx, l.db.RefreshStatistics(ctx)) })
		}
	}
}

// writersAhead lists those that have something to follow, and are not at it already.
func (l *Ledger) writersAhead() (ahead []*writer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for w := range maps.Values(l.tenants) {
		if w.unfollowed.size() > 0 && len(w.following) == 0 {
			ahead = append(ahead, w)
		}
	}
	return ahead
}

func (w *writer) followIfFarBehind(ctx context.Context) {
	if w.unfollowed.size() > mostUnfollowed {
		w.followOrLog(ctx)
	}
}

// followOrLog lets recording go on when the follower fails. What it had yet to apply is in the log, for the next try.
func (w *writer) followOrLog(ctx context.Context) {
	if err := w.catchUp(ctx); err != nil {
		w.unfollowed.clear()
		logFailure(ctx, err, "tenant", w.tenant)
	}
}

func logFailure(ctx context.Context, err error, details ...any) {
	if err != nil && ctx.Err() == nil {
		slog.ErrorContext(ctx, "the follower failed", append(details, "error", err)...)
	}
}

// FollowEvery is how late the writes of a server that has stopped are followed, if nobody reads them sooner.
const FollowEvery = 10 * time.Second

// FollowJob catches up every tenant's follower, and works on its backfills.
type FollowJob struct{}

// Kind names the job in the queue.
func (FollowJob) Kind() string { return "follow_log" }

// Follow works a FollowJob for one tenant.
func (l *Ledger) Follow(ctx context.Context, tenant id.Tenant) error {
	const slicesInJob = 100
	if err := l.CatchUp(ctx, tenant); err != nil {
		return err
	}
	_, err := l.Backfill(ctx, tenant, slicesInJob)
	return err
}
