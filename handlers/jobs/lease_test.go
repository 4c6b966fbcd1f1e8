package jobs_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/queue"
)

func TestOnlyTheJobsOfADeadServerAreFreed(t *testing.T) {
	t.Parallel()
	database := dbtest.New(t)
	dbtest.Exec(t, database.URL, `INSERT INTO river_job (kind, max_attempts, attempted_by, state, attempt, attempted_at, args)
		SELECT *, 'running'::river_job_state, 2, now() - interval '50 seconds', '{}'::jsonb
		FROM (VALUES ('letter', 9, '{live,dead}'::text[]), ('slow', 9, '{dead,live}'), ('tick', 2, '{dead}')) AS jobs`)
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	var servers sync.WaitGroup
	defer servers.Wait()
	defer stop()
	for _, name := range []string{"live", "other"} {
		servers.Go(func() { queue.KeepLeases(ctx, database.DB, name, time.Second) })
	}
	// Once the live server has renewed its job after the others were freed, both servers have had their turn.
	var states string
	for poll, settled := time.Tick(50*time.Millisecond), false; !settled; <-poll {
		must(t, database.Pool().QueryRow(ctx, `SELECT string_agg(kind || ' ' || state, ', ' ORDER BY kind),
			coalesce(max((metadata->>'alive_at')::timestamptz) > max(finalized_at) + interval '0.3 seconds', false) FROM river_job`,
		).Scan(&states, &settled))
	}
	if states != "letter available, slow running, tick discarded" {
		t.Errorf("the jobs are: %s", states)
	}
}
