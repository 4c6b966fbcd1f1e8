package personal

import (
	"encoding/base64"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// shortestEncoded is the least base64 that can hold a name.
const shortestEncoded = 8

// Readings gives a text without its escapes, and then whatever is readable in its runs of base64 of at least some length.
func Readings(text string, shortest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for left := []string{text}; len(left) > 0; left = left[1:] {
			reading := unescape(left[0])
			if !yield(reading) {
				return
			}
			if hasRun(reading, shortest) {
				left = append(left, textsInBase64(reading, shortest)...)
			}
		}
	}
}

// escapes are those of a URL, and of JSON that is held in a string.
var escapes = regexp.MustCompile(`%[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\[nrt]`)

func unescape(text string) string {
	if !strings.ContainsAny(text, `%\`) {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		code, err := strconv.ParseUint(strings.TrimLeft(escape, `%\u`), 16, 16)
		switch {
		case err != nil:
			return " "
		case escape[0] == '%':
			return string([]byte{byte(code)})
		default:
			return string(rune(code))
		}
	})
}

// hasRun spares most texts the pattern below. Base64 of a few words always has a capital.
func hasRun(text string, shortest int) bool {
	run, hasCapital := 0, false
	for i := range len(text) {
		if c := text[i]; isAlphanumeric[c] || c == '+' || c == '/' || c == '-' || c == '_' {
			run, hasCapital = run+1, hasCapital || 'A' <= c && c <= 'Z'
		} else {
			run, hasCapital = 0, false
		}
		if run >= shortest && hasCapital {
			return true
		}
	}
	return false
}

var (
	// base64Run takes in the line breaks of a mail's body.
	base64Run   = regexp.MustCompile(`(?:[\w+/-]{60,}\s{1,2})+[\w+/-]*|[\w+/-]{8,}`)
	toStandard  = strings.NewReplacer("-", "+", "_", "/", "\r", "", "\n", "", "\t", "", " ", "")
	readableRun = regexp.MustCompile(`(?:[\s -~]|\p{L}|\p{M}){6,}`)
)

// textsInBase64 gives what is readable once decoded, from each of the four places where the encoding may start. Each is shorter than text.
func textsInBase64(text string, shortest int) (texts []string) {
	for _, run := range base64Run.FindAllString(text, -1) {
		run = toStandard.Replace(run)
		for start := 0; start < 4 && len(run) >= shortest; start++ {
			decoded, _ := base64.RawStdEncoding.DecodeString(run[start:]) // A stray last character leaves the rest decoded.
			for _, readable := range readableRun.FindAllString(string(decoded), -1) {
				if len(readable) >= shortest/2 { // Shorter runs turn up in any bytes by chance.
					texts = append(texts, readable)
				}
			}
		}
	}
	return texts
}
