package personal

import (
	"iter"
	"strings"
	"unicode"

	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Key is what the index of mentions files a text under. Different people can share one, so it only suggests where to look.
type Key string

// The keys of texts in which a person could lie unnoticed.
const (
	Uncased Key = "(uncased)"  // Its script has no capitals to tell a name by.
	TooLong Key = "(too long)" // It has more keys than are kept.
)

// mostKeys bounds what one event or file adds to the index.
const mostKeys = 20_000

// Keys are those of every text that holds the detail, however it is written there.
func (d Detail) Keys() []Key {
	switch d.Kind {
	case Address:
		return []Key{Key(mailbox.Canonical(d.Text))}
	case Phone: // With or without its country's code.
		digits := digitsOf(d.Text)
		return []Key{Key(digits[max(0, len(digits)-8):])}
	case Name:
		return NameKeys(d.Text)
	case Ref:
		return []Key{refKey(d.Text)}
	case BirthDate, Postcode: // Too many people share one.
		return nil
	default:
		return []Key{Key(squeezed(d.Text))}
	}
}

// squeezed is a text's letters and digits, made plain.
func squeezed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Plain(text))
}

// refKey is a ref's longest run with a digit, so that cus_8841 is also found in ticket-cus_8841.
func refKey(ref string) (longest Key) {
	for run := range strings.FieldsFuncSeq(ref, func(r rune) bool { return !joinsWords(r) }) {
		if len(run) > len(longest) && hasDigit(run) {
			longest = Key(strings.ToLower(run))
		}
	}
	return longest
}

// Refs finds the words that could be somebody's ref.
func Refs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !hasDigit(text) {
			return
		}
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isInRef(r) }) {
			if len(word) <= 64 && IsUnmistakable(word) && !yield(word) {
				return
			}
		}
	}
}

// Care is how much of a text is indexed. More costs more room.
type Care int

// The degrees of care. Each takes in the one before.
const (
	ForReplies  Care = iota // Details, and names that have their capitals.
	ForRequests             // Whatever could be a ref.
	ForNotes                // Names in any case.
)

// Mentions gathers the keys of some texts.
type Mentions struct {
	Care Care
	Keys []Key // Some may be there twice.
}

func (m *Mentions) add(keys ...Key) {
	if len(m.Keys) < mostKeys {
		m.Keys = append(m.Keys, keys...)
	} else {
		m.Keys[len(m.Keys)-1] = TooLong
	}
}

// Text adds a text's keys.
func (m *Mentions) Text(text string) {
	if len(text) < shortestWord || m.Care.passesOver(text) {
		return
	}
	for reading := range Readings(text, 4*shortestEncoded) {
		m.reading(reading)
	}
}

func (m *Mentions) reading(text string) {
	for _, detail := range joinNames(Find(text)) {
		m.add(detail.Keys()...)
	}
	mayBegin := unicode.IsUpper
	if m.Care == ForNotes {
		mayBegin = unicode.IsLetter
	}
	if strings.ContainsFunc(text, mayBegin) {
		for pair := range pairs(text, mayBegin) {
			m.add(pair.Key)
		}
	}
	if strings.ContainsFunc(text, isUncased) {
		m.add(Uncased)
	}
	if m.Care >= ForRequests {
		for ref := range Refs(text) {
			m.add(refKey(ref))
		}
	}
}

// JSON adds a document's keys.
func (m *Mentions) JSON(document doc.JSON) {
	var labelled []Detail
	for value := range document.Values() {
		if strings.Contains(value.Key, "@") {
			m.Text(value.Key)
		}
		if !value.IsNumber {
			m.Text(value.Text)
		}
		if detail, is := inField(value); is {
			labelled = append(labelled, detail)
		}
	}
	for _, detail := range joinNames(labelled) {
		m.add(detail.Keys()...)
	}
}
