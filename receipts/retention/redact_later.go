package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// leftover is something that a redaction could not take at the time.
type leftover struct {
	list  func(*retentiondb.Queries, context.Context, id.Tenant) ([]id.Action, error)
	waits func(*timedRecord) bool
	take  func(*Service, context.Context, *ledger.Tx, *timedRecord) error
}

var (
	sparedCommitments = leftover{
		(*retentiondb.Queries).ListSparedCommitments, func(c *timedRecord) bool { return c.isStoppedBy(LiveCommitment, OpenRemedy) }, (*Service).dropSpared,
	}
	hiddenEvidence = leftover{(*retentiondb.Queries).ListActionsWithHiddenParts, (*timedRecord).isEvidence, (*Service).purgeHidden}
)

// takeLeftovers first looks without the lock, since most of them wait for months.
func (s *Service) takeLeftovers(ctx context.Context, tenant id.Tenant, kind leftover) error {
	actions, err := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]id.Action, error) { return kind.list(retentiondb.New(tx), ctx, tenant) })
	for some := range slices.Chunk(actions, sliceSize) {
		subjects := make([]uuid.UUID, len(some))
		for i, action := range some {
			subjects[i] = action.UUID()
		}
		timed, unread := ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) ([]timedRecord, error) { return loadTimed(ctx, tx, subjects...) })
		err = errors.Join(err, unread)
		for _, seen := range slices.DeleteFunc(timed, func(c timedRecord) bool { return kind.waits(&c) }) {
			err = errors.Join(err, s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
				c, err := lockTimed(ctx, tx, seen.ID)
				if err != nil || kind.waits(c) {
					return err
				}
				return kind.take(s, ctx, tx, c)
			}))
		}
	}
	return err
}

// dropSpared does to a commitment that has ended what the redaction would have done, had it come now.
func (s *Service) dropSpared(ctx context.Context, tx *ledger.Tx, c *timedRecord) error {
	if isThere, err := retentiondb.New(tx).TakeSparedCommitment(ctx, tx.Tenant, c.ID); !isThere {
		return err
	}
	e := s.begin(tx, Redacting)
	if e.Hidden = c.isEvidence(); e.Hidden {
		row := retentiondb.Redaction{ID: id.New[uuid.UUID](), ActionID: c.ID}
		err := retentiondb.New(tx).InsertRedaction(ctx, retentiondb.InsertRedactionParams{TenantID: tx.Tenant, ID: row.ID, ActionID: c.ID, Scope: []byte("{}")})
		if err != nil {
			return fmt.Errorf("save a redaction: %w", err)
		}
		if err := e.setAside(ctx, &row, &Scope{}, c); err != nil {
			return err
		}
	}
	if err := s.eraseBeside(ctx, tx, []ledger.Erasure{{Record: c.Record, Layers: []receipts.Layer{receipts.OperationalLayer}}}); err != nil {
		return err
	}
	e.Receipts, e.Commitments = []id.Reference{c.reference()}, 1
	return e.finish(ctx)
}

// purgeHidden erases the hidden evidence of a receipt, with an erasure for each redaction.
func (s *Service) purgeHidden(ctx context.Context, tx *ledger.Tx, c *timedRecord) error {
	rows, err := retentiondb.New(tx).PurgeRedactions(ctx, tx.Tenant, c.ID)
	if err != nil {
		return fmt.Errorf("purge hidden evidence: %w", err)
	}
	for _, row := range rows {
		var scope Scope
		files, err := retentiondb.New(tx).DeleteSubjectFiles(ctx, tx.Tenant, row.ID)
		if err != nil {
			return fmt.Errorf("delete hidden files: %w", err)
		}
		if err := json.Unmarshal(row.Scope, &scope); err != nil {
			return fmt.Errorf("read a redaction's scope: %w", err)
		}
		e := s.begin(tx, Redacting)
		e.Receipts, e.Files, e.Lines = []id.Reference{c.reference()}, int(files), len(scope.People)
		for _, layer := range scope.Layers() {
			e.Layers[layer] = 1
		}
		if scope.IsEmpty() && scope.Files == nil { // Only dropSpared hides nothing of the receipt.
			e.Commitments = 1
		}
		if err := e.finish(ctx); err != nil {
			return err
		}
	}
	return err
}
