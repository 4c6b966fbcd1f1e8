package ledger

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	largestGroup    = 256 // A larger batch takes the lock in slices.
	groupTimeout    = time.Minute
	longestHoldBack = 3 * time.Millisecond
)

// write is one caller's work under the lock. It may run twice, so it must not change what it was prepared with.
type write struct {
	settings *settings
	filing   *receipts.Filing // Set for a new action, so that a group can look all of them up at once.
	run      func(context.Context, *Tx) error
	err      error
	done     chan struct{}
}

// wait returns once the write is committed, or has failed.
func (w *write) wait() error {
	<-w.done
	return w.err
}

func (b *book) submit(writes ...*write) {
	for _, w := range writes {
		w.done = make(chan struct{})
	}
	b.queue.Lock()
	defer b.queue.Unlock()
	b.waiting = append(b.waiting, writes...)
	if !b.committing {
		b.committing = true
		go b.drain()
	}
}

// drain needs no timer to form groups: one is whatever arrived during the last commit.
//
// A group's callers are answered once the next group can be folded and sent without a pause.
// Woken earlier, they would take every core while that group waited for its turn, and
// the server and the database would work by turns instead of side by side.
func (b *book) drain() {
	answer := func() {}
	for {
		b.queue.Lock()
		group := b.waiting[:min(len(b.waiting), largestGroup)]
		if b.waiting = b.waiting[len(group):]; len(group) == 0 {
			b.waiting, b.committing = nil, false
			b.queue.Unlock()
			answer()
			return
		}
		b.queue.Unlock()

		patience := time.AfterFunc(longestHoldBack, answer)
		b.commit(group, answer)
		patience.Stop()
		answer()
		answer = sync.OnceFunc(func() {
			for _, w := range group {
				close(w.done)
			}
		})
	}
}

// commit sets the err of each write.
func (b *book) commit(group []*write, onFolding func()) {
	// A caller who hangs up must not take the rest of the group along.
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()

	last, begin := b.guess, b.lock
	b.guess = guess{}
	guessing := last.isLikely(b.db.Now())
	if guessing {
		begin = b.assume
	}
	var tx *Tx
	var version int64
	var started, finished bool
	err := b.db.InTenant(ctx, b.tenant, func(plain *db.Tx) (err error) {
		if tx, err = begin(ctx, plain, &last, group); err != nil {
			return err
		}
		started, version = true, tx.SettingsVersion()
		onFolding()
		err = tx.runGroup(ctx, group)
		finished = err == nil
		return err
	})
	// A COMMIT that got no answer may have succeeded, so that is never retried: it could append an event twice.
	switch undone := err != nil && started && (!finished || db.IsRefusal(err)); {
	case err == nil:
		b.guess = tx.nextGuess()
	case undone && guessing:
		b.commit(group, onFolding)
		return
	case undone && len(group) > 1: // One write's failure is not the others'.
		for i := range group {
			b.commit(group[i:i+1], onFolding)
		}
		return
	}
	for _, w := range group {
		if w.err = err; err == nil && w.settings.version != version {
			w.err = errStale
		}
	}
}

func (tx *Tx) runGroup(ctx context.Context, group []*write) (err error) {
	defer func() {
		// No request's recovery reaches this goroutine.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic with a %T in a write\n%s", cause, debug.Stack())
		}
	}()
	for _, w := range group {
		if w.settings.version != tx.SettingsVersion() {
			continue
		}
		tx.settings = w.settings
		if err := w.run(ctx, tx); err != nil {
			return err
		}
	}
	return tx.Sync(ctx)
}
