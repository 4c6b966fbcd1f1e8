package search

import (
	"strconv"
	"time"
)

// Receipts are numbered in the order of recording, so a period is a range of numbers. Imported history lies outside that order, and
// is found by terms. Each names a span of time that holds the action: its quarter of an hour, a span 16 times as long, and so on.
// Any period is then a few dozen spans. Every time zone's days begin on a quarter of an hour.
const (
	shortestSpan = 15 * time.Minute
	spanBits     = 4
	spanLevels   = 6
	quarters     = 1 << (spanBits * spanLevels) // From 1900 to 2378.
)

var firstQuarter = time.Date(1900, time.January, 1, 0, 0, 0, 0, time.UTC)

func quarterOf(moment time.Time) int64 {
	return min(max(0, moment.Unix()-firstQuarter.Unix())/int64(shortestSpan.Seconds()), quarters-1)
}

func (t Terms) ofSpan(level int, quarter int64) Term {
	return t.Of(Happened, strconv.Itoa(level)+":"+strconv.FormatInt(quarter>>(spanBits*level), 10))
}

// History is the term that every imported action with a date of its own has: the span that holds all time.
func (t Terms) History() Term { return t.ofSpan(spanLevels, 0) }

func (t Terms) ofMoment(moment time.Time) (terms []Term) {
	for level := range spanLevels + 1 {
		terms = append(terms, t.ofSpan(level, quarterOf(moment)))
	}
	return terms
}

// HappenedIn is the imported actions whose own date lies in a period, to the quarter of an hour. Either end may be zero.
func (t Terms) HappenedIn(from, before time.Time) Query {
	var spans []Query
	for _, term := range t.ofPeriod(from, before) {
		spans = append(spans, Has(term))
	}
	return Any(spans...)
}

// ofPeriod covers a period from its start, each time with the longest span that begins there and fits.
func (t Terms) ofPeriod(from, before time.Time) (terms []Term) {
	end := int64(quarters)
	if !before.IsZero() {
		end = quarterOf(before.Add(-time.Nanosecond)) + 1
	}
	for start := quarterOf(from); start < end; {
		level, length := 0, int64(1)
		for longer := length << spanBits; start%longer == 0 && start+longer <= end; longer <<= spanBits {
			level, length = level+1, longer
		}
		terms, start = append(terms, t.ofSpan(level, start)), start+length
	}
	return terms
}
