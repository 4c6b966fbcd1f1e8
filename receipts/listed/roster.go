package listed

import (
	"cmp"
	"fmt"
	"slices"
)

// Involvement is how a person comes to be on a receipt.
type Involvement string

// The involvements.
const (
	Affected   Involvement = "affected"
	Instructed Involvement = "instructed"
	Approved   Involvement = "approved"
	Owns       Involvement = "owns"
	Handles    Involvement = "handles"   // Another colleague who answers for it, or reported on it.
	Likely     Involvement = "likely"    // Affected, by our guess. That hides them and lets them be found, and gives them no access.
	Mentioned  Involvement = "mentioned" // Only in a report that was set aside, or in the words of a commitment.
)

// Line is what one event says about one person: their personal part. All that
// identifies them is here, and shared content holds placeholders that point to it.
type Line struct {
	Slot       int  `json:"-"`
	Unreadable bool `json:"-"` // Its stored part is damaged.
	Person
	As        []Involvement `json:"as,omitzero"`
	Spellings []string      `json:"spellings,omitzero"` // Other ways in which the shared content wrote them.
	Aliases   []Person      `json:"aliases,omitzero"`   // Other names and addresses that were given under the same identity.
	Same      []Person      `json:"same,omitzero"`      // Whom staff have found to be this person. Each may read what they may.
	Struck    []Involvement `json:"struck,omitzero"`    // Ways in which they had been listed by mistake.
	Reached   *bool         `json:"reached,omitzero"`   // Their own word on whether the effect reached them.
}

// Is reports whether the person is involved in any of these ways.
func (l *Line) Is(ways ...Involvement) bool {
	return slices.ContainsFunc(ways, func(way Involvement) bool { return slices.Contains(l.As, way) })
}

// IsColleague reports whether the person is on the receipt for their work, and is not among those whom it affected.
func (l *Line) IsColleague() bool { return l.Is(Owns, Handles) && !l.Is(Affected) }

// IsCustomer reports whether the person is on the receipt for any reason but their work.
func (l *Line) IsCustomer() bool {
	return l.Is(Affected, Likely) || l.Is(Instructed) && !l.IsColleague()
}

// IsErased reports whether nothing is left of the person but their slot.
func (l *Line) IsErased() bool {
	return l.Person == Person{} && len(l.As)+len(l.Struck) == 0 && !l.Unreadable
}

// MayBeAffected also counts someone whom we only guess at, and someone who was struck off.
func (l *Line) MayBeAffected() bool {
	return l.Is(Affected, Likely) || slices.Contains(l.Struck, Affected)
}

// Identities are all that the line knows its person as.
func (l *Line) Identities() []Person { return slices.Concat([]Person{l.Person}, l.Aliases, l.Same) }

// Placeholder stands for the person in text that a view will restore.
func (l *Line) Placeholder() string {
	spelling := max(0, slices.IndexFunc([]string{l.Name, l.Email, l.Ref}, func(known string) bool { return known != "" }))
	return fmt.Sprintf("%s%d.%d%s", opens, l.Slot, spelling, closes)
}

// merge adds what a later event said.
func (l *Line) merge(later Line) {
	l.Email, l.Name, l.Ref = cmp.Or(l.Email, later.Email), cmp.Or(l.Name, later.Name), cmp.Or(l.Ref, later.Ref)
	l.addAlias(Person{Email: later.Email, Name: later.Name})
	for _, alias := range later.Aliases {
		l.addAlias(alias)
	}
	if l.Effect == "" {
		l.Effect = later.Effect
	} else if later.Effect != "" && later.Effect != l.Effect {
		l.Effect += "\n" + later.Effect
	}
	for _, way := range later.As {
		if !l.Is(way) {
			l.As, l.Struck = append(slices.Clip(l.As), way), withoutWay(l.Struck, way)
		}
	}
	for _, way := range later.Struck {
		l.As, l.Struck = withoutWay(l.As, way), append(withoutWay(l.Struck, way), way)
	}
	l.Reached, l.Unreadable = cmp.Or(later.Reached, l.Reached), l.Unreadable || later.Unreadable
	l.Spellings, l.Same = append(slices.Clip(l.Spellings), later.Spellings...), append(slices.Clip(l.Same), later.Same...)
}

func (l *Line) addAlias(alias Person) {
	differs := cmp.Or(alias.Email, l.Email) != l.Email || cmp.Or(alias.Name, l.Name) != l.Name
	if differs && !slices.Contains(l.Aliases, alias) {
		l.Aliases = append(slices.Clip(l.Aliases), alias)
	}
}

// Roster is everyone on a receipt, by slot. An erased person's slot is empty.
type Roster []Line

// Has reports whether anyone is involved in this way.
func (r Roster) Has(way Involvement) bool {
	return slices.ContainsFunc(r, func(line Line) bool { return line.Is(way) })
}

// With adds the lines of one more event.
func (r Roster) With(lines []Line) Roster {
	if r == nil {
		r = slices.Grow(r, len(lines))
	}
	for _, line := range lines {
		if line.Slot == len(r) && line.Struck == nil { // Their first line, which is most people's only one.
			r = append(r, line)
			continue
		}
		for len(r) <= line.Slot {
			r = append(r, Line{Slot: len(r)})
		}
		r[line.Slot].merge(line)
	}
	return r
}

func withoutWay(ways []Involvement, way Involvement) []Involvement {
	return slices.DeleteFunc(slices.Clone(ways), func(other Involvement) bool { return other == way })
}

// Affected are those whom the action affects, without what it means for them.
func (r Roster) Affected() (people []Person) {
	for _, line := range r {
		if line.Is(Affected) {
			people = append(people, Person{Email: line.Email, Name: line.Name, Ref: line.Ref})
		}
	}
	return people
}
