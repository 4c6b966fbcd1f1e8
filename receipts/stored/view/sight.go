// Package view decides who sees what, and puts a record into words.
//
// It is the only package that opens stored text for others. sightOf is the whole decision for a receipt, and words.go
// for what belongs to none. Both go by the table in rights.go, and what they return never holds what its reader may not see.
package view

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// sight is what one reader may see of one receipt.
type sight struct {
	layers, appendix, people, check, files bool
	elevation                              id.Elevation // Set if it is needed for the appendix or the people.
	unmasked                               bool         // The people are seen only through the elevation.
	addedByOthers                          map[int]bool // For an agent: the slots of people whom it did not supply.
	own                                    []int        // For someone on the receipt: their slots. They see their part, and no layer.
	sole                                   bool         // It affected nobody but them, so its amount and target are theirs.
	unshared                               bool         // Nor does it mention another customer.
	elsewhere                              elsewhere    // Set for a reader who may not see people.
}

// sightOf decides what a reader may see of a receipt. A member or a key is a
// principal. Someone in the portal has no role, only the slots that are their own.
func sightOf(p access.Principal, opening *receipts.Version, known *receipts.Particulars, roster listed.Roster, own ...int) sight {
	if len(own) > 0 {
		return sight{own: own, sole: !slices.ContainsFunc(roster, func(line listed.Line) bool {
			return mayBeAffected(&line) && !slices.Contains(own, line.Slot)
		})}
	}
	reaches := func(reach Reach) bool {
		switch reach {
		case Recorded:
			return known.Key == receipts.KeyName(receipts.Lower(p.Name))
		case Owned:
			return p.Addresses().Has(receipts.Lower(roster.RealValues()(known.Owner)))
		default:
			return reach == Everywhere
		}
	}
	rights := RightsOf(p)
	s := sight{
		layers: reaches(rights.Layers), appendix: reaches(rights.Appendix), people: reaches(rights.People), check: reaches(rights.Check),
		files: reaches(rights.Files),
	}

	covering := slices.IndexFunc(p.Elevations, func(e access.Elevation) bool {
		return e.Scope.Covers(opening.Facts.Opening.Reference, roster.RealValues()(known.Task.ID), opening.RecordedAt)
	})
	if s.layers && covering >= 0 {
		s.elevation, s.unmasked = p.Elevations[covering].ID, !s.people
		s.appendix, s.people, s.files = true, true, true
	}
	return s
}

// mayBeAffected also counts an erased line, which has no involvement left.
func mayBeAffected(line *listed.Line) bool {
	return line.MayBeAffected() || len(line.As)+len(line.Struck) == 0
}

// sightOn is sightOf for a whole record, with what that tells of the people in it.
func sightOn(p access.Principal, record *receipts.Record, known *receipts.Particulars, roster listed.Roster, own ...int) sight {
	s := sightOf(p, &record.Versions[0], known, roster, own...)
	if RightsOf(p).People == Recorded {
		s.addedByOthers = addedByOthers(record)
	}
	if !s.people && (s.layers || s.own != nil) {
		s.elsewhere = elsewhereOf(record)
		if s.unshared = s.sole && s.elsewhere.Others == nil; !s.unshared {
			s.elsewhere.labelled = labelledIn(record)
		}
	}
	return s
}

func (s sight) anything() bool { return s.layers || s.check }

// Exists reports whether a principal may know that a record exists.
func Exists(p access.Principal, record *receipts.Record) bool {
	return sightOf(p, &record.Versions[0], new(plain.Of(record.Particulars())), plain.Of(record.Roster())).anything()
}

// shows reports whether the reader may see who a person is. Those who answer for an action are no secret from their colleagues.
func (s sight) shows(person *listed.Line) bool {
	if s.own != nil {
		return slices.Contains(s.own, person.Slot)
	}
	return (s.people && !s.addedByOthers[person.Slot]) || person.IsColleague()
}

// addedByOthers finds the people whom only someone other than the agent has listed.
func addedByOthers(record *receipts.Record) map[int]bool {
	others := map[int]bool{}
	for i := range record.Versions {
		for _, line := range contentOf(&record.Versions[i]).Lines {
			if was, known := others[line.Slot]; len(line.As) > 0 {
				others[line.Slot] = record.Versions[i].Facts.By.Channel != receipts.ByAgent && (was || !known)
			}
		}
	}
	return others
}

func contentOf(version *receipts.Version) *receipts.Content { return plain.Of(version.Content()) }
