package gate

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// recordsUnder reads a page of the actions that drew on an authority, newest first.
func recordsUnder(ctx context.Context, tx *db.Tx, authority, before uuid.UUID) ([]*receipts.Record, error) {
	actions, err := gatedb.New(tx).ListActionsUnderAuthority(ctx, gatedb.ListActionsUnderAuthorityParams{
		TenantID: tx.Tenant, Authority: authority, Before: before, Most: pageSize,
	})
	if err != nil {
		return nil, err
	}
	return loadAll(ctx, tx, actions)
}

// loadAll reads records in the order given, without their appendices.
func loadAll(ctx context.Context, tx *db.Tx, actions []id.Action) ([]*receipts.Record, error) {
	if len(actions) == 0 {
		return nil, nil
	}
	subjects := make([]uuid.UUID, len(actions))
	for i, action := range actions {
		subjects[i] = action.UUID()
	}
	return ledger.LoadInOrder(ctx, tx, subjects)
}

const sliceSize = 100

// eachMatch visits the newest records that a query finds, reading a slice at a time, until visit wants no more.
func eachMatch(ctx context.Context, tx *db.Tx, query search.Query, most int, visit func(*receipts.Record) (more bool)) error {
	numbers, err := query.Newest(ctx, tx, most)
	if err != nil {
		return err
	}
	for slice := range slices.Chunk(numbers, sliceSize) {
		rows, err := tx.ListActionsByNumber(ctx, slice, tx.Tenant)
		if err != nil {
			return err
		}
		actions := make([]id.Action, len(rows))
		for i, row := range rows {
			actions[i] = row.ID
		}
		records, err := loadAll(ctx, tx, actions)
		if err != nil {
			return err
		}
		for _, record := range records {
			if !visit(record) {
				return nil
			}
		}
	}
	return nil
}

// inSlices works on many actions without holding the lock for long.
func (s *Service) inSlices(
	ctx context.Context, tenant id.Tenant, actions []id.Action, work func(context.Context, *ledger.Tx, *receipts.Record) error,
) error {
	for slice := range slices.Chunk(actions, sliceSize) {
		err := s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
			for _, action := range slice {
				record, err := tx.Record(ctx, action)
				if err != nil {
					return err
				}
				if err := work(ctx, tx, &record); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// typeOf is an action's type as its tool's profile corrects it.
func typeOf(catalogue *receipts.Catalogue, record *receipts.Record) string {
	return catalogue.TypeOf(record)
}
