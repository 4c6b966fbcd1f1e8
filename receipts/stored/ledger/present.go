package ledger

import (
	"context"
	"fmt"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// Present is how a tenant stands in one snapshot.
type Present struct {
	Catalogue *receipts.Catalogue // Shared, so never changed.
	Recorder  *recording.Recorder // Likewise.
	Retention []byte              // The schedule as it is stored, or nil.

	HasStops, HasConsents, HasPolicies bool
}

// Present costs one query, unless the tenant's settings have changed.
func (l *Ledger) Present(ctx context.Context, tx *db.Tx) (Present, error) {
	head, err := tx.GetPresent(ctx, tx.Tenant)
	if err != nil {
		return Present{}, fmt.Errorf("read how the tenant stands: %w", err)
	}
	return l.PresentFrom(ctx, tx, head)
}

// PresentFrom is Present for a caller who has made that query with others.
func (l *Ledger) PresentFrom(ctx context.Context, tx *db.Tx, head store.GetPresentRow) (Present, error) {
	current, err := l.writer(tx.Tenant).settingsAt(ctx, tx, head.SettingsVersion)
	if err != nil {
		return Present{}, err
	}
	return Present{
		Catalogue: &current.recorder.Catalogue, Recorder: &current.recorder, Retention: head.Retention,
		HasStops: len(current.inForce.Stops) > 0, HasConsents: head.HasConsents, HasPolicies: head.HasPolicies,
	}, nil
}

// settingsAt is for a transaction that sees no later version than this.
func (w *writer) settingsAt(ctx context.Context, tx *db.Tx, version int64) (*settings, error) {
	if current := w.settings.Load(); current != nil && current.version == version {
		return current, nil
	}
	loaded, err := w.loadSettings(ctx, tx)
	if err == nil {
		w.settings.Store(loaded)
	}
	return loaded, err
}
