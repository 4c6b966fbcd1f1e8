package db

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// pipeline is a connection on which statements can wait, and travel with the
// next one that needs an answer. A round trip costs more than most statements.
type pipeline struct {
	conn    *pgx.Conn
	prelude []*pgx.QueuedQuery // It goes first in each round trip.
	waiting pgx.Batch
	round   *round // Set during Together.
	after   <-chan struct{}
}

// flush sends the first of the waiting statements.
func (p *pipeline) flush(ctx context.Context, statements int) pgx.BatchResults {
	if p.after != nil {
		<-p.after
	}
	queued := p.waiting.QueuedQueries
	p.waiting.QueuedQueries = queued[statements:]
	results := p.conn.SendBatch(ctx, &pgx.Batch{QueuedQueries: slices.Concat(p.prelude, queued[:statements])})
	skip(results, len(p.prelude))
	return results
}

// send sends the waiting statements and one more, and reads up to that one's answer.
func (p *pipeline) send(ctx context.Context, sql string, args []any) pgx.BatchResults {
	ahead := p.waiting.Len()
	p.waiting.Queue(sql, args...)
	if p.round != nil {
		return p.round.await(ahead)
	}
	results := p.flush(ctx, ahead+1)
	skip(results, ahead)
	return results
}

func skip(results pgx.BatchResults, statements int) {
	for range statements {
		_, _ = results.Exec() // An error stays in results, and is the next statement's answer.
	}
}

func (p *pipeline) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	results := p.send(ctx, sql, args)
	tag, err := results.Exec()
	return tag, cmp.Or(results.Close(), err)
}

func (p *pipeline) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	results := p.send(ctx, sql, args)
	rows, err := results.Query()
	if err != nil {
		_ = results.Close() // It repeats err.
	}
	return lastRows{rows, results}, err
}

func (p *pipeline) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return lastRow{p.send(ctx, sql, args)}
}

type lastRows struct {
	pgx.Rows
	results pgx.BatchResults
}

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.results.Close() // If the connection has failed, so will the next statement.
}

type lastRow struct{ results pgx.BatchResults }

func (r lastRow) Scan(into ...any) error {
	err := r.results.QueryRow().Scan(into...)
	if closing := r.results.Close(); err == nil || errors.Is(err, pgx.ErrNoRows) && closing != nil {
		return closing
	}
	return err
}

// later is a pipeline whose Exec only waits its turn.
type later struct{ *pipeline }

func (l later) Exec(_ context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	l.waiting.Queue(sql, args...)
	return pgconn.CommandTag{}, nil
}
