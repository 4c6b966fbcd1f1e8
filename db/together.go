package db

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Together runs steps that do not need each other's results, so that their queries share round trips.
// Only one step runs at a time, and statements run in the steps' order. It returns the first error.
func (tx *Tx) Together(ctx context.Context, steps ...func() error) (failure error) {
	p := tx.pipe
	if p.round == nil {
		p.round = &round{}
		defer func() { p.round = nil }()
	}
	r, outer := p.round, p.round.pause
	defer func() { r.pause = outer }()

	resumptions := make([]resumption, len(steps))
	for i, step := range steps {
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			r.pause = pause
			err := step()
			failure = cmp.Or(failure, err)
		})
		defer stop()
		resumptions[i] = resume
	}
	for resumptions = advance(resumptions); len(resumptions) > 0; {
		if outer != nil { // This is itself a step, so the outermost call sends.
			outer(struct{}{})
			resumptions = advance(resumptions)
			continue
		}
		r.results, r.read = p.flush(ctx, r.asked), 0
		resumptions = advance(resumptions)
		failure = cmp.Or(failure, r.results.Close())
	}
	return failure
}

// resumption runs a step until it needs an answer. It reports false once the step has ended.
type resumption func() (struct{}, bool)

func advance(steps []resumption) (waiting []resumption) {
	return slices.DeleteFunc(steps, func(resume resumption) bool {
		_, waits := resume()
		return !waits
	})
}

// round is the state of a pipeline during Together.
type round struct {
	pause   func(struct{}) bool // That of the running step.
	asked   int                 // How many of the waiting statements the next batch must hold.
	results pgx.BatchResults
	read    int
}

// await pauses the running step until its statement has been sent, and reads up to that one's answer.
func (r *round) await(statement int) pgx.BatchResults {
	pause := r.pause
	r.asked = statement + 1
	pause(struct{}{})
	r.pause = pause
	skip(r.results, statement-r.read)
	r.read = statement + 1
	return shared{r.results}
}

// shared is results that later steps will go on reading.
type shared struct{ pgx.BatchResults }

func (shared) Close() error { return nil }
