package ledger

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
)

// A reference spells a serial, and no serial is ever given twice, even after a restore has taken the database back.
// So serials cannot come from the database. Each server picks a run of them at random, uses it only
// for numbers above the last that it gave out, and picks another when the run ends or the numbers go back.
const (
	runLength = 1 << 16
	// firstRun leaves the low serials to the receipts of format 1, whose serial is their number.
	firstRun = 1 << 32 / runLength
	runs     = 1 << id.ReferenceBits / runLength
)

// serialRun is the run that this server is using for one tenant.
type serialRun struct {
	mu                       sync.Mutex
	firstSerial, firstNumber int64
	next                     int64 // The lowest number that it can still serve.
}

// serialFor gives a new receipt its serial.
func (tx *Tx) serialFor(ctx context.Context, number int64) (int64, error) {
	run := &tx.writer.serials
	run.mu.Lock()
	first, from := run.firstSerial, run.firstNumber
	usable := first != 0 && run.next <= number && number < from+runLength
	run.next = number + 1
	run.mu.Unlock()

	for !usable {
		first, from = (firstRun+rand.Int64N(runs-firstRun))*runLength, number
		claimed, err := tx.ClaimSerialRun(ctx, tx.Tenant, first, from)
		if err != nil {
			return 0, fmt.Errorf("claim a run of references: %w", err)
		}
		if usable = claimed == 1; usable {
			run.mu.Lock()
			run.firstSerial, run.firstNumber, tx.keptRun = first, from, first
			run.mu.Unlock()
		}
	}
	if tx.keptRun != first { // A rollback or a restore may have taken its row.
		tx.keptRun = first
		tx.unsent = append(tx.unsent, func() error {
			return db.Doing("keep a run of references", tx.KeepSerialRun(ctx, tx.Tenant, first, from))
		})
	}
	return first + number - from, nil
}

// Reference is that of a stored action.
func (l *Ledger) Reference(row *store.Action) id.Reference {
	return l.Terms(row.TenantID).Hasher.Reference(*cmp.Or(row.Serial, &row.Number))
}

// Find looks up an action by its id, or by its reference as people type it.
func (l *Ledger) Find(ctx context.Context, tx *db.Tx, name string) (row store.Action, err error) {
	if action, notID := id.Parse[id.Action](strings.TrimSpace(name)); notID == nil {
		row, err = tx.GetAction(ctx, tx.Tenant, action)
	} else if serial, isReference := l.Terms(tx.Tenant).Hasher.Serial(name); isReference {
		row, err = tx.GetActionBySerial(ctx, tx.Tenant, serial, serial-serial%runLength)
	} else {
		return row, ErrNoSuchReceipt
	}
	if db.IsMissing(err) {
		return row, ErrNoSuchReceipt
	}
	return row, err
}
