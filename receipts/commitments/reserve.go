package commitments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// hold takes a share of a resource, in place of any that the commitment has of it. The tenant's lock keeps the sum true
// until it commits. A share that does not fit is undone with the rest of the transaction.
func (d *writer) hold(ctx context.Context, name string, amount receipts.Decimal) (*deal.Reservation, error) {
	row, err := d.resource(ctx, input.Storable(name))
	if db.IsMissing(err) {
		return nil, fault.InvalidField("resource", "names no budget, stock or set of time slots")
	}
	if err != nil {
		return nil, err
	}
	var wrong input.Checker
	usual, during := share(&wrong.Fields, row, &d.Current().Terms)
	amount = cmp.Or(amount, usual, "0")
	if deal.Positive(&wrong, "amount", &amount); wrong.Fields != nil {
		return nil, wrong.Err()
	}
	before, err := useOf(ctx, d.tx.Tx, row, during)
	if err != nil {
		return nil, err
	}
	after, err := d.saveHold(ctx, row, amount, during)
	if err != nil {
		return nil, err
	}
	if more := number(before.Free).Sub(number(after.Free)); number(after.Free).IsNegative() && more.IsPositive() {
		return nil, fault.New(fault.Conflict, "%s has %s %s free, and this needs %s.", row.Name, before.Free, row.Unit, more)
	}
	return &deal.Reservation{Resource: row.Name, Amount: amount, Unit: row.Unit}, nil
}

func (d *writer) resource(ctx context.Context, name string) (commitmentsdb.Resource, error) {
	return commitmentsdb.New(d.tx).GetResource(ctx, d.tx.Tenant, receipts.Lower(name))
}

// saveHold stores a reservation, and gives the use of the resource with it.
func (d *writer) saveHold(ctx context.Context, row commitmentsdb.Resource, amount receipts.Decimal, during period) (ResourceUse, error) {
	amended, err := d.relative(ctx, d.tx.Tx, d.Amends())
	if err != nil {
		return ResourceUse{}, err
	}
	held := commitmentsdb.SaveReservationParams{
		TenantID: d.tx.Tenant, Subject: d.row.Subject, Resource: row.Handle, Amount: string(amount), Starts: during.starts, Ends: during.ends,
	}
	if amended != nil && amended.State.IsLive() && amended.Amendment == d.row.ID {
		held.Amends = amended.row.Subject
	}
	if err := commitmentsdb.New(d.tx).SaveReservation(ctx, held); err != nil {
		return ResourceUse{}, fmt.Errorf("save a reservation: %w", err)
	}
	if row, err = d.resource(ctx, row.Handle); err != nil {
		return ResourceUse{}, fmt.Errorf("read the resource again: %w", err)
	}
	return useOf(ctx, d.tx.Tx, row, during)
}

// reserveAsBefore reserves for these terms from whatever an earlier version drew on, so that a counter-offer or an amendment
// never leaves an order without its budget. Reserving another resource of the same kind first takes the place of that.
func (d *writer) reserveAsBefore(ctx context.Context) error {
	terms, earlier, err := d.reservedBefore(ctx)
	if err != nil {
		return err
	}
	replaced := map[string]bool{}
	for _, held := range d.Holds {
		if holdsSome(earlier, held.Resource) {
			continue
		}
		row, err := d.resource(ctx, held.Resource)
		if err != nil {
			return fmt.Errorf("read a reserved resource: %w", err)
		}
		replaced[row.Kind] = true
	}
	for _, held := range earlier {
		row, err := d.resource(ctx, held.Resource)
		if db.IsMissing(err) || err == nil && (replaced[row.Kind] || holdsSome(d.Holds, held.Resource)) {
			continue
		}
		if err != nil {
			return fmt.Errorf("read a resource that was reserved: %w", err)
		}
		if err := d.reserveAgain(ctx, row, held.Amount, terms); err != nil {
			return err
		}
	}
	return nil
}

// reservedBefore looks through the earlier versions of this commitment, and then the one that it amends.
func (d *writer) reservedBefore(ctx context.Context) (*deal.Provisions, []deal.Reservation, error) {
	written := slices.IndexFunc(d.History, func(t deal.Transition) bool { return t.TermsHash == d.Current().Hash })
	if terms, holds := deal.LastReserved(d.History[:written]); holds != nil {
		return terms, holds, nil
	}
	amended, err := d.relative(ctx, d.tx.Tx, d.Amends())
	if err != nil || amended == nil {
		return nil, nil, err
	}
	terms, holds := deal.LastReserved(amended.History)
	return terms, holds, nil
}

// reserveAgain follows the new price or quantity if the earlier amount was the old one, and otherwise keeps the amount.
func (d *writer) reserveAgain(ctx context.Context, row commitmentsdb.Resource, amount receipts.Decimal, earlier *deal.Provisions) error {
	var unfit fault.Fields
	was, _ := share(new(fault.Fields), row, earlier)
	now, _ := share(&unfit, row, &d.Current().Terms)
	if unfit != nil {
		return fault.New(fault.Conflict, "The earlier terms drew on %s, which does not fit these. Reserve from another first.", row.Name)
	}
	if amount == was && now != "" {
		amount = now
	}
	held, err := d.hold(ctx, row.Name, amount)
	if err != nil {
		return err
	}
	by := ourClock.saying("As for the earlier terms.")
	by.actor = deal.Us
	return d.take(ctx, by, deal.Transition{Step: deal.Reserve, Hold: held})
}

func holdsSome(holds []deal.Reservation, resource string) bool {
	return slices.ContainsFunc(holds, func(held deal.Reservation) bool { return held.Resource == resource })
}

// share is what the terms would take of a resource, and for how long.
func share(wrong *fault.Fields, row commitmentsdb.Resource, terms *deal.Provisions) (receipts.Decimal, period) {
	switch ResourceKind(row.Kind) {
	case Budget:
		if !terms.Price.IsZero() && string(terms.Price.Currency) != row.Unit {
			wrong.Add("resource", "is in %s, and the price is in %s", row.Unit, terms.Price.Currency)
		}
		return terms.Price.Value, forever
	case Slots:
		if terms.Starts.IsZero() || terms.Due.IsZero() {
			wrong.Add("resource", "is a set of time slots, so the terms need a start and a due date")
		}
		return "1", period{terms.Starts.Time, terms.Due.Time}
	default:
		return terms.Quantity, forever
	}
}

// keepHolds releases what a transition has given up, or marks it as used.
func (d *writer) keepHolds(ctx context.Context, _ stepAuthor, t *deal.Transition) error {
	queries, isOver := commitmentsdb.New(d.tx), t.Step == deal.Fulfil || slices.Contains(endings, t.Step)
	if isOver {
		if err := queries.StopSharingReservations(ctx, d.tx.Tenant, d.row.Subject); err != nil {
			return fmt.Errorf("leave its amendment to reserve alone: %w", err)
		}
	}
	switch {
	case t.Step == deal.Fulfil:
		return queries.UseReservations(ctx, d.tx.Tenant, d.row.Subject)
	case t.Step == deal.Write || isOver:
		return queries.ReleaseReservations(ctx, d.tx.Tenant, d.row.Subject)
	default:
		return nil
	}
}
