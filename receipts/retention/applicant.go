package retention

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// applicant is all that someone who asks for erasure is looked for by.
type applicant struct {
	people.Visitor
	terms     search.Terms
	learned   []personal.Detail // From their own receipts.
	uncertain []personal.Detail // Numbers there that may be somebody else's, and are not looked for.
}

// details are those that can only be theirs, a namesake aside. A ref that is a plain word or number could be anything.
func (a *applicant) details() []personal.Detail {
	return slices.DeleteFunc(slices.Concat(a.Known(), a.Spellings, a.learned), func(detail personal.Detail) bool {
		return detail.Kind == personal.Ref && !personal.IsUnmistakable(detail.Text) || detail.Kind == personal.Name && !personal.IsFullName(detail.Text)
	})
}

// anywhere recognises them in a text that is not known to be about them. It leaves out what somebody else there goes by too.
func (a *applicant) anywhere(others ...personal.Detail) *personal.Traces {
	theirs, traces := new(personal.Traces), new(personal.Traces)
	theirs.Add(others...)
	traces.Add(slices.DeleteFunc(a.details(), func(detail personal.Detail) bool { return len(others) > 0 && theirs.In(detail.Text) })...)
	return traces
}

// listed is the receipts on which they may have a line.
func (a *applicant) listed() search.Query {
	var ways []search.Query
	for _, known := range slices.Concat(a.Known(), a.Spellings) {
		if known.Kind == personal.Ref || known.Kind == personal.Address {
			ways = append(ways, search.Has(a.terms.Of(search.Person, known.Text)), search.Has(a.terms.Of(search.Mention, known.Text)))
		}
	}
	return search.Any(ways...)
}

// candidates are all the receipts that may tell of them.
func (a *applicant) candidates(withFiles []int64) search.Query {
	ways := []search.Query{a.listed(), a.terms.Mentioning(a.details()...), search.Has(a.terms.Of(search.Mention, string(personal.TooLong)))}
	for _, known := range a.details() {
		if known.Kind == personal.Ref || known.Kind == personal.Address {
			ways = append(ways, a.terms.Text(known.Text, search.Nobody))
		}
	}
	for _, number := range withFiles {
		ways = append(ways, search.Numbered(number))
	}
	return search.Any(ways...)
}

// linesOn is every line of theirs: also where they were struck off or only mentioned, and where the receipt gives only a name of theirs.
func (a *applicant) linesOn(roster listed.Roster) []listed.Line {
	own := a.EveryLine(roster)
	for _, line := range roster {
		isGiven := func(known personal.Detail) bool {
			switch {
			case line.Ref != "":
				return known.Kind == personal.Ref && known.Text == line.Ref
			case line.Email != "":
				return known.Kind == personal.Address && mailbox.Canonical(known.Text) == mailbox.Canonical(line.Email)
			default:
				return known.Kind == personal.Name && personal.IsFullName(known.Text) && personal.Plain(known.Text) == personal.Plain(line.Name)
			}
		}
		if !line.IsColleague() && !slices.Contains(slotsOf(own), line.Slot) && slices.ContainsFunc(slices.Concat(a.Spellings, a.learned), isGiven) {
			own = append(own, line)
		}
	}
	return own
}

// on is what gives them away on one record, which has been through Recognise.
func (a *applicant) on(record *receipts.Record) (receipts.Sought, []listed.Line) {
	roster, recognised := view.ForWork(record.Roster()), view.ForWork(record.Recognised())
	own := a.linesOn(roster)
	sought := receipts.Sought{Slots: slotsOf(own)}
	var namesakes []personal.Detail
	for _, line := range roster {
		if !slices.Contains(sought.Slots, line.Slot) {
			namesakes = append(append(namesakes, personal.Detail{Kind: personal.Name, Text: line.Name}), recognised.Spellings[line.Slot]...)
		}
	}
	sought.Traces = a.anywhere(slices.DeleteFunc(namesakes, func(detail personal.Detail) bool { return detail.Kind != personal.Name })...)
	if len(own) == 0 {
		return sought, nil
	}
	withLines(sought.Traces, own, slices.Concat(a.Known(), a.Spellings, a.learned)...)
	return sought, own
}

// withLines teaches traces all that gives someone away on a receipt where these lines are theirs. There, one word of a name is enough.
func withLines(traces *personal.Traces, lines []listed.Line, known ...personal.Detail) *personal.Traces {
	for i := range lines {
		for _, person := range lines[i].Identities() {
			known = append(known, person.Details()...)
		}
	}
	for _, detail := range known {
		if traces.Add(detail); detail.Kind == personal.Name {
			traces.AddWords(detail.Text)
		}
	}
	return traces
}

func slotsOf(lines []listed.Line) (slots []int) {
	for i := range lines {
		slots = append(slots, lines[i].Slot)
	}
	return slots
}
