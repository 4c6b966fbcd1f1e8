package access

import (
	"context"
	"math"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
)

const listedOnPage = 50

// Listing is one page of the members or the keys.
type Listing[Item any] struct {
	Items []Item
	Next  int // The number of the next page, or 0 if this is the last.
}

// PageOfMembers is one page of ListMembers. The first is 0.
func (s *Service) PageOfMembers(ctx context.Context, p Principal, page int) (Listing[Member], error) {
	return readListing(ctx, s, p, page, func(tx *db.Tx, skip, most int32) ([]Member, error) {
		rows, err := tx.ListMemberPage(ctx, tx.Tenant, skip, most)
		return storedRoster(rows), err
	})
}

// PageOfKeys is one page of ListKeys. The first is 0.
func (s *Service) PageOfKeys(ctx context.Context, p Principal, page int) (Listing[Key], error) {
	return readListing(ctx, s, p, page, func(tx *db.Tx, skip, most int32) ([]Key, error) {
		rows, err := tx.ListKeyPage(ctx, tx.Tenant, skip, most)
		if err != nil {
			return nil, err
		}
		return describeKeys(ctx, tx, rows)
	})
}

func readListing[Item any](
	ctx context.Context, s *Service, p Principal, page int, list func(tx *db.Tx, skip, most int32) ([]Item, error),
) (listing Listing[Item], err error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return listing, err
	}
	skip := int32(min(page, math.MaxInt32/listedOnPage)) * listedOnPage
	listing.Items, err = db.Read(ctx, s.db, p.Tenant.ID, func(tx *db.Tx) ([]Item, error) { return list(tx, skip, listedOnPage+1) })
	if len(listing.Items) > listedOnPage {
		listing.Items, listing.Next = listing.Items[:listedOnPage], page+1
	}
	return listing, err
}

func describeKeys(ctx context.Context, tx *db.Tx, rows []store.ApiKey) ([]Key, error) {
	var makers []uuid.UUID
	for _, row := range rows {
		if row.MadeBy != nil {
			makers = append(makers, row.MadeBy.UUID())
		}
	}
	found, err := tx.ListMembersByID(ctx, makers, tx.Tenant)
	members, keys := storedRoster(found), make([]Key, len(rows))
	for i, row := range rows {
		keys[i] = Key{
			ID: row.ID, Name: row.Name, Role: role.Role(row.Role), Hint: row.Hint, Maker: members.byReference(row.MadeBy),
			Created: row.CreatedAt.UTC(), Revoked: db.TimeOf(row.RevokedAt),
		}
		if isPersonal(keys[i].Role) {
			keys[i].Expires = keys[i].Maker.Expires
		}
	}
	return keys, err
}
