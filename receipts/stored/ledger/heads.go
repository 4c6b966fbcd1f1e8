package ledger

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// LoadHeads reads enough of each action for a line in a list: its first event, its latest profile, the people
// whom that line names, and its stored verdict. The cost does not grow with a receipt's history or its number of people.
func LoadHeads(ctx context.Context, tx *db.Tx, actions []store.Action) ([]receipts.Head, error) {
	heads, byID := make([]receipts.Head, len(actions)), make(map[uuid.UUID]*receipts.Head, len(actions))
	var subjects []uuid.UUID
	var versions []int32
	for i, row := range actions {
		heads[i] = receipts.Head{ID: row.ID, Version: int(row.Version), UpdatedAt: row.UpdatedAt.UTC(), Verdict: StoredVerdict(row)}
		byID[row.ID.UUID()], subjects, versions = &heads[i], append(subjects, row.ID.UUID()), append(versions, 1)
		if row.ProfiledIn > 0 {
			subjects, versions = append(subjects, row.ID.UUID()), append(versions, row.ProfiledIn)
		}
	}
	events, err := tx.ListEventsAt(ctx, subjects, versions, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("load the first events of a list: %w", err)
	}
	for _, row := range events {
		version := decodeVersion(store.ListEventsOfSubjectsRow{
			Position: row.Position, Envelope: row.Envelope, Summary: row.Summary, Operational: row.Operational,
		}, int(row.Version))
		if version.Number == 1 {
			byID[row.Subject].Opening = version
		} else {
			byID[row.Subject].Profiled = version
		}
	}
	if err := loadNamed(ctx, tx, byID); err != nil {
		return nil, err
	}
	for i := range heads {
		if head := &heads[i]; head.IsDamaged() || head.Opening.Facts.Opening == nil {
			record, err := Load(ctx, tx, head.ID, WithoutAppendix)
			if err != nil {
				return nil, err
			}
			*head = record.Head()
			head.Opening.RecordedAt, head.UpdatedAt = actions[i].RecordedAt.UTC(), actions[i].UpdatedAt.UTC()
		}
	}
	return heads, restoreKeys(ctx, tx, byID)
}

// loadNamed gives each head the lines of the people whom it names.
func loadNamed(ctx context.Context, tx *db.Tx, heads map[uuid.UUID]*receipts.Head) error {
	var subjects []uuid.UUID
	var slots []int32
	for action, head := range heads {
		for _, slot := range head.Slots() {
			subjects, slots = append(subjects, action), append(slots, int32(slot))
		}
	}
	personal, err := tx.ListPersonalPartsAt(ctx, subjects, slots, tx.Tenant)
	if err != nil {
		return fmt.Errorf("load the people of a list: %w", err)
	}
	for _, row := range personal {
		addLine(&heads[row.Subject].Opening, row.Slot, row.Content)
	}
	return nil
}
