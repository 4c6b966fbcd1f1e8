package retention

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// previewSample bounds the receipts that a preview reads.
const previewSample = 1000

// Preview is what a policy would erase when its grace period ends, that the present one would still keep then.
type Preview struct {
	Shortenings []Shortening // If there are none, nothing else is set.
	At          time.Time
	BelowFloor  bool
	Losing      map[receipts.Layer]int64 // How many receipts.
	Spared      int64                    // Receipts that would lose something, were their timers not stopped.
	Estimated   bool                     // From receipts taken at even steps, since there are too many to read.
}

// Preview tries a policy, and changes nothing.
func (s *Service) Preview(ctx context.Context, p access.Principal, typed []TypedRule) (Preview, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return Preview{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Preview, error) {
		schedule, err := propose(ctx, tx, typed)
		if err != nil || schedule.Next == nil {
			return Preview{}, err
		}
		preview := Preview{
			Shortenings: schedule.Current.shortenings(schedule.Next), At: schedule.At, BelowFloor: schedule.Next.IsBelowFloor(),
			Losing: map[receipts.Layer]int64{},
		}
		old, err := countOldEnough(ctx, tx, &schedule)
		if err != nil {
			return preview, err
		}
		step := old/previewSample + 1
		timed, err := sampleClocks(ctx, tx, old, step)
		for i := range timed {
			preview.add(&schedule, &timed[i], step)
		}
		preview.Estimated = step > 1
		return preview, err
	})
}

func (p *Preview) add(schedule *Schedule, c *timedRecord, weight int64) {
	var spared int64
	for _, layer := range receipts.AllLayers {
		switch {
		case !c.holds(layer) || c.end(schedule.Next, layer).After(p.At) || !c.end(&schedule.Current, layer).After(p.At):
		case c.stops != nil:
			spared = weight
		default:
			p.Losing[layer] += weight
		}
	}
	p.Spared += spared
}

// countOldEnough counts the receipts that the waiting policy could reach at once.
func countOldEnough(ctx context.Context, tx *db.Tx, schedule *Schedule) (int64, error) {
	head, err := tx.GetLog(ctx, tx.Tenant)
	if err != nil {
		return 0, err
	}
	isTooNew := func(recorded time.Time) bool { return schedule.Next.soonest(recorded).After(schedule.At) }
	return ledger.FirstRecorded(ctx, tx, head.ReceiptCount, isTooNew)
}

func sampleClocks(ctx context.Context, tx *db.Tx, count, step int64) ([]timedRecord, error) {
	var numbers []int64
	for number := int64(0); number < count; number += step {
		numbers = append(numbers, number)
	}
	rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	if err != nil {
		return nil, err
	}
	actions := make([]uuid.UUID, len(rows))
	for i := range rows {
		actions[i] = rows[i].ID.UUID()
	}
	return loadTimed(ctx, tx, actions...)
}
