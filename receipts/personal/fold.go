// Package personal finds people in text: those whom it is told of, by name, and anyone's address, phone number, bank account or national id.
//
// Hiding, the index of mentions and erasure all ask it, so what one of them can find, the others can too.
package personal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Plain is text as names are compared: in lower case, without accents, and with single spaces.
func Plain(text string) string {
	plain := make([]byte, 0, 64)
	for _, r := range strings.TrimSpace(text) {
		plain = appendPlain(plain, r)
	}
	if string(plain) == text { // As most are, which spares a copy.
		return text
	}
	return string(plain)
}

// unaccented are the letters that Unicode does not take apart.
var unaccented = map[rune]string{'ß': "ss", 'ł': "l", 'ø': "o", 'đ': "d", 'æ': "ae", 'œ': "oe", 'ı': "i", 'ς': "σ", '’': "'"}

func appendPlain(plain []byte, r rune) []byte {
	if ' ' < r && r < utf8.RuneSelf {
		return append(plain, lowerASCII[r])
	}
	return appendOther(plain, r)
}

var lowerASCII = func() (lower [utf8.RuneSelf]byte) {
	for r := range lower {
		lower[r] = byte(unicode.ToLower(rune(r)))
	}
	return lower
}()

// appendOther stands apart so that appendPlain is inlined.
func appendOther(plain []byte, r rune) []byte {
	switch r = unicode.ToLower(r); {
	case unicode.IsSpace(r) && len(plain) > 0 && plain[len(plain)-1] == ' ':
		return plain
	case unicode.IsSpace(r):
		return append(plain, ' ')
	case r < utf8.RuneSelf:
		return append(plain, byte(r))
	case unaccented[r] != "":
		return append(plain, unaccented[r]...)
	}
	for _, part := range norm.NFD.String(string(r)) {
		if !isAccent(part) {
			plain = utf8.AppendRune(plain, part)
		}
	}
	return plain
}

// isAccent leaves out the marks of scripts such as Devanagari, where they are letters' vowels.
func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }

// joinsWords is false for scripts that have no capitals, most of which put no spaces between words.
func joinsWords(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return isAlphanumeric[r]
	}
	return joinsBeyondASCII(r)
}

// joinsBeyondASCII stands apart so that joinsWords, which sees every recorded character, is inlined.
func joinsBeyondASCII(r rune) bool {
	return isAccent(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Digit)
}

// isAlphanumeric is true of ASCII's letters and digits, and of no other byte.
var isAlphanumeric = *bytesOf(smallLetters + strings.ToUpper(smallLetters) + "0123456789")

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

func isUncased(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) && !joinsWords(r) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// wordEnd is where the run of letters and digits from start ends.
func wordEnd(text string, start int) int {
	for start < len(text) && isAlphanumeric[text[start]] {
		start++
	}
	for at, r := range text[start:] {
		if !joinsWords(r) {
			return start + at
		}
	}
	return len(text)
}

// wordBefore is the word that ends just before at, with only spaces or a full stop between.
func wordBefore(text string, at int) string {
	before := strings.TrimRight(text[max(0, at-64):at], ". \u00a0")
	return before[len(strings.TrimRightFunc(before, joinsWords)):]
}

// endsWord reports whether a word can end, or begin, at this place.
func endsWord(text string, at int) bool {
	if 0 < at && at < len(text) && text[at-1]|text[at] < utf8.RuneSelf {
		return !isAlphanumeric[text[at-1]] || !isAlphanumeric[text[at]]
	}
	return at == len(text) || !joinsWords(lastRune(text[:at])) || !joinsWords(firstRune(text[at:]))
}
