package listed

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/personal"
)

// Concealer enrols people, and replaces them in shared content by placeholders.
type Concealer struct {
	Roster Roster
	slots  map[string]int // By identity.
	finder *personal.Finder
	news   map[int]*Line // What the event being entered adds to each slot.
}

// NewConcealer starts from those who are on the receipt already.
func NewConcealer(roster Roster) *Concealer {
	c := &Concealer{Roster: roster, slots: make(map[string]int, len(roster)), finder: roster.Finder(), news: map[int]*Line{}}
	for _, line := range roster {
		c.slots[line.Identity()] = line.Slot
	}
	return c
}

// Enrol lists a person in one more way. It ignores an empty one.
func (c *Concealer) Enrol(person Person, as Involvement) {
	if person == (Person{}) {
		return
	}
	slot, known := c.slots[person.Identity()]
	if !known {
		slot = len(c.Roster)
		c.slots[person.Identity()] = slot
	} else if line := &c.Roster[slot]; line.Is(as) && (person == line.Person || person == Contact(cmp.Or(line.Email, line.Name))) {
		return // Nothing new, so the event needs no part for them.
	}
	c.Add(Line{Slot: slot, Person: person, As: []Involvement{as}})
	c.Roster[slot].teach(c.finder)
}

// IsAffected reports whether a person is listed as affected already.
func (c *Concealer) IsAffected(person Person) bool {
	slot, known := c.slots[person.Identity()]
	return known && c.Roster[slot].Is(Affected)
}

// Add is what the event being entered says about the person in one slot.
func (c *Concealer) Add(line Line) {
	c.Roster = c.Roster.With([]Line{line})
	if c.news[line.Slot] == nil {
		c.news[line.Slot] = &Line{Slot: line.Slot}
	}
	c.news[line.Slot].merge(line)
}

// Conceal puts placeholders where text spells out anyone who is enrolled.
func (c *Concealer) Conceal(text string) string {
	if strings.IndexByte(text, opens[0]) >= 0 {
		text = strings.ReplaceAll(text, opens, opens+closes)
	}
	return c.finder.Replace(text, func(slot int, spelled string) string {
		line := &c.Roster[slot]
		index := slices.Index([]string{line.Name, line.Email, line.Ref}, spelled)
		if index < 0 {
			if !slices.Contains(line.Spellings, spelled) {
				c.Add(Line{Slot: slot, Spellings: []string{spelled}})
			}
			index = fixedSpellings + slices.Index(c.Roster[slot].Spellings, spelled)
		}
		return opens + strconv.Itoa(slot) + "." + strconv.Itoa(index) + closes
	})
}

// TakeLines returns the personal parts of the event being entered, and starts on the next.
func (c *Concealer) TakeLines() []Line {
	if len(c.news) == 0 {
		return nil
	}
	// One person's line can name another, which may add a spelling to a third.
	slots := c.newsSlots()
	for _, slot := range slots {
		c.news[slot].Effect = c.Conceal(c.news[slot].Effect)
	}
	if len(slots) < len(c.news) {
		slots = c.newsSlots()
	}
	lines := make([]Line, len(slots))
	for i, slot := range slots {
		lines[i] = *c.news[slot]
	}
	clear(c.news)
	return lines
}

func (c *Concealer) newsSlots() []int {
	slots := slices.AppendSeq(make([]int, 0, len(c.news)), maps.Keys(c.news))
	slices.Sort(slots)
	return slots
}
