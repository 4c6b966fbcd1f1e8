package ledger

import (
	"context"
	"sync"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	largeGroup      = 128 // Waiting for more writes would not make them cheaper.
	largestGroup    = 256 // A larger batch takes the lock in slices.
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

// queue needs no timer to form groups: one is whatever arrived during the last commit.
// A large group is folded while PostgreSQL still works on the one before, and sent after it.
type queue struct {
	mu       sync.Mutex
	waiting  []*write
	underWay int   // Groups: at most two.
	newest   turn  // That of the last group to be taken.
	guess    guess // Zero from when a group is taken until it is folded.
}

func (b *book) submit(writes ...*write) {
	for _, w := range writes {
		w.done = make(chan struct{})
	}
	b.advance(func(q *queue) { q.waiting = append(q.waiting, writes...) })
}

// advance changes the queue, and starts a group if that lets one go.
func (b *book) advance(change func(*queue)) {
	if g := b.takeAfter(change); g != nil {
		go b.drain(g)
	}
}

// takeAfter changes the queue, and returns the group that can then go, or nil.
func (b *book) takeAfter(change func(*queue)) *group {
	q := &b.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	change(q)
	guessed := q.guess.isLikely(b.db.Now())
	canFollow := q.underWay == 1 && guessed && len(q.waiting) >= largeGroup
	if len(q.waiting) == 0 || q.underWay > 0 && !canFollow {
		return nil
	}
	g := &group{writes: q.waiting[:min(len(q.waiting), largestGroup)], last: q.guess, guessed: guessed, ahead: q.newest, own: newTurn()}
	if q.waiting = q.waiting[len(g.writes):]; len(q.waiting) == 0 {
		q.waiting = nil
	}
	q.newest, q.guess = g.own, guess{}
	q.underWay++
	return g
}

// drain commits groups for as long as there is one that can go.
//
// A group's callers are answered once the next group can be folded and sent without a pause.
// Woken earlier, they would take every core while that group waited for its turn, and
// the server and the database would work by turns instead of side by side.
func (b *book) drain(g *group) {
	answer := func() {}
	for g != nil {
		patience := time.AfterFunc(longestHoldBack, answer)
		b.commit(g, answer)
		patience.Stop()
		answer()
		answer = sync.OnceFunc(g.answer)
		g = b.takeAfter(func(q *queue) { q.underWay-- })
	}
	answer()
}
