// Package overview keeps a tenant's figures: its receipts by day and status, and how often each agent says "done" too early.
package overview

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/overviewdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// Periods are the numbers of days that the overview can cover.
var Periods = []int{7, 30, 90}

const (
	day        = 24 * time.Hour
	mostAgents = 20
)

// Service holds the use cases.
type Service struct {
	Ledger *ledger.Ledger
	Browse *browse.Service
}

// Overview is the figures for the receipts that were recorded in a period.
type Overview struct {
	Days   []Day
	Total  Counts
	Agents []AgentFigures
}

// Counts is how many receipts now have each status.
type Counts map[receipts.Status]int

// Sum is how many there are in all.
func (c Counts) Sum() (sum int) {
	for _, count := range c {
		sum += count
	}
	return sum
}

// Of is how many there are in a group.
func (c Counts) Of(group *Group) (sum int) {
	for _, status := range group.Statuses {
		sum += c[status]
	}
	return sum
}

// Day is the receipts that were recorded on one day, in UTC.
type Day struct {
	Date time.Time
	Counts
}

// AgentFigures is how often one version of an agent said "done" too early.
type AgentFigures struct {
	Agent
	Receipts, Overclaims int
}

// Get reads counters alone, so its cost does not grow with the receipts.
func (s *Service) Get(ctx context.Context, p access.Principal, days int) (Overview, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Overview{}, err
	}
	if !slices.Contains(Periods, days) {
		return Overview{}, fault.InvalidField("days", "The overview covers 7, 30 or 90 days.")
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Overview, error) {
		o, since := Overview{Total: Counts{}}, dayOf(tx.Now).AddDate(0, 0, 1-days)
		for i := range days {
			o.Days = append(o.Days, Day{since.AddDate(0, 0, i), Counts{}})
		}
		statuses, err := overviewdb.New(tx).ListDailyStatuses(ctx, tx.Tenant, since)
		if err != nil {
			return o, fmt.Errorf("count the statuses: %w", err)
		}
		for _, row := range statuses {
			status := receipts.Status(row.Status)
			o.Days[min(int(row.Day.Sub(since)/day), days-1)].Counts[status] += int(row.Receipts)
			o.Total[status] += int(row.Receipts)
		}
		agents, err := overviewdb.New(tx).ListAgentOverclaims(ctx, tx.Tenant, since, mostAgents)
		if err != nil {
			return o, fmt.Errorf("count the overclaims: %w", err)
		}
		for _, row := range agents {
			o.Agents = append(o.Agents, AgentFigures{Agent{row.Agent, row.AgentVersion}, int(row.Receipts), int(row.Overclaims)})
		}
		return o, nil
	})
}

// Overclaims lists the receipts behind an agent's figure. The same step counted and indexed each, so the two agree.
func (s *Service) Overclaims(ctx context.Context, p access.Principal, agent Agent, since time.Time, cursor string) (browse.Page, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return browse.Page{}, err
	}
	among := search.Has(agent.overclaims(s.Ledger.Terms(p.Tenant.ID)))
	return s.Browse.List(ctx, p, browse.Filter{From: since, Cursor: cursor, Among: func(*db.Tx) (search.Query, error) { return among, nil }})
}

func dayOf(moment time.Time) time.Time { return moment.UTC().Truncate(day) }
