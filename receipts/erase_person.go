package receipts

import (
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Sought is one person on one record: their lines, if they have any, and what else gives them away.
type Sought struct {
	Slots  []int
	Traces *personal.Traces
}

// tellsOf reports whether a value says anything of the person. A field that holds only their placeholder does not, once their line has gone.
func tellsOf[T any](person Sought, value T) bool {
	points := false
	pointsAt := func(text string) bool {
		return slices.ContainsFunc(listed.Slots(text), func(slot int) bool { return slices.Contains(person.Slots, slot) })
	}
	rewrite.Read(value, func(text string) {
		points = points || pointsAt(text) && strings.TrimSpace(listed.WithoutPeople(text)) != ""
	}, func(document doc.JSON) { points = points || pointsAt(document.Source()) })
	return points || listed.OccursIn(person.Traces, value)
}

// IsOnlyAbout reports whether the record is about the person and about nobody else. One that lists
// no affected person is about whoever its opening mentions, unless another customer was recognised in it.
func (r *Record) IsOnlyAbout(person Sought) bool {
	isListed := false
	for _, line := range r.roster() {
		isOwn := slices.Contains(person.Slots, line.Slot)
		if line.MayBeAffected() && !isOwn {
			return false
		}
		isListed = isListed || isOwn && line.Is(listed.Affected, listed.Likely)
	}
	if isListed {
		return true
	}
	opening := r.Versions[0].content
	opening.Lines = nil
	return !r.MentionsAnother(person) && (len(person.Slots) > 0 || listed.OccursIn(person.Traces, opening))
}

// MentionsAnother reports whether an unlisted customer other than the person was recognised in the record, or nobody has looked.
func (r *Record) MentionsAnother(person Sought) bool {
	return r.found == nil || slices.ContainsFunc(r.found.Others, func(other personal.Detail) bool { return !person.Traces.In(other.Text) })
}

// Without is the excision of a person. Where the record is taken to be theirs alone, all its free text, requests
// and replies go with them, since no search finds all that is said of someone. Elsewhere, each part that tells of them goes whole.
func (r *Record) Without(person Sought, isTheirs bool) Excision {
	x := Excision{People: person.Slots, Parts: r.partsWhere(func(v *Version, layer Layer) bool {
		switch {
		case v.cannotRead(layer): // What cannot be searched for them goes, if they are on the receipt.
			return len(person.Slots) > 0 || isTheirs
		case layer == SummaryLayer:
			return isTheirs && v.content.Summary.hasFreeText() || tellsOf(person, v.content.Summary)
		case layer == OperationalLayer:
			return isTheirs && v.content.Operational.hasFreeText() || tellsOf(person, v.content.Operational)
		default:
			return isTheirs || tellsOf(person, v.content.Appendix)
		}
	})}
	known := r.particulars()
	x.SparesSteps = !tellsOf(person, known.Steps) && !tellsOf(person, known.Parent.Step)
	for _, line := range r.roster() {
		switch {
		case slices.Contains(person.Slots, line.Slot):
		case line.Unreadable: // It may be theirs, and is of no use to anyone else.
			x.People = append(slices.Clip(x.People), line.Slot)
		case tellsOf(person, line.Effect):
			x.Blanked = append(x.Blanked, line.Slot)
		}
	}
	return x
}

func (s *Summary) hasFreeText() bool { return s.Description+s.Purpose+s.Text != "" || s.Profile != nil }

func (o *Operational) hasFreeText() bool {
	return o.Details != nil || o.Amendment != nil || o.Reply != nil && o.Reply.Fields != nil || o.Rereads != nil ||
		o.Evidence != nil || o.Corrected != nil || o.Gate != nil || o.Remedy != nil
}
