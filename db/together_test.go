package db_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
)

func setBits(t *testing.T, tx *db.Tx, term, bits int64) error {
	row := store.SetTermBitsParams{TenantID: tx.Tenant, Terms: []int64{term}, Blocks: []int64{0}, Bits: []int64{bits}}
	return tx.Later.SetTermBits(t.Context(), row)
}

func TestStepsTakeTurnsAndEachGetsItsOwnAnswers(t *testing.T) {
	t.Parallel()
	var read []int64
	step := func(tx *db.Tx, terms ...int64) func() error {
		return func() error {
			for _, term := range terms {
				rows, err := tx.ListTermBlocks(t.Context(), store.ListTermBlocksParams{TenantID: tx.Tenant, Term: term, Most: 1})
				if err != nil || len(rows) != 1 {
					return errors.Join(err, errors.New("the term is missing"))
				}
				read = append(read, rows[0].Bits)
				if err := setBits(t, tx, term+10, rows[0].Bits+100); err != nil {
					return err
				}
			}
			return nil
		}
	}
	err := dbtest.New(t).InTenant(t.Context(), id.New[id.Tenant](), func(tx *db.Tx) error {
		nested := func() error { return tx.Together(t.Context(), step(tx, 3, 12), step(tx, 4)) }
		return errors.Join(
			setBits(t, tx, 1, 1), setBits(t, tx, 2, 2), setBits(t, tx, 3, 3), setBits(t, tx, 4, 4),
			tx.Together(t.Context(), step(tx, 1, 11, 21), step(tx), step(tx, 2), nested),
			step(tx, 31)(),
		)
	})
	if want := []int64{1, 2, 3, 4, 101, 102, 201, 301}; err != nil || !slices.Equal(read, want) {
		t.Fatalf("read %v, want %v (%v)", read, want, err)
	}
}

func TestAFailedStatementFailsItsSteps(t *testing.T) {
	t.Parallel()
	database := dbtest.New(t)
	ask := func(tx *db.Tx) func() error {
		return func() error {
			_, err := tx.ListTermBlocks(t.Context(), store.ListTermBlocksParams{TenantID: tx.Tenant, Most: 1})
			return err
		}
	}
	err := database.InTenant(t.Context(), id.New[id.Tenant](), func(tx *db.Tx) error {
		refused := func() error { return tx.Later.CreateLog(t.Context(), tx.Tenant) } // There is no such tenant.
		return tx.Together(t.Context(), ask(tx), refused, ask(tx))
	})
	if !db.IsRefusal(err) {
		t.Fatalf("got %v, want PostgreSQL's refusal", err)
	}
	if err := database.Snapshot(t.Context(), id.New[id.Tenant](), func(tx *db.Tx) error { return ask(tx)() }); err != nil {
		t.Fatal(err)
	}
}
