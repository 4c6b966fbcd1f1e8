package imports

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
)

// A note is exact while somebody is likely to be watching. Past spansCounted it is written once in noteRest.
const (
	spansCounted = 1_000
	noteRest     = time.Hour
	mostScopes   = 8
	mostNotes    = 10
)

// packageName is the form of a scope that is shown. Any other text could be personal.
var packageName = regexp.MustCompile(`^@?[A-Za-z][\w./-]{0,99}$`)

// Note says that a key has sent spans, and that none of them was a tool call.
type Note struct {
	Key     string
	Spans   int64
	AtLeast bool // There were more than Spans, which went uncounted.
	Last    time.Time
	Scopes  []string // The instrumentations that made them.
}

// KeysWithoutCalls lists the working keys whose spans have made no receipt, the latest first.
func (s *Service) KeysWithoutCalls(ctx context.Context, p access.Principal) ([]Note, error) {
	if !p.Roles.Can(role.BrowseReceipts) && !p.Roles.Can(role.ManageSettings) {
		return nil, nil
	}
	rows, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]importsdb.ListSpanNotesRow, error) {
		return importsdb.New(tx).ListSpanNotes(ctx, tx.Tenant, mostNotes)
	})
	if err != nil {
		return nil, fmt.Errorf("list the keys that sent no tool call: %w", err)
	}
	notes := make([]Note, len(rows))
	for i, row := range rows {
		notes[i] = Note{Key: row.Name, Spans: row.Spans, AtLeast: row.Spans >= spansCounted, Last: row.LastAt, Scopes: row.Scopes}
	}
	return notes, nil
}

// note keeps a key's note current. After its first tool call there is nothing more to write.
func (s *Service) note(ctx context.Context, p access.Principal, spans []*span) error {
	if _, settled := s.callers.Load(p.Key); settled || len(spans) == 0 {
		return nil
	}
	was, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (importsdb.GetSpanNoteRow, error) {
		return importsdb.New(tx).GetSpanNote(ctx, tx.Tenant, p.Key)
	})
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return fmt.Errorf("read the key's note: %w", err)
	}
	hasCalls := slices.ContainsFunc(spans, func(one *span) bool { return one.call != nil })
	resting := was.Spans >= spansCounted && s.DB.Now().Sub(was.LastAt) < noteRest
	if !was.HasCalls && (hasCalls || !resting) {
		scopes := slices.Concat(was.Scopes, scopesOf(spans, func(one *span) bool { return packageName.MatchString(one.origin.scope) }))
		slices.Sort(scopes)
		scopes = append([]string{}, slices.Compact(scopes)...)
		err := s.DB.InTenant(ctx, p.Tenant.ID, func(tx *db.Tx) error {
			return importsdb.New(tx).PutSpanNote(ctx, importsdb.PutSpanNoteParams{
				TenantID: tx.Tenant, KeyID: p.Key, HasCalls: hasCalls, Spans: int64(len(spans)), Scopes: scopes[:min(len(scopes), mostScopes)], Now: tx.Now,
			})
		})
		if err != nil {
			return fmt.Errorf("write the key's note: %w", err)
		}
	}
	if was.HasCalls || hasCalls {
		s.callers.Store(p.Key, true)
	}
	return nil
}
