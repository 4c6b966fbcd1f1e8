package personal

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is a kind of personal detail.
type Kind string

// The kinds.
const (
	Address     Kind = "address" // For email.
	Phone       Kind = "phone"
	BankAccount Kind = "bank_account"
	NationalID  Kind = "national_id"
	Name        Kind = "name"
	Street      Kind = "street"
	Postcode    Kind = "postcode"
	BirthDate   Kind = "birth_date"
	Ref         Kind = "ref"
)

// Detail is something that tells of a person, as it was written.
type Detail struct {
	Kind Kind   `json:"kind" enum:"address,phone,bank_account,national_id,name,street,postcode,birth_date,ref"`
	Text string `json:"text"`
}

type span struct {
	kind       Kind
	start, end int
}

// Find lists the details in a text that can be told by their shape, or by a label such as "Tel:" or "last_name=".
func Find(text string) (found []Detail) {
	for _, s := range scan(text) {
		found = append(found, Detail{s.kind, text[s.start:s.end]})
	}
	return found
}

// Replace returns text with each detail replaced by what with gives.
func Replace(text string, with func(Detail) string) string {
	spans := scan(text)
	if spans == nil {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, s := range spans {
		out.WriteString(text[copied:s.start] + with(Detail{s.kind, text[s.start:s.end]}))
		copied = s.end
	}
	return out.String() + text[copied:]
}

func scan(text string) []span {
	if isPlainProse(text) || isPlainID(text) {
		return nil
	}
	return scanWords(text)
}

// scanWords tries a pattern only where its first characters fit, since every recorded text is scanned.
func scanWords(text string) (spans []span) {
	for at, free := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end := max(wordEnd(text, at), at+size)
		var found span
		switch {
		case r == '@':
			found = addressAround(text, free, at)
		case r == ':' || r == '=':
			found = assignedAfter(text, at)
		case r == '+' || r == '(' || unicode.IsDigit(r):
			found = numberAt(text, free, at)
		case unicode.IsUpper(r):
			found = capitalAt(text, at, end)
		case hasDigit(text[at:end]):
			found = labelledNumber(text, at)
		}
		if at = end; found.kind != "" && found.start >= free && !isLocalPart(text, found) {
			spans, at, free = append(spans, found), max(found.end, end), found.end
		}
	}
	return spans
}

// isLocalPart leaves "+4930123456@sms.example" to be found whole.
func isLocalPart(text string, s span) bool { return strings.HasPrefix(text[s.end:], "@") }

var domain = regexp.MustCompile(`^@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.(?:xn--[a-z0-9-]+|[a-zA-Z]{2,}|\p{Cyrillic}{2,}|\pL{2,})`)

func addressAround(text string, free, at int) span {
	before := text[max(free, at-64):at]
	local := before[len(strings.TrimRightFunc(before, func(r rune) bool { return joinsWords(r) || strings.ContainsRune("._%+-'", r) })):]
	if strings.HasSuffix(before[:len(before)-len(local)], `\`) && len(local) > 1 { // As in "\nanna@".
		local = local[1:]
	}
	local, host := strings.TrimLeft(local, ".'"), domain.FindString(window(text, at))
	if local == "" || host == "" {
		return span{}
	}
	return span{Address, at - len(local), at + len(host)}
}

func window(text string, at int) string { return text[at:min(len(text), at+120)] }

var capitalisedWords = regexp.MustCompile(`^\p{Lu}[\pL\pM'’-]+(?: \p{Lu}[\pL\pM'’-]+){0,2}`)

func capitalAt(text string, at, end int) span {
	if found := codeAt(text, at); found.kind != "" {
		return found
	}
	if hasDigit(text[at:end]) {
		return labelledNumber(text, at)
	}
	// Only as a title is written, so that "MS Teams" and "DR Plan" are nobody.
	if before := wordBefore(text, at); len(before) > 1 && unicode.IsLower(lastRune(before)) && titles[Plain(before)] &&
		(unicode.IsUpper(firstRune(before)) || len(before) > 5) {
		if name := capitalisedWords.FindString(window(text, at)); name != "" {
			return span{Name, at, at + len(name)}
		}
	}
	return span{}
}

var (
	streetAfterNumber = regexp.MustCompile(`^\d{1,5}[a-zA-Z]?,? (?:(?:\p{Lu}[\pL'’-]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Drive|Lane|Way|Boulevard|` +
		`Blvd|Court|Close|Place|Square|Terrace)\b|(?:rue|avenue|boulevard|impasse|chemin) (?:de la |de l['’]|des |du |de )?\p{Lu}[\pL-]+(?: \p{Lu}[\pL-]+)?)`)
	streetBeforeNumber = regexp.MustCompile(`(?:(?:\p{Lu}[\pL-]+ (?:Straße|Strasse|Str\.|Weg|Allee|Platz)|\p{Lu}[\pL-]*(?:straße|strasse|str\.|weg|gasse|` +
		`platz|allee|gatan|straat))|(?:ul\.|ulica|[Cc]alle|Avenida|Via|ул\.|улица) (?:de |del )?\p{Lu}[\pL-]+(?: \p{Lu}[\pL-]+)?,?(?: д\.)?) $`)
	houseNumber = regexp.MustCompile(`^\d{1,4}[a-zA-Z]?\b`)
)

func streetAround(text string, free, at int) span {
	end := wordEnd(text, at)
	if end-at > 6 {
		return span{}
	}
	if end < len(text) && (text[end] == ' ' || text[end] == ',') {
		if street := streetAfterNumber.FindString(window(text, at)); street != "" {
			return span{Street, at, at + len(street)}
		}
	}
	before := text[max(free, at-60):at]
	if !strings.HasSuffix(before, " ") || !strings.ContainsFunc(before[max(0, len(before)-30):], unicode.IsUpper) {
		return span{}
	}
	if street, number := streetBeforeNumber.FindString(before), houseNumber.FindString(text[at:end]); street != "" && number != "" {
		return span{Street, at - len(street), at + len(number)}
	}
	return span{}
}
