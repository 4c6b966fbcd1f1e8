package statements

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/statementsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const pageSize = 10

var errNoSuchStatement = fault.New(fault.NotFound, "There is no such statement.")

// Backing is how far a statement's receipts still bear it out.
type Backing string

// The kinds of backing. The first that applies is the statement's.
const (
	Withdrawn  Backing = "withdrawn"
	Disputed   Backing = "disputed"
	Unverified Backing = "no_longer_verified"
	Corrected  Backing = "corrected"
	Verified   Backing = "verified"
)

// Counts say how the receipts behind a statement stand now. A corrected receipt is also counted by its status.
type Counts struct {
	Receipts   int `json:"receipts"`
	Verified   int `json:"verified"`
	Disputed   int `json:"disputed"`
	Unverified int `json:"no_longer_verified"`
	Corrected  int `json:"corrected" doc:"Since the statement was published."`
}

// Statement is all that the public sees. Of a withdrawn one, that is its dates and the reason.
type Statement struct {
	Reference   id.Reference `json:"reference"`
	Backing     Backing      `json:"standing" enum:"verified,corrected,no_longer_verified,disputed,withdrawn"`
	Claim       string       `json:"claim,omitzero"`
	Limits      string       `json:"limits,omitzero"`
	Counts      Counts       `json:"counts,omitzero"`
	PublishedAt time.Time    `json:"published_at"`
	WithdrawnAt time.Time    `json:"withdrawn_at,omitzero"`
	Reason      string       `json:"reason,omitzero"`
}

func (c Counts) backing() Backing {
	switch {
	case c.Disputed > 0:
		return Disputed
	case c.Unverified > 0:
		return Unverified
	case c.Corrected > 0:
		return Corrected
	default:
		return Verified
	}
}

// Detail is a statement as members see it.
type Detail struct {
	Statement
	Receipts  []view.Receipt
	Corrected map[id.Action]bool
}

func find(ctx context.Context, tx *db.Tx, name string) (statementsdb.Statement, error) {
	row, err := statementsdb.New(tx).GetStatement(ctx, tx.Tenant, id.Spelling(prefix, name))
	if db.IsMissing(err) {
		return row, errNoSuchStatement
	}
	return row, err
}

// load works the standing out from the receipts at each reading, so that no change to one can be missed.
func load(ctx context.Context, tx *db.Tx, row statementsdb.Statement) (s Statement, grounds []statementsdb.ListStatementGroundsRow, err error) {
	events, err := ledger.History[facts, words](ctx, tx, row.ID)
	if err != nil {
		return s, nil, err
	}
	gone := view.ErasedWords
	if row.Expired {
		gone = view.ExpiredWords
	}
	said := view.Published(ledger.WordsOf(events))
	for i := range events {
		if events[i].Gone {
			said[i] = words{Claim: gone, Limits: gone, Reason: gone}
		}
	}
	first := &events[0]
	s = Statement{Reference: id.Reference(row.Reference), Claim: said[0].Claim, Limits: said[0].Limits, PublishedAt: first.Time}
	grounds, err = statementsdb.New(tx).ListStatementGrounds(ctx, tx.Tenant, row.ID)
	s.Counts.Receipts = len(first.Facts.Receipts)
	for _, ground := range grounds {
		if status := receipts.Status(ground.Status); status == receipts.Disputed {
			s.Counts.Disputed++
		} else if isVerified(status, receipts.Status(ground.Outcome)) {
			s.Counts.Verified++
		}
		if ground.Corrected {
			s.Counts.Corrected++
		}
	}
	s.Counts.Unverified = s.Counts.Receipts - s.Counts.Verified - s.Counts.Disputed
	s.Backing = s.Counts.backing()
	if last := events[len(events)-1]; row.WithdrawnAt != nil {
		s.Backing, s.WithdrawnAt, s.Reason = Withdrawn, last.Time, said[len(said)-1].Reason
	}
	return s, grounds, err
}

func loadPublic(ctx context.Context, tx *db.Tx, row statementsdb.Statement) (Statement, error) {
	s, _, err := load(ctx, tx, row)
	if s.Backing == Withdrawn {
		s.Claim, s.Limits, s.Counts = "", "", Counts{}
	}
	return s, err
}

// Public reads one statement, for anyone.
func (s *Service) Public(ctx context.Context, tenant access.Tenant, name string) (Statement, error) {
	return ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) (Statement, error) {
		row, err := find(ctx, tx, name)
		if err != nil {
			return Statement{}, err
		}
		return loadPublic(ctx, tx, row)
	})
}

// List reads a tenant's statements for anyone, from a reference on if one is given.
func (s *Service) List(ctx context.Context, tenant access.Tenant, from string) (paging.Page[Statement], error) {
	return ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) (page paging.Page[Statement], err error) {
		first := statementsdb.Statement{ID: uuid.Max}
		if from != "" {
			if first, err = find(ctx, tx, from); err != nil {
				return page, err
			}
		}
		rows, err := statementsdb.New(tx).ListStatements(ctx, tx.Tenant, first.ID, pageSize+1)
		if len(rows) > pageSize {
			rows, page.NextCursor = rows[:pageSize], rows[pageSize].Reference
		}
		for _, row := range rows {
			statement, err := loadPublic(ctx, tx, row)
			if err != nil {
				return page, err
			}
			page.Items = append(page.Items, statement)
		}
		return page, err
	})
}

// Get reads a statement with its receipts.
func (s *Service) Get(ctx context.Context, p access.Principal, name string) (Detail, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Detail{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Detail, error) {
		row, err := find(ctx, tx, name)
		if err != nil {
			return Detail{}, err
		}
		statement, grounds, err := load(ctx, tx, row)
		if err != nil {
			return Detail{}, err
		}
		detail, numbers := Detail{Statement: statement, Corrected: map[id.Action]bool{}}, []int64{}
		for _, ground := range grounds {
			numbers, detail.Corrected[ground.ActionID] = append(numbers, ground.Number), ground.Corrected
		}
		detail.Receipts, err = browse.Numbered(ctx, s.Ledger, tx, p, numbers)
		return detail, err
	})
}

// RestingOn lists the newest statements that a receipt stands behind, and that are not withdrawn.
func RestingOn(ctx context.Context, shown *browse.OpenReceipt) (references []id.Reference, err error) {
	if err := shown.Reader.Require(role.BrowseReceipts); err != nil || !shown.IsLinked {
		return nil, err
	}
	rows, err := statementsdb.New(shown).ListStatementsOnAction(ctx, shown.Tenant, shown.Record.ID, pageSize)
	for _, row := range rows {
		if row.WithdrawnAt == nil {
			references = append(references, id.Reference(row.Reference))
		}
	}
	return references, err
}
