package view

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Disclosure says which stored parts of a record one reader may be given. A
// proof needs a part's exact bytes, so nothing in it can be masked: a part is
// disclosed only if the reader may see all that it holds.
type Disclosure struct {
	Versions []Disclosed
	// Opened is what is disclosed only through an elevation, which must be logged first.
	Opened    access.Opened
	Elevation id.Elevation
}

// Disclosed is the parts of one version that a reader may have.
type Disclosed struct {
	Summary, Operational, Appendix bool
	Slots                          []int // In order.
}

// Disclose decides for a principal, from a record with or without its appendix. It reports false if they may not know of the record.
func Disclose(p access.Principal, record *receipts.Record) (Disclosure, bool) {
	roster := plain.Of(record.Roster())
	s := sightOn(p, record, new(plain.Of(record.Particulars())), roster)
	disclosure := Disclosure{Versions: make([]Disclosed, len(record.Versions))}
	if !s.layers {
		return disclosure, s.anything()
	}
	isAgent := RightsOf(p).People == Recorded
	masks := s.masks(roster)
	for i := range record.Versions {
		version, given := &record.Versions[i], &disclosure.Versions[i]
		given.Summary = isPlain(contentOf(version).Summary, masks)
		given.Operational = isPlain(contentOf(version).Operational, masks)
		given.Appendix = s.appendix && s.people // It can name anyone, and need not be loaded to say so.
		for _, line := range contentOf(version).Lines {
			// An agent has what it supplied, and not what others have since said of the same person.
			if s.showsLine(&roster[line.Slot]) && (!isAgent || version.Facts.By.Channel == receipts.ByAgent) {
				given.Slots = append(given.Slots, line.Slot)
			}
		}
		if !s.elevation.IsZero() {
			disclosure.Elevation = s.elevation
			disclosure.Opened = access.Opened{Appendix: disclosure.Opened.Appendix || given.Appendix, People: s.unmasked}
		}
	}
	return disclosure, true
}

// DiscloseOwn gives a person the parts in their own slots, less any whose text spells out someone else.
func DiscloseOwn(record *receipts.Record, slots []int) Disclosure {
	roster := plain.Of(record.Roster())
	s := sightOn(access.Principal{}, record, new(plain.Of(record.Particulars())), roster, slots...)
	masks := s.masks(roster)
	disclosure := Disclosure{Versions: make([]Disclosed, len(record.Versions))}
	for i := range record.Versions {
		for _, line := range contentOf(&record.Versions[i]).Lines {
			if slices.Contains(s.own, line.Slot) && !masks(line.Effect) {
				disclosure.Versions[i].Slots = append(disclosure.Versions[i].Slots, line.Slot)
			}
		}
	}
	return disclosure
}

// showsLine is stricter than shows: a colleague's name is no secret, but their part can hold more than their name.
func (s sight) showsLine(person *listed.Line) bool {
	onlyInAppendix := len(person.As) == 1 && person.Is(listed.Mentioned)
	return s.people && !s.addedByOthers[person.Slot] && (s.appendix || !onlyInAppendix)
}

// masks reports whether this reader's view would hide any of a text, its placeholders aside.
func (s sight) masks(roster listed.Roster) func(string) bool {
	restore := s.restorer(roster, say.English)
	return func(text string) (masked bool) {
		roster.Restore(text, func(*listed.Line, string) string { return "" }, func(between string) string {
			masked = masked || restore(between) != between
			return ""
		})
		return masked
	}
}

// isPlain reports whether a part is there, and holds no text that would be masked.
func isPlain[Part any](part *Part, masks func(string) bool) bool {
	plain := part != nil
	look := func(text string) string {
		plain = plain && !masks(text)
		return text
	}
	rewrite.All(part, rewrite.EachScalar{EachString: look, Number: look})
	return plain
}
