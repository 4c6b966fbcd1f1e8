package sheet

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/dates"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// dateOrder is which of a date's numbers comes first.
type dateOrder string

const (
	dayFirst   dateOrder = "day-first"
	monthFirst dateOrder = "month-first"
	yearFirst  dateOrder = "year-first"
)

var dateWays = ways{
	topic: Dates, field: Date,
	options: []Option{
		{Value: string(dayFirst), Label: "Day, month, year"}, {Value: string(monthFirst), Label: "Month, day, year"},
		{Value: string(yearFirst), Label: "Year, month, day"},
	},
	read: func(way, cell string) string {
		if day, _, ok := readDay(dateOrder(way), cell); ok {
			return day.Format("2 January 2006")
		}
		return ""
	},
}

// The layouts are for a date whose separators have become spaces.
var (
	plainLayouts   = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2 Jan 06", "Jan 2 06"}
	layoutsInOrder = map[dateOrder][]string{dayFirst: {"2 1 2006", "2 1 06"}, monthFirst: {"1 2 2006", "1 2 06"}, yearFirst: {"06 1 2"}}

	clockAtEnd = regexp.MustCompile(`^(.*?\d)\.?(?:T|,? | AT )(\d{1,2}:\d\d.*)$`)
	weekday    = regexp.MustCompile(`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*`)
	ordinal    = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	separators = strings.NewReplacer("/", " ", "-", " ", ".", " ", ",", " ", "SEPTEMBER", "SEP", "SEPT", "SEP")
	halfDay    = regexp.MustCompile(`^([\d:]+) ?([AP]M)(.*)$`)
)

// readDay reads the day in a cell, and gives whatever time follows it.
func readDay(order dateOrder, cell string) (day time.Time, clock string, ok bool) {
	date := strings.ToUpper(strings.Join(strings.Fields(cell), " "))
	if parts := clockAtEnd.FindStringSubmatch(date); parts != nil {
		date, clock = parts[1], parts[2]
	}
	date = ordinal.ReplaceAllString(weekday.ReplaceAllString(date, ""), "$1")
	date = strings.Join(strings.Fields(separators.Replace(date)), " ")
	for _, layout := range slices.Concat(layoutsInOrder[order], plainLayouts) {
		if day, err := time.Parse(layout, date); err == nil && day.Year() >= 1900 {
			return day, clock, true
		}
	}
	return time.Time{}, "", false
}

// in24Hours rewrites 2:05 PM as 14:05:00, and leaves any other time alone.
func in24Hours(clock string) string {
	if parts := halfDay.FindStringSubmatch(clock); parts != nil {
		for _, layout := range []string{"3:04PM", "3:04:05PM"} {
			if parsed, err := time.Parse(layout, parts[1]+parts[2]); err == nil {
				return parsed.Format(time.TimeOnly) + parts[3]
			}
		}
	}
	return clock
}

// moment refuses a row with no date in a table of dates. It would pass for today's, and is more likely a total or a footnote.
func (s *Sheet) moment(row *record, wrong *fault.Fields) (moment receipts.Instant) {
	if !s.has(Date) {
		return moment
	}
	written := strings.TrimSpace(s.cell(row, Date) + " " + s.cell(row, Time))
	if written == "" {
		wrong.Add(string(Date), "The row has none.")
		return moment
	}
	day, clock, ok := readDay(s.order, written)
	if !ok {
		wrong.Add(string(Date), "“%.40s” is not a date like the others. Write it as 2024-03-27, or 2024-03-27 14:05.", written)
		return moment
	}
	reader := dates.Reader{Zone: s.choices.Zone}
	if strings.EqualFold(asideOf(s.Columns[Date]), "UTC") || strings.EqualFold(asideOf(s.Columns[Time]), "UTC") {
		reader = dates.UTC
	}
	span, err := reader.Parse(day.Format(time.DateOnly) + " " + in24Hours(clock))
	if err != nil {
		wrong.Add(string(Date), "“%.40s” cannot be read. %v", written, err)
	}
	return receipts.Instant{Time: span.Start}
}
