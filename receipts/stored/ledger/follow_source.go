package ledger

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	sliceEvents = 1500 // That are read back from the database at a time.
	// mostUnfollowed is the bytes at which recording waits for the follower, so that neither memory nor a reader's wait can grow.
	mostUnfollowed = 8 << 20
	versionBytes   = 1 << 10 // About what a version takes in memory, beside its content.
)

// slice is the changes between two positions of the log.
type slice struct {
	from, to int64
	changes  []Change
}

// unfollowed is what this server has committed, and the follower has yet to apply. It spares
// reading those receipts back. It is never a source of truth: whatever it lacks comes from the database.
type unfollowed struct {
	mu     sync.Mutex
	slices []slice
	bytes  int
}

func (u *unfollowed) add(committed slice) {
	size := 0
	for i := range committed.changes {
		record := &committed.changes[i].Record
		size += record.Size() + len(record.Versions)*versionBytes
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.slices, u.bytes = append(u.slices, committed), u.bytes+size
}

func (u *unfollowed) size() int {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.bytes
}

// take removes the unbroken run of slices that starts at a position, and drops any that lie before it.
// It ends at the log's size, since the caller's transaction may not see what lies beyond. Next is where the rest begins.
func (u *unfollowed) take(position, size int64) (run []slice, next int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for len(u.slices) > 0 && u.slices[0].from <= position && u.slices[0].to <= size {
		if first := u.slices[0]; first.from == position {
			run, position = append(run, first), first.to
		}
		u.slices[0], u.slices = slice{}, u.slices[1:]
	}
	if len(u.slices) == 0 {
		u.bytes = 0
	} else if u.slices[0].from > position {
		return run, min(u.slices[0].from, size)
	}
	return run, size
}

func (u *unfollowed) clear() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.slices, u.bytes = nil, 0
}

// nextSlice gives the changes that follow the follower's position, from memory if this server made them.
func (f *Following) nextSlice(ctx context.Context, size int64) (slice, error) {
	from := f.Followed.Position
	run, next := f.writer.unfollowed.take(from, size)
	isInLog, err := f.holds(ctx, run)
	if err != nil {
		return slice{}, err
	}
	if !isInLog {
		return f.readSlice(ctx, from, min(next, from+sliceEvents))
	}
	changes := make([][]Change, len(run))
	for i := range run {
		changes[i] = run[i].changes
	}
	return slice{from, run[len(run)-1].to, slices.Concat(changes...)}, nil
}

// holds reports whether there are slices, and the log has them. After a restore it has other events in their places.
func (f *Following) holds(ctx context.Context, run []slice) (bool, error) {
	if run == nil {
		return false, nil
	}
	positions, leaves := make([]int64, len(run)), make(map[int64]tlog.Hash, len(run))
	for i, one := range run {
		latest := one.changes[0].Record.Latest()
		positions[i], leaves[latest.Position] = latest.Position, latest.LeafHash
	}
	rows, err := f.ListEventHashes(ctx, positions, f.Tenant)
	if err != nil {
		return false, fmt.Errorf("compare this server's writes with the log: %w", err)
	}
	return len(rows) == len(run) && !slices.ContainsFunc(rows, func(row store.ListEventHashesRow) bool {
		leaf := leaves[row.Position]
		return !bytes.HasPrefix(row.Hashes, leaf[:])
	}), nil
}

// readSlice gives one change for each action that has events between two positions.
func (f *Following) readSlice(ctx context.Context, from, to int64) (slice, error) {
	read := slice{from: from, to: to}
	touched, err := f.ListTouchedActions(ctx, store.ListTouchedActionsParams{TenantID: f.Tenant, Topic: string(Topic), Start: from, Stop: to})
	if err != nil || len(touched) == 0 {
		return read, db.Doing("list the receipts in a slice of the log", err)
	}
	actions := make([]uuid.UUID, len(touched))
	for i := range touched {
		actions[i] = touched[i].Subject
	}
	records, err := loadRecords(ctx, f.Tx, actions, toWriteOn)
	if err != nil {
		return read, err
	}
	for _, row := range touched {
		change, err := f.changeTo(ctx, records[row.Subject], row.Number, int(row.First)-1, int(row.Last))
		if err != nil {
			return read, err
		}
		read.changes = append(read.changes, change)
	}
	return read, nil
}

// changeTo is what a record's versions after since, and up to until, did to it.
func (f *Following) changeTo(ctx context.Context, record *receipts.Record, number int64, since, until int) (Change, error) {
	until = min(max(until, 1), len(record.Versions)) // In a damaged log, a version's number can be anything.
	since = min(max(since, 0), until-1)
	isOutside := func(version int32) bool { return int(version) <= since || int(version) > until }
	if err := loadAppendices(ctx, f.Tx, record, slices.DeleteFunc(record.UnreadAppendices(), isOutside)); err != nil {
		return Change{}, err
	}
	change := Change{Record: *record, Number: number, Since: since}
	if until < len(record.Versions) {
		change.Record = record.At(until)
	}
	if since > 0 {
		change.before = new(record.At(since))
	}
	change.Verdict = change.Record.State.Verdict()
	return change, nil
}
