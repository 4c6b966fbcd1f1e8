package view

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Reply is what a provider answered, in words.
type Reply struct {
	Version int               `json:"version"`
	Attempt int               `json:"attempt"`
	Reading replies.Reading   `json:"reading"`
	Label   Label             `json:"-"`
	Reason  receipts.Sentence `json:"reason,omitzero"`
	Fields  []Field           `json:"fields,omitzero" doc:"The fields that decided the reading."`
	Done    int               `json:"done,omitzero"`
	NotDone int               `json:"not_done,omitzero"`
	Struck  bool              `json:"struck_out,omitzero" doc:"A correction struck it out, so it no longer counts."`
	At      time.Time         `json:"recorded_at"`
}

// Field is one field in words, such as "Renewal status" and "still active".
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Evidence is what someone observed, beside what was expected.
type Evidence struct {
	Version      int                   `json:"version"`
	Source       string                `json:"source"`
	By           string                `json:"by"`
	Independence receipts.Independence `json:"standing" enum:"independent,own,alone"`
	Finding      receipts.Finding      `json:"finding"`
	Label        Label                 `json:"-"`
	Replaced     bool                  `json:"replaced,omitzero" doc:"The same source has spoken since, or it was struck out."`
	Struck       bool                  `json:"struck_out,omitzero" doc:"A correction struck it out, so it no longer counts."`
	Compared     []Compared            `json:"compared,omitzero"`
	Counts       []receipts.Count      `json:"counts,omitzero"`
	Effects      *int                  `json:"effects,omitzero"`
	Note         string                `json:"note,omitzero"`
	At           time.Time             `json:"recorded_at"`
}

// Compared is one expected field, in words.
type Compared struct {
	Field    string `json:"field"`
	Expected string `json:"expected"`
	Observed string `json:"observed"`
	Matches  bool   `json:"matches"`
}

// mcpEnvelope starts the path of whatever an MCP tool says, and tells a reader nothing.
var mcpEnvelope = regexp.MustCompile(`^(result\.)?(content\.\d+\.text|structuredContent)(\.|$)`)

func (s *subject) reply(version *receipts.Version) Reply {
	facts, words := s.ReadingOf(version)
	reply := Reply{
		Version: version.Number, Attempt: facts.Attempt, Reading: facts.Reading, Label: ReadingLabel(facts.Reading, s.Language),
		Done: facts.Done, NotDone: facts.NotDone, At: version.RecordedAt, Struck: s.State.IsStruck(version.Number),
	}
	if s.State.Opening.IsLookup() && facts.Reading == replies.Completed {
		reply.Label = Label{Text: s.Say("reading.answered")}
	}
	if words := plain.Of(words); words != nil {
		reply.Reason = words.Reason
		for _, field := range words.Fields {
			reply.Fields = append(reply.Fields, Field{Humane(cmp.Or(mcpEnvelope.ReplaceAllString(field.Path, ""), "text")), scalarWords(field.Value, s.Language)})
		}
	}
	return reply
}

// readingOf is how a version's reply now reads.
func (s *subject) readingOf(version *receipts.Version) replies.Reading {
	facts, _ := s.ReadingOf(version)
	return facts.Reading
}

func (s *subject) evidence(version *receipts.Version) Evidence {
	facts := version.Facts.Evidence
	evidence := Evidence{
		Version: version.Number, By: s.reporter(version), Independence: facts.Independence, Finding: facts.Finding,
		Label: findingLabels[facts.Finding].in(s.Language), Note: textOf(version), At: version.RecordedAt,
		Struck:   s.State.IsStruck(version.Number),
		Replaced: !slices.ContainsFunc(s.State.Witnesses, func(w receipts.Witness) bool { return w.Version == version.Number }),
	}
	if facts.Finding == receipts.Confirms && facts.Independence == receipts.Independent && !evidence.Replaced &&
		s.verdict.Outcome == receipts.IndependentlyVerified {
		evidence.Label.Tone = Verified
	}
	if contentOf(version).Operational == nil || contentOf(version).Operational.Evidence == nil {
		return evidence
	}
	seen := contentOf(version).Operational.Evidence
	evidence.Source, evidence.Counts, evidence.Effects = seen.Source, seen.Counts, seen.Effects
	for _, field := range seen.Comparisons {
		observed := s.Say("word.not_shown")
		if !field.Lacking {
			observed = valueWords(field.Observed, s.Language)
		}
		expected := valueWords(field.Expected, s.Language)
		evidence.Compared = append(evidence.Compared, Compared{Humane(field.Field), expected, observed, field.Matches})
	}
	return evidence
}

// ExpectedFields is what a check should find, in words.
func (o *Operational) ExpectedFields() []Field { return fieldsOf(o.Expected) }

// BeforeFields is the state before the action, in words.
func (o *Operational) BeforeFields() []Field { return fieldsOf(o.Before) }

func fieldsOf(object doc.JSON) (fields []Field) {
	if object.IsZero() {
		return nil
	}
	for key, value := range object.Parse().ForEach {
		fields = append(fields, Field{Humane(key.Str), valueWords(doc.JSON(value.Raw), say.English)})
	}
	return fields
}
