package receipts

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// KindCorrection is the event of a correction.
const KindCorrection Kind = "correction"

// CorrectionPrefix opens the reference of a correction.
const CorrectionPrefix = 'X'

// Aspect is something about a receipt that can be corrected.
type Aspect string

// The aspects.
const (
	TheTarget     Aspect = "target"
	TheTime       Aspect = "time"
	TheAuthority  Aspect = "authority"
	TheApproval   Aspect = "approval"
	ThePeople     Aspect = "people"
	TheSideEffect Aspect = "side_effect"
	TheOutcome    Aspect = "outcome"
)

// Review says whether a second person stood behind a correction. It is empty if none was needed.
type Review string

// The reviews.
const (
	Reviewed    Review = "independent"
	NotReviewed Review = "alone" // One was needed, and the tenant had nobody else.
)

// Correction is what somebody asks to have corrected. It gives facts, and never a status.
type Correction struct {
	Reason   string `json:"reason" required:"true" is:"text" doc:"What was wrong. The affected people read this."`
	Evidence string `json:"evidence" required:"true" is:"text" doc:"How it is known."`

	Target     Target  `json:"target,omitzero" doc:"The right target. Its kind stays as it was, unless one is given."`
	OccurredAt Instant `json:"occurred_at,omitzero" doc:"When it really happened."`
	TimeOf     int     `json:"time_of,omitzero" doc:"The version whose time is corrected. By default 1, the action itself."`

	Basis           string `json:"basis,omitzero" is:"text" doc:"The right basis of the authority."`
	Consent         string `json:"consent,omitzero" is:"text" doc:"The consent that was really given."`
	StrikeAuthority bool   `json:"strike_authority,omitzero" doc:"The recorded grant, basis and consent did not cover this action."`
	StrikeApproval  bool   `json:"strike_approval,omitzero" doc:"The named person did not approve this. Only they can add an approval."`

	Add        []listed.Person `json:"add,omitzero" is:"rows" most:"people" doc:"Affected people who were left out."`
	Remove     []string        `json:"remove,omitzero" most:"people" doc:"The ref, address or name of each person who was listed by mistake."`
	SideEffect string          `json:"side_effect,omitzero" is:"text" doc:"A side effect that was left out."`

	Strike []int `json:"strike,omitzero" doc:"The versions whose reply or evidence was wrong."`
	Found  Found `json:"found,omitzero" doc:"What was really observed. It is weighed like any other evidence."`
}

// Found is an observation that comes with a correction.
type Found struct {
	Source   string   `json:"source" required:"true" is:"name" doc:"Where it was seen."`
	Seen     Seen     `json:"seen,omitzero" enum:"finished,pending,partial,failed,record,unclear"`
	Observed doc.JSON `json:"observed,omitzero" is:"object" doc:"An object, which is compared with expected."`
	Effects  *int     `json:"effects,omitzero" minimum:"0" doc:"How many times the effect was found."`
	Counts   []Count  `json:"counts,omitzero"`
}

// IsZero reports whether nothing was observed.
func (f Found) IsZero() bool {
	return f.Source == "" && f.Seen == "" && f.Observed.IsZero() && f.Effects == nil && len(f.Counts) == 0
}

// Event is the finding as evidence.
func (f Found) Event() *Event {
	return &Event{Kind: KindEvidence, Source: f.Source, Seen: f.Seen, Observed: f.Observed, Effects: f.Effects, Counts: f.Counts}
}

// Corrected is the words of a correction. Its reason is the summary's text, and a new target is an Amendment.
type Corrected struct {
	Evidence   string       `json:"evidence,omitzero"`
	Files      []Attachment `json:"files,omitzero"`
	Reviewer   string       `json:"reviewer,omitzero"`
	OccurredAt Instant      `json:"occurred_at,omitzero"`
	TimeOf     int          `json:"time_of,omitzero"`
	Authority  *Authority   `json:"authority,omitzero"` // All of it, as it now stands.
	SideEffect string       `json:"side_effect,omitzero"`
}

// Attachment is a file that is kept with the action.
type Attachment struct {
	ID     uuid.UUID `json:"id"`
	Name   string    `json:"name"`
	SHA256 Sentence  `json:"sha256"`
}

// Corrected is zero unless the entry is a correction whose words are still kept.
func (e *Entry) Corrected() stored.Text[Corrected] { return stored.Of(e.corrected()) }

func (e *Entry) corrected() Corrected {
	if e.content.Operational == nil || e.content.Operational.Corrected == nil {
		return Corrected{}
	}
	return *e.content.Operational.Corrected
}

// StatedTime is when a version's event is said to have happened, as last corrected.
func (r *Record) StatedTime(version int) Instant {
	if r.State.Corrections > 0 {
		if correction := r.Last(func(v *Version) bool { return v.corrected().TimeOf == version }); correction != nil {
			return correction.corrected().OccurredAt
		}
	}
	return Instant{r.Versions[version-1].OccurredAt()}
}

// NeedsReview reports whether a change makes an outcome done, or verified. A dispute or a remedy in front of it changes nothing.
func NeedsReview(before, after Verdict) bool {
	return after.Outcome.isDone() && after.Outcome != before.Outcome && before.Outcome != IndependentlyVerified
}

// Aspects lists what a checked correction changes.
func (c *Correction) Aspects() (aspects []Aspect) {
	add := func(aspect Aspect, given bool) {
		if given {
			aspects = append(aspects, aspect)
		}
	}
	add(TheTarget, c.Target != Target{})
	add(TheTime, !c.OccurredAt.IsZero())
	add(TheAuthority, c.Basis != "" || c.Consent != "" || c.StrikeAuthority)
	add(TheApproval, c.StrikeApproval)
	add(ThePeople, len(c.Add)+len(c.Remove) > 0)
	add(TheSideEffect, c.SideEffect != "")
	add(TheOutcome, len(c.Strike) > 0 || !c.Found.IsZero())
	return aspects
}

// Check tidies the correction, and names everything that is wrong with it.
func (c *Correction) Check() error { return input.Check(c) }

// Refine holds the fields against each other.
func (c *Correction) Refine(wrong *input.Checker) {
	if wrong.Text("target.kind", &c.Target.Kind, MostName); c.Target != (Target{}) && c.Target.ID == "" {
		wrong.Add("target.id", "is required")
	}
	if !c.OccurredAt.IsZero() {
		c.TimeOf = cmp.Or(c.TimeOf, 1)
	} else if c.TimeOf != 0 {
		wrong.Add("occurred_at", "is required")
	}
	c.Remove = slices.DeleteFunc(c.Remove, func(name string) bool { return Lower(name) == "" })
	c.Strike = slices.Compact(slices.Sorted(slices.Values(c.Strike)))
	if c.Aspects() == nil {
		wrong.Add("change", "is required: give at least one thing to correct")
	}
}

// Refine asks the same of it as of any evidence.
func (f *Found) Refine(c *input.Checker) { f.Event().Refine(c) }
