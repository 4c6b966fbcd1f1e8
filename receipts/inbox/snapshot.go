package inbox

import (
	"cmp"
	"context"
	"math"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// snapshot is what reading the inbox needs, at one moment.
type snapshot struct {
	*db.Tx
	ledger    *ledger.Ledger
	hasher    *receipts.Hasher
	catalogue *receipts.Catalogue
}

func (s *Service) openSnapshot(ctx context.Context, tx *db.Tx) (*snapshot, error) {
	present, err := s.Ledger.Present(ctx, tx)
	return s.snapshotAt(tx, present), err
}

func (s *Service) snapshotAt(tx *db.Tx, present ledger.Present) *snapshot {
	return &snapshot{Tx: tx, ledger: s.Ledger, hasher: s.Ledger.Terms(tx.Tenant).Hasher, catalogue: present.Catalogue}
}

func read[T any](ctx context.Context, s *Service, p access.Principal, needs role.Permission, work func(*snapshot) (T, error)) (T, error) {
	var none T
	if err := p.Require(needs); err != nil {
		return none, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (T, error) {
		d, err := s.openSnapshot(ctx, tx)
		if err != nil {
			return none, err
		}
		return work(d)
	})
}

func (d *snapshot) group(ctx context.Context, p access.Principal, row inboxdb.Group, first inboxdb.Item) (Group, error) {
	record, err := ledger.Load(ctx, d.Tx, first.ActionID, ledger.WithoutAppendix)
	if err != nil {
		return Group{}, err
	}
	if err := ledger.Recognise(ctx, d.ledger, d.Tx, p, &record); err != nil {
		return Group{}, err
	}
	return d.groupLedBy(p, row, first, &record), nil
}

func (d *snapshot) groupLedBy(p access.Principal, row inboxdb.Group, first inboxdb.Item, record *receipts.Record) Group {
	group := Group{
		Selection: Selection{Group: row.Group, State: State(row.State), Size: int(row.Size), Seen: d.Followed.Position}, Cause: receipts.Cause(row.Cause),
		Urgent: row.Harm >= urgent, Due: first.DueAt, Concern: d.word(p, record, row.Owner, receipts.Cause(row.Cause)),
	}
	if first.WakesAt != nil {
		group.Wakes = *first.WakesAt
	}
	return group
}

// word tells what is open on a record for one owner, starting with the cause that it is filed under.
func (d *snapshot) word(p access.Principal, record *receipts.Record, owner int64, cause receipts.Cause) view.Concern {
	open := []receipts.Uncertainty{record.Uncertainty(cause)}
	led := false
	for _, c := range concernsOf(record, d.catalogue, d.Now) {
		switch {
		case ownerKey(d.hasher, c.address) != owner:
		case c.Cause == cause && !led:
			open[0], led = c.Uncertainty, true
		case c.state != Waiting:
			open = append(open, c.Uncertainty)
		}
	}
	concern, _ := view.ConcernFor(p, record, open) // Whoever has an inbox reads every receipt.
	return concern
}

func groupOfOne(item *inboxdb.Item) inboxdb.Group {
	return inboxdb.Group{Group: item.Group, State: item.State, Owner: item.Owner, Cause: item.Cause, Harm: item.Harm, Size: 1}
}

func itemsIn(ctx context.Context, tx *db.Tx, group inboxdb.Group, most int32, skip int) ([]inboxdb.Item, error) {
	return inboxdb.New(tx).ListGroupItems(ctx, inboxdb.ListGroupItemsParams{
		TenantID: tx.Tenant, Group: group.Group, State: group.State, Before: math.MaxInt64, Most: most, Skip: offset(skip),
	})
}

func firstOf(ctx context.Context, tx *db.Tx, group inboxdb.Group) (inboxdb.Item, error) {
	items, err := itemsIn(ctx, tx, group, 1, 0)
	if len(items) == 0 {
		return inboxdb.Item{}, cmp.Or[error](err, errStale)
	}
	return items[0], nil
}

func offset(skip int) int32 { return int32(min(max(skip, 0), math.MaxInt32)) }

func sampleOf(ctx context.Context, tx *db.Tx, group inboxdb.Group) (receipts.Record, error) {
	first, err := firstOf(ctx, tx, group)
	if err != nil {
		return receipts.Record{}, err
	}
	return ledger.Load(ctx, tx, first.ActionID, ledger.WithoutAppendix)
}
