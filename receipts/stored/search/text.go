package search

import (
	"slices"
	"strings"
	"unicode"
)

// Text is the receipts that match what someone typed: all of it as one identifier, or else each piece between its
// spaces, as an identifier or by its words. Searching by person would undo a pseudonym, so it is for named to
// say what else a value finds for this reader.
func (t Terms) Text(text string, named func(value string) Query) Query {
	var each []Query
	pieces := strings.Fields(text)
	for _, piece := range pieces {
		var inWords []Query
		for word := range askedWords(piece) {
			inWords = append(inWords, Any(Has(t.Of(Word, word)), Has(t.Of(Identifier, word)), named(word)))
		}
		if inWords != nil { // A lone dash or # asks for nothing.
			each = append(each, Any(All(inWords...), t.exactly(piece, named)))
		}
	}
	switch {
	case each == nil:
		return t.exactly(text, named)
	case len(pieces) == 1:
		return each[0]
	default:
		return Any(All(each...), t.exactly(text, named))
	}
}

func (t Terms) exactly(typed string, named func(value string) Query) Query {
	var ways []Query
	for _, value := range spellings(typed) {
		ways = append(ways, Has(t.Of(Identifier, value)), Has(t.Of(Task, value)), Has(t.Of(Owner, value)), named(value))
	}
	return Any(ways...)
}

// spellings is something as it was typed, and without the punctuation round it: #R-7K4M-92QD, <ann@example.com>.
func spellings(typed string) []string {
	bare := strings.TrimFunc(typed, func(r rune) bool { return isPunctuation(r) && !unicode.IsMark(r) })
	if bare == typed || bare == "" {
		return []string{typed}
	}
	return []string{typed, bare}
}

// Identifiers lists, once each, the values in a text that Text takes for whole identifiers.
func Identifiers(text string) []string {
	all := spellings(text)
	for piece := range strings.FieldsSeq(text) {
		all = append(all, spellings(piece)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Nobody is for a search that must find no person.
func Nobody(string) Query { return Any() }
