package checks

import (
	"context"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

const (
	fewestForHabit  = 10
	mostForHabit    = 200
	shortestSilence = day
)

// reviewKeys raises each agent key that has gone silent, and closes the alerts of those that are back, or revoked.
func (s *Service) reviewKeys(ctx context.Context, tx *db.Tx) error {
	keys, err := tx.ListKeys(ctx, tx.Tenant)
	if err != nil {
		return err
	}
	silentSince := map[string]time.Time{}
	for _, key := range keys {
		name := receipts.Lower(key.Name)
		if _, seen := silentSince[name]; seen || role.Role(key.Role) != role.Agent || key.RevokedAt != nil {
			continue
		}
		since, err := s.silentSince(ctx, tx, name)
		if silentSince[name] = since; err == nil && !since.IsZero() {
			// Each silence is a subject of its own, so that dismissing one does not hide the next.
			subject := s.Ledger.Terms(tx.Tenant).Hasher.Sum("silence", name, since.UTC().Format(time.RFC3339Nano))
			err = raise(ctx, tx, subject, Alert{Kind: SilentKey, Source: name, HappenedAt: since})
		}
		if err != nil {
			return err
		}
	}
	return closeAlerts(ctx, tx, SilentKey, func(alert *Alert) (bool, error) { return !silentSince[alert.Source].Equal(alert.HappenedAt), nil })
}

// silentSince is when a key last recorded, if it has since been quiet for
// a day, and for twice the longest pause among its latest receipts. Otherwise it is zero.
func (s *Service) silentSince(ctx context.Context, tx *db.Tx, key string) (since time.Time, err error) {
	numbers, err := search.Has(s.Ledger.Terms(tx.Tenant).Of(search.Key, key)).Newest(ctx, tx, mostForHabit)
	if err != nil || len(numbers) < fewestForHabit {
		return since, err
	}
	newest, err := tx.GetActionByNumber(ctx, tx.Tenant, numbers[0])
	last := newest.RecordedAt
	if err != nil || tx.Now.Sub(last) < shortestSilence {
		return since, err
	}
	latest, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	for i := 1; i < len(latest); i++ {
		if pause := latest[i-1].RecordedAt.Sub(latest[i].RecordedAt); tx.Now.Sub(last) < 2*pause {
			return since, nil
		}
	}
	return last, err
}
