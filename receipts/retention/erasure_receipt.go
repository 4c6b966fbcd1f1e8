package retention

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	erasurePrefix = 'E'
	pageSize      = 20
)

const erasureTopic journal.Topic = "erasure"

var errNoSuchErasure = fault.New(fault.NotFound, "There is no such erasure.")

// Cause is why content was removed.
type Cause string

// The causes.
const (
	Expiry    Cause = "period_ended"
	Request   Cause = "request"
	Redacting Cause = "redaction"
)

// ErasureReceipt is what one erasure did. It is an envelope's facts, so it holds only codes, counts and references.
type ErasureReceipt struct {
	Reference id.Reference `json:"reference"`
	Cause     Cause        `json:"cause"`
	At        time.Time    `json:"at,omitzero"` // Set when it is read.

	Receipts    []id.Reference         `json:"receipts,omitzero"`
	Layers      map[receipts.Layer]int `json:"layers"` // How many receipts lost some or all of each.
	Lines       int                    `json:"lines,omitzero"`
	Cases       int                    `json:"cases,omitzero"`
	Files       int                    `json:"files,omitzero"`
	Proposals   int                    `json:"proposals,omitzero"`
	Commitments int                    `json:"commitments,omitzero"` // Those that a redaction had to spare until they ended.
	Consents    int                    `json:"consents,omitzero"`
	Letters     int                    `json:"letters,omitzero"`
	Remarks     int                    `json:"remarks,omitzero"`      // Notes and reasons that members wrote outside receipts and cases.
	SignIns     int                    `json:"sign_ins,omitzero"`     // Of people who had nothing else here.
	UnreadFiles int                    `json:"unread_files,omitzero"` // Those of Files that went because they could not be searched.

	Kept   map[Reason]int `json:"kept"`            // How many receipts and cases were due, and were kept for each reason.
	Hidden bool           `json:"hidden,omitzero"` // What a redaction took is kept as evidence.
	Alone  bool           `json:"alone,omitzero"`  // A redaction had no second person.
}

// Erasure reads one erasure's receipt, by its reference as people type it.
func (s *Service) Erasure(ctx context.Context, p access.Principal, reference string) (ErasureReceipt, error) {
	if err := requireOverseer(p); err != nil {
		return ErasureReceipt{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (ErasureReceipt, error) {
		subject, err := findErasure(ctx, tx, reference)
		if err != nil {
			return ErasureReceipt{}, err
		}
		found, err := readReceipts(ctx, tx, subject)
		if len(found) == 0 {
			return ErasureReceipt{}, cmp.Or[error](err, errNoSuchErasure)
		}
		return found[0], nil
	})
}

func findErasure(ctx context.Context, tx *db.Tx, reference string) (uuid.UUID, error) {
	subject, err := retentiondb.New(tx).GetErasure(ctx, tx.Tenant, id.Spelling(erasurePrefix, reference))
	if db.IsMissing(err) {
		return subject, errNoSuchErasure
	}
	return subject, err
}

// listErasures reads a page, newest first, from before the one that is named, if any.
func listErasures(ctx context.Context, tx *db.Tx, before string) (page paging.Page[ErasureReceipt], err error) {
	end := uuid.Max
	if before != "" {
		if end, err = findErasure(ctx, tx, before); err != nil {
			return page, err
		}
	}
	subjects, err := retentiondb.New(tx).ListErasures(ctx, tx.Tenant, end, pageSize+1)
	if err != nil {
		return page, err
	}
	found, err := readReceipts(ctx, tx, subjects...)
	page.Items, page.NextCursor = paging.Cut(found, pageSize, func(last ErasureReceipt) string { return string(last.Reference) })
	return page, err
}

func readReceipts(ctx context.Context, tx *db.Tx, subjects ...uuid.UUID) ([]ErasureReceipt, error) {
	events, err := ledger.Openings[ErasureReceipt, journal.None](ctx, tx, subjects...)
	found := make([]ErasureReceipt, len(events))
	for i, event := range events {
		found[i] = event.Facts
		found[i].At = event.Time
	}
	return found, err
}

// add counts what another erasure took besides receipts' own parts.
func (e *ErasureReceipt) add(other *ErasureReceipt) {
	e.Cases, e.Files, e.Remarks, e.Consents = e.Cases+other.Cases, e.Files+other.Files, e.Remarks+other.Remarks, e.Consents+other.Consents
}
