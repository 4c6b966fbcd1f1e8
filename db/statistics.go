package db

import (
	"context"
	"fmt"
	"strings"
)

// RefreshStatistics analyses the tables that have doubled since they were last analysed, which makes every connection plan
// their statements again. A plan that was made while a table was tiny may scan it, and autovacuum looks only once a minute.
func (d *DB) RefreshStatistics(ctx context.Context) error {
	tables, err := d.Directory().ListOutgrownTables(ctx)
	if err != nil || len(tables) == 0 {
		return Doing("look for tables that have outgrown their statistics", err)
	}
	// A tenth of the usual sample tells the planner a table's size as well, and this runs while the table is being filled.
	if _, err := d.pool.Exec(ctx, "SET LOCAL default_statistics_target = 10; ANALYZE (SKIP_LOCKED) "+strings.Join(tables, ", ")); err != nil {
		return fmt.Errorf("analyse %v: %w", tables, err)
	}
	return nil
}
