// Package search finds receipts by their numbers, newest first. Searching and
// filtering are one mechanism: a bitmap of receipts for each term.
package search

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Term is the keyed hash of a field and a value.
type Term int64

// packable marks the terms of fields that have many values, and that only erasure removes.
const packable Term = 1

func (t Term) isPackable() bool { return t&packable != 0 }

// Field says what a term's value is.
type Field string

// The fields.
const (
	Word       Field = "word"
	Identifier Field = "identifier" // An operation id, external id or target.
	Person     Field = "person"     // Whatever would tell a reader that a given person is on a receipt.
	Added      Field = "added"      // The same again, where someone other than the agent added it.
	Mention    Field = "mention"    // Whatever of a person a receipt spells out, listed or not.
	Name       Field = "name"       // A key of a listed customer's name. Never packed, since a text asks for thousands at once.
	Owner      Field = "owner"
	Key        Field = "key"
	Agent      Field = "agent"
	Type       Field = "type"
	Task       Field = "task"
	Status     Field = "status"
	Flag       Field = "flag"
	Finding    Field = "finding"
	Happened   Field = "happened" // A span of time that holds an imported action.

	Tool         Field = "tool"
	AgentVersion Field = "agent_version"
	Authority    Field = "authority"
)

// Traits are the fields by which one action leads to others like it.
var Traits = []Field{Tool, AgentVersion, Authority}

// Terms makes one tenant's terms.
type Terms struct{ Hasher *receipts.Hasher }

// Of is the term for a value in any letter case.
func (t Terms) Of(field Field, value string) Term {
	if strings.Contains(value, "@") {
		value = mailbox.Canonical(value)
	}
	term := Term(t.Hasher.Short(string(field), receipts.Lower(value))) &^ packable
	switch field {
	case Word, Identifier, Person, Added, Mention, Task, Happened:
		return term | packable
	default:
		return term
	}
}

// OfVerdict is the terms that come and go as an action's standing changes.
func (t Terms) OfVerdict(verdict receipts.Verdict) []Term {
	terms := []Term{t.Of(Status, string(verdict.Status))}
	if verdict.Basis == receipts.LookedUp {
		terms = append(terms, t.Lookups())
	}
	for _, flag := range verdict.Flags.List() {
		terms = append(terms, t.Of(Flag, string(flag)))
	}
	return terms
}

// Lookups is the term of the calls that change nothing.
func (t Terms) Lookups() Term { return t.Of("basis", string(receipts.LookedUp)) }

// OfTrait is the term that an action shares with all others of the same trait. It reports false if the action recorded none.
func (t Terms) OfTrait(trait Field, opening *receipts.Entry) (Term, bool) {
	operational := plain.Of(opening.Content()).Operational
	if grant := opening.Facts.Opening.Grant; trait == Authority && grant != nil && operational != nil && operational.Granted == "" {
		return t.Of(trait, grant.String()), true // Only the facts hold one that was cited.
	}
	return t.ofTrait(trait, operational)
}

func (t Terms) ofTrait(trait Field, opening *receipts.Operational) (Term, bool) {
	if opening == nil || opening.Details == nil {
		return 0, false
	}
	var value string
	switch details := opening.Details; {
	case trait == Tool:
		value = details.Tool.Provider + "\n" + calls.ToolName(details.Tool.Name)
	case trait == AgentVersion && details.Agent.Version != "":
		value = details.Agent.Name + "\n" + details.Agent.Version
	case trait == Authority:
		value = cmp.Or(opening.Granted, details.Authority.Basis)
	}
	if value = strings.TrimSpace(listed.WithoutPeople(value)); value == "" {
		return 0, false
	}
	return t.Of(trait, value), true
}

// OfEntry is the terms that an entry's content adds.
func (t Terms) OfEntry(entry *receipts.Entry, roster listed.Roster) []Term {
	return (&collector{Terms: t, roster: roster}).collect(entry)
}

// OfFormat1Entry is the terms that format 1 gave an entry. Indexing again and erasure must know them, to take them out.
func (t Terms) OfFormat1Entry(entry *receipts.Entry, roster listed.Roster) []Term {
	return (&collector{Terms: t, roster: roster, isFormat1: true}).collect(entry)
}

func (c *collector) collect(entry *receipts.Entry) []Term {
	content := plain.Of(entry.Content())
	fromCall := entry.Facts.Opening != nil || entry.Kind == receipts.KindReadAgain
	c.byOther = !fromCall && entry.Facts.By.Channel != receipts.ByAgent
	if happened := entry.OwnDate(); !happened.IsZero() && !c.isFormat1 {
		c.terms = c.ofMoment(happened)
	}
	if entry.Facts.Opening != nil {
		c.terms = slices.Grow(c.terms, 64) // Enough for most.
	}
	if summary := content.Summary; summary != nil {
		c.add(Type, summary.Type)
		c.add(Agent, summary.AgentName)
		c.addWords(summary.Description, summary.Text, summary.Purpose, summary.Type, summary.AgentName, summary.Provider)
		if profile := summary.Profile; profile != nil {
			c.add(Type, profile.Type)
			c.addWords(profile.Title)
			c.addTarget(&profile.Target)
		}
	}
	if operational := content.Operational; operational != nil && operational.Details != nil {
		details := operational.Details
		c.add(Key, string(operational.Key))
		c.addIdentifier(Task, details.Task.ID)
		c.addIdentifier(Identifier, details.OperationID)
		c.addTarget(&details.Target)
		c.addWords(details.Tool.Name, details.Target.Kind)
		for _, trait := range Traits {
			if term, recorded := c.ofTrait(trait, operational); recorded {
				c.terms = append(c.terms, term)
			}
		}
	}
	if operational := content.Operational; operational != nil && operational.Amendment != nil {
		c.addTarget(&operational.Amendment.Target)
	}
	if content.Appendix != nil {
		c.addIdentifier(Identifier, content.Appendix.ExternalID)
	}
	for i := range content.Lines {
		c.addPerson(&content.Lines[i])
	}
	return c.appendMentions(c.terms, entry)
}

type collector struct {
	Terms
	roster  listed.Roster
	byOther bool
	terms   []Term

	isFormat1 bool
	words     int // So far.
}

func (c *collector) add(field Field, value string) {
	if value == "" {
		return
	}
	c.terms = append(c.terms, c.Of(field, value))
	if field == Person && c.byOther {
		c.terms = append(c.terms, c.Of(Added, value))
	}
}

func (c *collector) addWords(texts ...string) {
	for _, text := range texts {
		for word := range c.split(c.searchable(text)) {
			if c.words++; !c.isFormat1 || c.words <= mostWordsOfFormat1 {
				c.add(Word, word)
			}
		}
	}
}

// addTarget also files a target's words, since a title shows them: "Write file /srv/notes.txt".
func (c *collector) addTarget(target *receipts.Target) {
	if c.addIdentifier(Identifier, target.ID); !c.isFormat1 {
		c.addWords(target.Kind, target.ID)
	}
}

// addIdentifier files one that names a person under Person, so that it is found only by those who may see people.
func (c *collector) addIdentifier(field Field, identifier string) {
	if listed.Slots(identifier) != nil {
		field, identifier = Person, c.roster.RealValues()(identifier)
	}
	c.add(field, identifier)
}

func (c *collector) addPerson(line *listed.Line) {
	if line.Is(listed.Owns) {
		c.add(Owner, line.Email)
	}
	for _, same := range line.Same {
		c.addPerson(&listed.Line{Person: same, As: []listed.Involvement{listed.Affected}})
	}
	if line.Is(listed.Mentioned) {
		c.add(Mention, line.Email)
		c.add(Mention, line.Ref)
	}
	if line.Is(listed.Affected, listed.Likely, listed.Instructed, listed.Approved) {
		c.add(Person, line.Email)
		c.add(Person, line.Ref)
		for word := range c.split(line.Name) {
			c.add(Person, word)
		}
	}
}

const mostWordsOfFormat1 = 200

func (c *collector) searchable(text string) string {
	if c.isFormat1 {
		return listed.WithoutPeople(text)
	}
	return withoutDetails(text)
}

func (c *collector) split(text string) iter.Seq[string] {
	if c.isFormat1 {
		return strings.FieldsFuncSeq(text, isPunctuation)
	}
	return indexedWords(text)
}
