package ledger

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Tx is a transaction that holds its tenant's lock: one use case, or one group of writes. Actions
// are held in memory while events are appended to them, and are stored together.
type Tx struct {
	*journal.Log
	// Follower is for work on a projection's tables. It is nil in a group, which leaves its changes to be followed later.
	Follower *Following

	writer      *writer
	settings    *settings
	byID        map[id.Action]*held
	byOperation map[receipts.Fingerprint]*held // A nil entry is an operation known to be new.
	twins       map[receipts.Fingerprint]bool  // Terms that an unsettled or recent action has, and calls that went through.
	keptRun     int64                          // The run of serials whose row this transaction has made sure of.

	changed      []*held   // Appended to since the last gather.
	unsent       []db.Step // They go with the log's own rows.
	unfollowed   []Change
	watched      int // How many of those the watchers have been shown.
	isCommitting bool
}

// held is an action inside a Tx.
type held struct {
	row       store.Action     // As stored. Its version is 0 until it is.
	record    receipts.Record  // Empty until it is needed. It lacks the appendices that no further event depends on, unless it is asked for whole.
	stored    *receipts.Record // What it was at the row's version, unless that is 0.
	isChanged bool
	isTelling bool // Its parent is being told of it, which stops a cycle of parents.
}

// newTx gives a transaction whose Log is yet to be set.
func newTx(w *writer) *Tx {
	return &Tx{writer: w, byID: map[id.Action]*held{}, byOperation: map[receipts.Fingerprint]*held{}, twins: map[receipts.Fingerprint]bool{}}
}

func (tx *Tx) hold(row store.Action) *held {
	if tx.byID[row.ID] == nil {
		action := &held{row: row}
		tx.byID[row.ID], tx.byOperation[receipts.Fingerprint(row.Operation)] = action, action
	}
	return tx.byID[row.ID]
}

func (tx *Tx) find(ctx context.Context, action id.Action) (*held, error) {
	if found := tx.byID[action]; found != nil {
		return found, nil
	}
	row, err := tx.GetAction(ctx, tx.Tenant, action)
	if db.IsMissing(err) {
		return nil, ErrNoSuchReceipt
	}
	if err != nil {
		return nil, err
	}
	return tx.hold(row), nil
}

// withOperation returns nil if the operation is not recorded.
func (tx *Tx) withOperation(ctx context.Context, operation receipts.Fingerprint) (_ *held, err error) {
	if _, known := tx.byOperation[operation]; !known {
		tx.byOperation[operation] = nil
		err = tx.holdAll(ctx, [][]byte{operation[:]})
	}
	return tx.byOperation[operation], err
}

func (tx *Tx) holdAll(ctx context.Context, operations [][]byte) error {
	if len(operations) == 0 {
		return nil
	}
	rows, err := tx.ListActionsByOperation(ctx, operations, tx.Tenant)
	for _, row := range rows {
		tx.hold(row)
	}
	return err
}

func (tx *Tx) load(ctx context.Context, action *held) (err error) {
	if action.record.Versions == nil {
		action.record, err = tx.writer.loadToWriteOn(ctx, tx.Tx, &action.row)
	}
	return err
}

// loadWhole adds the appendices that load leaves out.
func (tx *Tx) loadWhole(ctx context.Context, action *held) error {
	if err := tx.load(ctx, action); err != nil {
		return err
	}
	unread := action.record.UnreadAppendices()
	if unread != nil {
		action.record.Versions = slices.Clone(action.record.Versions)
	}
	return loadAppendices(ctx, tx.Tx, &action.record, unread)
}

// append adds one event to a loaded action. Its caller then calls settle.
func (tx *Tx) append(ctx context.Context, action *held, entry sealedEntry) error {
	if entry.Effect != (receipts.Fingerprint{}) {
		verified, err := tx.ClaimEffect(ctx, tx.Tenant, entry.Effect[:], action.row.ID)
		if err != nil {
			return err
		}
		if verified != action.row.ID {
			entry.Facts.Evidence = new(*entry.Facts.Evidence)
			entry.Facts.Evidence.Finding = receipts.Borrowed
		}
	}
	if err := tx.screen(ctx, action, &entry.Entry); err != nil {
		return err
	}
	if err := tx.noticeRepeat(ctx, action, &entry.Entry); err != nil {
		return err
	}
	if !action.isChanged {
		if action.isChanged, tx.changed = true, append(tx.changed, action); action.row.Version > 0 {
			action.stored = new(action.record)
		}
	}
	action.record.Extend(entry.Entry, tx.Now)
	version := action.record.Latest()
	facts, err := json.Marshal(&version.Facts)
	if err != nil {
		return fmt.Errorf("encode facts: %w", err)
	}
	leaf, err := tx.Append(journal.Envelope{
		Topic: Topic, Subject: action.row.ID.UUID(), Version: version.Number, Kind: string(entry.Kind), Status: string(version.Status), Facts: facts,
	}, entry.parts)
	version.Position, version.LeafHash = leaf.Position, leaf.Hash

	return err
}

// noticeRepeat flags the reply by which a call goes through, if the same call went through before in its task.
func (tx *Tx) noticeRepeat(ctx context.Context, action *held, entry *receipts.Entry) error {
	if action.row.Once == nil || entry.Facts.Reply == nil || action.record.State.Verdict().WentThrough() {
		return nil
	}
	if after := action.record.State.Apply(entry.Facts); !after.Verdict().WentThrough() {
		return nil
	}
	once := receipts.Fingerprint(action.row.Once)
	if _, known := tx.twins[once]; !known { // A group has looked its own up.
		found, err := tx.LookAhead(ctx, store.LookAheadParams{TenantID: tx.Tenant, Now: tx.Now, Onces: [][]byte{action.row.Once}})
		if err != nil {
			return fmt.Errorf("look for the same call: %w", err)
		}
		tx.twins[once] = len(found.Twins) > 0
	}
	if tx.twins[once] {
		entry.Facts.Raises = append(slices.Clip(entry.Facts.Raises), receipts.PossibleDuplicate)
	}
	tx.twins[once] = true
	return nil
}

// settle passes on an action's new standing to whatever depends on it.
func (tx *Tx) settle(ctx context.Context, action *held) error {
	if action.row.Terms != nil && action.record.TwinUntil().After(tx.Now) {
		tx.twins[receipts.Fingerprint(action.row.Terms)] = true
	}
	return tx.tellParent(ctx, action)
}
