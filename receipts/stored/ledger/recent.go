package ledger

import (
	"context"
	"fmt"
	"sync"

	"github.com/google/uuid"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// What the server remembers of long records, in versions.
const (
	leastRemembered = 64
	mostRemembered  = 60_000
	mostBytesEach   = 4 << 20 // Of content. A record with more is read afresh.
)

// longRecords spares reading thousands of events in order to append one more, as a parent of many children would need.
//
// It is never a source of truth. A record is used only if its last leaf is still the receipt's last in the
// database, and since erasure appends a mark, that also shows that it has lost no content.
type longRecords struct {
	mu       sync.Mutex
	records  *simplelru.LRU[id.Action, receipts.Record]
	versions int
}

func newLongRecords() *longRecords {
	long := &longRecords{}
	long.records, _ = simplelru.NewLRU(mostRemembered, func(_ id.Action, record receipts.Record) { // It fails only for a size of 0.
		long.versions -= len(record.Versions)
	})
	return long
}

func (long *longRecords) remember(record receipts.Record) {
	if len(record.Versions) < leastRemembered {
		return
	}
	record = record.ToWriteOn()
	long.mu.Lock()
	defer long.mu.Unlock()
	if long.records.Remove(record.ID); record.Size() > mostBytesEach {
		return
	}
	long.records.Add(record.ID, record)
	for long.versions += len(record.Versions); long.versions > mostRemembered; {
		long.records.RemoveOldest()
	}
}

// loadToWriteOn reads a record as far as a further event needs it.
func (l *Ledger) loadToWriteOn(ctx context.Context, tx *db.Tx, row *store.Action) (receipts.Record, error) {
	l.long.mu.Lock()
	record, remembered := l.long.records.Get(row.ID)
	l.long.mu.Unlock()
	if remembered && record.State.Version == int(row.Version) {
		last, err := tx.ListEventsAt(ctx, []uuid.UUID{row.ID.UUID()}, []int32{row.Version}, tx.Tenant)
		if err != nil {
			return record, fmt.Errorf("read a receipt's last event: %w", err)
		}
		if len(last) == 1 && tlog.RecordHash(last[0].Envelope) == record.Latest().LeafHash {
			return record.Fork(), nil
		}
	}
	return Load(ctx, tx, row.ID, toWriteOn)
}
