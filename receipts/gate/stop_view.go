package gate

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Stop is a stop as one reader may see it.
type Stop struct {
	ID        uuid.UUID    `json:"id"`
	Reference id.Reference `json:"reference"`
	StopOrder
	By        string       `json:"by"`
	StoppedAt time.Time    `json:"stopped_at"`
	LiftedAt  time.Time    `json:"lifted_at,omitzero"`
	Lifting   Ending       `json:"lifted,omitzero" doc:"A list leaves it out."`
	Running   []RunningJob `json:"still_running,omitzero" doc:"Found within moments of the stop. A list leaves them out."`

	Unmatched bool `json:"unmatched,omitzero" doc:"No receipt so far has this agent or task, so the name may be mistyped. A list leaves it out."`
}

func stopID(row gatedb.Stop) uuid.UUID { return row.ID }

// toSeeStops lets those read stops who can make one, and auditors.
func toSeeStops(p access.Principal) role.Permission {
	if p.Roles.Can(role.BrowseReceipts) {
		return role.BrowseReceipts
	}
	return role.StopAgents
}

// ReadStop reads one, with what is still running.
func (s *Service) ReadStop(ctx context.Context, p access.Principal, name string) (Stop, error) {
	return read(ctx, s, p, toSeeStops(p), func(tx *db.Tx) (Stop, error) {
		row, err := fetch(ctx, tx, name, errNoSuchStop, gatedb.New(tx).GetStop)
		if err != nil {
			return Stop{}, err
		}
		stop, err := only(s.showStops(ctx, tx, p, []gatedb.Stop{row}))
		if err == nil {
			stop.Running, err = s.runningFor(ctx, tx, p, row.ID)
		}
		if err == nil && row.LiftedAt != nil {
			stop.Lifting, err = s.endingOf(ctx, tx, p, row.ID)
		}
		// Whether a task exists is not for everyone who can stop one.
		if err == nil && stop.Name != "" && (stop.Scope == AgentScope || stop.Scope == TaskScope && p.Roles.Can(role.ManageOutcomes)) {
			stop.Unmatched, err = s.matchesNothing(ctx, tx, row.ID)
		}
		return stop, err
	})
}

// matchesNothing warns and never refuses, since a stop may come before its agent's first receipt.
func (s *Service) matchesNothing(ctx context.Context, tx *db.Tx, stop uuid.UUID) (bool, error) {
	reached, err := s.reachedByStop(ctx, tx, stop)
	if err != nil {
		return false, err
	}
	found, err := reached.among.Newest(ctx, tx, 1)
	return len(found) == 0, err
}

const mostInForce = 5

// InForce is the stop of the whole organisation, if there is one, and the newest of the other stops in force.
type InForce struct {
	Stops []Stop
	More  bool
}

// StopsInForce is for a notice above a page.
func (s *Service) StopsInForce(ctx context.Context, p access.Principal) (InForce, error) {
	return read(ctx, s, p, toSeeStops(p), func(tx *db.Tx) (found InForce, _ error) {
		rows, err := s.stopsOn(ctx, tx, reach{scope: TenantScope})
		if err != nil {
			return found, err
		}
		newest, err := gatedb.New(tx).ListNewestStopsInForce(ctx, tx.Tenant, mostInForce+1)
		if err != nil {
			return found, err
		}
		rows = append(rows, slices.DeleteFunc(newest, func(row gatedb.Stop) bool { return Scope(row.Scope) == TenantScope })...)
		found.More = len(rows) > mostInForce
		found.Stops, err = s.showStops(ctx, tx, p, rows[:min(len(rows), mostInForce)])
		return found, err
	})
}

// Stops lists all that were made.
func (s *Service) Stops(ctx context.Context, p access.Principal, cursor string) (paging.Page[Stop], error) {
	return read(ctx, s, p, toSeeStops(p), func(tx *db.Tx) (paging.Page[Stop], error) {
		list := func(before uuid.UUID, most int32) ([]gatedb.Stop, error) {
			return gatedb.New(tx).ListStops(ctx, tx.Tenant, before, most)
		}
		return paging.Read(cursor, pageSize, list, stopID, func(rows []gatedb.Stop) ([]Stop, error) { return s.showStops(ctx, tx, p, rows) })
	})
}

func (s *Service) showStops(ctx context.Context, tx *db.Tx, p access.Principal, rows []gatedb.Stop) ([]Stop, error) {
	closed, err := wordsOf[stopped](ctx, tx, rows, stopID)
	if err != nil {
		return nil, err
	}
	words, err := browse.Words(ctx, s.Ledger, tx, p, stored.All(closed))
	if err != nil {
		return nil, err
	}
	shown := make([]Stop, len(rows))
	for i, row := range rows {
		shown[i] = Stop{
			ID: row.ID, Reference: referenceOf(stopPrefix, row.ID), StopOrder: words[i].StopOrder,
			By: string(words[i].By), StoppedAt: row.StoppedAt.UTC(), LiftedAt: db.TimeOf(row.LiftedAt),
		}
		if row.Expired {
			shown[i].Reason = view.ExpiredWords
		}
		if shown[i].Scope = Scope(row.Scope); p.Roles.Has(role.Agent) {
			shown[i].By, shown[i].Reason = "", ""
		}
	}
	return shown, nil
}
