package ledger

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
)

const groupTimeout = time.Minute

// group is writes that are committed together.
type group struct {
	writes     []*write
	last       guess
	guessed    bool // It is folded on last, without waiting for the lock.
	ahead, own turn
}

// turn keeps groups in order. A group is sent once the one ahead has been tried, and tried again only once that has ended.
// It must not hold a connection while it waits for the end, since the one ahead may need it.
type turn struct{ tried, ended chan struct{} }

func newTurn() turn { return turn{tried: make(chan struct{}), ended: make(chan struct{})} }

func (g *group) answer() {
	for _, w := range g.writes {
		close(w.done)
	}
}

// commit sets the err of each write.
func (b *book) commit(g *group, onFolding func()) {
	defer close(g.own.ended)
	begin := b.lock
	if g.guessed {
		begin = b.assume
	}
	undone := b.try(g.writes, onFolding, func(ctx context.Context, plain *db.Tx) (*Tx, error) {
		plain.After(g.ahead.tried)
		return begin(ctx, plain, &g.last, g.writes)
	})
	if close(g.own.tried); g.ahead.ended != nil {
		<-g.ahead.ended
	}
	retry := func(writes []*write) (undone bool) {
		return b.try(writes, onFolding, func(ctx context.Context, plain *db.Tx) (*Tx, error) { return b.lock(ctx, plain, &guess{}, writes) })
	}
	if undone && g.guessed {
		undone = retry(g.writes)
	}
	if undone && len(g.writes) > 1 { // One write's failure is not the others'.
		for i := range g.writes {
			retry(g.writes[i : i+1])
		}
	}
}

// try runs writes in one transaction, and sets their errs. It reports whether they failed, and certainly left nothing behind.
func (b *book) try(writes []*write, onFolding func(), begin func(context.Context, *db.Tx) (*Tx, error)) (undone bool) {
	// A caller who hangs up must not take the rest of the group along.
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()
	var version int64
	var started, folded bool
	err := b.db.InTenant(ctx, b.tenant, func(plain *db.Tx) error {
		tx, err := begin(ctx, plain)
		if err != nil {
			return err
		}
		started, version = true, tx.SettingsVersion()
		onFolding()
		if err := tx.runGroup(ctx, writes); err != nil {
			return err
		}
		folded = true
		b.advance(func(q *queue) { q.guess = tx.nextGuess() })
		return nil
	})
	if err != nil && folded {
		b.advance(func(q *queue) { q.guess = guess{} })
	}
	for _, w := range writes {
		if w.err = err; err == nil && w.settings.version != version {
			w.err = errStale
		}
	}
	// A COMMIT that got no answer may have succeeded, so that is never retried: it could append an event twice.
	return err != nil && started && (!folded || db.IsRefusal(err))
}

func (tx *Tx) runGroup(ctx context.Context, writes []*write) (err error) {
	defer func() {
		// No request's recovery reaches this goroutine.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic with a %T in a write\n%s", cause, debug.Stack())
		}
	}()
	for _, w := range writes {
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
