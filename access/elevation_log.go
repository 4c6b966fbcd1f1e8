package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/ticket"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/accessdb"
)

const openingsPerPage = 50

var errElevationOver = fault.New(fault.Forbidden, "Your elevated access has ended.")

// Opened is what an elevation showed of one receipt.
type Opened struct {
	Appendix bool `json:"appendix,omitzero"`
	People   bool `json:"people,omitzero"`
}

// Look is what is about to be shown of one receipt.
type Look struct {
	Action id.Action
	Opened Opened
}

// LogOpening must succeed before anything is shown under an elevation. It holds
// the lock that a revocation takes, so nothing is opened after one. Whether the
// receipt lies in the scope is for the caller to check, with Scope.Covers.
func (s *Service) LogOpening(ctx context.Context, p Principal, elevation id.Elevation, action id.Action, what Opened) error {
	return s.LogOpenings(ctx, p, elevation, []Look{{action, what}})
}

// LogLooks is LogOpening for a list or a slice of an export, which may use several elevations.
func (s *Service) LogLooks(ctx context.Context, p Principal, looks map[id.Elevation][]Look) error {
	for elevation, under := range looks {
		if err := s.LogOpenings(ctx, p, elevation, under); err != nil {
			return err
		}
	}
	return nil
}

// LogOpenings is LogOpening for many receipts.
func (s *Service) LogOpenings(ctx context.Context, p Principal, elevation id.Elevation, looks []Look) error {
	return journal.Write(ctx, s.db, p.Tenant.ID, func(log *journal.Log) error {
		if err := requireInForce(ctx, log.Tx, p, elevation); err != nil {
			return err
		}
		version, err := log.NextVersion(ctx, elevation.UUID())
		if err != nil {
			return err
		}
		rows := accessdb.InsertOpeningsParams{TenantID: log.Tenant, ElevationID: elevation, OpenedAt: log.Now}
		for i, look := range looks {
			opening := journal.Event[facts, journal.None]{
				Topic: TopicElevation, Subject: elevation.UUID(), Version: version + i, Kind: "opened",
				Facts: facts{By: p.Member, Action: look.Action, Opened: look.Opened},
			}
			if err := opening.Append(ctx, log); err != nil {
				return err
			}
			rows.Positions, rows.Actions = append(rows.Positions, opening.Position), append(rows.Actions, look.Action.UUID())
			rows.Appendices, rows.People = append(rows.Appendices, look.Opened.Appendix), append(rows.People, look.Opened.People)
		}
		return accessdb.New(log).InsertOpenings(ctx, rows)
	})
}

func requireInForce(ctx context.Context, tx *db.Tx, p Principal, elevation id.Elevation) error {
	current, err := memberPrincipal(ctx, tx, p.Tenant, p.Member.UUID())
	if err != nil && !db.IsMissing(err) && !errors.Is(err, ticket.ErrVoid) {
		return err
	}
	if !slices.ContainsFunc(current.Elevations, func(e Elevation) bool { return e.ID == elevation }) {
		return errElevationOver
	}
	return nil
}

// RequireStillAllowed is for work that outlasts a request's first moment, such as an export.
// It refuses a principal who has since lost their key or any of their roles.
func RequireStillAllowed(ctx context.Context, tx *db.Tx, p Principal) error {
	if !p.Key.IsZero() {
		keys, err := tx.ListKeys(ctx, tx.Tenant)
		works := slices.ContainsFunc(keys, func(key store.ApiKey) bool { return key.ID == p.Key && key.RevokedAt == nil })
		if err == nil && (!works || !p.Expires.IsZero() && !tx.Now.Before(p.Expires)) {
			return errBadKey
		}
		return err
	}
	current, err := memberPrincipal(ctx, tx, p.Tenant, p.Member.UUID())
	if err != nil && !db.IsMissing(err) && !errors.Is(err, ticket.ErrVoid) {
		return err
	}
	if slices.ContainsFunc(p.Roles, func(held role.Role) bool { return !current.Roles.Has(held) }) {
		return fault.New(fault.Forbidden, "Your roles have changed.")
	}
	return nil
}

// Opening is one look at a receipt under an elevation.
type Opening struct {
	Look
	Time      time.Time
	Elevation id.Elevation
	By        Member
}

// ReadsAllOpenings reports whether a principal may see what everyone has opened.
func ReadsAllOpenings(p Principal) bool {
	return p.Roles.Can(role.GrantElevation) || p.Roles.Can(role.Audit)
}

// ListOpenings returns what was opened under an elevation, to its asker or an admin. The first page is 0.
func (s *Service) ListOpenings(ctx context.Context, p Principal, elevation id.Elevation, page int64) (paging.Page[Opening], error) {
	return db.Read(ctx, s.db, p.Tenant.ID, func(tx *db.Tx) (paging.Page[Opening], error) {
		if _, err := visibleElevation(ctx, tx, p, elevation); err != nil {
			return paging.Page[Opening]{}, err
		}
		rows, err := accessdb.New(tx).ListElevationOpenings(ctx, accessdb.ListElevationOpeningsParams{
			TenantID: tx.Tenant, ElevationID: elevation, Before: cmp.Or(page, math.MaxInt64), Most: openingsPerPage + 1,
		})
		if err != nil {
			return paging.Page[Opening]{}, err
		}
		return describeOpenings(ctx, tx, rows)
	})
}

// ListAllOpenings returns what was opened under any elevation. The first page is 0.
func (s *Service) ListAllOpenings(ctx context.Context, p Principal, page int64) (paging.Page[Opening], error) {
	if !ReadsAllOpenings(p) {
		return paging.Page[Opening]{}, fault.New(fault.Forbidden, "This needs one of these roles: admin, auditor, security.")
	}
	return db.Read(ctx, s.db, p.Tenant.ID, func(tx *db.Tx) (paging.Page[Opening], error) {
		rows, err := accessdb.New(tx).ListOpenings(ctx, tx.Tenant, cmp.Or(page, math.MaxInt64), openingsPerPage+1)
		if err != nil {
			return paging.Page[Opening]{}, err
		}
		return describeOpenings(ctx, tx, rows)
	})
}

func describeOpenings(ctx context.Context, tx *db.Tx, rows []accessdb.Opening) (page paging.Page[Opening], err error) {
	rows, page.NextCursor = paging.Cut(rows, openingsPerPage, func(last accessdb.Opening) string { return fmt.Sprint(last.Position) })
	members, err := loadRoster(ctx, tx)
	if err != nil {
		return page, err
	}
	askers := map[id.Elevation]Member{}
	for _, row := range rows {
		if _, known := askers[row.ElevationID]; !known {
			elevation, err := accessdb.New(tx).GetElevation(ctx, tx.Tenant, row.ElevationID)
			if err != nil {
				return page, err
			}
			askers[row.ElevationID] = members.byID(elevation.MemberID)
		}
		page.Items = append(page.Items, Opening{
			Look: Look{row.ActionID, Opened{Appendix: row.Appendix, People: row.People}},
			Time: row.OpenedAt.UTC(), Elevation: row.ElevationID, By: askers[row.ElevationID],
		})
	}
	return page, nil
}
