package receipts

import (
	"time"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// Author is whoever reports.
type Author struct {
	Reporter
	Party id.Party
	Key   KeyName
	Email string // Of the person who reports, or who made their key.
	Alone bool   // The tenant has nobody else.
	Now   time.Time

	Addresses []string // By which a receipt may name that person: Email, and any earlier ones.
}

// IndependenceOf applies the rule that nobody confirms their own work. An agent's word is its own, even where the tenant has nobody else.
func (by *Author) IndependenceOf(actor id.Party) Independence {
	switch {
	case by.Channel == ByAgent:
		return Own
	case by.Party != actor:
		return Independent
	case by.Alone:
		return Alone
	default:
		return Own
	}
}

// Note is an event that one of our use cases writes: a contest, an assignment, a hold.
type Note struct {
	Kind      Kind
	Told      Sentence // For the history, such as "The receipt was put under a legal hold".
	Text      string   // Somebody's own words. Every reader of the summary sees them.
	Facts     Facts
	Amendment *Amendment
	Appendix  *Appendix
	// People are enrolled in each of the ways that their line gives. Their slots are found for them.
	People []listed.Line
	// Lines add to people who are already on the record, by slot.
	Lines []listed.Line
}

// Counterfoil is the author of what we write by ourselves.
var Counterfoil = Author{Reporter: Reporter{Channel: ByCounterfoil}}
