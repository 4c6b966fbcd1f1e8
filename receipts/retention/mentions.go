package retention

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	remarksPerSlice = 200
	mostIndexed     = 1 << 20 // Bytes of a file. A longer one is searched for everyone.
)

// indexMentions brings the index of mentions up to date: for receipts from before it existed, and for all words outside receipts and all files.
// It reads the log, so no feature can forget to be in it.
func (s *Service) indexMentions(ctx context.Context, tenant id.Tenant) error {
	if _, err := s.Ledger.Backfill(ctx, tenant, ledger.ToTheEnd); err != nil {
		return err
	}
	for more := true; more; {
		// The lock keeps a part from being erased between its reading and its indexing.
		err := journal.Write(ctx, s.DB, tenant, func(log *journal.Log) (err error) {
			more, err = s.indexSlice(ctx, log.Tx)
			return err
		})
		if err != nil {
			return fmt.Errorf("index mentions: %w", err)
		}
	}
	return nil
}

func (s *Service) indexSlice(ctx context.Context, tx *db.Tx) (more bool, _ error) {
	queries, rows := retentiondb.New(tx), retentiondb.InsertMentionsParams{TenantID: tx.Tenant}
	add := func(found *personal.Mentions, source uuid.UUID, version int32) {
		slices.Sort(found.Keys)
		for _, term := range s.Ledger.Terms(tx.Tenant).OfKeys(slices.Compact(found.Keys)) {
			rows.Terms, rows.Sources, rows.Versions = append(rows.Terms, int64(term)), append(rows.Sources, source), append(rows.Versions, version)
		}
	}
	events, err := queries.ListUnindexedWords(ctx, tx.Tenant, remarksPerSlice)
	if err != nil {
		return false, err
	}
	for _, event := range events {
		if !s.subject(journal.Topic(event.Topic)).Spared {
			found := &personal.Mentions{Care: personal.ForNotes}
			found.JSON(journal.Part(event.Part).Content())
			add(found, event.Subject, event.Version)
		}
	}
	if len(events) > 0 {
		if err := queries.SaveMentionCursor(ctx, tx.Tenant, events[len(events)-1].Position+1); err != nil {
			return false, err
		}
	}
	file, err := queries.TakeUnindexedFile(ctx, tx.Tenant)
	if more = err == nil; more {
		add(mentionsInFile(&files.File{Name: file.Name, Content: file.Content}), file.ID, 0)
	} else if !db.IsMissing(err) {
		return false, err
	}
	return more || len(events) == remarksPerSlice, queries.InsertMentions(ctx, rows)
}

func mentionsInFile(file *files.File) *personal.Mentions {
	found := &personal.Mentions{Care: personal.ForNotes}
	found.Text(file.Name)
	switch {
	case !file.IsText():
	case len(file.Content) > mostIndexed:
		found.Keys = append(found.Keys, personal.TooLong)
	default:
		found.Text(string(file.Content))
	}
	return found
}

// mentioned is where the index says that a person may be, outside receipts' own parts.
type mentioned struct {
	words    []retentiondb.ListMentionsRow
	receipts []int64     // The numbers of those with such a file.
	cases    []uuid.UUID // Likewise.
}

func (s *Service) findMentions(ctx context.Context, tx *db.Tx, details []personal.Detail) (found mentioned, _ error) {
	keys := []personal.Key{personal.TooLong}
	for _, detail := range details {
		keys = append(keys, detail.Keys()...)
	}
	var terms []int64
	for _, term := range s.Ledger.Terms(tx.Tenant).OfKeys(keys) {
		terms = append(terms, int64(term))
	}
	rows, err := retentiondb.New(tx).ListMentions(ctx, terms, tx.Tenant)
	if err != nil {
		return found, fmt.Errorf("look for mentions: %w", err)
	}
	var attached []uuid.UUID
	for _, row := range rows {
		if row.Version == 0 {
			attached = append(attached, row.Source)
		} else {
			found.words = append(found.words, row)
		}
	}
	owners, err := retentiondb.New(tx).ListOwnersOfFiles(ctx, tx.Tenant, attached)
	for _, owner := range owners {
		if owner.IsCase {
			found.cases = append(found.cases, owner.Subject)
		} else if owner.Number >= 0 {
			found.receipts = append(found.receipts, owner.Number)
		}
	}
	return found, db.Doing("find whose files those are", err)
}
