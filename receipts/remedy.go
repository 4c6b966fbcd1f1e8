package receipts

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// KindServes is the event that tells an action which remedy it carries out.
const KindServes Kind = "serves_remedy"

// Remedy starts one way of putting an action right, or moves it on. What is left out stays as it was.
type Remedy struct {
	Kind     RemedyKind  `json:"kind" required:"true" enum:"stop,reversal,compensation"`
	State    RemedyState `json:"state,omitzero" enum:"open,impossible,dropped" doc:"By default open. Only its action makes it done."`
	Owner    string      `json:"owner,omitzero" is:"email" doc:"The email address of who answers for it. At first, the caller's."`
	Text     string      `json:"text,omitzero" is:"text" doc:"What is to be done. The affected people read this."`
	Amount   Money       `json:"amount,omitzero"`
	Due      Instant     `json:"due,omitzero"`
	Remains  string      `json:"remains,omitzero" is:"text" doc:"What cannot be undone. It stays on the receipt."`
	Messages Messages    `json:"messages,omitzero"`

	Action string `json:"action,omitzero" is:"name" doc:"The id or reference of the receipt of the action that carries it out."`
	ByHand string `json:"by_hand,omitzero" is:"text" doc:"What the caller did by hand. It gets a receipt of its own, marked human."`
}

// Messages counts apart what became of messages that should not have been sent.
type Messages struct {
	Queued    int `json:"queued" required:"false" doc:"Not yet delivered."`
	Delivered int `json:"delivered" required:"false"`
	Recalled  int `json:"recalled" required:"false" doc:"Of those delivered."`
	Read      int `json:"read" required:"false" doc:"Of those delivered."`
}

// RemedyNote is the words of a remedy, besides the summary's text.
type RemedyNote struct {
	Remains string       `json:"remains,omitzero"`
	Receipt id.Reference `json:"receipt,omitzero"` // Of the action that carries it out.
	ByHand  bool         `json:"by_hand,omitzero"`
}

// Check tidies the remedy, and names everything that is wrong with it.
func (r *Remedy) Check() error { return input.Check(r) }

// Refine holds the fields against each other.
func (r *Remedy) Refine(c *input.Checker) {
	if r.Action != "" && r.ByHand != "" {
		c.Add("by_hand", "cannot be given together with a receipt that carries the remedy out")
	}
	if r.State == RemedyImpossible && r.Remains == "" && !r.Messages.remain() {
		c.Add("remains", "is required when a remedy is not fully possible")
	}
	if r.State == RemedyDropped && r.Text == "" {
		c.Add("text", "is required, to say why the remedy is dropped")
	}
	if m := r.Messages; min(m.Queued, m.Delivered, m.Recalled, m.Read) < 0 || max(m.Recalled, m.Read) > m.Delivered {
		c.Add("messages", "cannot be negative, and no more can be recalled or read than were delivered")
	}
}

// A message that was read cannot be taken back, even if it is recalled afterwards.
func (m Messages) remain() bool { return m.Delivered > m.Recalled || m.Read > 0 }

// EffectRemains reports whether a remedy has counted or named something that was not undone.
func (s *State) EffectRemains() bool {
	return s.Messages.remain() || slices.ContainsFunc(s.Remedies, func(r RemedyFacts) bool { return r.Leaves })
}

// Remedy is where one kind of remedy stands. It is zero if none was started.
func (s *State) Remedy(kind RemedyKind) RemedyFacts {
	if i := slices.IndexFunc(s.Remedies, func(r RemedyFacts) bool { return r.Kind == kind }); i >= 0 {
		return s.Remedies[i]
	}
	return RemedyFacts{}
}

// RemedyTerms are a remedy's words, each as it was last given.
type RemedyTerms struct {
	RemedyNote
	Text, Owner string
	Amount      Money
	Due         Instant
}

// RemedyTerms gathers the words of one kind of remedy from its versions.
func (r *Record) RemedyTerms(kind RemedyKind) stored.Text[RemedyTerms] {
	var t RemedyTerms
	for i := range r.Versions {
		version := &r.Versions[i]
		if version.Facts.Remedy == nil || version.Facts.Remedy.Kind != kind {
			continue
		}
		if summary := version.content.Summary; summary != nil {
			t.Text, t.Amount = cmp.Or(summary.Text, t.Text), cmp.Or(summary.Amount, t.Amount)
		}
		operational := cmp.Or(version.content.Operational, &Operational{})
		t.Owner, t.Due = cmp.Or(operational.Owner, t.Owner), cmp.Or(operational.Due, t.Due)
		if note := operational.Remedy; note != nil {
			t.Remains = cmp.Or(note.Remains, t.Remains)
			if note.Receipt != "" {
				t.Receipt, t.ByHand = note.Receipt, note.ByHand
			}
		}
	}
	return stored.Of(t)
}

// Following is the state that a remedy has while its action stands as it does.
func (f RemedyFacts) Following(carrier *Record) RemedyState {
	switch {
	case f.State == RemedyImpossible || f.State == RemedyDropped:
		return f.State
	case carrier.State.Verdict().MayClaimDone:
		return RemedyDone
	default:
		return RemedyOpen
	}
}

// IsOpen reports whether the remedy has yet to end.
func (f RemedyFacts) IsOpen() bool { return f.State == RemedyOpen }
