package db_test

import (
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
)

func TestReplanDropsEachConnectionsPlansOnce(t *testing.T) {
	t.Parallel()
	home := dbtest.New(t)
	database, err := db.Open(t.Context(), home.URL+"&pool_max_conns=3", time.Now)
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	// Since it claims to be immutable, the planner calls it, and the plan keeps its answer.
	dbtest.Exec(t, home.SuperuserURL, `CREATE SEQUENCE plans;
		CREATE FUNCTION plan_number() RETURNS bigint IMMUTABLE SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN RETURN nextval('plans'); END $$`)

	// Nested transactions hold all three connections at once.
	var newestPlan func(connections int) (int64, error)
	newestPlan = func(connections int) (newest int64, err error) {
		if connections == 0 {
			return 0, nil
		}
		err = database.InTenant(t.Context(), id.New[id.Tenant](), func(tx *db.Tx) error {
			within, err := tx.Pgx(t.Context())
			if err != nil {
				return err
			}
			if err := within.QueryRow(t.Context(), "SELECT plan_number()").Scan(&newest); err != nil {
				return err
			}
			inner, err := newestPlan(connections - 1)
			newest = max(newest, inner)
			return err
		})
		return newest, err
	}
	for _, want := range []int64{3, 6, 9} {
		for range 2 {
			if got, err := newestPlan(3); err != nil || got != want {
				t.Fatalf("%d plans have been made, want %d (%v)", got, want, err)
			}
		}
		database.Replan()
	}
}
