package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Correction is one correction, with what it replaced.
type Correction struct {
	Reference  id.Reference          `json:"reference"`
	Version    int                   `json:"version"`
	Replaces   int                   `json:"replaces_version"`
	What       string                `json:"what" doc:"What was corrected, in words."`
	Changes    []Change              `json:"changes"`
	Reason     string                `json:"reason,omitzero"`
	Evidence   string                `json:"evidence,omitzero"`
	Files      []receipts.Attachment `json:"files,omitzero"`
	By         string                `json:"by,omitzero"`
	Review     receipts.Review       `json:"review,omitzero" enum:"independent,alone" doc:"Left out if it needed no second person."`
	Reviewer   string                `json:"reviewer,omitzero"`
	ReviewNote string                `json:"review_note" doc:"The review in words."`
	At         time.Time             `json:"recorded_at"`
}

// Change is one statement, before and after.
type Change struct {
	Aspect receipts.Aspect `json:"aspect,omitzero" doc:"Left out for the status and the flags, which follow from the rest."`
	Name   string          `json:"name"`
	Before string          `json:"before"`
	After  string          `json:"after"`
	Who    string          `json:"who,omitzero" doc:"The people whom it names, who are kept out of before and after."`
}

var aspectNames = map[receipts.Aspect]say.Phrase{
	receipts.TheTarget:     "aspect.target",
	receipts.TheTime:       "aspect.time",
	receipts.TheAuthority:  "aspect.authority",
	receipts.TheApproval:   "aspect.approval",
	receipts.ThePeople:     "aspect.people",
	receipts.TheSideEffect: "aspect.side_effect",
	receipts.TheOutcome:    "aspect.outcome",
}

var reviewNotes = map[receipts.Review]say.Phrase{
	"":                   "review.none",
	receipts.Reviewed:    "review.reviewed",
	receipts.NotReviewed: "review.not_reviewed",
}

// AspectWords names what a correction changed, such as "target and time".
func AspectWords(aspects []receipts.Aspect, language say.Language) string {
	names := make([]string, len(aspects))
	for i, aspect := range aspects {
		names[i] = language.InSentence(language.Say(aspectNames[aspect]))
	}
	return language.List(names)
}

func (s *subject) explainCorrections() string {
	if s.State.Corrections == 0 {
		return ""
	}
	return s.Say("summary.corrected")
}

func (s *subject) corrections() (corrections []Correction) {
	for i := range slices.Backward(s.Versions) {
		version := &s.Versions[i]
		facts, words := version.Facts.Correction, plain.Of(version.Corrected())
		if facts == nil {
			continue
		}
		change := difference{Language: s.Language, before: s.At(i), after: s.At(i + 1), version: version}
		corrections = append(corrections, Correction{
			Reference: facts.Reference, Version: version.Number, Replaces: i, What: AspectWords(facts.Aspects, s.Language),
			Changes: change.list(), Reason: textOf(version), Evidence: words.Evidence, Files: words.Files, By: s.reporter(version),
			Review: facts.Review, Reviewer: words.Reviewer, ReviewNote: s.Say(reviewNotes[facts.Review]), At: version.RecordedAt,
		})
	}
	return corrections
}

// difference puts a record before and after one correction into words.
type difference struct {
	say.Language
	before, after receipts.Record
	version       *receipts.Version
	changes       []Change
}

func (d *difference) add(aspect receipts.Aspect, before, after string, who ...string) {
	none := d.Say("correction.nothing_recorded")
	d.changes = append(d.changes, Change{aspect, d.Say(aspectNames[aspect]), cmp.Or(before, none), cmp.Or(after, none), phrase(" ", who...)})
}

func (d *difference) list() []Change {
	was, now, words := plain.Of(d.before.Particulars()), plain.Of(d.after.Particulars()), plain.Of(d.version.Corrected())
	for _, aspect := range d.version.Facts.Correction.Aspects {
		switch aspect {
		case receipts.TheTarget:
			d.add(aspect, phrase(" ", Humane(was.Target.Kind), was.Target.ID), phrase(" ", Humane(now.Target.Kind), now.Target.ID))
		case receipts.TheTime:
			d.add(aspect, d.moment(d.before.StatedTime(max(1, words.TimeOf))), d.moment(words.OccurredAt))
		case receipts.TheAuthority:
			d.add(aspect, authorityWords(&was), authorityWords(&now))
		case receipts.TheApproval:
			d.add(aspect, d.approval(&d.before), d.approval(&d.after), cmp.Or(now.Authority.ApprovedBy, was.Authority.ApprovedBy))
		case receipts.ThePeople:
			d.people()
		case receipts.TheSideEffect:
			d.add(aspect, "", words.SideEffect)
		case receipts.TheOutcome:
			d.outcome()
		}
	}
	d.headline()
	return d.changes
}

func (d *difference) moment(t receipts.Instant) string {
	if t.IsZero() {
		return ""
	}
	return d.Time(t.Time)
}

func authorityWords(known *receipts.Particulars) string {
	return phrase("; ", known.Granted, known.Authority.Basis, known.Authority.Consent, known.Authority.EmergencyRule)
}

func (d *difference) approval(record *receipts.Record) string {
	last := record.Last(func(v *receipts.Version) bool {
		return v.Facts.Correction != nil && slices.Contains(v.Facts.Correction.Aspects, receipts.TheApproval)
	})
	switch {
	case last != nil && last.Facts.Correction.Approves:
		return d.Say("correction.approved_by_own_word")
	case last != nil:
		return d.Say("correction.not_approved")
	case plain.Of(record.Particulars()).Authority.ApprovedBy != "":
		return d.Say("correction.approved_by_agents_word")
	default:
		return ""
	}
}

// mostNamed keeps a correction of thousands of people readable.
const mostNamed = 20

func (d *difference) people() {
	names := func(roster listed.Roster) string {
		affected := slices.DeleteFunc(roster, func(line listed.Line) bool { return !line.Is(listed.Affected) })
		return d.Say("correction.listed", say.Count(len(affected)))
	}
	roster := plain.Of(d.after.Roster())
	named := func(heading say.Phrase, matches func(*listed.Line) bool) string {
		var names []string
		for i := range contentOf(d.version).Lines {
			if line := &contentOf(d.version).Lines[i]; matches(line) {
				names = append(names, roster[line.Slot].Placeholder())
			}
		}
		if more := len(names) - mostNamed; more > 0 {
			names = append(names[:mostNamed], d.Say("word.more", say.Count(more)))
		}
		if names == nil {
			return ""
		}
		return d.Say(heading, say.With("People", d.List(names)))
	}
	added := named("correction.added", func(line *listed.Line) bool { return line.Is(listed.Affected) })
	isStruck := func(line *listed.Line) bool { return len(line.Struck) > 0 }
	removed := named("correction.listed_by_mistake", isStruck)
	d.add(receipts.ThePeople, names(plain.Of(d.before.Roster())), names(roster), added, removed)
}

// outcome is one change, however many reports are struck out.
func (d *difference) outcome() {
	var struck []string
	for _, number := range d.version.Facts.Correction.Strikes {
		struck = append(struck, d.testimony(&d.before.Versions[number-1]))
	}
	after := d.Say("correction.struck_out")
	if d.version.Facts.Evidence != nil {
		after = d.testimony(d.version)
	}
	d.add(receipts.TheOutcome, phrase(" ", slices.Compact(struck)...), after)
}

func (d *difference) testimony(version *receipts.Version) string {
	if reply := version.Facts.Reply; reply != nil {
		return d.Say(readingSentences[reply.Reading])
	}
	source := d.Say("hidden.erased")
	if contentOf(version).Operational != nil && contentOf(version).Operational.Evidence != nil {
		source = contentOf(version).Operational.Evidence.Source
	}
	return d.Say(findingSentences[version.Facts.Evidence.Finding], say.With("Source", source))
}

// headline always gives the status, so that a reader also sees when it did not move. It leaves out a
// dispute, which no correction changes and which usually ends with the decision that made the correction.
func (d *difference) headline() {
	undisputed := func(state receipts.State) receipts.Verdict {
		state.Disputes = nil
		return state.Verdict()
	}
	was, now := undisputed(d.before.State), undisputed(d.after.State)
	status := func(v receipts.Verdict) string {
		if v.Status == v.Outcome {
			return verdictLabel(v, d.Language).Text
		}
		return StatusLabel(v.Status, d.Language).Text + " (" + d.InSentence(StatusLabel(v.Outcome, d.Language).Text) + ")"
	}
	flags := func(v receipts.Verdict) string {
		var names []string
		for _, flag := range v.Flags.List() {
			names = append(names, FlagLabel(flag, d.Language).Text)
		}
		return cmp.Or(phrase("; ", names...), d.Say("correction.no_flags"))
	}
	d.changes = append(d.changes, Change{Name: d.Say("correction.status"), Before: status(was), After: status(now)})
	if was.Flags != now.Flags {
		d.changes = append(d.changes, Change{Name: d.Say("correction.flags"), Before: flags(was), After: flags(now)})
	}
}

func phrase(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
