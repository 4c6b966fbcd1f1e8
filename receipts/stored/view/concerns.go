package view

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// The inbox is part of the console, which is in English.
var stakes = map[receipts.Cause]struct {
	Label
	why string
}{
	receipts.CauseNoReply:       {Label{"No reply", Waiting}, "The request was sent and no answer was reported, so it may have happened."},
	receipts.CauseUnconfirmed:   {Label{"Unconfirmed", Waiting}, "The usual wait is over, and nobody independent has seen the result."},
	receipts.CauseNotUnderstood: {Label{"Reply not understood", Neutral}, "A failure in such a reply would go unseen."},
	receipts.CauseAwaitsPerson:  {Label{"Waiting for a person", Waiting}, "Nothing changes until they act."},
	receipts.CauseUnknown:       {Label{"Outcome unknown", Bad}, "Trying again could do it twice, and not trying could leave it undone."},
	receipts.CausePartial:       {Label{"Partly done", Waiting}, "Whatever relies on all of it is not safe yet."},
	receipts.CauseStep:          {Label{"Step not done", Waiting}, "The whole is not complete without it."},
	receipts.CauseOutOfOrder:    {Label{"Out of order", Bad}, "A step that had to come first was not done."},
	receipts.CauseJob:           {Label{"Overdue job", Waiting}, "Its time has passed, and nothing says that it has finished."},
	receipts.CauseJobOutlived:   {Label{"Job left running", Bad}, "Its task has ended or its owner has left, so nobody is watching it."},
	receipts.CauseBounced:       {Label{"Failed later", Bad}, "The provider took it on and then failed, after the agent had moved on."},
	receipts.CauseRemedy:        {Label{"Remedy open", Bad}, "The harm stands until the remedy is carried out."},
	receipts.CauseDispute:       {Label{"Disputed", Bad}, "Someone says that the record is wrong, and is owed an answer."},
	receipts.CauseQuestion:      {Label{"Open question", Neutral}, "The receipt cannot be signed off without an answer."},
	receipts.CauseUnclassified:  {Label{"Unconfirmed tool", Neutral}, "Until it is confirmed, its receipts are a guess and count as high impact."},

	receipts.Cause(receipts.Mismatch):             {Label{"Contradicted", Bad}, "People may be relying on something that did not happen."},
	receipts.Cause(receipts.Overclaim):            {Label{"Claimed too early", Bad}, "The agent said “done” when nothing showed that."},
	receipts.Cause(receipts.ExceededAuthority):    {Label{"Exceeded authority", Bad}, "Nobody agreed to what was done."},
	receipts.Cause(receipts.AfterStop):            {Label{"Acted after a stop", Bad}, "The agent may still be acting."},
	receipts.Cause(receipts.PossibleDuplicate):    {Label{"Possible duplicate", Bad}, "A second effect gets harder to undo with time."},
	receipts.Cause(receipts.DuplicateEffect):      {Label{"Happened twice", Bad}, "Only one effect was meant."},
	receipts.Cause(receipts.ConflictingReport):    {Label{"Conflicting report", Waiting}, "One of the two may have no receipt of its own."},
	receipts.Cause(receipts.UnforeseenSideEffect): {Label{"Side effect", Waiting}, "Nobody weighed it beforehand."},
	receipts.Cause(receipts.Orphan):               {Label{"No owner or purpose", Waiting}, "If it goes wrong, nobody answers for it."},
}

// CauseLabel is a cause in a few words. It is zero for something that is no cause.
func CauseLabel(cause receipts.Cause) Label { return stakes[cause].Label }

// WhyItMatters says what is at stake while a cause stands.
func WhyItMatters(cause receipts.Cause) string { return stakes[cause].why }

// Concern is a receipt as an item of the inbox.
type Concern struct {
	StatusLine
	Summary *Summary
	Tool    receipts.Tool
	Key     receipts.KeyName
	Open    []Uncertainty // The first is the one that put it there.
}

// ConcernFor words some of a record's uncertainties for a principal. Like Line, it never uses an elevation.
func ConcernFor(p access.Principal, record *receipts.Record, open []receipts.Uncertainty) (Concern, bool) {
	s, visible := unelevated(p, record)
	if !visible {
		return Concern{}, false
	}
	concern := Concern{StatusLine: StatusLineOf(record), Summary: s.summary(nil), Tool: s.known.Tool, Key: s.known.Key}
	for _, item := range open {
		concern.Open = append(concern.Open, s.word(item))
	}
	return rewrite.All(concern, s.sight.restorer(s.roster, s.Language)), true
}

func unelevated(p access.Principal, record *receipts.Record) (*subject, bool) {
	p.Elevations = nil
	s := &subject{Record: *record, Language: say.English, known: plain.Of(record.Particulars()), roster: plain.Of(record.Roster()),
		verdict: record.State.Verdict()}
	s.sight = sightOn(p, record, &s.known, s.roster)
	return s, s.sight.layers
}
