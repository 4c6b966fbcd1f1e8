package retention

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// Periods gives each layer its period.
type Periods map[receipts.Layer]Period

// Policy is a tenant's periods. A type's own come before those of its impact.
type Policy struct {
	Low   Periods            `json:"low"`
	High  Periods            `json:"high"`
	Types map[string]Periods `json:"types,omitzero"`
}

func defaultPolicy() Policy {
	keep := func(rest Period) Periods {
		return Periods{receipts.SummaryLayer: rest, receipts.OperationalLayer: rest, receipts.AppendixLayer: Floor}
	}
	return Policy{Low: keep(Floor), High: keep(Period{Months: 24})}
}

func (p *Policy) periods(impact receipts.Impact, actionType string) Periods {
	switch own := p.Types[actionType]; {
	case own != nil:
		return own
	case impact == receipts.Low || impact == receipts.None:
		return p.Low
	default:
		return p.High
	}
}

// Rule is one row of a policy.
type Rule struct {
	Impact  receipts.Impact
	Type    string // Set instead of the impact.
	Periods Periods
}

// Rules lists the policy's rows, the impacts first.
func (p *Policy) Rules() []Rule {
	rules := []Rule{{Impact: receipts.Low, Periods: p.Low}, {Impact: receipts.High, Periods: p.High}}
	for _, name := range slices.Sorted(maps.Keys(p.Types)) {
		rules = append(rules, Rule{Type: name, Periods: p.Types[name]})
	}
	return rules
}

// IsBelowFloor reports whether any period is shorter than Floor.
func (p *Policy) IsBelowFloor() bool {
	return slices.ContainsFunc(p.Rules(), func(rule Rule) bool { return rule.Periods[receipts.AppendixLayer].IsShorter(Floor) })
}

// soonest is the first moment at which a receipt recorded then could lose anything. No layer goes before the appendix.
func (p *Policy) soonest(recorded time.Time) time.Time {
	var ends []time.Time
	for _, rule := range p.Rules() {
		ends = append(ends, rule.Periods[receipts.AppendixLayer].After(recorded))
	}
	return slices.MinFunc(ends, time.Time.Compare)
}

// Shortening is one period that a change makes shorter.
type Shortening struct {
	Impact   receipts.Impact
	Type     string // Empty for the types that have no periods of their own.
	Layer    receipts.Layer
	From, To Period
}

// shortenings also finds those that come from giving a type periods of its own, or taking them away.
func (p *Policy) shortenings(next *Policy) (found []Shortening) {
	types := slices.AppendSeq(slices.AppendSeq([]string{""}, maps.Keys(p.Types)), maps.Keys(next.Types))
	slices.Sort(types)
	for _, name := range slices.Compact(types) {
		for _, impact := range []receipts.Impact{receipts.Low, receipts.High} {
			for _, layer := range receipts.AllLayers {
				if from, to := p.periods(impact, name)[layer], next.periods(impact, name)[layer]; to.IsShorter(from) {
					found = append(found, Shortening{impact, name, layer, from, to})
				}
			}
		}
	}
	return found
}

// Schedule is the policy in force, and the one that waits out its grace period, if any.
type Schedule struct {
	Current Policy    `json:"current"`
	Next    *Policy   `json:"next,omitzero"`
	At      time.Time `json:"at,omitzero"`
}

// due is when a layer goes if nothing stops it. What a waiting policy lengthens counts at once, and what it shortens not before its time.
func (s *Schedule) due(c *timedRecord, layer receipts.Layer) time.Time {
	current := c.end(&s.Current, layer)
	if s.Next == nil {
		return current
	}
	if next := c.end(s.Next, layer); next.After(s.At) || next.After(current) {
		return next
	}
	return slices.MinFunc([]time.Time{current, s.At}, time.Time.Compare)
}

// loadSchedule also gives the number of the first receipt that the sweep has not met.
func loadSchedule(ctx context.Context, tx *db.Tx) (schedule Schedule, swept int64, _ error) {
	row, err := tx.GetRetention(ctx, tx.Tenant)
	if err == nil || db.IsMissing(err) {
		schedule, err = decodeSchedule(row.Schedule)
	}
	return schedule, row.Swept, err
}

func decodeSchedule(stored []byte) (schedule Schedule, _ error) {
	if stored == nil {
		return Schedule{Current: defaultPolicy()}, nil
	}
	if err := json.Unmarshal(stored, &schedule); err != nil {
		return schedule, fmt.Errorf("load the retention periods: %w", err)
	}
	return schedule, nil
}
