package inbox

import (
	"context"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// counters gathers what the coming and going of items does to the groups and the ages.
type counters struct {
	groups inboxdb.CountGroupsParams
	at     map[groupState]int
	days   map[time.Time]int32
}

func newCounters(tx *ledger.Following) *counters {
	return &counters{groups: inboxdb.CountGroupsParams{TenantID: tx.Tenant, Now: tx.Now}, at: map[groupState]int{}, days: map[time.Time]int32{}}
}

type groupState struct {
	group int64
	state string
}

func (c *counters) add(item *inboxdb.Item, by int32, isNews bool) {
	if State(item.State) == Waiting {
		return
	}
	rows := &c.groups
	i, listed := c.at[groupState{item.Group, item.State}]
	if !listed {
		i = len(rows.Groups)
		c.at[groupState{item.Group, item.State}] = i
		rows.Groups, rows.States, rows.Owners = append(rows.Groups, item.Group), append(rows.States, item.State), append(rows.Owners, item.Owner)
		rows.Causes, rows.Harms = append(rows.Causes, item.Cause), append(rows.Harms, item.Harm)
		rows.Sizes, rows.Grew = append(rows.Sizes, 0), append(rows.Grew, false)
	}
	rows.Sizes[i], rows.Grew[i] = rows.Sizes[i]+by, rows.Grew[i] || isNews
	if State(item.State) == Open {
		c.days[dayOf(item.AppearsAt)] += by
	}
}

func dayOf(moment time.Time) time.Time { return moment.UTC().Truncate(day) }

func (s *Service) count(ctx context.Context, tx *ledger.Following, old, fresh []inboxdb.Item) error {
	c := newCounters(tx)
	wasOpen, alarming := map[[2]int64]bool{}, false
	for i := range old {
		c.add(&old[i], -1, false)
		wasOpen[[2]int64{old[i].Number, old[i].Group}] = State(old[i].State) == Open
	}
	for i := range fresh {
		item := &fresh[i]
		isNews := State(item.State) == Open && !item.Imported && !wasOpen[[2]int64{item.Number, item.Group}]
		c.add(item, 1, isNews)
		alarming = alarming || (isNews && item.Harm >= urgent)
	}
	if err := c.write(ctx, tx); err != nil || !alarming || s.Outbox == nil {
		return err
	}
	return queue.Add(ctx, tx.Tx, AlarmJob{Tenant: tx.Tenant})
}

func (c *counters) write(ctx context.Context, tx *ledger.Following) error {
	if len(c.at) == 0 {
		return nil
	}
	var days []time.Time
	var sizes []int32
	for appeared, size := range c.days {
		days, sizes = append(days, appeared), append(sizes, size)
	}
	steps := []db.Step{
		func() error { return inboxdb.New(tx).CountGroups(ctx, c.groups) },
		func() error { return inboxdb.New(tx).CountItemDays(ctx, tx.Tenant, days, sizes) },
	}
	if slices.Min(c.groups.Sizes) < 0 {
		steps = append(steps, func() error { return inboxdb.New(tx).DropEmptyGroups(ctx, tx.Tenant) })
	}
	return db.Doing("count the inbox", tx.Together(ctx, steps...))
}
