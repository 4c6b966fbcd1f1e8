package gate

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Usage is what has been taken of an authority. An action holds its effect from its permit until it is known to have had none.
type Usage struct {
	Effects  int              `json:"effects"`
	Attempts int              `json:"attempts"`
	Today    []receipts.Money `json:"today,omitzero" doc:"A sum for each currency."`
	Total    []receipts.Money `json:"total,omitzero"`
}

// dayOf numbers the calendar day on which a moment falls in the grant's zone.
func (g *Grant) dayOf(at time.Time) int32 {
	_, offset := at.In(g.TimeZone.Location()).Zone()
	return int32((at.Unix() + int64(offset)) / (24 * 60 * 60))
}

func usages(ctx context.Context, tx *db.Tx, of ...*authority) (map[uuid.UUID]Usage, error) {
	ids, todays := make([]uuid.UUID, len(of)), make([]int32, len(of))
	for i, a := range of {
		ids[i], todays[i] = a.ID, a.dayOf(tx.Now)
	}
	rows, err := gatedb.New(tx).SumSpendings(ctx, ids, todays, tx.Tenant)
	used := make(map[uuid.UUID]Usage, len(of))
	for _, row := range rows {
		sum := used[row.Authority]
		sum.Effects, sum.Attempts = sum.Effects+int(row.Effects), sum.Attempts+int(row.Attempts)
		if row.Currency != "" {
			sum.Today = append(sum.Today, money(decimal.RequireFromString(row.Today), row.Currency))
			sum.Total = append(sum.Total, money(decimal.RequireFromString(row.Total), row.Currency))
		}
		used[row.Authority] = sum
	}
	return used, err
}

func sumIn(sums []receipts.Money, currency receipts.Currency) decimal.Decimal {
	for _, sum := range sums {
		if sum.Currency == currency {
			return valueOf(sum)
		}
	}
	return decimal.Zero
}

// draw is what an attempt adds to an authority's usage.
type draw struct {
	effects, attempts int
	amount            decimal.Decimal
}

// limitsPassed names the limits that a draw would pass. One that it takes nothing from is not held against it.
func (a *authority) limitsPassed(ctx context.Context, tx *db.Tx, more draw) (Reasons, error) {
	if a.MaxEffects == nil && a.MaxAttempts == nil && !a.hasSumLimit() {
		return nil, nil
	}
	all, err := usages(ctx, tx, a)
	return a.limitsPassedAfter(all[a.ID], more), err
}

func (a *authority) limitsPassedAfter(used Usage, more draw) (against Reasons) {
	against.addIf(Spent, more.effects > 0 && a.MaxEffects != nil && used.Effects+more.effects > *a.MaxEffects)
	against.addIf(AttemptsSpent, more.attempts > 0 && a.MaxAttempts != nil && used.Attempts+more.attempts > *a.MaxAttempts)
	passes := func(limit receipts.Money, sums []receipts.Money) bool {
		return !limit.IsZero() && more.amount.IsPositive() && sumIn(sums, limit.Currency).Add(more.amount).GreaterThan(valueOf(limit))
	}
	if passes(a.TotalLimit, used.Total) {
		against.explain(LimitReached, "It allows %s in all.", a.TotalLimit)
	}
	if passes(a.DailyLimit, used.Today) {
		against.explain(LimitReached, "It allows %s a day.", a.DailyLimit)
	}
	return against
}

func attemptsOf(state *receipts.State) int {
	return max(len(state.Attempts), state.Gate.Attempt(), min(1, state.Effects()))
}

// spend brings an action's use of its authority into line with its state, and names the limits that this passes.
func (a *authority) spend(ctx context.Context, tx *ledger.Tx, record *receipts.Record, amount receipts.Money) (Reasons, error) {
	was, err := gatedb.New(tx).GetUse(ctx, tx.Tenant, record.ID)
	if err != nil && !db.IsMissing(err) {
		return nil, err
	}
	now := gatedb.Use{
		TenantID: tx.Tenant, ActionID: record.ID, Authority: a.ID, Day: a.dayOf(tx.Now), Currency: string(amount.Currency),
		Amount: valueOf(amount).Abs().String(), Effects: int32(record.State.Effects()), Attempts: int32(attemptsOf(&record.State)),
	}
	if was.Effects > 0 { // What is held stays on its day, and no later word makes it less.
		if now.Day = was.Day; each(was).GreaterThan(each(now)) {
			now.Amount, now.Currency = was.Amount, was.Currency
		}
	}
	if now == was {
		return nil, nil
	}
	more := draw{int(now.Effects - was.Effects), int(now.Attempts - was.Attempts), sumOf(now).Sub(sumOf(was))}
	against, err := a.limitsPassed(ctx, tx.Tx, more)
	if err != nil {
		return nil, err
	}
	if err := spend(ctx, tx, was, -1); err != nil {
		return nil, err
	}
	if err := spend(ctx, tx, now, 1); err != nil {
		return nil, err
	}
	return against, gatedb.New(tx).SaveUse(ctx, gatedb.SaveUseParams(now))
}

func each(use gatedb.Use) decimal.Decimal {
	return valueOf(receipts.Money{Value: receipts.Decimal(use.Amount)})
}

func sumOf(use gatedb.Use) decimal.Decimal { return each(use).Mul(decimal.NewFromInt32(use.Effects)) }

func spend(ctx context.Context, tx *ledger.Tx, use gatedb.Use, sign int64) error {
	if use.Effects == 0 && use.Attempts == 0 {
		return nil
	}
	return gatedb.New(tx).AddSpending(ctx, gatedb.AddSpendingParams{
		TenantID: tx.Tenant, Authority: use.Authority, Day: use.Day, Currency: use.Currency,
		Amount: sumOf(use).Mul(decimal.NewFromInt(sign)).String(), Effects: sign * int64(use.Effects), Attempts: sign * int64(use.Attempts),
	})
}
