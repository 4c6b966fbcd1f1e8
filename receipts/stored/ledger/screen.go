package ledger

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// InForce is what the gate holds every report against.
type InForce struct {
	Stops     map[receipts.Fingerprint]uuid.UUID // By the hash of what each stops.
	Withdrawn []string                           // The types of action to which somebody has withdrawn a consent.
}

// InForce is remembered with the settings, so asking costs no query.
func (tx *Tx) InForce() *InForce { return &tx.settings.inForce }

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
		if err := tx.SetActionTerms(ctx, action.row.Terms, tx.Tenant, action.row.ID); err != nil {
			return err
		}
	}
	return tx.writer.hooks.Screen(ctx, tx, &action.record, entry)
}
