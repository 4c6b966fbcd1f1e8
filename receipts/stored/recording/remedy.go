package recording

import (
	"cmp"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Remedy makes a checked remedy into an entry. The carrier is the action that carries it out, or nil if there is none.
func (c *Recorder) Remedy(record *receipts.Record, asked *receipts.Remedy, carrier *receipts.Record, by receipts.Author) (receipts.Entry, error) {
	remedy, file := rewrite.All(*asked, c.Scrubber), c.reopen(record)
	was := rewrite.All(plain.Of(record.RemedyTerms(remedy.Kind)), plain.Of(record.Roster()).RealValues())
	facts := receipts.RemedyFacts{Kind: remedy.Kind, State: remedy.State, Messages: remedy.Messages, Leaves: remedy.Remains != ""}
	note := &receipts.RemedyNote{Remains: remedy.Remains}
	if facts.State == "" {
		facts.State = file.unaskedState(remedy.Kind, carrier)
	}
	if carrier != nil {
		facts.Action, note.Receipt, note.ByHand = carrier.ID, carrier.State.Opening.Reference, plain.Of(carrier.Particulars()).Agent.Human
		facts.State = facts.Following(carrier)
	}
	// The owner and the date are repeated, so that the latest version alone says who must act, and by when.
	owner := cmp.Or(remedy.Owner, was.Owner, by.Email, file.known.Responsible.Remedy, file.known.Owner)
	if owner == "" && by.Channel != receipts.ByCounterfoil {
		return receipts.Entry{}, fault.InvalidField("owner", "is required")
	}
	entry := draft{Kind: receipts.KindRemedy, Facts: receipts.Facts{By: by.Reporter}, Content: receipts.Content{
		Summary:     &receipts.Summary{Text: remedy.Text, Amount: remedy.Amount},
		Operational: &receipts.Operational{Owner: owner, Due: cmp.Or(remedy.Due, was.Due), Remedy: unlessZero(note)},
	}}
	file.sign(&entry, by)
	file.people.Enrol(listed.Contact(owner), listed.Handles)
	err := file.moveRemedy(facts, &entry)
	return file.conceal(entry), err
}

// unaskedState keeps a remedy where it is when only its words change.
func (d *knownAction) unaskedState(kind receipts.RemedyKind, carrier *receipts.Record) receipts.RemedyState {
	if was := d.state.Remedy(kind).State; was == receipts.RemedyImpossible || (was == receipts.RemedyDone && carrier == nil) {
		return was
	}
	return receipts.RemedyOpen
}

// moveRemedy holds every way of reporting a remedy to the same rules.
func (d *knownAction) moveRemedy(now receipts.RemedyFacts, entry *draft) error {
	was := d.state.Remedy(now.Kind)
	linked := !was.Action.IsZero() && was.State != receipts.RemedyDropped
	switch {
	case linked && now.Action.IsZero() && now.State != was.State && (now.State == receipts.RemedyDone || now.State == receipts.RemedyOpen):
		return fault.New(fault.Conflict, "This remedy follows the action that carries it out. Report on that action's receipt.")
	case now.State == receipts.RemedyDropped && (was.State == receipts.RemedyImpossible || was.State == receipts.RemedyDone):
		return fault.New(fault.Conflict, "A remedy that has run cannot be dropped: what it did, and what it could not undo, stay visible.")
	}
	if linked {
		now.Action = cmp.Or(now.Action, was.Action)
	}
	now.Leaves = now.Leaves || was.Leaves
	entry.Facts.Remedy = &now
	return nil
}
