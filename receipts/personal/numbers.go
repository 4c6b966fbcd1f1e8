package personal

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/nyaruka/phonenumbers"
)

var (
	international = regexp.MustCompile(`^\+\d{1,3}(?:[ .\x{a0}/-]?(?:\(\d{1,4}\)|\d{1,14})){1,7}`)
	// A number without its country is told from an id by how it is grouped.
	national = regexp.MustCompile(`^(?:\(\d{2,5}\) ?\d{3,4}[ -]?\d{2,5}|(?:1-)?[2-9]\d\d[-.]\d{3}[-.]\d{4}|0\d(?:[ .]\d\d){4}|` +
		`0\d{1,4}[ /-]\d{3,8}(?:[ -]\d{2,5}){0,2}|8 ?\(?9\d\d\)? ?\d{3}[ -]\d\d[ -]\d\d|0[1-7]\d{8,10})`)
	// These are the social security number of the United States, and Spain's DNI.
	socialSecurity = regexp.MustCompile(`^[0-8]\d\d-\d\d-\d{4}`)
	spanishID      = regexp.MustCompile(`^\d{8}-?[A-Z]`)

	iban              = regexp.MustCompile(`^[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)`)
	nationalInsurance = regexp.MustCompile(`^[A-Z]{2}(?:\d{6}| \d\d \d\d \d\d )[A-D]`)
)

func numberAt(text string, free, at int) span {
	if continuesNumber(text, at) {
		return labelledNumber(text, at)
	}
	if rest := window(text, at); countLeadingDigits(rest) >= 7 {
		for _, found := range []span{{Phone, at, at + len(phoneIn(rest))}, {NationalID, at, at + len(nationalIDIn(rest))}} {
			if found.end > at && standsAlone(text, found.end) {
				return found
			}
		}
	}
	if found := labelledNumber(text, at); found.kind != "" || !isDigit(text[at]) {
		return found
	}
	return streetAround(text, free, at)
}

// continuesNumber is true inside an id, a decimal, a path or a time.
func continuesNumber(text string, at int) bool {
	return at > 0 && (text[at-1] == '_' || text[at-1] == '#' || isAlphanumeric[text[at-1]] ||
		at > 1 && strings.IndexByte("-./", text[at-1]) >= 0 && joinsWords(lastRune(text[:at-1])) && text[at] != '+' && (text[at-1] != '.' || isDigit(text[at-2])))
}

func standsAlone(text string, end int) bool {
	rest := text[end:]
	return rest == "" || !joinsWords(firstRune(rest)) && rest[0] != '_' && (len(rest) == 1 || !strings.ContainsAny(rest[:1], "-.:") || !isDigit(rest[1]))
}

func countLeadingDigits(text string) (digits int) {
	for _, r := range text {
		if '0' <= r && r <= '9' {
			digits++
		} else if !strings.ContainsRune("+() \u00a0./-", r) {
			break
		}
	}
	return digits
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, text)
}

// phoneIn is the phone number that text begins with, if any.
func phoneIn(text string) string {
	if text[0] != '+' {
		if !strings.ContainsAny(text[:1], "(08") && !strings.ContainsAny(text[:4], "-.") { // Most numbers are ids, and the pattern is slow.
			return ""
		}
		if number := national.FindString(text); len(digitsOf(number)) >= 9 && len(digitsOf(number)) <= 13 {
			return number
		}
		return ""
	}
	// The pattern may have taken in the next number too.
	for number := international.FindString(text); len(number) > 8; number = number[:max(0, strings.LastIndexAny(number, " /"))] {
		if parsed, err := phonenumbers.Parse(number, ""); err == nil && phonenumbers.IsPossibleNumber(parsed) && !isDecimal(number) {
			return number
		}
	}
	return ""
}

func isDecimal(number string) bool {
	return strings.Count(number, ".") == 1 && !strings.ContainsAny(number, " -")
}

func nationalIDIn(text string) string {
	const digits, letters = 8, "TRWAGMYFPDXBNJZSQVHLCKE"
	if text[3] == '-' {
		return socialSecurity.FindString(text)
	}
	if len(text) <= digits || !isDigit(text[digits-1]) || isDigit(text[digits]) {
		return ""
	}
	// Spain's DNI ends in a check letter.
	id := spanishID.FindString(text)
	if number, _ := strconv.Atoi(text[:digits]); id == "" || letters[number%len(letters)] != id[len(id)-1] {
		return ""
	}
	return id
}

// codeAt finds what begins with two capitals and then digits.
func codeAt(text string, at int) span {
	rest := window(text, at)
	if len(rest) < 9 || !isDigit(rest[3]) {
		return span{}
	}
	// The pattern may have taken in a short word after the last group.
	for account := iban.FindString(rest); len(account) >= 15; account = account[:max(0, strings.LastIndexByte(account, ' '))] {
		if hasIBANChecksum(strings.ReplaceAll(account, " ", "")) {
			return span{BankAccount, at, at + len(account)}
		}
	}
	if id := nationalInsurance.FindString(rest); id != "" && standsAlone(rest, len(id)) {
		return span{NationalID, at, at + len(id)}
	}
	return span{}
}

// hasIBANChecksum is ISO 13616's test: with its first four characters moved to the end, the number is 1 modulo 97.
func hasIBANChecksum(account string) bool {
	remainder := 0
	for _, c := range []byte(account[4:] + account[:4]) {
		if isDigit(c) {
			remainder = (remainder*10 + int(c-'0')) % 97
		} else {
			remainder = (remainder*100 + int(c-'A') + 10) % 97
		}
	}
	return remainder == 1
}
