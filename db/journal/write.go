package journal

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/packed"
	"github.com/counterfoil-app/counterfoil/db/store"
)

// Log is a transaction that holds its tenant's write lock. That one lock orders
// all writers on all servers, so nothing slow may run under it.
type Log struct {
	*db.Tx
	head       store.Log
	sizeAtLock int64
	tree       tree
	events     store.InsertEventsParams
	personal   store.InsertPersonalPartsParams
}

// Write locks a tenant's log, runs work, and commits what it appended.
func Write(ctx context.Context, database *db.DB, tenant id.Tenant, work func(*Log) error) error {
	return database.InTenant(ctx, tenant, func(tx *db.Tx) error {
		log, err := Lock(ctx, tx)
		if err != nil {
			return err
		}
		if err := work(log); err != nil {
			return err
		}
		return log.Commit(ctx)
	})
}

// Within is Write inside a transaction that is already open.
func Within(ctx context.Context, tx *db.Tx, work func(*Log) error) error {
	log, err := Lock(ctx, tx)
	if err != nil {
		return err
	}
	if err := work(log); err != nil {
		return err
	}
	return log.Flush(ctx)
}

// Lock waits for the tenant's write lock, and then runs the steps, in the same round trip. The caller must Flush or Commit.
func Lock(ctx context.Context, tx *db.Tx, then ...db.Step) (*Log, error) {
	log := &Log{Tx: tx}
	lock := func() (err error) {
		log.head, err = tx.LockLog(ctx, tx.Tenant)
		return db.Doing("lock the log", err)
	}
	if err := tx.Together(ctx, append([]db.Step{lock}, then...)...); err != nil {
		return nil, err
	}
	log.sizeAtLock, log.tree = log.head.Size, tree{size: log.head.Size, peaks: splitHashes(log.head.TreePeaks)}
	if err := log.keepTime(ctx); err != nil {
		return nil, err
	}
	return log, nil
}

// Head is the log's head as of the last Flush.
func (l *Log) Head() store.Log { return l.head }

// SizeAtLock is the position of this transaction's first event.
func (l *Log) SizeAtLock() int64 { return l.sizeAtLock }

// Leaf is where an event came to lie.
type Leaf struct {
	Position int64
	Hash     tlog.Hash
}

// Append adds an event, and sets its time and digests. It reaches the database at the next Flush.
func (l *Log) Append(envelope Envelope, content Sealed) (Leaf, error) {
	envelope.Time, envelope.Digests = l.Now, content.digests
	leaf, err := json.Marshal(&envelope)
	if err != nil {
		return Leaf{}, fmt.Errorf("encode an envelope: %w", err)
	}
	position := l.tree.size
	hashes := l.tree.add(leaf)
	if content.isPacked {
		leaf = packed.Pack(leaf)
	}

	rows := &l.events
	rows.Positions = append(rows.Positions, position)
	rows.Subjects = append(rows.Subjects, envelope.Subject)
	rows.Versions = append(rows.Versions, int32(envelope.Version))
	rows.Topics = append(rows.Topics, string(envelope.Topic))
	rows.Envelopes = append(rows.Envelopes, leaf)
	rows.Hashes = append(rows.Hashes, joinHashes(hashes))
	rows.Summaries = append(rows.Summaries, content.parts.Summary)
	rows.Operationals = append(rows.Operationals, content.parts.Operational)
	rows.Appendices = append(rows.Appendices, content.parts.Appendix)

	for _, person := range content.parts.Personal {
		rows := &l.personal
		rows.Subjects = append(rows.Subjects, envelope.Subject)
		rows.Slots = append(rows.Slots, int32(person.Slot))
		rows.Versions = append(rows.Versions, int32(envelope.Version))
		rows.Contents = append(rows.Contents, person.Part)
	}
	return Leaf{Position: position, Hash: hashes[0]}, nil
}

// NextVersion is the version that a subject's next event takes.
func (l *Log) NextVersion(ctx context.Context, subject uuid.UUID) (int, error) {
	if err := l.Flush(ctx); err != nil {
		return 0, err
	}
	latest, err := l.GetLatestVersion(ctx, l.Tenant, subject)
	return int(latest) + 1, err
}

// NextReceiptNumber counts a new receipt, and returns its number. The first is 0.
func (l *Log) NextReceiptNumber() int64 {
	l.head.ReceiptCount++
	return l.head.ReceiptCount - 1
}

// SettingsVersion changes whenever the tenant's keys, members or catalogue do.
func (l *Log) SettingsVersion() int64 { return l.head.SettingsVersion }

// TouchSettings moves SettingsVersion on, if anything is appended. Every server then forgets what it remembered of them.
func (l *Log) TouchSettings() { l.head.SettingsVersion++ }

// Flush sends the appended events to the database, so that queries see them. The steps share its round trip.
func (l *Log) Flush(ctx context.Context, first ...db.Step) error {
	return l.Together(ctx, slices.Concat(first, l.takeAppended(ctx))...)
}

// Commit is Flush and the transaction's commit, in one round trip.
func (l *Log) Commit(ctx context.Context, first ...db.Step) error {
	return l.Tx.Commit(ctx, slices.Concat(first, l.takeAppended(ctx))...)
}

// takeAppended gives the statements that store the events which have been appended since it was last called.
func (l *Log) takeAppended(ctx context.Context) []db.Step {
	if len(l.events.Positions) == 0 {
		return nil
	}
	events, personal := l.events, l.personal
	l.events, l.personal = store.InsertEventsParams{}, store.InsertPersonalPartsParams{}
	events.TenantID, personal.TenantID = l.Tenant, l.Tenant
	l.head.Size, l.head.TreePeaks, l.head.WrittenAt = l.tree.size, joinHashes(l.tree.peaks), l.Now
	head := store.UpdateLogParams{
		TenantID: l.Tenant, Size: l.head.Size, TreePeaks: l.head.TreePeaks, WrittenAt: l.head.WrittenAt,
		ReceiptCount: l.head.ReceiptCount, SettingsVersion: l.head.SettingsVersion,
	}
	steps := []db.Step{func() error { return db.Doing("move the log's head", l.UpdateLog(ctx, head)) }}
	if len(personal.Slots) > 0 {
		steps = append(steps, func() error { return db.Doing("append personal parts", l.InsertPersonalParts(ctx, personal)) })
	}
	// The largest comes last, since the driver copies all that it has whenever its buffer grows.
	return append(steps, func() error { return db.Doing("append events", l.InsertEvents(ctx, events)) })
}
