package inbox

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
)

// InGroup reads a page of a group's items, each as a group of its own.
func (s *Service) InGroup(ctx context.Context, p access.Principal, group int64, state State, skip int) ([]Group, error) {
	return s.items(ctx, p, role.ManageOutcomes, func(d *snapshot) ([]inboxdb.Item, error) {
		return itemsIn(ctx, d.Tx, inboxdb.Group{Group: group, State: string(state)}, PageSize, skip)
	})
}

// OfAge reads a page of the open items of an age, oldest first.
func (s *Service) OfAge(ctx context.Context, p access.Principal, age Age, skip int) ([]Group, error) {
	return s.items(ctx, p, role.BrowseReceipts, func(d *snapshot) ([]inboxdb.Item, error) {
		since, before := age.period(d.Now)
		return inboxdb.New(d).ListItemsByAge(ctx, inboxdb.ListItemsByAgeParams{
			TenantID: d.Tenant, Since: since, Before: before, Most: PageSize, Skip: offset(skip),
		})
	})
}

// OnReceipt reads the items of one receipt, the waiting ones too.
func (s *Service) OnReceipt(shown *browse.OpenReceipt) (groups []Group, _ error) {
	if err := shown.Reader.Require(role.ManageOutcomes); err != nil {
		return nil, err
	}
	d, items := s.snapshotAt(shown.Tx, shown.Present), shown.Items
	for i := range items {
		groups = append(groups, d.groupLedBy(shown.Reader, groupOfOne(&items[i]), items[i], shown.Record))
		groups[i].Only = string(groups[i].Reference)
	}
	return groups, nil
}

func (s *Service) items(
	ctx context.Context, p access.Principal, needs role.Permission, list func(*snapshot) ([]inboxdb.Item, error),
) ([]Group, error) {
	return read(ctx, s, p, needs, func(d *snapshot) ([]Group, error) {
		items, err := list(d)
		if err != nil {
			return nil, err
		}
		groups := make([]Group, len(items))
		for i := range items {
			if groups[i], err = d.group(ctx, p, groupOfOne(&items[i]), items[i]); err != nil {
				return nil, err
			}
			groups[i].Only = string(groups[i].Reference)
		}
		return groups, nil
	})
}

// selected lists the first items of a selection. It is stale if any has changed or gone since;
// what has merely joined the group is left out, so that a busy group can still be decided.
func (s *Service) selected(ctx context.Context, tx *db.Tx, chosen Selection, most int32) ([]inboxdb.Item, error) {
	if chosen.Only != "" {
		row, err := s.Ledger.Find(ctx, tx, chosen.Only)
		if err != nil {
			return nil, err
		}
		items, err := inboxdb.New(tx).ListReceiptItems(ctx, tx.Tenant, row.Number)
		i := slices.IndexFunc(items, func(item inboxdb.Item) bool {
			return item.Group == chosen.Group && State(item.State) == chosen.State && item.Position < chosen.Seen
		})
		if i < 0 {
			return nil, cmp.Or[error](err, errStale)
		}
		return items[i : i+1], nil
	}
	size, err := inboxdb.New(tx).CountGroupItems(ctx, inboxdb.CountGroupItemsParams{
		TenantID: tx.Tenant, Group: chosen.Group, State: string(chosen.State), Before: chosen.Seen,
	})
	if size == 0 || int(size) != chosen.Size {
		return nil, cmp.Or[error](err, errStale)
	}
	return inboxdb.New(tx).ListGroupItems(ctx, inboxdb.ListGroupItemsParams{
		TenantID: tx.Tenant, Group: chosen.Group, State: string(chosen.State), Before: chosen.Seen, Most: most,
	})
}

// checkOwner gives an address its one spelling, and refuses one whose inbox nobody would open.
func (s *Service) checkOwner(ctx context.Context, p access.Principal, typed string) (string, error) {
	address, _ := access.ParseEmail(typed)
	return read(ctx, s, p, role.ManageOutcomes, func(d *snapshot) (string, error) {
		team, err := teamOf(ctx, d.Tx, p.Tenant)
		if err == nil && !slices.ContainsFunc(team, func(member access.Principal) bool { return member.Addresses().Has(address) }) {
			err = fault.InvalidField("owner", "Enter the address of a member who is an owner or staff.")
		}
		return address, err
	})
}

// teamOf is the present members who have an inbox, as readers.
func teamOf(ctx context.Context, tx *db.Tx, tenant access.Tenant) (team []access.Principal, err error) {
	members, err := access.Team(ctx, tx)
	for _, member := range members {
		if roles := member.RolesAt(tx.Now); member.Email != "" && roles.Can(role.ManageOutcomes) {
			team = append(team, access.Principal{
				Tenant: tenant, Member: member.ID, Email: member.Email, EarlierEmails: member.EarlierEmails, Roles: roles, OwnZone: member.Zone,
			})
		}
	}
	return team, err
}

// UrgentItems gives the open, urgent item of each of these actions that has one. History has none.
func UrgentItems(ctx context.Context, tx *db.Tx, actions []uuid.UUID) ([]inboxdb.Item, error) {
	return inboxdb.New(tx).ListUrgentItems(ctx, actions, tx.Tenant, urgent)
}
