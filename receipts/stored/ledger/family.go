package ledger

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// tellParent appends a step's new standing to its parent, in the same transaction.
func (tx *Tx) tellParent(ctx context.Context, child *held) error {
	if child.row.Parent == nil || child.isTelling {
		return nil
	}
	child.isTelling = true
	defer func() { child.isTelling = false }()

	parent, err := tx.withOperation(ctx, receipts.Fingerprint(child.row.Parent))
	if parent == nil {
		return err // A parent that arrives later will adopt this child.
	}
	if err := tx.load(ctx, parent); err != nil {
		return err
	}
	if entry, isNews := parent.record.StepEntry(&child.record); isNews {
		return tx.enter(ctx, parent, entry)
	}
	return nil
}

func (tx *Tx) adoptChildren(ctx context.Context, parent *held) error {
	if len(parent.record.State.Opening.Steps) == 0 {
		return nil
	}
	if err := tx.store(ctx); err != nil {
		return err
	}
	children, err := tx.ListChildActions(ctx, tx.Tenant, parent.row.Operation, receipts.MostVersions)
	if err != nil {
		return err
	}
	if err := tx.loadAll(ctx, children, toWriteOn); err != nil {
		return err
	}
	for _, row := range children {
		if err := tx.tellParent(ctx, tx.hold(row)); err != nil {
			return err
		}
	}
	return nil
}

var errFull = fault.InvalidField("parent.operation_id",
	"names a receipt that has reached the limit of %d events; record this under another parent, or under none", receipts.MostVersions)

// refuseChild gives a refusal if a new action's parent can take no more events.
func (tx *Tx) refuseChild(ctx context.Context, filing *recording.Filing) (refusal, err error) {
	if filing.Parent == (receipts.Fingerprint{}) {
		return nil, nil
	}
	parent, err := tx.withOperation(ctx, filing.Parent)
	if parent != nil && max(int(parent.row.Version), len(parent.record.Versions)) >= receipts.MostVersions {
		return errFull, nil
	}
	return nil, err
}
