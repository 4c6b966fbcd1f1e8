package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/fault"
)

const (
	mostTitleRows = 30 // Above the header.
	mostColumns   = 200
	longestRow    = 1 << 20
)

// record is a row as it is written, with its cells trimmed.
type record struct {
	number int // As the spreadsheet counts, in which a cell of several lines is in one row.
	cells  []string
	end    int64
	err    error
}

// asText is how an export keeps Excel from dropping leading zeros: ="00123".
var asText = regexp.MustCompile(`^="([^"]*)"$`)

func newReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// tidy trims the cells, and drops the empty ones at the end.
func tidy(cells []string) []string {
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); strings.HasPrefix(cells[i], "=") {
			cells[i] = asText.ReplaceAllString(cells[i], "$1")
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// split gives the rows that are not empty.
func split(text []byte, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := newReader(text, separator)
		for row := (record{}); ; {
			row.cells, row.err = reader.Read()
			if errors.Is(row.err, io.EOF) {
				return
			}
			written := text[row.end:reader.InputOffset()]
			blank := written[:len(written)-len(bytes.TrimLeft(written, "\r\n"))] // The reader passes over empty lines.
			row.number, row.end = row.number+1+bytes.Count(blank, []byte("\n")), reader.InputOffset()
			if errors.Is(row.err, csv.ErrBareQuote) && bytes.Count(written, []byte(`"`))%2 == 0 { // Spreadsheets take paired quotes inside a cell as text.
				lenient := newReader(written, separator)
				lenient.LazyQuotes = true
				row.cells, row.err = lenient.Read()
			}
			if row.cells = tidy(row.cells); (len(row.cells) > 0 || row.err != nil) && !yield(row) {
				return
			}
		}
	}
}

// findHeader takes the separator and the row that give the most headings that we know, and failing that the most cells. So titles above it do no harm.
func (s *Sheet) findHeader() error {
	for line := range bytes.Lines(s.text) {
		if len(line) > longestRow {
			return fault.InvalidField("file", "The file has a line that is longer than the limit of %d MB for a table.", longestRow>>20)
		}
	}
	var header record
	var best []int
	for _, separator := range ",;\t|" {
		for row := range split(s.text, separator) {
			if row.number > mostTitleRows {
				break
			}
			if score := []int{countKnown(row.cells), countFilled(row.cells)}; row.err == nil && score[1] > 1 && slices.Compare(score, best) > 0 {
				header, best, s.separator = row, score, separator
			}
		}
	}
	switch {
	case header.cells == nil:
		return fault.InvalidField("file", "This is neither JSON nor a table. A table needs a row of headings, with commas, semicolons or tabs between them.")
	case len(header.cells) > mostColumns:
		return fault.InvalidField("file", "The table has %d columns, and the limit is %d.", len(header.cells), mostColumns)
	}
	s.HeaderRow, s.header = header.number, header.cells
	for i, heading := range header.cells {
		if heading = strings.Join(strings.Fields(heading), " "); heading == "" || slices.Contains(s.Headings, heading) {
			heading = strings.TrimSpace(fmt.Sprintf("%s (column %d)", heading, i+1))
		}
		s.Headings = append(s.Headings, heading)
	}
	return nil
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}

// records gives the rows under the header, less any that repeat it, as where two exports were joined.
func (s *Sheet) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		for row := range split(s.text, s.separator) {
			if row.number > s.HeaderRow && !slices.Equal(row.cells, s.header) && !yield(row) {
				return
			}
		}
	}
}

// cell is a row's value for a field, or else the one that is fixed for all rows.
func (s *Sheet) cell(row *record, field Field) string {
	if at, mapped := s.places[field]; mapped && row.err == nil && at < len(row.cells) && row.cells[at] != "" {
		return row.cells[at]
	}
	return strings.TrimSpace(s.choices.Fixed[field])
}
