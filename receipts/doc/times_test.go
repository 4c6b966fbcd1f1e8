package doc_test

import (
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

func TestTimeSaysHowMuchWasWritten(t *testing.T) {
	for text, want := range map[string]struct {
		inUTC string
		form  doc.TimeForm
	}{
		"2026-11-03T06:20:00.25Z":   {"2026-11-03T06:20:00.25Z", doc.WithZone},
		"2026-11-03 08:20:00+02:00": {"2026-11-03T06:20:00Z", doc.WithZone},
		"2026-11-03T08:20:00+0200":  {"2026-11-03T06:20:00Z", doc.WithZone},
		"2026-11-03 08:20:00+02":    {"2026-11-03T06:20:00Z", doc.WithZone},
		"2026-11-03T08:20+02:00":    {"2026-11-03T06:20:00Z", doc.WithZone},
		"0001-01-01T00:00:00Z":      {"0001-01-01T00:00:00Z", doc.WithZone},
		"2026-11-03 06:20:00":       {"2026-11-03T06:20:00Z", doc.WithoutZone},
		"2026-11-03T06:20":          {"2026-11-03T06:20:00Z", doc.WithoutZone},
		"2026-11-03":                {"2026-11-03T00:00:00Z", doc.DayOnly},
	} {
		if at, form := doc.Time(text); at.UTC().Format(time.RFC3339Nano) != want.inUTC || form != want.form {
			t.Errorf("%s is %v in form %d, want %v", text, at, form, want)
		}
	}
	for _, text := range []string{"2026-11-03 09:00-12:00", "", "2026", "2026-02-30", "03/11/2026", "1793686800", "2026-11-03 at noon"} {
		if at, form := doc.Time(text); !at.IsZero() || form != doc.NotATime {
			t.Errorf("%q is taken for %v", text, at)
		}
	}
}
