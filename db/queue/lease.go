package queue

import (
	"context"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
)

const beatsInALease = 5

// River cannot tell a slow job from one whose server has died, so it waits until the job must have timed out.
// Here a live server marks its own jobs, and frees those that have gone unmarked. Neither statement waits for a lock.
const (
	renewSQL = `
		UPDATE river_job SET metadata = metadata || jsonb_build_object('alive_at', now()) WHERE id IN (
			SELECT id FROM river_job WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] = $1 FOR UPDATE SKIP LOCKED)`
	freeSQL = `
		UPDATE river_job SET
			state = (CASE WHEN attempt < max_attempts THEN 'available' ELSE 'discarded' END)::river_job_state,
			finalized_at = CASE WHEN attempt >= max_attempts THEN now() END
		WHERE id IN (
			SELECT id FROM river_job WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] <> $1
				AND greatest(attempted_at, (metadata->>'alive_at')::timestamptz) < now() - make_interval(secs => $2) FOR UPDATE SKIP LOCKED)`
)

// KeepLeases holds the jobs that the River client of this id is working, and frees those
// whose server has been silent for the length of a lease. It returns when ctx ends.
func KeepLeases(ctx context.Context, database *db.DB, client string, lease time.Duration) {
	ticker := time.NewTicker(lease / beatsInALease)
	defer ticker.Stop()
	for unbroken := 0; ; unbroken++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// While the database was away nobody could renew, so the others get a whole lease to come back.
		if beat(ctx, database, client, lease, unbroken >= beatsInALease) != nil {
			unbroken = -1
		}
	}
}

func beat(ctx context.Context, database *db.DB, client string, lease time.Duration, mayFree bool) error {
	ctx, cancel := context.WithTimeout(ctx, lease/2)
	defer cancel()
	_, err := database.Pool().Exec(ctx, renewSQL, client)
	if err == nil && mayFree {
		_, err = database.Pool().Exec(ctx, freeSQL, client, lease.Seconds())
	}
	return err
}
