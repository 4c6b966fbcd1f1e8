package view

import (
	"cmp"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Holder is what someone in the portal has shown to be theirs.
type Holder struct {
	Email   string
	Refs    []string
	Doubted []string // Refs whose receipts disagree on the address. They open only the lines that give Email.
}

// Owns reports whether a line is the holder's. A line with a ref is never opened by its address alone.
func (h Holder) Owns(line *listed.Line) bool {
	return slices.ContainsFunc(append([]listed.Person{line.Person}, line.Same...), func(person listed.Person) bool {
		atAddress := h.Email != "" && mailbox.Canonical(person.Email) == mailbox.Canonical(h.Email)
		return slices.Contains(h.Refs, person.Ref) || (atAddress && (person.Ref == "" || slices.Contains(h.Doubted, person.Ref)))
	})
}

// Slots finds the lines by which a holder may read a receipt.
func (h Holder) Slots(roster listed.Roster) (slots []int) {
	for i := range roster {
		if line := &roster[i]; h.Owns(line) && line.Is(listed.Affected, listed.Instructed, listed.Approved) {
			slots = append(slots, line.Slot)
		}
	}
	return slots
}

// PersonReceipt is an action as someone who is on it may see it. It is built
// from chosen fields, so whatever is added to a record stays hidden until it is added here.
type PersonReceipt struct {
	ID         id.Action       `json:"id"`
	Reference  id.Reference    `json:"reference"`
	Version    int             `json:"version"`
	Status     receipts.Status `json:"status"`
	Label      Label           `json:"label"`
	RecordedAt time.Time       `json:"recorded_at"`
	ActedAt    time.Time       `json:"acted_at"` // The same, unless it is imported history.

	Corrections []PersonCorrection `json:"corrections,omitzero"`
	Remedies    []PersonRemedy     `json:"remedies,omitzero"`

	Sentence  string   `json:"sentence,omitzero" doc:"What happened to them, in plain words. Left out where title and headline say it better."`
	Title     string   `json:"title"`
	Described bool     `json:"-"` // The title comes from the agent or the tool, and is not just the kind of action.
	Headline  string   `json:"headline"`
	Detail    string   `json:"how_we_know,omitzero"`
	Yours     []string `json:"for_you"`             // Why they are on it, and what it means for them.
	Intended  bool     `json:"only_meant,omitzero"` // Their line says what was meant, and that is not known to have happened.
	Amount    string   `json:"amount,omitzero"`
	Affected  bool     `json:"affected"`
	Reached   *bool    `json:"reached_you,omitzero"`

	Unknown     []string `json:"still_unknown,omitzero"`
	Responsible string   `json:"who_answers"`
	WiderTask   string   `json:"wider_task,omitzero"`
	Openings    []string `json:"openings,omitzero"`
	Answers     []Answer `json:"answers"`
	Erased      []string `json:"erased,omitzero"` // What has gone, and when.
	Kept        []string `json:"kept,omitzero"`   // When the rest goes, or what stops that.

	// Provable is their slots whose stored bytes hold nothing that this view masks.
	Provable []int `json:"-"`
}

// Heading is the top line of the receipt.
func (r *PersonReceipt) Heading() string { return cmp.Or(r.Sentence, r.Title) }

// Subheading is the tenant's description, where a sentence has taken its place as the heading.
func (r *PersonReceipt) Subheading() string {
	if r.Sentence != "" && r.Described {
		return r.Title
	}
	return ""
}

// Name tells the receipt from a person's others in one line.
func (r *PersonReceipt) Name() string { return cmp.Or(r.Subheading(), r.Heading()) }

// Setting is what a person's view needs that is not on the record.
type Setting struct {
	Language     say.Language
	Organisation string
	Wordings     []Wording         // The tenant's own, in this language.
	Brief        bool              // Only a line in a list is wanted.
	Staff        []string          // Members' names, which free text may hold.
	Task         *receipts.Verdict // Of the outermost action that this one is part of.
	Openings     []time.Time       // When it was opened under an elevation.
}

// personView is a record with what every part of a person's view needs.
type personView struct {
	subject
	personFilter
	setting Setting
}

// ForPerson is a record as someone in the portal may see it. It reports false if they are not on it, or it is a look-up.
func ForPerson(holder Holder, record *receipts.Record, setting Setting) (PersonReceipt, bool) {
	p := &personView{setting: setting, subject: subject{
		Record: *record, Language: setting.Language, known: plain.Of(record.Particulars()), roster: plain.Of(record.Roster()), verdict: record.State.Verdict(),
	}}
	p.sight = sightOn(access.Principal{}, record, &p.known, p.roster, holder.Slots(p.roster)...)
	if p.sight.own == nil || p.State.Opening.IsLookup() {
		return PersonReceipt{}, false
	}
	p.personFilter = newPersonFilter(&p.subject, setting.Staff)
	r := PersonReceipt{
		ID: record.ID, Reference: record.State.Opening.Reference, Version: len(record.Versions), Status: p.verdict.Status,
		Label: verdictLabel(p.verdict, p.Language), RecordedAt: record.Versions[0].RecordedAt, ActedAt: record.TimeOf(&record.Versions[0]),
		Title: p.title(), Headline: headline(p.verdict, p.Language),
	}
	if p.isCompensated() {
		r.Label = Label{Text: p.Say("status.compensated"), Tone: Neutral}
	}
	if record.Damaged() != nil {
		r.Label, r.Headline = Label{Text: p.Say("status.damaged"), Tone: Bad}, r.Headline+" "+p.Say("summary.damaged")
	}
	if p.sight.sole {
		r.Amount = spellMoney(p.known.Amount, p.Language)
	}
	r.Sentence = p.sentence(r.Amount)
	r.Described = r.Title != kindTitle(p.State.Opening.Effect, p.Language)
	if setting.Brief {
		return r, true
	}
	r.Corrections, r.Detail, r.Unknown = p.ownCorrections(), p.detail(), p.unknown()
	r.Responsible, r.WiderTask, r.Openings = p.responsible(), p.widerTask(), p.openings()
	for _, slot := range p.sight.own {
		p.addLine(&r, &p.roster[slot])
	}
	r.Remedies, r.Answers = p.ownRemedies(), p.answers(&r)
	return r, true
}

func (p *personView) addLine(r *PersonReceipt, line *listed.Line) {
	if p.hideStaff(line.Effect) == line.Effect {
		r.Provable = append(r.Provable, line.Slot)
	}
	if line.Is(listed.Affected) {
		r.Affected, r.Reached = true, cmp.Or(r.Reached, line.Reached)
		bySideEffect := p.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindSideEffect && p.listsThem(v) }) != nil
		happened := p.verdict.Outcome == receipts.Completed || p.verdict.Outcome == receipts.IndependentlyVerified
		r.Intended = line.Effect != "" && !bySideEffect && !happened
		r.Yours = append(r.Yours, present(p.own(line.Effect))...)
		if bySideEffect {
			r.Yours = append(r.Yours, p.Say("yours.side_effect"))
		}
	}
	if line.Is(listed.Instructed) {
		r.Yours = append(r.Yours, p.Say("yours.asked"))
	}
	if p.isApprover(line) {
		r.Yours = append(r.Yours, p.Say("yours.approved"))
	} else if line.Is(listed.Approved) {
		r.Yours = append(r.Yours, p.Say("yours.no_longer_approver"))
	}
}

// isApprover is false for someone whose approval was struck out, who stays on the receipt to read that it was.
func (p *personView) isApprover(line *listed.Line) bool {
	if !line.Is(listed.Approved) {
		return false
	}
	named := receipts.Lower(p.roster.RealValues()(p.known.Authority.ApprovedBy))
	return named != "" && (named == receipts.Lower(line.Email) || named == receipts.Lower(line.Name))
}

// listsThem reports whether an event says that the reader was affected.
func (p *personView) listsThem(version *receipts.Version) bool {
	return slices.ContainsFunc(contentOf(version).Lines, func(line listed.Line) bool { return line.Is(listed.Affected) && p.sight.shows(&line) })
}
