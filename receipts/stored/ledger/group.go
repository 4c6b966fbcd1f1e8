package ledger

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

const (
	largestGroup    = 256 // A larger batch takes the lock in slices.
	smallGroup      = 8   // One of this size is never split.
	groupTimeout    = time.Minute
	longestHoldBack = 3 * time.Millisecond
	answeredFirst   = 5 // For each spare core: as many as it can serve during one round trip.
)

// write is one caller's work under the lock. It may run twice, so it must not change what it was prepared with.
type write struct {
	settings *settings
	filing   *recording.Filing // Set for a new action,
	onto     *store.Action     // and this for an event, so that a group can look all its actions up at once.
	run      func(context.Context, *Tx) error
	err      error
	done     chan struct{}
}

// wait returns once the write is committed, or has failed.
func (w *write) wait() error {
	<-w.done
	return w.err
}

// queue holds the writes that wait for a tenant's lock. It needs no timer: a group is made of what arrived during the last commit.
type queue struct {
	mu       sync.Mutex
	waiting  []*write
	draining bool
	last     int // The size of the group before.
}

func (w *writer) submit(writes ...*write) {
	for _, one := range writes {
		one.done = make(chan struct{})
	}
	q := &w.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting = append(q.waiting, writes...); !q.draining {
		q.draining = true
		go w.drain()
	}
}

// nextGroup is nil when nobody waits, and the caller then stops draining.
//
// Callers who are answered soon come back. So after a small group, a large one is split: otherwise they would take turns at
// those sizes for good, and the server would have nothing to do while the large one committed.
func (q *queue) nextGroup() (group []*write) {
	q.mu.Lock()
	defer q.mu.Unlock()
	most := largestGroup
	if q.last > 0 {
		most = min(most, max(smallGroup, (len(q.waiting)+q.last+1)/2))
	}
	if group, q.waiting = q.waiting, nil; len(group) > most {
		group, q.waiting = group[:most], group[most:]
	}
	q.draining, q.last = group != nil, len(group)
	return group
}

// drain commits one group at a time. One write's failure is not the others', so a group that fails is tried again singly.
//
// Most of a group's callers are answered once the next group has its lock. Woken earlier, they would take every core while that
// answer waited to be read, and the server and the database would work by turns. A few go at once, to use the other cores meanwhile.
func (w *writer) drain() {
	answerLast := func() {}
	for group := w.queue.nextGroup(); group != nil; group = w.queue.nextGroup() {
		patience := time.AfterFunc(longestHoldBack, answerLast)
		if mayRetry := w.commit(group, answerLast); mayRetry && len(group) > 1 {
			for i := range group {
				w.commit(group[i:i+1], answerLast)
			}
		}
		patience.Stop()
		answerLast()
		first := min(len(group), answeredFirst*(runtime.GOMAXPROCS(0)-1))
		answer(group[:first])
		answerLast = sync.OnceFunc(func() { answer(group[first:]) })
	}
	answerLast()
}

func answer(writes []*write) {
	for _, one := range writes {
		close(one.done)
	}
}

// commit runs writes in one transaction, and sets their errs. An ordinary group takes two round trips: one to
// lock the log and look its actions up, and one to store them. It reports whether they failed, and certainly left nothing behind.
func (w *writer) commit(group []*write, onLocked func()) (mayRetry bool) {
	// A caller who hangs up must not take the rest of the group along.
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()
	w.followIfFarBehind(ctx)
	tx, version := newTx(w), int64(0)
	err := w.db.InTenant(ctx, w.tenant, func(plain *db.Tx) (err error) {
		lookup := tx.lookUp(plain, group)
		if tx.Log, err = journal.Lock(ctx, plain, lookup.steps(ctx)...); err != nil {
			return err
		}
		onLocked()
		version = tx.SettingsVersion() // The group's own work may move it on.
		if err := tx.learn(ctx, lookup); err != nil {
			return err
		}
		return tx.runGroup(ctx, group, version)
	})
	for _, one := range group {
		if one.err = err; err == nil && one.settings.version != version {
			one.err = errStale
		}
	}
	// A COMMIT that got no answer may have succeeded, so that is never retried: it could append an event twice.
	return err != nil && tx.Log != nil && (!tx.isCommitting || db.IsRefusal(err))
}

func (tx *Tx) runGroup(ctx context.Context, group []*write, version int64) (err error) {
	defer recoverInto(&err)
	for _, w := range group {
		if w.settings.version != version {
			continue
		}
		tx.settings = w.settings
		if err := w.run(ctx, tx); err != nil {
			return err
		}
	}
	return tx.commit(ctx)
}

// recoverInto is for work on a goroutine that no request's recovery reaches. The panic's value may hold content, so only its type is told.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic with a %T in the ledger\n%s", cause, debug.Stack())
	}
}
