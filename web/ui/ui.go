// Package ui is the components that every door's pages are built from.
package ui

import (
	"fmt"
	"strconv"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Tone is the colour of a badge, a notice or a moment. Words always say the same thing.
type Tone int

// The tones. Verified is green, and is kept for what was independently verified.
const (
	Neutral Tone = iota
	Info
	Waiting
	Bad
	Verified
)

var viewTones = map[view.Tone]Tone{view.Neutral: Neutral, view.Waiting: Waiting, view.Bad: Bad, view.Verified: Verified}

// ToneOf is the colour of a tone that a view gives.
func ToneOf(tone view.Tone) Tone { return viewTones[tone] }

// Class is the CSS class that sets --tone, --tone-wash and --tone-mark.
func (t Tone) Class() string {
	return "tone-" + [...]string{"neutral", "info", "waiting", "bad", "verified"}[t]
}

// Weight is how much a button stands out.
type Weight string

// The weights. A page has one Primary button at most, and Quiet looks like a link.
const (
	Primary   Weight = "primary"
	Secondary Weight = "secondary"
	Danger    Weight = "danger"
	Quiet     Weight = "quiet"
)

// Tab is a link to one of several views of a page.
type Tab struct {
	Label   string
	URL     string
	Current bool
}

// FormatDuration spells a length of time to the minute, or to the hour once it is over two days.
func FormatDuration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "less than a minute"
	case d < time.Hour:
		return Count(int(d/time.Minute), "minute", "minutes")
	case d < 2*day:
		return withRest(Count(int(d/time.Hour), "hour", "hours"), d%time.Hour, time.Minute)
	default:
		return withRest(Count(int(d/day), "day", "days"), d%day, time.Hour)
	}
}

func withRest(whole string, rest, unit time.Duration) string {
	if rest < unit {
		return whole
	}
	return whole + " " + FormatDuration(rest.Truncate(unit))
}

// Grouped writes a number with separators, as in 10,000.
func Grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count is a number and the right form of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Grouped(n) + " " + many
}
