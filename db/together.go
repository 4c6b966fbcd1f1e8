package db

import (
	"cmp"
	"context"
	"iter"

	"github.com/jackc/pgx/v5"
)

// Together runs steps that do not need each other's results, so that their queries share round trips.
// Only one step runs at a time, and statements run in the steps' order. It returns the first error.
func (tx *Tx) Together(ctx context.Context, steps ...func() error) (failure error) {
	p := tx.pipe
	if p.round != nil { // This is itself a step, so its own steps share nothing more.
		for _, step := range steps {
			failure = cmp.Or(failure, step())
		}
		return failure
	}
	r := &round{}
	p.round = r
	defer func() { p.round = nil }()

	var paused []pausedStep
	resume := func(next func() (int, bool)) {
		if statement, asks := next(); asks {
			paused = append(paused, pausedStep{next, statement})
		}
	}
	for _, step := range steps {
		next, stop := iter.Pull(func(yield func(int) bool) {
			r.pause = yield
			err := step()
			failure = cmp.Or(failure, err)
		})
		defer stop()
		resume(next)
	}
	for len(paused) > 0 {
		asking, read := paused, 0
		batch := p.take(asking[len(asking)-1].statement + 1)
		paused, r.results = nil, p.conn.SendBatch(ctx, batch)
		for _, step := range asking {
			skip(r.results, step.statement-read)
			read = step.statement + 1
			resume(step.next)
		}
		failure = cmp.Or(failure, r.results.Close())
	}
	return failure
}

// pausedStep waits for the answer to one statement of the next batch.
type pausedStep struct {
	next      func() (int, bool)
	statement int
}

// round is the state of a pipeline during Together.
type round struct {
	pause   func(statement int) bool // That of the running step.
	results pgx.BatchResults
}

// await pauses the running step until the results have come as far as its statement.
func (r *round) await(statement int) pgx.BatchResults {
	pause := r.pause
	pause(statement)
	r.pause = pause
	return shared{r.results}
}

// shared is results that later steps will go on reading.
type shared struct{ pgx.BatchResults }

func (shared) Close() error { return nil }
