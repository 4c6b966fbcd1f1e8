package search

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/counterfoil-app/counterfoil/receipts"
)

func TestAMomentSharesATermWithAPeriodOnlyIfItLiesInIt(t *testing.T) {
	terms, start := Terms{Hasher: &receipts.Hasher{}}, time.Date(2024, time.March, 1, 0, 0, 0, 0, time.UTC)
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string) time.Time {
			return start.Add(time.Duration(rapid.IntRange(-1<<21, 1<<21).Draw(t, name)) * shortestSpan)
		}
		from, before, moment := draw("from"), draw("before"), draw("moment").Add(7*time.Minute)
		if rapid.Bool().Draw(t, "open start") {
			from = time.Time{}
		}
		want := !moment.Before(from) && moment.Before(before)
		if rapid.Bool().Draw(t, "open end") {
			before, want = time.Time{}, !moment.Before(from)
		}
		spans := terms.ofPeriod(from, before)
		if got := slices.ContainsFunc(terms.ofMoment(moment), func(term Term) bool { return slices.Contains(spans, term) }); got != want || len(spans) > 180 {
			t.Fatalf("found: %t, by %d terms", got, len(spans))
		}
	})
}
