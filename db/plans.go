package db

import "github.com/jackc/pgx/v5/pgconn"

// Replan makes each connection plan its statements again. Call it when a tenant has grown a good deal.
// While a table is tiny all its indexes look alike, and PostgreSQL keeps its choice until it next gathers statistics.
func (d *DB) Replan() { d.planEpoch.Add(1) }

// hasOldPlans reports true once after each Replan.
func (d *DB) hasOldPlans(conn *pgconn.PgConn) bool {
	const key = "plan epoch"
	planned, _ := conn.CustomData()[key].(int64)
	epoch := d.planEpoch.Load()
	if planned != epoch {
		conn.CustomData()[key] = epoch
	}
	return planned != epoch
}
