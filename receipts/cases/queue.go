package cases

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	pageSize = 50
	// MostCounted is where counting stops, so that a flood of cases slows no page.
	MostCounted = 1000
)

var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// Tab is one view of the queue.
type Tab string

// The tabs.
const (
	AllOpen    Tab = "open"
	Mine       Tab = "mine"
	Unassigned Tab = "unassigned"
	Overdue    Tab = "overdue"
	Ended      Tab = "ended"
)

// Tabs lists them as the page does.
var Tabs = []Tab{AllOpen, Mine, Unassigned, Overdue, Ended}

// Queue lists open cases by due date, or ended ones with the latest first.
func (s *Service) Queue(ctx context.Context, p access.Principal, tab Tab, cursor string) (page paging.Page[Line], err error) {
	if err := p.Require(role.HandleCases); err != nil {
		return page, err
	}
	from, err := readPlace(cursor)
	if err != nil {
		return page, err
	}
	err = s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		rows, err := listTab(ctx, tx, tab, id.Member(p.Party), from)
		if err != nil {
			return err
		}
		rows, page.NextCursor = paging.Cut(rows, pageSize, func(last casesdb.Case) string { return placeOf(last).String() })
		page.Items, err = lines(ctx, tx, p, rows)
		return err
	})
	return page, err
}

func listTab(ctx context.Context, tx *db.Tx, tab Tab, reader id.Member, from place) ([]casesdb.Case, error) {
	byDue := casesdb.ListCasesByDueParams{TenantID: tx.Tenant, DueBy: endOfTime, After: from.at, AfterID: from.id, Most: pageSize + 1}
	assigned := casesdb.ListAssignedCasesParams{TenantID: tx.Tenant, After: from.at, AfterID: from.id, Most: pageSize + 1}
	switch tab {
	case AllOpen:
		return casesdb.New(tx).ListCasesByDue(ctx, byDue)
	case Overdue:
		byDue.DueBy = tx.Now
		return casesdb.New(tx).ListCasesByDue(ctx, byDue)
	case Mine:
		assigned.MemberID = reader
		return casesdb.New(tx).ListAssignedCases(ctx, assigned)
	case Unassigned:
		return casesdb.New(tx).ListAssignedCases(ctx, assigned)
	case Ended:
		if from.at.IsZero() {
			from.at = endOfTime
		}
		return casesdb.New(tx).ListEndedCases(ctx, casesdb.ListEndedCasesParams{TenantID: tx.Tenant, Before: from.at, BeforeID: from.id, Most: pageSize + 1})
	default:
		return nil, fault.InvalidField("show", "Choose one of open, mine, unassigned, overdue and ended.")
	}
}

// CountWaiting counts the cases on which it is staff's turn, and which are the reader's, nobody's or overdue.
func (s *Service) CountWaiting(ctx context.Context, p access.Principal) (int64, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return 0, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (int64, error) {
		return casesdb.New(tx).CountWaitingCases(ctx, casesdb.CountWaitingCasesParams{
			TenantID: tx.Tenant, States: []string{string(Open), string(Appealed)}, Now: tx.Now, Most: MostCounted,
			Members: slices.Compact([]uuid.UUID{p.Member.UUID(), uuid.Nil}),
		})
	})
}

// place is where a page of the queue ended.
type place struct {
	at time.Time
	id uuid.UUID
}

func placeOf(row casesdb.Case) place {
	if row.DueAt != nil {
		return place{*row.DueAt, row.ID}
	}
	return place{row.UpdatedAt, row.ID}
}

func (p place) String() string { return fmt.Sprintf("%d_%s", p.at.UnixMicro(), p.id) }

func readPlace(cursor string) (place, error) {
	if cursor == "" {
		return place{}, nil
	}
	at, last, _ := strings.Cut(cursor, "_")
	micros, badTime := strconv.ParseUint(at, 10, 57) // Any such time fits PostgreSQL.
	lastID, badID := uuid.Parse(last)
	if badTime != nil || badID != nil {
		return place{}, fault.InvalidField("cursor", "Use the next_cursor of the page before.")
	}
	return place{time.UnixMicro(int64(micros)), lastID}, nil
}
