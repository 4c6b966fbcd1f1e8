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
	whole   map[string]int // Who has a spelling, which is made plain.
	words   map[string]int // Who has a word in their name, by the word and by its stem.
	longest int
	starts  [16]uint64 // A bit for how each spelling starts, which rules out nearly every word at once.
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
	if plain := Plain(spelling); !everyday[plain] {
		f.index(&f.whole, plain, who)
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
			f.index(&f.whole, word, who)
		} else {
			f.index(&f.words, word, who)
			f.index(&f.words, stem(word), who)
		}
	}
	if written := withoutUmlauts(name); written != name {
		f.AddWords(written, who)
	}
}

func (f *Finder) index(table *map[string]int, plain string, who int) {
	if _, taken := (*table)[plain]; taken || plain == "" {
		return
	}
	if *table == nil {
		*table = map[string]int{}
	}
	(*table)[plain], f.longest = who, max(f.longest, len(plain))
	start := startOf(plain)
	f.starts[start/64] |= 1 << (start % 64)
}

// startOf hashes the first letters of the word that text begins with.
func startOf(text string) (hash uint32) {
	const kinds, lowerCase = 64 * uint32(len(Finder{}.starts)), 0x20
	if len(text) >= shortestWord && text[0]|text[1]|text[2] < utf8.RuneSelf && isAlphanumeric[text[0]] && isAlphanumeric[text[1]] &&
		isAlphanumeric[text[2]] {
		return ((uint32(text[0]|lowerCase)*37+uint32(text[1]|lowerCase))*37 + uint32(text[2]|lowerCase)) % kinds
	}
	plain := make([]byte, 0, 32)
	for at, r := range text {
		if at > 0 && !joinsWords(r) || len(plain) >= 4*shortestWord {
			break
		}
		if plain = appendPlain(plain, r); !joinsWords(r) {
			break
		}
	}
	for letters := 0; letters < shortestWord && len(plain) > 0; letters++ {
		r, size := utf8.DecodeRune(plain)
		if hash, plain = hash*37+uint32(r), plain[size:]; !joinsWords(r) {
			break
		}
	}
	return hash % kinds
}

// Replace returns text with each person replaced by what with gives.
func (f *Finder) Replace(text string, with func(who int, spelled string) string) string {
	if f.longest == 0 {
		return text
	}
	var out []byte
	copied, inWord, escaped := 0, false, false
	for at, r := range text {
		wasInWord := inWord
		if inWord = joinsWords(r); wasInWord && inWord && (!escaped || !followsEscape(text, at)) {
			continue
		}
		if escaped = escaped || r == '\\' || r == '%'; at < copied || r == ' ' {
			continue
		}
		if start := startOf(text[at:]); f.starts[start/64]&(1<<(start%64)) == 0 {
			continue
		}
		who, end := f.matchWhole(text, at)
		if end == 0 {
			who, end = f.matchWord(text, at)
		}
		if end > 0 {
			out = append(append(out, text[copied:at]...), with(who, text[at:end])...)
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}

// Finds reports whether anyone is in the text.
func (f *Finder) Finds(text string) bool {
	return f.Replace(text, func(int, string) string { return "" }) != text
}

// matchWhole gives the longest spelling that starts here, and where it ends, or 0.
func (f *Finder) matchWhole(text string, start int) (who, end int) {
	plain := make([]byte, 0, 64)
	for at := start; at < len(text) && len(plain) <= f.longest; {
		r, size := utf8.DecodeRuneInString(text[at:])
		plain, at = appendPlain(plain, r), at+size
		if !endsWord(text, at) || len(plain) < shortestWord && at-start < len(text) {
			continue
		}
		if found, is := f.whole[string(plain)]; is {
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
	if len(f.words) == 0 || len(word) > 4*f.longest {
		return 0, false
	}
	plain := Plain(word)
	if who, isKnown = f.words[plain]; !isKnown {
		who, isKnown = f.words[stem(plain)]
	}
	return who, isKnown
}

// followsEscape lets a word start in "\nMaria" and in "%20Maria".
func followsEscape(text string, at int) bool {
	return (at >= 2 && text[at-2] == '\\') || (at >= 3 && text[at-3] == '%')
}
