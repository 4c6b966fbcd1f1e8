package commitments

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// ResourceKind says how a resource is shared out.
type ResourceKind string

// The kinds of resource.
const (
	Budget ResourceKind = "budget"
	Stock  ResourceKind = "stock"
	Slots  ResourceKind = "slots" // So many at a time, each from the terms' start to their due date.
)

const mostResources = 200

// Resource is something of which commitments reserve a part.
type Resource struct {
	Name     string           `json:"name" required:"true" longest:"200"`
	Kind     ResourceKind     `json:"kind" required:"true" enum:"budget,stock,slots"`
	Capacity receipts.Decimal `json:"capacity" required:"true" doc:"For slots: how many can be held at one time."`
	Unit     string           `json:"unit" required:"true" longest:"200" doc:"For a budget: its currency."`
}

// ResourceUse is a resource with what is taken of it. For slots, that is the busiest time to come.
type ResourceUse struct {
	Resource
	Reserved receipts.Decimal `json:"reserved"`
	Used     receipts.Decimal `json:"used" doc:"By fulfilled commitments."`
	Free     receipts.Decimal `json:"free"`
}

// period is a stretch of time, without its end.
type period struct{ starts, ends time.Time }

var forever = period{time.Unix(0, 0), time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)}

// AddResource adds a resource, and refuses a name that another has.
func (s *Service) AddResource(ctx context.Context, p access.Principal, r Resource) error {
	return s.saveResource(ctx, p, r, true)
}

// SaveResource adds a resource, or changes its capacity.
func (s *Service) SaveResource(ctx context.Context, p access.Principal, r Resource) error {
	return s.saveResource(ctx, p, r, false)
}

func (s *Service) saveResource(ctx context.Context, p access.Principal, r Resource, isNew bool) error {
	if err := p.Require(role.GrantAuthority); err != nil {
		return err
	}
	if err := input.Check(&r); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		r = rewrite.All(r, tx.Recorder().Scrubber)
		row := commitmentsdb.SaveResourceParams{
			TenantID: tx.Tenant, Handle: receipts.Lower(r.Name), Name: r.Name, Kind: string(r.Kind), Capacity: string(r.Capacity), Unit: r.Unit,
		}
		if err := checkRoomFor(ctx, tx.Tx, row, isNew); err != nil {
			return err
		}
		if err := commitmentsdb.New(tx).SaveResource(ctx, row); err != nil {
			return err
		}
		return logSetting(ctx, tx, p, "resource", "saved", &r)
	})
}

// RemoveResource removes one of which nothing is reserved or used.
func (s *Service) RemoveResource(ctx context.Context, p access.Principal, name string) error {
	if err := p.Require(role.GrantAuthority); err != nil {
		return err
	}
	name = input.Storable(name)
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		removed, err := commitmentsdb.New(tx).DeleteUnusedResource(ctx, tx.Tenant, receipts.Lower(name))
		if err != nil || removed == 0 {
			return cmp.Or[error](err, fault.New(fault.Conflict, "Only something that is listed, and neither reserved nor used, can be removed."))
		}
		return logSetting(ctx, tx, p, "resource", "removed", &name)
	})
}

// Refine asks for a capacity above zero, and for a budget's currency.
func (r *Resource) Refine(c *input.Checker) {
	deal.Positive(c, "capacity", &r.Capacity)
	if r.Kind == Budget {
		if r.Unit = strings.ToUpper(r.Unit); len(r.Unit) != len("EUR") {
			c.Add("unit", "must be a three-letter currency code, such as EUR")
		}
	}
}

func checkRoomFor(ctx context.Context, tx *db.Tx, row commitmentsdb.SaveResourceParams, isNew bool) error {
	all, err := commitmentsdb.New(tx).ListResources(ctx, tx.Tenant)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(other commitmentsdb.Resource) bool { return other.Handle == row.Handle })
	switch {
	case i < 0 && len(all) >= mostResources:
		return fault.New(fault.Conflict, "There are already %d resources, which is the limit.", mostResources)
	case i < 0:
		return nil
	case all[i].Kind != row.Kind || receipts.Lower(all[i].Unit) != receipts.Lower(row.Unit):
		return fault.InvalidField("name", "is taken by a resource of another kind or unit")
	case isNew && all[i].Capacity != row.Capacity:
		return fault.InvalidField("name", "is taken by one of %s %s. To alter that one, use Change beside it", all[i].Capacity, all[i].Unit)
	}
	all[i].Capacity = row.Capacity
	use, err := useOf(ctx, tx, all[i], period{tx.Now, forever.ends})
	if err == nil && number(use.Free).IsNegative() {
		return fault.InvalidField("capacity", "is less than what is already reserved or used")
	}
	return err
}

// Resources lists every resource with its use.
func (s *Service) Resources(ctx context.Context, p access.Principal) ([]ResourceUse, error) {
	if err := mayRead(p); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]ResourceUse, error) {
		rows, err := commitmentsdb.New(tx).ListResources(ctx, tx.Tenant)
		uses := make([]ResourceUse, len(rows))
		for i := 0; i < len(rows) && err == nil; i++ {
			uses[i], err = useOf(ctx, tx, rows[i], period{tx.Now, forever.ends})
		}
		return uses, err
	})
}

func useOf(ctx context.Context, tx *db.Tx, row commitmentsdb.Resource, during period) (ResourceUse, error) {
	taken, used := number(row.Taken), number(row.Used)
	if ResourceKind(row.Kind) == Slots {
		peak, err := commitmentsdb.New(tx).GetPeakReserved(ctx, commitmentsdb.GetPeakReservedParams{
			TenantID: tx.Tenant, Resource: row.Handle, Starts: during.starts, Ends: during.ends,
		})
		if err != nil {
			return ResourceUse{}, err
		}
		taken, used = number(peak.Taken), number(peak.Used)
	} else {
		shared, err := commitmentsdb.New(tx).GetSharedReserved(ctx, tx.Tenant, row.Handle)
		if err != nil {
			return ResourceUse{}, err
		}
		taken = taken.Sub(number(shared))
	}
	return ResourceUse{
		Resource: Resource{Name: row.Name, Kind: ResourceKind(row.Kind), Capacity: receipts.Decimal(row.Capacity), Unit: row.Unit},
		Reserved: receipts.Decimal(taken.Sub(used).String()), Used: receipts.Decimal(used.String()),
		Free: receipts.Decimal(number(row.Capacity).Sub(taken).String()),
	}, nil
}

// number reads a decimal that was checked when it was stored.
func number[Text ~string](text Text) decimal.Decimal { return decimal.RequireFromString(string(text)) }
