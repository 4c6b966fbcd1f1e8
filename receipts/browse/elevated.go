package browse

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// reach makes the query for some receipts. A query keeps its place, so each use needs a new one.
type reach func() search.Query

func union(ways []reach) reach {
	return func() search.Query {
		each := make([]search.Query, len(ways))
		for i, way := range ways {
			each[i] = way()
		}
		return search.Any(each...)
	}
}

// peopleInReach is the receipts on which a principal may search for people: those of their roles, and those that an elevation covers.
func (s *Service) peopleInReach(ctx context.Context, tx *db.Tx, p access.Principal) (reach, error) {
	byRole := view.RightsOf(p).People
	ways := []reach{func() search.Query { return Within(byRole, p, s.Ledger.Terms(tx.Tenant)) }}
	if byRole == view.Everywhere {
		return ways[0], nil
	}
	for _, elevation := range p.Elevations {
		covered, err := s.covered(ctx, tx, elevation.Scope)
		if err != nil {
			return nil, err
		}
		ways = append(ways, covered)
	}
	return union(ways), nil
}

// covered is access.Scope.Covers, for the index.
func (s *Service) covered(ctx context.Context, tx *db.Tx, scope access.Scope) (reach, error) {
	terms := s.Ledger.Terms(tx.Tenant)
	switch {
	case len(scope.References) > 0:
		var each []reach
		for _, reference := range scope.References {
			one, err := s.named(ctx, tx, string(reference))
			if err != nil {
				return nil, err
			}
			each = append(each, func() search.Query { return one }) // A number needs no place.
		}
		return union(each), nil
	case scope.Task != "":
		return func() search.Query { return search.Has(terms.Of(search.Task, scope.Task)) }, nil
	default:
		from, before, err := recordedIn(ctx, tx, scope.From, scope.Before)
		return func() search.Query { return search.Between(from, before) }, err
	}
}

// named is the receipt with an id or a reference, or none.
func (s *Service) named(ctx context.Context, tx *db.Tx, name string) (search.Query, error) {
	row, err := s.Ledger.Find(ctx, tx, name)
	if errors.Is(err, ledger.ErrNoSuchReceipt) {
		return search.Any(), nil
	}
	return search.Numbered(row.Number), err
}

// unmasked lists the rows that a search found only through an elevation. Finding one tells the reader who is on it, so that counts as a look.
func (s *Service) unmasked(ctx context.Context, tx *db.Tx, p access.Principal, filter Filter, rows []store.Action) (map[id.Elevation][]access.Look, error) {
	looks := map[id.Elevation][]access.Look{}
	if len(rows) == 0 || len(p.Elevations) == 0 || filter.Text == "" {
		return looks, nil
	}
	plain := p
	plain.Elevations = nil
	anyway, err := s.query(ctx, tx, plain, &filter)
	if err != nil {
		return nil, err
	}
	found, err := among(ctx, tx, rows, anyway)
	if err != nil {
		return nil, err
	}
	for _, elevation := range p.Elevations {
		covered, err := s.covered(ctx, tx, elevation.Scope)
		if err != nil {
			return nil, err
		}
		under, err := among(ctx, tx, rows, covered())
		if err != nil {
			return nil, err
		}
		for i := range rows {
			if row := &rows[i]; slices.Contains(under, row.Number) && !slices.Contains(found, row.Number) {
				found = append(found, row.Number)
				looks[elevation.ID] = append(looks[elevation.ID], access.Look{Action: row.ID, Opened: access.Opened{People: true}})
			}
		}
	}
	return looks, nil
}

// among lists the numbers of those rows that a query matches.
func among(ctx context.Context, tx *db.Tx, rows []store.Action, query search.Query) ([]int64, error) {
	each := make([]search.Query, len(rows))
	for i := range rows {
		each[i] = search.Numbered(rows[i].Number)
	}
	return search.All(search.Any(each...), query).Newest(ctx, tx, len(rows))
}

// OpenedReferences names the receipts in openings that the principal has been given. An admin who reads
// no receipts must still be able to say which were opened, and a reference tells nothing of its content.
func (s *Service) OpenedReferences(ctx context.Context, p access.Principal, openings []access.Opening) (map[id.Action]id.Reference, error) {
	actions := make([]uuid.UUID, len(openings))
	for i := range openings {
		actions[i] = openings[i].Action.UUID()
	}
	rows, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]store.Action, error) { return tx.ListActionsByID(ctx, actions, tx.Tenant) })
	if err != nil {
		return nil, db.Doing("find the opened receipts", err)
	}
	references := make(map[id.Action]id.Reference, len(rows))
	for i := range rows {
		references[rows[i].ID] = s.Ledger.Reference(&rows[i])
	}
	return references, nil
}
