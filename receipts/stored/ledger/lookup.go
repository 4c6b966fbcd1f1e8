package ledger

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// lookup is all that a group asks along with its lock: which new actions are repeats, which have twins, and where its events' actions stand.
type lookup struct {
	tx    *db.Tx
	asked store.LookAheadParams
	found store.LookAheadRow
	ids   []uuid.UUID
	rows  []store.Action
}

// lookUp lists what a group must ask. Until the answer says otherwise, its operations count as new and its calls as the first.
func (tx *Tx) lookUp(plain *db.Tx, group []*write) *lookup {
	l := &lookup{tx: plain, asked: store.LookAheadParams{TenantID: plain.Tenant, Now: plain.Now}}
	for _, w := range group {
		var once []byte
		if w.onto != nil {
			l.ids, once = append(l.ids, w.onto.ID.UUID()), w.onto.Once
		} else {
			if _, known := tx.byOperation[w.filing.Operation]; !known {
				tx.byOperation[w.filing.Operation], l.asked.Operations = nil, append(l.asked.Operations, w.filing.Operation[:])
			}
			l.asked.Terms, once = append(l.asked.Terms, orNull(w.filing.Terms)), orNull(w.filing.Once)
		}
		if once == nil {
			continue
		}
		if _, known := tx.twins[receipts.Fingerprint(once)]; !known {
			tx.twins[receipts.Fingerprint(once)], l.asked.Onces = false, append(l.asked.Onces, once)
		}
	}
	return l
}

func (l *lookup) steps(ctx context.Context) (steps []db.Step) {
	if l.asked.Terms != nil || l.asked.Onces != nil {
		steps = append(steps, func() (err error) {
			l.found, err = l.tx.LookAhead(ctx, l.asked)
			return db.Doing("look for repeats and twins", err)
		})
	}
	if l.ids != nil {
		steps = append(steps, func() (err error) {
			l.rows, err = l.tx.ListActionsByID(ctx, l.ids, l.tx.Tenant)
			return db.Doing("read the actions of a group's events", err)
		})
	}
	return steps
}

// learn takes in the answer.
func (tx *Tx) learn(ctx context.Context, answered *lookup) error {
	for _, twin := range answered.found.Twins {
		tx.twins[receipts.Fingerprint(twin)] = true
	}
	for _, row := range answered.rows {
		tx.hold(row)
	}
	return tx.holdAll(ctx, answered.found.Recorded)
}
