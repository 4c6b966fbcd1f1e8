// Package sheet reads a table of past actions, as Excel, Sheets and their like save one.
//
// It guesses which column is which, and shows that. It never guesses what a value means: where a file
// can be read in two ways, as 03/04/2024 and 1,250 can, it asks.
package sheet

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
)

// Choices say how to read a table. Whatever they leave out is worked out, or asked.
type Choices struct {
	Columns map[Field]string // The heading of each field's column, or "" for none.
	Fixed   map[Field]string // For the rows that give no value.
	Answers map[Topic]string
	Zone    say.Zone // Of times that state none.
}

// Topic is what a question is about.
type Topic string

// The topics.
const (
	Encoding Topic = "encoding"
	Dates    Topic = "dates"
	Decimals Topic = "decimals"
)

// Question is something that the file leaves open.
type Question struct {
	Topic   Topic
	Text    string
	Options []Option
	Answer  string // Empty until one of the options is chosen.
}

// Option is one way to read the file, with what it would make of a value in it.
type Option struct{ Value, Label, Example string }

// Sheet is a table, and how it is read.
type Sheet struct {
	Headings  []string
	HeaderRow int              // From 1.
	Columns   map[Field]string // The heading of each field that has a column.
	Questions []Question
	Problems  fault.Fields // What must be answered or put right before any row can be read.

	choices   Choices
	text      []byte
	separator rune
	header    []string // As it is written.
	places    map[Field]int
	order     dateOrder
	mark      decimalMark
}

// startsJSON matches JSON, or JSON Lines that begin with a broken line. A table doubles the quotes in a cell.
var startsJSON = regexp.MustCompile(`^\s*(\{|\[\s*[{\]])|(?m:^\{\s*"[^"])`)

// IsTable tells a table from JSON by the start of a file.
func IsTable(start []byte) bool {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start) // The start may end in half a character.
	return len(bytes.TrimSpace(text)) > 0 && !startsJSON.Match(text)
}

// Open reads a table's header, and looks through its values for what must be asked.
func Open(content []byte, choices Choices) (*Sheet, error) {
	s := &Sheet{choices: choices}
	if err := s.decode(content); err != nil {
		return nil, err
	}
	if err := s.findHeader(); err != nil {
		return nil, err
	}
	s.mapColumns()
	s.order = dateOrder(s.settle(&dateWays))
	s.mark = decimalMark(s.settle(&numberWays))
	s.checkFixed()
	return s, nil
}

// encodings are those in which Excel saves a plain CSV, which depend on the computer's language. Nothing in the file says which it is.
var encodings = []Option{
	{Value: "windows-1252", Label: "Western European"}, {Value: "windows-1250", Label: "Central European"}, {Value: "windows-1251", Label: "Cyrillic"},
	{Value: "windows-1253", Label: "Greek"}, {Value: "windows-1254", Label: "Turkish"}, {Value: "windows-1255", Label: "Hebrew"},
	{Value: "windows-1256", Label: "Arabic"}, {Value: "macintosh", Label: "Western, on a Mac"}, {Value: "shift_jis", Label: "Japanese"},
	{Value: "gbk", Label: "Simplified Chinese"}, {Value: "big5", Label: "Traditional Chinese"}, {Value: "euc-kr", Label: "Korean"},
}

func (s *Sheet) decode(content []byte) (err error) {
	s.text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || bytes.IndexByte(s.text, 0) >= 0 {
		return fault.InvalidField("file", "This file is not text. If it is a workbook, save it as “CSV UTF-8” first.")
	}
	if !utf8.Valid(s.text) {
		question := Question{Topic: Encoding, Text: "The file is not in UTF-8. Which of these reads right?"}
		for _, option := range encodings {
			option.Example = string(inEncoding(option.Value, firstForeignCell(s.text)))
			question.Options = append(question.Options, option)
		}
		if answer := s.ask(question); answer != "" {
			s.text = inEncoding(answer, s.text)
		}
		s.text = bytes.ToValidUTF8(s.text, []byte("\ufffd"))
	}
	if !bytes.Contains(s.text, []byte("\n")) { // Excel for Mac once ended lines so.
		s.text = bytes.ReplaceAll(s.text, []byte("\r"), []byte("\n"))
	}
	return nil
}

// inEncoding takes the name of one of the encodings. Their decoders replace what they cannot read, and never fail.
func inEncoding(name string, text []byte) []byte {
	encoding, _ := htmlindex.Get(name)
	decoded, _ := encoding.NewDecoder().Bytes(text)
	return decoded
}

func firstForeignCell(text []byte) []byte {
	const longest = 60
	at := bytes.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	cell := text[max(at-longest/2, bytes.LastIndexAny(text[:at], cellEnds)+1):]
	if end := bytes.IndexAny(cell, cellEnds); end >= 0 {
		cell = cell[:end]
	}
	return cell[:min(len(cell), longest)]
}

const cellEnds = ",;\t\r\n\""

// ask lists a question, and gives its answer if it has one.
func (s *Sheet) ask(question Question) string {
	given := strings.ToLower(strings.TrimSpace(s.choices.Answers[question.Topic]))
	if slices.ContainsFunc(question.Options, func(option Option) bool { return option.Value == given }) {
		question.Answer = given
	} else {
		s.Problems.Add(string(question.Topic), "%s", question.Text)
	}
	s.Questions = append(s.Questions, question)
	return question.Answer
}
