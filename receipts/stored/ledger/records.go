package ledger

import (
	"context"
	"fmt"
	"math"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Layers says how much of a record to load.
type Layers int32

// The choices. An appendix can be far larger than the rest, and few readers may see it.
// Each is the last version whose appendix comes with the first query.
const (
	WithoutAppendix Layers = 0
	WithAppendix    Layers = math.MaxInt32

	// toWriteOn has only the appendices that a further event can depend on, so that its size does not grow with the replies.
	toWriteOn Layers = 4
)

// Load reads the record of an action that is known to exist. It is for use
// cases: whatever reaches a reader goes through the view package first. The steps share its round trip.
func Load(ctx context.Context, tx *db.Tx, action id.Action, layers Layers, alongside ...db.Step) (receipts.Record, error) {
	records, err := loadRecords(ctx, tx, []uuid.UUID{action.UUID()}, layers, alongside...)
	if err != nil {
		return receipts.Record{}, err
	}
	return *records[action.UUID()], nil
}

// LoadRecords reads the records of many actions, without their appendices.
func LoadRecords(ctx context.Context, tx *db.Tx, actions []uuid.UUID) (map[uuid.UUID]*receipts.Record, error) {
	return loadRecords(ctx, tx, actions, WithoutAppendix)
}

// LoadEach reads the records of many actions, in the order of their rows.
func LoadEach(ctx context.Context, tx *db.Tx, rows []store.Action, layers Layers) ([]receipts.Record, error) {
	actions := make([]uuid.UUID, len(rows))
	for i := range rows {
		actions[i] = rows[i].ID.UUID()
	}
	found, err := loadRecords(ctx, tx, actions, layers)
	if err != nil {
		return nil, err
	}
	records := make([]receipts.Record, len(rows))
	for i, action := range actions {
		records[i] = *found[action]
	}
	return records, nil
}

// loadRecords gives a record for every action. One that cannot be read whole comes marked as
// damaged, and raises the alarm, so that no list, export or sweep stops at it.
func loadRecords(ctx context.Context, tx *db.Tx, actions []uuid.UUID, layers Layers, alongside ...db.Step) (map[uuid.UUID]*receipts.Record, error) {
	var events []store.ListEventsOfSubjectsRow
	var personal []store.ListPersonalPartsOfSubjectsRow
	err := tx.Together(ctx, append(alongside, func() (err error) {
		events, err = tx.ListEventsOfSubjects(ctx, actions, int32(layers), tx.Tenant)
		return err
	}, func() (err error) {
		personal, err = tx.ListPersonalPartsOfSubjects(ctx, actions, tx.Tenant)
		return err
	})...)
	if err != nil {
		return nil, fmt.Errorf("load receipts: %w", err)
	}
	records := replay(actions, events, personal)
	for action, record := range records {
		if layers == toWriteOn {
			if err := loadAppendices(ctx, tx, record, record.NeededAppendices()); err != nil {
				return nil, err
			}
		}
		if record.Damaged() != nil {
			journal.ReportDamage(tx, action)
		}
	}
	return records, nil
}

// loadAppendices reads the appendices of these versions into a record that nobody else holds.
func loadAppendices(ctx context.Context, tx *db.Tx, record *receipts.Record, versions []int32) error {
	if len(versions) == 0 {
		return nil
	}
	rows, err := tx.ListAppendices(ctx, versions, tx.Tenant, record.ID.UUID())
	if err != nil {
		return fmt.Errorf("load appendices: %w", err)
	}
	for _, row := range rows {
		version := &record.Versions[row.Version-1]
		version.AppendixUnread = false
		decodeLayer(version, receipts.AppendixLayer, row.Appendix, &plain.Of(version.Content()).Appendix)
		if !version.Damage.IsZero() {
			*record = receipts.Replay(record.ID, record.Versions)
		}
	}
	return nil
}

// LoadFacts is LoadRecords without the shared parts, which is enough for where each action stands.
func LoadFacts(ctx context.Context, tx *db.Tx, actions []uuid.UUID) (map[uuid.UUID]*receipts.Record, error) {
	envelopes, err := tx.ListEnvelopesOfSubjects(ctx, actions, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("load envelopes: %w", err)
	}
	events := make([]store.ListEventsOfSubjectsRow, len(envelopes))
	for i, row := range envelopes {
		events[i] = store.ListEventsOfSubjectsRow{Subject: row.Subject, Version: row.Version, Position: row.Position, Envelope: row.Envelope}
	}
	personal, err := tx.ListPersonalPartsOfSubjects(ctx, actions, tx.Tenant) // One that has no event is damage.
	if err != nil {
		return nil, fmt.Errorf("load personal parts: %w", err)
	}
	return replay(actions, events, personal), nil
}

// DamageTo says where and how a record is damaged. It is nil for a sound one.
func DamageTo(record *receipts.Record) *journal.DamageError {
	version := record.Damaged()
	if version == nil {
		return nil
	}
	damage := &journal.DamageError{Position: version.Position, Subject: record.ID.UUID(), What: "a part of an event is unreadable"}
	if version.Damage.Facts {
		damage.What = "a version is missing, moved or unreadable"
	} else if version.Damage.People {
		damage.What = "a personal part is unreadable, or has no event"
	}
	return damage
}

// mostSlots is far more people than a receipt can list, and keeps a damaged slot from being taken for a count.
const mostSlots = 1 << 20

func replay(actions []uuid.UUID, events []store.ListEventsOfSubjectsRow, personal []store.ListPersonalPartsOfSubjectsRow) map[uuid.UUID]*receipts.Record {
	versions := make(map[uuid.UUID][]receipts.Version, len(actions))
	for _, row := range events {
		of := versions[row.Subject]
		for len(of) < min(int(row.Version)-1, receipts.MostVersions) {
			of = append(of, missingVersion(len(of)+1))
		}
		versions[row.Subject] = append(of, decodeVersion(row, len(of)+1))
	}
	for _, action := range actions {
		if versions[action] == nil {
			versions[action] = []receipts.Version{missingVersion(1)}
		}
	}
	for _, row := range personal {
		of := versions[row.Subject]
		if row.Slot < 0 || row.Slot > mostSlots || row.Version < 1 || int(row.Version) > len(of) {
			of[0].Damage.People = true
			continue
		}
		addLine(&of[row.Version-1], row.Slot, row.Content)
	}
	records := make(map[uuid.UUID]*receipts.Record, len(versions))
	for action, of := range versions {
		records[action] = new(receipts.Replay(id.Action(action), of))
	}
	return records
}

func missingVersion(number int) receipts.Version {
	return receipts.Version{Number: number, Status: receipts.OutcomeUnknown, Damage: receipts.Damage{Facts: true}}
}

// LoadInOrder reads records in the order given.
func LoadInOrder(ctx context.Context, tx *db.Tx, actions []uuid.UUID) ([]*receipts.Record, error) {
	byID, err := LoadRecords(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	records := make([]*receipts.Record, len(actions))
	for i, action := range actions {
		if records[i] = byID[action]; records[i] == nil {
			return nil, fmt.Errorf("action %s has no events", action)
		}
	}
	return records, nil
}
