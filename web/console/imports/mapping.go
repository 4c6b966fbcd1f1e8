package imports

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/imports/sheet"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

const mostPreviewed = 8

// Mapping is a table on its way in: how it is read, and what that makes of its rows.
type Mapping struct {
	kit.Form
	Frame        kit.Frame
	Name, Packed string
	Table        *sheet.Sheet
	IsChanged    bool // An import was asked for with choices that had not been previewed.
	// Questions is what must be answered and has not been asked before. It is nobody's mistake, so it is kept apart from the problems.
	Questions fault.Fields

	ready, refused     int
	examples, failures []imports.Previewed
}

// NewMapping fills the form with how the table is read. The last page asked about the fields in asked.
func NewMapping(frame kit.Frame, name, packed string, table *sheet.Sheet, choices sheet.Choices, asked []string) *Mapping {
	typed := url.Values{}
	for _, guide := range sheet.Guides {
		typed.Set(guide.Field.ColumnName(), table.Columns[guide.Field])
		typed.Set(guide.Field.FixedName(), choices.Fixed[guide.Field])
	}
	for _, question := range table.Questions {
		typed.Set(string(question.Topic), question.Answer)
	}
	m := &Mapping{Form: kit.Form{Typed: typed}, Frame: frame, Name: name, Packed: packed, Table: table}
	for _, open := range table.Problems {
		if slices.Contains(asked, open.Name) {
			m.Problems = append(m.Problems, open)
		} else {
			m.Questions = append(m.Questions, open)
		}
	}
	return m
}

// Digest stands for the choices that the page shows.
func (m *Mapping) Digest() string {
	sum := sha256.Sum256([]byte(m.Typed.Encode()))
	return hex.EncodeToString(sum[:])
}

// Add counts a row, and keeps the first few of each kind.
func (m *Mapping) Add(row imports.Previewed) {
	count, kept := &m.ready, &m.examples
	if row.Action == nil {
		count, kept = &m.refused, &m.failures
	}
	if *count++; len(*kept) < mostPreviewed {
		*kept = append(*kept, row)
	}
}

func (m *Mapping) columnOptions() []ui.Option {
	options := []ui.Option{{Label: "No column"}}
	for _, heading := range m.Table.Headings {
		options = append(options, ui.Option{Value: heading, Label: heading})
	}
	return options
}

func (m *Mapping) otherHeadings() []string {
	return slices.DeleteFunc(slices.Clone(m.Table.Headings), func(heading string) bool {
		return slices.ContainsFunc(sheet.Guides, func(guide sheet.Guide) bool { return m.Table.Columns[guide.Field] == heading })
	})
}

// question is what is newly asked about a field, if anything.
func (m *Mapping) question(name string) string {
	if at := slices.IndexFunc(m.Questions, func(question fault.Field) bool { return question.Name == name }); at >= 0 {
		return m.Questions[at].Message
	}
	return ""
}

func (m *Mapping) fixedField(guide sheet.Guide) ui.Field {
	field := m.Field(guide.Field.FixedName(), guide.Label, m.question(guide.Field.FixedName()))
	switch guide.Field {
	case sheet.Type:
		field.Suggestions = kit.BuiltInTypes()
	case sheet.Outcome:
		field.Suggestions = []string{"completed", "failed", "unknown"}
	}
	return field
}

func answerOptions(question sheet.Question) (options []ui.Option) {
	for _, option := range question.Options {
		options = append(options, ui.Option{Value: option.Value, Label: option.Label, Hint: cmp.Or(option.Example, "That row would be refused")})
	}
	return options
}

func actionWords(action *receipts.Action) string {
	return cmp.Or(action.Description, view.Humane(action.Tool.Name))
}

func personWords(action *receipts.Action) string {
	if len(action.Affected) == 0 {
		return ""
	}
	return kit.Joined(" · ", action.Affected[0].Name, action.Affected[0].Email, action.Affected[0].Ref)
}

func outcomeLabel(row *imports.Previewed) view.Label {
	if row.Reading == "" {
		return view.Label{Text: "Not given", Tone: view.Waiting}
	}
	return view.ReadingLabel(row.Reading, say.English)
}
