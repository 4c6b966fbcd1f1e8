package ledger

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Stops is the stops in force, by the hash of what each stops. They ride on the settings, so asking costs no query.
func (tx *Tx) Stops() map[receipts.Fingerprint]uuid.UUID { return tx.settings.stops }

// TypesWithWithdrawals are the types of action to which somebody has withdrawn a consent. It costs no query.
func (tx *Tx) TypesWithWithdrawals() []string { return tx.settings.withdrawn }

// Parent is the record of an action's parent, or nil if it has none or that has not arrived.
func (tx *Tx) Parent(ctx context.Context, of *receipts.Record) (*receipts.Record, error) {
	child, err := tx.find(ctx, of.ID)
	if err != nil || child.row.Parent == nil {
		return nil, err
	}
	parent, err := tx.withOperation(ctx, receipts.Fingerprint(child.row.Parent))
	if parent == nil {
		return nil, err
	}
	err = tx.load(ctx, parent)
	return new(parent.record), err
}

func (tx *Tx) screen(ctx context.Context, action *held, entry *receipts.Entry) error {
	if entry.Twin != (receipts.Fingerprint{}) {
		action.row.Terms = orNull(entry.Twin)
		if err := gatedb.New(tx).SetActionTerms(ctx, action.row.Terms, tx.Tenant, action.row.ID); err != nil {
			return err
		}
	}
	return tx.writer.hooks.Screen(ctx, tx, &action.record, entry)
}
