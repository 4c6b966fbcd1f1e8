package listed

import (
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Recognised is what the tenant's other receipts tell of the people in some text.
type Recognised struct {
	Spellings map[int][]personal.Detail // Of those whom the text's own receipt lists, by slot.
	Others    []personal.Detail         // The names, refs and addresses in it of customers whom that receipt does not list.
}

// Candidates are the words in which a customer could be recognised, each once.
type Candidates struct {
	Details []personal.Detail // Whatever has the shape of a ref or an address.
	texts   []string
	seen    map[personal.Detail]bool
}

func (c *Candidates) isNew(detail personal.Detail) bool {
	if c.seen == nil {
		c.seen = map[personal.Detail]bool{}
	}
	wasSeen := c.seen[detail]
	c.seen[detail] = true
	return !wasSeen
}

func (c *Candidates) add(kind personal.Kind, text string) {
	if detail := (personal.Detail{Kind: kind, Text: text}); c.isNew(detail) {
		c.Details = append(c.Details, detail)
	}
}

// Text adds the words of a text.
func (c *Candidates) Text(text string) {
	if text = WithoutPeople(text); !c.isNew(personal.Detail{Kind: personal.Name, Text: text}) {
		return
	}
	c.texts = append(c.texts, text)
	for ref := range personal.Refs(text) {
		c.add(personal.Ref, ref)
	}
	for _, detail := range personal.Find(text) {
		if detail.Kind == personal.Address {
			c.add(detail.Kind, detail.Text)
		}
	}
}

// Names are those in the words whose keys are listed, each once.
func (c *Candidates) Names(isListed func(personal.Key) bool) []personal.Detail {
	var names Candidates
	for _, text := range c.texts {
		for name := range personal.Named(text, isListed) {
			names.add(personal.Name, name)
		}
	}
	return names.Details
}

// Field is Text for a field that may hold a ref of any shape, such as 17.
func (c *Candidates) Field(text string) {
	if c.Text(text); len(text) <= input.MostName {
		c.add(personal.Ref, text)
	}
}

// EachText shows a function every text in a value, and every string in its documents.
func EachText[T any](value T, onText func(string)) {
	rewrite.Read(value, onText, func(document doc.JSON) {
		for value := range document.Values() {
			onText(value.Text)
		}
	})
}
