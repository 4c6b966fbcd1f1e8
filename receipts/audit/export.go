package audit

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	exportTopic journal.Topic = "receipt_export"
	sliceSize   int           = 100
	kindCutOff  string        = "cut_off"
)

// Format is a form that an export takes.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Report    Format = "report"
	Proofs    Format = "proof" // ExportProofs writes it.
)

// exportFacts leave out the task's id, which can name a person.
type exportFacts struct {
	By       id.Member    `json:"by,omitzero"`
	Key      id.Key       `json:"key,omitzero"`
	Format   Format       `json:"format,omitzero"`
	Finding  Finding      `json:"finding,omitzero"`
	Like     id.Reference `json:"like,omitzero"`
	Trait    search.Field `json:"trait,omitzero"`
	Incident string       `json:"incident,omitzero"`
	OneTask  bool         `json:"one_task,omitzero"`
	From     time.Time    `json:"from,omitzero"`
	Before   time.Time    `json:"before,omitzero"`
	Receipts int          `json:"receipts,omitzero"`
	Events   int          `json:"events,omitzero"` // In the ending of an export of the whole log.
}

// Export is a selection on its way to one reader. It is in the log before any of it is read.
type Export struct {
	Count   int    // Of the receipts given so far.
	Stopped string // Why it ended early, in words for its reader.
	Err     error  // Set if that was our failure.

	service *Service
	reader  access.Principal
	filter  browse.Filter
	subject uuid.UUID
}

// BeginExport checks a selection, and logs who exports it.
func (s *Service) BeginExport(ctx context.Context, p access.Principal, selection Selection, format Format) (*Export, error) {
	if err := p.Require(role.Audit); err != nil {
		return nil, err
	}
	if !slices.Contains([]Format{CSV, JSONLines, Report}, format) {
		return nil, fault.InvalidField("format", "Choose CSV, JSON Lines, a report or a proof file.")
	}
	return s.beginExport(ctx, p, selection, format)
}

func (s *Service) beginExport(ctx context.Context, p access.Principal, selection Selection, format Format) (*Export, error) {
	e := &Export{service: s, reader: p, filter: s.filter(ctx, selection), subject: id.New[uuid.UUID]()}
	e.filter.Limit = sliceSize
	facts := exportFacts{
		By: p.Member, Key: p.Key, Format: format, Finding: selection.Finding, Incident: id.Spelling(incidentPrefix, selection.Incident),
		OneTask: selection.Task != "", From: selection.From, Before: selection.Before,
	}
	err := s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		if _, err := e.filter.Among(tx); err != nil || selection.Like == "" {
			return err
		}
		row, err := s.Ledger.Find(ctx, tx, selection.Like)
		facts.Like, facts.Trait = s.Ledger.Reference(&row), selection.Trait
		return err
	})
	if err != nil {
		return nil, err
	}
	return e, e.log(ctx, "begun", facts)
}

func (e *Export) log(ctx context.Context, kind string, facts exportFacts) error {
	return journal.Write(ctx, e.service.DB, e.reader.Tenant.ID, func(log *journal.Log) error {
		return journal.AppendFacts(ctx, log, exportTopic, e.subject, kind, facts)
	})
}

// Receipts gives the selection as its reader may see it.
func (e *Export) Receipts(ctx context.Context) iter.Seq[*view.Receipt] {
	return stream(ctx, e, func(_ *db.Tx, record *receipts.Record) (*view.Receipt, opening, error) {
		receipt, _ := view.For(e.reader, record, view.Options{}) // Whoever audits reads every receipt.
		return &receipt, opening{receipt.Elevation, receipt.Opened}, nil
	})
}

// opening is what an item of an export shows only through an elevation.
type opening struct {
	under id.Elevation
	what  access.Opened
}

// itemMaker makes an export's item of a receipt, or nil to leave it out.
type itemMaker[Item any] func(*db.Tx, *receipts.Record) (*Item, opening, error)

// stream gives the selection once, newest first. No transaction is open while it yields, and each slice asks again whether the reader may have it.
func stream[Item any](ctx context.Context, e *Export, makeItem itemMaker[Item]) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		ending := kindCutOff
		// A reader who hangs up has still had what was sent.
		defer func() {
			e.Err = errors.Join(e.Err, e.log(context.WithoutCancel(ctx), ending, exportFacts{Receipts: e.Count}))
		}()
		for more := true; more; more = e.filter.Cursor != "" {
			slice, err := nextSlice(ctx, e, makeItem)
			if refusal, refused := errors.AsType[*fault.Error](err); refused {
				e.Stopped = refusal.Message
				return
			} else if err != nil {
				e.Stopped, e.Err = "The server failed. Export again.", err
				return
			}
			for _, item := range slice {
				if e.Count++; !yield(item) {
					return
				}
			}
		}
		ending = "finished"
	}
}

func nextSlice[Item any](ctx context.Context, e *Export, makeItem itemMaker[Item]) ([]*Item, error) {
	looks := map[id.Elevation][]access.Look{}
	slice, err := ledger.Read(ctx, e.service.Ledger, e.reader.Tenant.ID, func(tx *db.Tx) (slice []*Item, _ error) {
		records, err := e.nextRecords(ctx, tx)
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			item, opened, err := makeItem(tx, record)
			if err != nil {
				return nil, err
			}
			if item != nil {
				slice = append(slice, item)
			}
			if opened.what != (access.Opened{}) {
				looks[opened.under] = append(looks[opened.under], access.Look{Action: record.ID, Opened: opened.what})
			}
		}
		return slice, nil
	})
	if err != nil {
		return nil, err
	}
	return slice, e.service.Access.LogLooks(ctx, e.reader, looks)
}

func (e *Export) nextRecords(ctx context.Context, tx *db.Tx) ([]*receipts.Record, error) {
	if err := access.RequireStillAllowed(ctx, tx, e.reader); err != nil {
		return nil, err
	}
	rows, page, err := e.service.Browse.Match(ctx, tx, e.reader, e.filter)
	if err != nil {
		return nil, err
	}
	e.filter.Cursor = page.NextCursor
	actions := make([]uuid.UUID, len(rows))
	for i := range rows {
		actions[i] = rows[i].ID.UUID()
	}
	records, err := ledger.LoadInOrder(ctx, tx, actions)
	if err != nil {
		return nil, err
	}
	return records, ledger.Recognise(ctx, e.service.Ledger, tx, e.reader, records...)
}
