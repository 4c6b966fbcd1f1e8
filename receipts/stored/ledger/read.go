package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
)

var errBehind = errors.New("the follower is behind")

// Snapshot is db.Snapshot for work that may read the search index or a projection. They cover all that was committed before it was called.
func (l *Ledger) Snapshot(ctx context.Context, tenant id.Tenant, work func(*db.Tx) error) error {
	w := l.writer(tenant)
	if w.unfollowed.size() == 0 {
		if err := w.snapshot(ctx, errBehind, work); !errors.Is(err, errBehind) {
			return err
		}
	}
	if err := w.catchUp(ctx); err != nil {
		return err
	}
	return w.snapshot(ctx, nil, work) // What has been committed since is not this reader's to wait for.
}

func (w *writer) snapshot(ctx context.Context, ifBehind error, work func(*db.Tx) error) error {
	return w.db.Snapshot(ctx, w.tenant, func(tx *db.Tx) error {
		follower, err := tx.GetFollower(ctx, tx.Tenant, string(Topic))
		if err != nil {
			return fmt.Errorf("read the follower's position: %w", err)
		}
		if !follower.IsBehind {
			follower.Position = follower.LogSize
		} else if ifBehind != nil {
			return ifBehind
		}
		tx.Followed = &db.Followed{Position: follower.Position, Receipts: follower.Receipts}
		return work(tx)
	})
}

// Read is Snapshot for work that has a result.
func Read[T any](ctx context.Context, l *Ledger, tenant id.Tenant, work func(*db.Tx) (T, error)) (result T, err error) {
	err = l.Snapshot(ctx, tenant, func(tx *db.Tx) error {
		result, err = work(tx)
		return err
	})
	return result, err
}

// InTenant is db.InTenant for work that reads a projection, and appends nothing to a receipt.
func (l *Ledger) InTenant(ctx context.Context, tenant id.Tenant, work func(*db.Tx) error) error {
	followed, err := Read(ctx, l, tenant, func(tx *db.Tx) (*db.Followed, error) { return tx.Followed, nil })
	if err != nil {
		return err
	}
	return l.db.InTenant(ctx, tenant, func(tx *db.Tx) error {
		tx.Followed = followed
		return work(tx)
	})
}
