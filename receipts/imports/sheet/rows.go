package sheet

import (
	"cmp"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// noOutcome is the outcome of an action that was sent, with no word of how it ended.
const noOutcome = "unknown"

// Row is one row as an action, or why it is not one.
type Row struct {
	Number int
	Action *receipts.Action
	Err    error
	End    int64 // How far into the sheet's Size it ends.
}

// Size is that of the sheet's text, in bytes.
func (s *Sheet) Size() int { return len(s.text) }

// Rows reads a sheet that has no problems left. The hasher makes an id for each row that has none.
func (s *Sheet) Rows(hasher *receipts.Hasher) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		seen := map[receipts.Fingerprint]int{}
		for written := range s.records() {
			row := Row{Number: written.number, End: written.end}
			if row.Action, row.Err = s.action(&written); row.Err == nil && row.Action.OperationID == "" {
				same := identity(hasher, row.Action)
				seen[same]++ // Two rows that say the same are two actions.
				row.Action.OperationID = "row-" + hex.EncodeToString(same[:8]) + "-" + strconv.Itoa(seen[same])
			}
			if !yield(row) {
				return
			}
		}
	}
}

// identity goes by what a row means, and not by its place or spelling, so that a file which is sorted, mended or saved again adds nothing twice.
func identity(hasher *receipts.Hasher, a *receipts.Action) receipts.Fingerprint {
	fields := []string{
		"row", a.OccurredAt.UTC().Format(time.RFC3339Nano), a.Type, a.Tool.Name, a.Description, a.Target.ID, a.Task.ID, a.ExternalID,
		string(a.Amount.Value), string(a.Amount.Currency),
	}
	for _, person := range a.Affected {
		fields = append(fields, receipts.Lower(person.Email), person.Name, person.Ref)
	}
	return hasher.Sum(fields...)
}

func (s *Sheet) action(row *record) (*receipts.Action, error) {
	if err := s.checkShape(row); err != nil {
		return nil, err
	}
	var wrong fault.Fields
	occurred := s.moment(row, &wrong)
	if err := wrong.Err(); err != nil { // It is likely no action at all, so its other cells are not judged.
		return nil, err
	}
	cell := func(field Field) string { return s.cell(row, field) }
	identifier := func(field Field) string {
		if rounded.MatchString(cell(field)) {
			wrong.Add(string(field), "A spreadsheet has rounded it to “%.40s”. Format that column as text, and fill it in again.", cell(field))
		}
		return cell(field)
	}
	action := &receipts.Action{
		Type: cmp.Or(receipts.Code(cell(Type)), receipts.ToolCall), Description: cell(Description), Amount: s.money(row, &wrong),
		OccurredAt: occurred, ExternalID: identifier(ExternalID), Request: s.otherCells(row), Events: outcomeEvents(cell(Outcome)),
		Details: receipts.Details{
			OperationID: identifier(OperationID), Task: receipts.Task{ID: identifier(Task), Purpose: cell(Purpose)}, Owner: cell(Owner),
			Agent: receipts.Agent{Name: cmp.Or(cell(Agent), receipts.UnnamedAgent)}, Target: receipts.Target{ID: identifier(Target)},
			Tool: receipts.Tool{Provider: cell(Provider), Name: cmp.Or(cell(Tool), receipts.Code(cell(Type)))},
		},
	}
	if person := (listed.Person{Email: cell(Email), Name: cell(Name), Ref: identifier(Ref)}); person != (listed.Person{}) {
		action.Affected = []listed.Person{person}
	}
	if action.Tool.Name == "" {
		wrong.Add(string(Type), "The row gives no type of action and no tool.")
	}
	return action, wrong.Err()
}

// rounded is what Excel makes of a long number.
var rounded = regexp.MustCompile(`^\d[.,]\d+E\+\d+$`)

func (s *Sheet) checkShape(row *record) error {
	broken, isBroken := errors.AsType[*csv.ParseError](row.err)
	switch {
	case isBroken && broken.Line > broken.StartLine:
		return fault.New(fault.Invalid, "A quote opens on line %d of the file and is not closed, so nothing up to line %d was read.", broken.StartLine, broken.Line)
	case isBroken:
		return fault.New(fault.Invalid, `It has a stray quote. A cell that holds one must be in quotes, with its own written twice: "5"" disk".`)
	case len(row.cells) > len(s.Headings):
		return fault.New(fault.Invalid, "It has %d cells, and there are %d headings. A cell that holds “%c” must be in quotes.",
			len(row.cells), len(s.Headings), s.separator)
	default:
		return row.err
	}
}

// outcomeEvents passes a row's word on as the provider's reply, which is read like any other.
func outcomeEvents(outcome string) []receipts.Event {
	events := []receipts.Event{{Kind: receipts.KindProgress, Stage: "requested"}}
	if outcome == "" || strings.EqualFold(outcome, noOutcome) {
		return events
	}
	body := doc.JSON(`{"status":` + string(doc.Text(receipts.Lower(outcome))) + "}")
	return append(events, receipts.Event{Kind: receipts.KindReply, Reply: &replies.Reply{Body: body}})
}

// otherCells keeps the columns that no field takes, for the appendix.
func (s *Sheet) otherCells(row *record) doc.JSON {
	var members []string
	taken := slices.Collect(maps.Values(s.places))
	for at, cell := range row.cells {
		if cell != "" && !slices.Contains(taken, at) {
			members = append(members, string(doc.Text(s.Headings[at]))+":"+string(doc.Text(cell)))
		}
	}
	if members == nil {
		return nil
	}
	return doc.JSON("{" + strings.Join(members, ",") + "}")
}
