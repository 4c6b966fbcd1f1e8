// Package db opens PostgreSQL and runs each use case in a transaction that can
// see one tenant only.
package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
)

const (
	defaultConnections = 16
	fewestConnections  = 3 // With fewer, migration would wait for ever on the connection that holds its lock.
)

// Clock tells the time. All of the product's time comes from the one given to Open.
type Clock func() time.Time

// DB is a migrated database.
type DB struct {
	pool   *pgxpool.Pool
	role   string // Owns no table and bypasses no policy.
	clock  Clock
	shares shares
	pooler bool

	planEpoch atomic.Int64
}

// Open connects, migrates, and checks that row-level security binds.
func Open(ctx context.Context, url string, clock Clock) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = max(config.MaxConns, defaultConnections)
	}
	config.MaxConns = max(config.MaxConns, fewestConnections)
	config.AfterConnect = addShortcuts
	pooler, err := behindPooler(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	if pooler && !strings.Contains(url, "default_query_exec_mode") {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // A named statement would stay behind on one backend.
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	role, err := migrate(ctx, pool)
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("prepare the database: %w", err)
	}
	return &DB{pool: pool, role: role, clock: clock, shares: shares{pool: config.MaxConns}, pooler: pooler}, nil
}

// BehindPooler reports whether connections pass through a pooler such as pgbouncer, where nothing outlasts a transaction.
func (d *DB) BehindPooler() bool { return d.pooler }

// Close waits for open transactions and disconnects.
func (d *DB) Close() { d.pool.Close() }

// Now is the time in UTC, at the precision that PostgreSQL keeps.
func (d *DB) Now() time.Time { return d.clock().UTC().Truncate(time.Microsecond) }

// Pool is for the job queue and health checks. Tenants' data is reached through InTenant.
func (d *DB) Pool() *pgxpool.Pool { return d.pool }

// Directory runs queries on the tables that belong to no tenant.
func (d *DB) Directory() *store.Queries { return store.New(d.pool) }

// Tx is a transaction confined to one tenant.
type Tx struct {
	*store.Queries
	Tenant id.Tenant
	Now    time.Time
	// Later holds a write back until the next query or the commit, which then
	// reports its error. Its arguments must not change meanwhile.
	Later *store.Queries

	pipe *pipeline
}

// Pgx is the transaction for a library, such as the job queue, that wants pgx's own type.
func (tx *Tx) Pgx(ctx context.Context) (pgx.Tx, error) {
	if _, err := tx.pipe.Exec(ctx, "SELECT"); err != nil {
		return nil, err
	}
	return tx.pipe.conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: "-- It has begun."})
}

// InTenant runs work in a transaction, and commits it if work returns nil.
func (d *DB) InTenant(ctx context.Context, tenant id.Tenant, work func(*Tx) error) error {
	return d.transact(ctx, "BEGIN", tenant, func(tx *Tx) error {
		if err := tx.Later.SafeguardWrite(ctx); err != nil {
			return err
		}
		return work(tx)
	})
}

// Snapshot runs work in a read-only transaction whose queries all see one moment.
func (d *DB) Snapshot(ctx context.Context, tenant id.Tenant, work func(*Tx) error) error {
	return d.transact(ctx, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", tenant, work)
}

// Read is Snapshot for work that has a result.
func Read[T any](ctx context.Context, d *DB, tenant id.Tenant, work func(*Tx) (T, error)) (result T, err error) {
	err = d.Snapshot(ctx, tenant, func(tx *Tx) error {
		result, err = work(tx)
		return err
	})
	return result, err
}

func (d *DB) transact(ctx context.Context, begin string, tenant id.Tenant, work func(*Tx) error) error {
	held, err := d.shares.take(ctx, tenant)
	if err != nil {
		return err
	}
	defer func() { <-held }()
	conn, err := d.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // It closes a connection that is still in a transaction.

	pipe := &pipeline{conn: conn.Conn()}
	tx := &Tx{Queries: store.New(pipe), Later: store.New(later{pipe}), Tenant: tenant, Now: d.Now(), pipe: pipe}
	pipe.waiting.Queue(begin)
	if d.hasOldPlans(conn.Conn().PgConn()) {
		pipe.waiting.Queue("DISCARD PLANS")
	}
	if err = tx.Later.EnterTenant(ctx, d.role, tenant.String()); err == nil {
		err = work(tx)
	}
	if err == nil {
		err = commit(ctx, pipe)
	}
	if idle := conn.Conn().PgConn().TxStatus() == 'I'; !idle {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

func commit(ctx context.Context, pipe *pipeline) error {
	tag, err := pipe.Exec(ctx, "COMMIT")
	if err == nil && tag.String() == "ROLLBACK" {
		return pgx.ErrTxCommitRollback
	}
	return err
}

// IsRefusal reports whether PostgreSQL itself turned a statement down. After
// any other error from a commit, the transaction may have been committed.
func IsRefusal(err error) bool {
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refused.SeverityUnlocalized == "ERROR"
}

// TimeOf reads a time that may be NULL, which becomes the zero time.
func TimeOf(stored *time.Time) time.Time {
	if stored == nil {
		return time.Time{}
	}
	return stored.UTC()
}

// IsMissing reports whether a query for one row found none.
func IsMissing(err error) bool { return errors.Is(err, pgx.ErrNoRows) }
