package triage

import (
	"context"

	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

// DropItems takes receipts out of every inbox, once erasure has left nothing of them to decide on.
func DropItems(ctx context.Context, tx *ledger.Tx, numbers []int64) error {
	items, err := tx.TakeItems(ctx, tx.Tenant, numbers)
	if err != nil {
		return err
	}
	c := newCounters(tx)
	for i := range items {
		c.add(&items[i], -1, false)
	}
	return c.write(ctx, tx)
}
