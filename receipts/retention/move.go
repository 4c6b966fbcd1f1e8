package retention

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
)

// sealedProposals is the purpose under which earlier releases sealed proposed corrections.
const sealedProposals keyring.Purpose = "proposed corrections"

// MoveWords appends to the log the words that a migration took out of tables. No page and no erasure finds them until then, so a server does this first.
func (s *Service) MoveWords(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error { return db.Doing("move words to the log of "+tenant.Slug, s.moveWords(ctx, tx)) })
	})
}

func (s *Service) moveWords(ctx context.Context, tx *db.Tx) error {
	rows, err := retentiondb.New(tx).TakeWordsToMove(ctx, tx.Tenant)
	if err != nil || len(rows) == 0 {
		return err
	}
	return journal.Within(ctx, tx, func(log *journal.Log) error {
		for _, row := range rows {
			if row.Sealed != nil {
				row.Words = s.unseal(tx.Tenant, row.Sealed)
			}
			event := journal.Event[struct{}, jsontext.Value]{Topic: journal.Topic(row.Topic), Subject: row.Subject, Kind: "words_moved", Words: row.Words}
			if err := event.Append(ctx, log); err != nil {
				return err
			}
		}
		return nil
	})
}

// unseal keeps bytes that do not open as they are. Their correction then has no words, but the server starts.
func (s *Service) unseal(tenant id.Tenant, sealed []byte) []byte {
	words, err := s.Keys.Open(tenant, sealedProposals, sealed)
	if err != nil {
		return fmt.Appendf(nil, `{"damaged":"%x"}`, sealed)
	}
	return words
}
