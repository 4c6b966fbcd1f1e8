package personal

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// shortestWord is the least that is searched for inside text. A shorter ref,
// such as 17, would match every count, so it matches only a whole value.
const shortestWord = 3

// Finder finds known people in text, as whole words in any letter case and with or without accents.
// Its cost grows with the text, and not with the number of people. The zero value knows nobody.
type Finder struct {
	whole spellings // Of addresses, refs and names.
	words spellings // Of the words in names, and their stems.
}

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue")

func withoutUmlauts(text string) string {
	if strings.IndexByte(text, "ä"[0]) < 0 { // They all begin with this byte, and a Replacer copies whatever it is given.
		return text
	}
	return umlauts.Replace(text)
}

// Add teaches it somebody's address, ref or whole name. The first to be given a spelling keeps it.
func (f *Finder) Add(spelling string, who int) {
	if spelling == "" {
		return
	}
	if plain := Plain(spelling); !everyday[plain] {
		f.whole.add(plain, who)
	}
	if written := withoutUmlauts(spelling); written != spelling {
		f.Add(written, who)
	}
}

// AddWords teaches it each word of somebody's name: "Dear Maria", but not "mark as paid".
func (f *Finder) AddWords(name string, who int) {
	for _, word := range nameWords(name) {
		if utf8.RuneCountInString(word) < 2 {
			continue
		}
		if isUncased(firstRune(word)) {
			f.whole.add(word, who)
		} else {
			f.words.add(word, who)
			f.words.add(stem(word), who)
		}
	}
	if written := withoutUmlauts(name); written != name {
		f.AddWords(written, who)
	}
}

// Replace returns text with each person replaced by what with gives.
func (f *Finder) Replace(text string, with func(who int, spelled string) string) string {
	if f.whole.longest+f.words.longest == 0 {
		return text
	}
	var out []byte
	copied, escaped := 0, false
	for at := 0; at < len(text); at = nextStart(text, at, escaped) {
		if escaped = escaped || text[at] == '\\' || text[at] == '%'; at < copied || text[at] == ' ' {
			continue
		}
		if who, end := f.match(text, at); end > 0 {
			out = append(append(out, text[copied:at]...), with(who, text[at:end])...)
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}

// nextStart is the next place at which a spelling could start: anywhere but inside a word.
func nextStart(text string, at int, escaped bool) int {
	end := wordEnd(text, at)
	if end == at {
		_, size := utf8.DecodeRuneInString(text[at:])
		return at + size
	}
	for inside := at + 1; escaped && inside < min(end, at+len("%20")); inside++ {
		if utf8.RuneStart(text[inside]) && followsEscape(text, inside) {
			return inside
		}
	}
	return end
}

// match gives whoever is spelled from this place on, and where that ends, or 0.
func (f *Finder) match(text string, at int) (who, end int) {
	start := startOf(text[at:])
	if f.whole.starts.has(start) {
		who, end = f.matchWhole(text, at)
	}
	if end == 0 && f.words.starts.has(start) {
		return f.matchWord(text, at)
	}
	return who, end
}

// Finds reports whether anyone is in the text.
func (f *Finder) Finds(text string) bool {
	return f.Replace(text, func(int, string) string { return "" }) != text
}

// matchWhole gives the longest spelling that starts here, and where it ends, or 0.
func (f *Finder) matchWhole(text string, start int) (who, end int) {
	plain, prefix := make([]byte, 0, 64), uint32(0)
	for at := start; at < len(text) && len(plain) <= f.whole.longest; {
		r, size := utf8.DecodeRuneInString(text[at:])
		hashed := len(plain)
		plain, at = appendPlain(plain, r), at+size
		for _, c := range plain[hashed:] {
			if prefix = extend(prefix, c); !f.whole.prefixes.has(prefix) {
				return who, end
			}
		}
		if !endsWord(text, at) || len(plain) < shortestWord && at-start < len(text) {
			continue
		}
		if found, is := f.whole.owners[string(plain)]; is {
			who, end = found, at
		}
	}
	return who, end
}

func (f *Finder) matchWord(text string, start int) (who, end int) {
	end = wordEnd(text, start)
	who, isKnown := f.owner(text[start:end])
	if !isKnown {
		return 0, 0
	}
	if unicode.IsUpper(firstRune(text[start:])) && !everyday[Plain(text[start:end])] {
		return who, end
	}
	isTheirs := func(neighbour string) bool {
		owner, isKnown := f.owner(neighbour)
		return isKnown && owner == who && !strings.EqualFold(neighbour, text[start:end])
	}
	before, after := wordBefore(text, start), strings.TrimLeft(text[end:], " ,")
	if titles[Plain(before)] || greetings[Plain(before)] || isTheirs(before) || isTheirs(after[:wordEnd(after, 0)]) ||
		isTheirs(wordBefore(text, len(strings.TrimRight(text[:start], " ,")))) {
		return who, end
	}
	return 0, 0
}

func (f *Finder) owner(word string) (who int, isKnown bool) {
	if len(word) > 4*max(f.whole.longest, f.words.longest) {
		return 0, false
	}
	plain := Plain(word)
	if who, isKnown = f.words.owners[plain]; !isKnown {
		who, isKnown = f.words.owners[stem(plain)]
	}
	return who, isKnown
}

// followsEscape lets a word start in "\nMaria" and in "%20Maria".
func followsEscape(text string, at int) bool {
	return (at >= 2 && text[at-2] == '\\') || (at >= 3 && text[at-3] == '%')
}
