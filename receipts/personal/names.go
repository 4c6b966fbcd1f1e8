package personal

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[Plain(word)] = true
	}
	return set
}

var (
	// A capitalised word after a title is a name, even if nobody has listed it.
	titles = setOf(`Mr Mrs Ms Miss Mx Dr Prof Herr Herrn Frau Mme Mlle Monsieur Madame Sr Sra Srta Señor Señora Pan Pani Panu Panie
		господин господина госпожа госпоже госпожи`)
	greetings = setOf("dear hi hello hey thanks hallo liebe lieber bonjour cher chère hola estimado estimada уважаемый уважаемая")
	// Such a word is part of a name only beside a title, a greeting or the rest of that name: "Dear May", but not "the May invoice".
	everyday = setOf(`january february march april may june july august september october november december mai juni juli abril mayo julio
		avril марта мая monday friday sunday summer winter spring autumn will mark bill grant chase pay price page case post cash hope day
		new long close cross love major read search ship store order free gift a an the he so do no to my in on or at be me us
		de da di du la le el del van von der den bin al customer client user test guest account team support sales`)
	particles = setOf("de da di du la le el del van von der den bin al y")
)

// endings are those that a name takes in Russian and Polish sentences, longest first. Short Polish ones would join Daniel and Daniela.
var endings = strings.Fields(Plain("iego iemu owi iej ому ему ого его ым им ом ем ой ей а я у ю е ы и ь"))

var adjectives = []string{"ski", "ska", "skim", "cki", "cka", "ckim"}

// stem is a word of a name, made plain, without its case ending.
func stem(word string) string {
	for _, ending := range endings {
		if endsIn(word, ending) && utf8.RuneCountInString(word[:len(word)-len(ending)]) >= shortestWord {
			return stem(word[:len(word)-len(ending)])
		}
	}
	for _, adjective := range adjectives {
		if rest := len(word) - len(adjective); rest >= shortestWord && endsIn(word, adjective) {
			return word[:rest+len("sk")]
		}
	}
	return word
}

// endsIn looks at the last byte first, which rules out nearly every ending without a call.
func endsIn(word, ending string) bool {
	return word != "" && word[len(word)-1] == ending[len(ending)-1] && strings.HasSuffix(word, ending)
}

func nameWords(name string) []string {
	return strings.FieldsFunc(Plain(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// IsFullName is false for one word, which could be anybody.
func IsFullName(name string) bool {
	return len(nameWords(name)) > 1 || isUncased(firstRune(name)) && utf8.RuneCountInString(name) > 1
}

// pairKey is the same for two words of a name in either order and in any case ending.
func pairKey(first, second string) Key {
	first, second = stem(first), stem(second)
	return Key(min(first, second) + " " + max(first, second))
}

// NameKeys are those under which a text that spells out this name is indexed.
func NameKeys(name string) []Key {
	if strings.ContainsFunc(name, isUncased) {
		return []Key{Uncased}
	}
	return pairKeys(nameWords(name))
}

func pairKeys(words []string) (keys []Key) {
	words = slices.DeleteFunc(words, func(word string) bool { return particles[word] || utf8.RuneCountInString(word) < 2 })
	for i := 1; i < len(words); i++ {
		keys = append(keys, pairKey(words[i-1], words[i]))
	}
	if len(words) > 2 { // Middle names are often left out.
		keys = append(keys, pairKey(words[0], words[len(words)-1]))
	}
	return keys
}

// Pair is two words in a row that may be somebody's name.
type Pair struct {
	Text string
	Key  Key
}

// pairs finds words in a row, as in "Greta Holm", "HOLM, Greta" and "GretaHolm".
func pairs(text string, mayBegin func(rune) bool) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		last, lastEnd, reach := -1, 0, 0
		for start, end := range letterRuns(text) {
			word := text[start:end]
			follows := last >= 0 && start-reach <= 2 && strings.Trim(text[reach:start], " ,.-_+\n\u00a0") == ""
			switch {
			case follows && (utf8.RuneCountInString(word) == 1 || len(word) <= 3 && particles[strings.ToLower(word)]):
				reach = end // An initial or a "van" stands between the two.
			case !mayBegin(firstRune(word)) || utf8.RuneCountInString(word) == 1:
				last = -1
			case follows && !yield(Pair{text[last:end], pairKey(Plain(text[last:lastEnd]), Plain(word))}):
				return
			default:
				last, lastEnd, reach = start, end, end
			}
		}
	}
}

// letterRuns gives the bounds of each word that has no digit. A capital after a small letter begins a new one.
func letterRuns(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, isCode, before := -1, false, ' '
		for at, r := range text {
			inWord := joinsWords(r)
			if start >= 0 && (!inWord || unicode.IsUpper(r) && unicode.IsLower(before)) {
				if !isCode && !yield(start, at) {
					return
				}
				start, isCode = -1, isCode && inWord
			}
			if inWord && start < 0 {
				start = at
			}
			isCode, before = isCode || unicode.IsDigit(r), r
		}
		if start >= 0 && !isCode {
			yield(start, len(text))
		}
	}
}
