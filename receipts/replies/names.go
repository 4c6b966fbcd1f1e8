package replies

import "strings"

// Providers spell one name as errorCode, error_code and Error-Code. Names are compared folded:
// in lower case, with only their letters and digits.

// longestName bounds the keys and state words that are looked up. Longer text is not a name.
const longestName = 64

// folding maps a byte to its folded form, or to zero when it is dropped.
var folding = func() (table [256]byte) {
	for c := range 256 {
		switch {
		case 'A' <= c && c <= 'Z':
			table[c] = byte(c) + 'a' - 'A'
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c >= 0x80:
			table[c] = byte(c)
		}
	}
	return table
}()

func appendFolded(to []byte, name string) []byte {
	for i := range len(name) {
		if c := folding[name[i]]; c != 0 {
			to = append(to, c)
		}
	}
	return to
}

func fold(name string) string {
	if folded := appendFolded(make([]byte, 0, 128), name); string(folded) != name {
		return string(folded)
	}
	return name
}

// spells reports whether name folds to folded.
func spells(name, folded string) bool {
	at := 0
	for i := range len(name) {
		if c := folding[name[i]]; c != 0 {
			if at == len(folded) || folded[at] != c {
				return false
			}
			at++
		}
	}
	return at == len(folded)
}

// phrase is text as lower-case words with a space on each side of every word.
type phrase string

// phraseOf splits texts at punctuation and at the humps of camelCase.
func phraseOf(texts ...string) phrase {
	words := append(make([]byte, 0, 128), ' ')
	for _, text := range texts {
		for i := range len(text) {
			c := folding[text[i]]
			if (c == 0 || startsHump(text, i)) && words[len(words)-1] != ' ' {
				words = append(words, ' ')
			}
			if c != 0 {
				words = append(words, c)
			}
		}
		if words[len(words)-1] != ' ' {
			words = append(words, ' ')
		}
	}
	return phrase(words)
}

func startsHump(text string, i int) bool {
	upper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	lower := func(c byte) bool { return 'a' <= c && c <= 'z' }
	return i > 0 && upper(text[i]) && (lower(text[i-1]) || i+1 < len(text) && lower(text[i+1]))
}

// index is where the first of the terms stands, or -1.
func (p phrase) index(list terms) int {
	for at := 0; at < len(p)-1; at++ {
		if p[at] != ' ' {
			continue
		}
		for _, term := range list.startingLike(p[at+1]) {
			if strings.HasPrefix(string(p[at+1:]), term) {
				return at
			}
		}
	}
	return -1
}

func (p phrase) has(list terms) bool { return p.index(list) >= 0 }

// terms are words and runs of words to find in a phrase, filed by the low bits of their first byte.
type terms [][]string

const termFiles = 32

// startingLike holds every term that starts with the byte, and may hold others.
func (t terms) startingLike(initial byte) []string {
	if t == nil {
		return nil
	}
	return t[initial%termFiles]
}

// UnmarshalText reads terms set apart by spaces. An underscore joins words, and a final * lets a word go on.
func (t *terms) UnmarshalText(text []byte) error {
	*t = make(terms, termFiles)
	for term := range strings.FieldsSeq(string(text)) {
		stem, open := strings.CutSuffix(strings.ReplaceAll(term, "_", " "), "*")
		if !open {
			stem += " "
		}
		(*t)[term[0]%termFiles] = append(t.startingLike(term[0]), stem)
	}
	return nil
}

// names is a set of folded names.
type names map[string]bool

// UnmarshalText reads names set apart by spaces.
func (s *names) UnmarshalText(text []byte) error {
	*s = names{}
	for name := range strings.FieldsSeq(string(text)) {
		(*s)[fold(name)] = true
	}
	return nil
}

func (s names) has(name string) bool { return lookUp(s, name) }

// lookUp finds a name, in any spelling, in a table of folded names.
func lookUp[V any](table map[string]V, name string) (found V) {
	if len(name) > longestName || len(table) == 0 {
		return found
	}
	var buffer [longestName]byte
	return table[string(appendFolded(buffer[:0], name))]
}
