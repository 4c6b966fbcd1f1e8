package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	segments "github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// unspaced are the scripts in which no space ends a word, or in which particles join it, as in Korean.
// Only a dictionary could part their words, so they are indexed by each character and each pair of neighbours.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
	{R16: []unicode.Range16{{Lo: 'ー', Hi: 'ー', Stride: 1}}}, // Both kana use it, so Unicode gives it to neither.
}

// optional is what people leave out when they type a word: accents, the vowel points of Hebrew and Arabic, and what cannot be seen.
// Other marks, such as Hindi's vowel signs, tell words apart.
var optional = []*unicode.RangeTable{
	{R16: []unicode.Range16{{Lo: 0x0300, Hi: 0x036F, Stride: 1}, {Lo: 0x0591, Hi: 0x05BD, Stride: 1}, {Lo: 0x064B, Hi: 0x065F, Stride: 1}}},
	unicode.Cf, unicode.Variation_Selector,
}

// plainLetters spells the Latin letters whose accent Unicode does not take apart.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe")

// fold gives one spelling to a word in any case, width or normal form, with or without its accents.
func fold(word string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.In(r, optional...) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(word)))
	return norm.NFC.String(plainLetters.Replace(bare))
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// indexedWords is the words by which a text can be found.
func indexedWords(text string) iter.Seq[string] { return words(text, true) }

// askedWords is the words that a text must have, to hold this one. They are among its indexedWords.
func askedWords(text string) iter.Seq[string] { return words(text, false) }

// words parts a text by Unicode's rules (UAX 29), and also at the punctuation that those keep in a word, so that "order" finds cancel_order.
// For ASCII, which is most of what is recorded, that comes to splitting at punctuation, and Terms.Of does the folding.
func words(text string, everyCharacter bool) iter.Seq[string] {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.FieldsFuncSeq(text, isPunctuation)
	}
	return func(yield func(string) bool) {
		s := splitter{everyCharacter: everyCharacter}
		for segment := segments.FromString(text); segment.Next(); s.endWord() {
			for character := graphemes.FromString(fold(segment.Value())); character.Next(); {
				s.add(character.Value())
			}
		}
		s.endRun()
		for _, word := range s.words {
			if !yield(word) {
				return
			}
		}
	}
}

// splitter gathers characters into words.
type splitter struct {
	everyCharacter bool // Of a run, and not only the pairs.
	words          []string
	word           []byte   // In a script that has spaces.
	run            []string // Neighbouring characters of one that has none.
}

func (s *splitter) add(character string) {
	switch first, _ := utf8.DecodeRuneInString(character); {
	case isPunctuation(first):
		s.endWord()
		s.endRun()
	case unicode.In(first, unspaced...):
		s.endWord()
		s.run = append(s.run, character)
	default:
		s.endRun()
		s.word = append(s.word, character...)
	}
}

func (s *splitter) endWord() {
	if len(s.word) > 0 {
		s.words, s.word = append(s.words, string(s.word)), s.word[:0]
	}
}

func (s *splitter) endRun() {
	if s.everyCharacter || len(s.run) == 1 {
		s.words = append(s.words, s.run...)
	}
	for i := 1; i < len(s.run); i++ {
		s.words = append(s.words, s.run[i-1]+s.run[i])
	}
	s.run = s.run[:0]
}
