package doc

import (
	"strings"
	"time"
)

// TimeForm is how much a written time says.
type TimeForm uint8

// The forms of a time. One that names no zone is read as UTC.
const (
	NotATime TimeForm = iota
	DayOnly
	WithoutZone
	WithZone
)

var timeLayouts = []struct {
	layout string
	form   TimeForm
}{
	{time.RFC3339, WithZone}, {"2006-01-02T15:04:05Z0700", WithZone}, {"2006-01-02T15:04:05Z07", WithZone}, {"2006-01-02T15:04Z07:00", WithZone},
	{"2006-01-02T15:04:05", WithoutZone}, {"2006-01-02T15:04", WithoutZone}, {time.DateOnly, DayOnly},
}

// Time reads a day or a time as programs write them: in ISO 8601, or with a space for its T. What people type is for access/dates.
func Time(text string) (time.Time, TimeForm) {
	const longest = 64
	if len(text) < len(time.DateOnly) || len(text) > longest || text[len("2006")] != '-' { // Most texts are no time, and a failed parse is slow.
		return time.Time{}, NotATime
	}
	if day, clock, spaced := strings.Cut(text, " "); spaced {
		if from, _, hasDash := strings.Cut(clock, "-"); hasDash && strings.Count(from, ":") == 1 { // "09:00-12:00" is a slot, and has no zone.
			return time.Time{}, NotATime
		}
		text = day + "T" + strings.TrimLeft(clock, " ")
	}
	for _, known := range timeLayouts {
		if at, err := time.Parse(known.layout, text); err == nil {
			return at, known.form
		}
	}
	return time.Time{}, NotATime
}
