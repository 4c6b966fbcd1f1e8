package audit

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const bufferSize = 64 << 10

type stop struct {
	Stopped string `json:"stopped"`
}

// WriteLines writes one receipt a line. If the export was cut off, the last line says why.
func (e *Export) WriteLines(ctx context.Context, to io.Writer) error {
	out := bufio.NewWriterSize(to, bufferSize)
	for receipt := range e.Receipts(ctx) {
		if err := writeLine(out, receipt); err != nil {
			return err
		}
	}
	if e.Stopped != "" {
		if err := writeLine(out, &stop{e.Stopped}); err != nil {
			return err
		}
	}
	return errors.Join(e.Err, out.Flush())
}

func writeLine[Line any](out *bufio.Writer, line *Line) error {
	if err := json.MarshalWrite(out, line, receipts.Lenient); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

var csvHeader = []string{
	"reference", "recorded_at", "updated_at", "version", "amount", "currency", "status", "outcome", "flags", "impact",
	"type", "title", "summary", "task", "agent", "agent_version", "provider", "tool", "operation_id", "target",
	"granted_authority", "stated_authority", "owner", "affected", "open_questions",
}

func csvRow(r *view.Receipt) []string {
	o := r.Operational
	row := []string{
		string(r.Reference), r.RecordedAt.Format(time.RFC3339), r.UpdatedAt.Format(time.RFC3339), strconv.Itoa(r.Version),
		string(o.Amount.Value), string(o.Amount.Currency), string(r.Status), string(r.Outcome),
		strings.Join(each(r.Flags, func(flag receipts.Flag) string { return string(flag) }), " "), string(r.Impact),
	}
	return append(row, each([]string{
		o.Type, r.Summary.Title, r.Summary.Text, o.Task.ID, o.Agent.Name, o.Agent.Version, o.Tool.Provider, o.Tool.Name, o.OperationID,
		o.Target.ID, o.Granted, o.Authority.Basis, o.Owner, strings.Join(each(o.Affected, personWords), " | "),
		strings.Join(each(o.Open, func(open view.Uncertainty) string { return open.Question }), " "),
	}, asText)...)
}

// A spreadsheet reads a cell that starts with anything but a letter as a formula, a number or a date.
// In some countries it also starts a new cell at a semicolon or a tab, whatever the quotes say.
var innerFormula = regexp.MustCompile(`([;\t\r\n][\s"]*)([=+\-@＝＋－＠])`)

func asText(cell string) string {
	if first, _ := utf8.DecodeRuneInString(cell); cell != "" && !unicode.IsLetter(first) {
		cell = "'" + cell
	}
	return innerFormula.ReplaceAllString(cell, "$1'$2")
}

// WriteCSV writes one receipt a row. If the export was cut off, the last row says why.
func (e *Export) WriteCSV(ctx context.Context, to io.Writer) error {
	buffer := bufio.NewWriterSize(to, bufferSize)
	// The buffer keeps its first error, and Flush reports it.
	_, _ = buffer.WriteString("\ufeff") // Without the mark, Excel does not read UTF-8.
	out := csv.NewWriter(buffer)
	_ = out.Write(csvHeader)
	for receipt := range e.Receipts(ctx) {
		if err := out.Write(csvRow(receipt)); err != nil {
			return err
		}
	}
	if e.Stopped != "" {
		last := make([]string, len(csvHeader))
		last[0] = "This export is incomplete. " + e.Stopped
		_ = out.Write(last)
	}
	out.Flush()
	return errors.Join(e.Err, buffer.Flush())
}

func each[Item any](items []Item, words func(Item) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = words(item)
	}
	return all
}
