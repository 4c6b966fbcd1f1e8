package proofs

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// compareHead checks that the log continues the remembered checkpoint, and that nothing lies outside it.
func (s *Service) compareHead(ctx context.Context, tx *db.Tx, head tlog.Tree, remembered string) error {
	var earlier proof.Checkpoint
	if remembered != "" {
		signers, err := journal.Signers(ctx, tx, s.Keys)
		if err != nil {
			return err
		}
		var keys proof.Keys
		for _, signer := range signers {
			keys = append(keys, signer.Verifier)
		}
		if earlier, err = keys.OpenCheckpoint(remembered); err != nil {
			return &journal.DamageError{Position: head.N, What: "the remembered checkpoint is not one that this server signed"}
		}
	}
	if err := journal.CheckHead(ctx, tx, head, earlier.Tree); err != nil {
		return err
	}
	if err := s.findStrays(ctx, tx, math.MinInt64, 0); err != nil {
		return err
	}
	return s.findStrays(ctx, tx, head.N, math.MaxInt64)
}

// compareSlice checks one slice of the log, its parts, and the current state of its receipts. It returns where the next starts.
func (s *Service) compareSlice(ctx context.Context, tx *db.Tx, head tlog.Tree, start int64) (int64, error) {
	events, err := journal.CheckSlice(ctx, tx, head, start)
	if err != nil {
		return start, err
	}
	if err := journal.CheckErasures(ctx, tx, events); err != nil {
		return start, err
	}
	if err := compareOthers(ctx, tx, events); err != nil {
		return start, err
	}
	actions := actionsIn(events)
	rows, err := tx.ListActionsByID(ctx, actions, tx.Tenant)
	if err != nil {
		return start, err
	}
	stored := make(map[uuid.UUID]*store.Action, len(rows))
	for i := range rows {
		stored[rows[i].ID.UUID()] = &rows[i]
	}
	// A receipt is replayed where it begins and where it now ends. A long one would otherwise be replayed for every slice.
	actions = actionsIn(slices.DeleteFunc(slices.Clone(events), func(event journal.Stored) bool {
		row := stored[event.Subject]
		return row != nil && event.Version != 1 && event.Version < int(row.Version)
	}))
	records, err := ledger.LoadFacts(ctx, tx, actions)
	if err != nil {
		return start, err
	}
	for _, action := range actions {
		if damage := ledger.DamageTo(records[action]); damage != nil {
			return start, damage
		}
		if what := s.difference(records[action], stored[action]); what != "" {
			return start, &journal.DamageError{Position: records[action].Latest().Position, Subject: action, What: what}
		}
	}
	// There are fewer receipts than events, so the slices of positions cover every receipt's number too.
	stop := start + int64(len(events))
	if err := s.findStrays(ctx, tx, start, stop); err != nil {
		return start, err
	}
	return stop, nil
}

// difference says how a row of current state differs from what replaying its facts gives.
func (s *Service) difference(record *receipts.Record, row *store.Action) string {
	latest := record.Latest()
	switch {
	case row == nil:
		return "it is in the log, and missing from the current state"
	case int(row.Version) != latest.Number:
		return "its current state is not that of its last version in the log"
	case receipts.Status(row.Status) != latest.Status:
		return "its current status is not the one in the log"
	case latest.Facts.Rules == receipts.RulesVersion && ledger.StoredVerdict(*row) != record.State.Verdict():
		// Today's rules cannot repeat the verdict of earlier ones, of which the log keeps the status alone.
		return "its current outcome or flags are not what its facts give"
	case s.Ledger.Reference(row) != record.State.Opening.Reference,
		!row.RecordedAt.Equal(record.Versions[0].RecordedAt), !row.UpdatedAt.Equal(latest.RecordedAt):
		return "its number or times are not those in the log"
	default:
		return ""
	}
}

// findStrays looks among some receipt numbers for a row of current state that the log knows nothing of.
func (s *Service) findStrays(ctx context.Context, tx *db.Tx, start, stop int64) error {
	numbers, err := tx.ListActionsWithoutEvents(ctx, tx.Tenant, start, stop)
	if len(numbers) == 0 {
		return err
	}
	row, err := tx.GetActionByNumber(ctx, tx.Tenant, numbers[0])
	if err != nil {
		return err
	}
	reference := s.Ledger.Reference(&row)
	return &journal.DamageError{Position: -1, What: fmt.Sprintf("receipt %s is in the current state, and not in the log", reference)}
}

// mostDamaged is how many reported subjects one turn looks at.
const mostDamaged = 20

// readReported reads whole what readers have found damaged. It lists those that are sound again, and gives the first that is not.
func readReported(ctx context.Context, tx *db.Tx) (sound []uuid.UUID, _ error) {
	subjects, err := tx.ListDamaged(ctx, tx.Tenant, mostDamaged)
	if err != nil {
		return nil, err
	}
	for _, subject := range subjects {
		if err := checkSubject(ctx, tx, subject); err != nil {
			return sound, err
		}
		sound = append(sound, subject)
	}
	return sound, nil
}

// checkSubject holds any subject's events to their hashes. A receipt must also fold.
func checkSubject(ctx context.Context, tx *db.Tx, subject uuid.UUID) error {
	topic, err := journal.CheckSubject(ctx, tx, subject)
	if err != nil || topic != "" && topic != ledger.Topic {
		return err
	}
	record, err := ledger.Load(ctx, tx, id.Action(subject), ledger.WithAppendix)
	if err != nil {
		return err
	}
	if damage := ledger.DamageTo(&record); damage != nil {
		return damage
	}
	return nil
}

// explain puts damage into a sentence, which names the receipt if there is one.
func (s *Service) explain(ctx context.Context, tenant id.Tenant, damage *journal.DamageError) string {
	if damage.Position < 0 {
		return "The tables disagree: " + damage.What + "."
	}
	row, err := db.Read(ctx, s.DB, tenant, func(tx *db.Tx) (store.Action, error) {
		return tx.GetAction(ctx, tenant, id.Action(damage.Subject))
	})
	if err != nil {
		return fmt.Sprintf("At event %d of the log: %s.", damage.Position, damage.What)
	}
	reference := s.Ledger.Reference(&row)
	return fmt.Sprintf("Receipt %s, at event %d of the log: %s.", reference, damage.Position, damage.What)
}
