// Package mailbox is the one reader of email addresses. It imports nothing of ours.
package mailbox

import (
	"net/mail"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

const longest = 254

var (
	spacedAt  = regexp.MustCompile(` *@ *`)
	spacedDot = regexp.MustCompile(`(@[^. ]+) *\. *`) // A domain goes on after its first dot, so no other word can begin there.
)

// Read finds the one address in what was typed or pasted, and gives it in lower case.
//
// It drops what cannot belong to an address: a name before angle brackets, "mailto:", a separator
// at the end, invisible characters, and spaces at either end, beside the @ or beside the domain's first dot.
// Any other space is refused, since "jane doe@example.com" may mean janedoe@, jane.doe@ or doe@.
func Read(typed string) (address string, ok bool) {
	text := strings.TrimRight(strings.TrimSpace(strings.Map(plain, typed)), ",; ")
	// Mail programs copy a name such as Doe, Jane without the quotes that it needs.
	if name, rest, found := strings.Cut(text, "<"); found && !strings.Contains(name, "@") {
		text = "<" + rest
	}
	if text = strings.TrimPrefix(strings.ToLower(text), "mailto:"); strings.Contains(text, " ") {
		text = spacedDot.ReplaceAllString(spacedAt.ReplaceAllString(text, "@"), "$1.")
	}
	parsed, err := mail.ParseAddress(text)
	if err != nil || strings.ContainsRune(parsed.Address, unicode.ReplacementChar) {
		return "", false
	}
	return parsed.Address, true
}

// plain drops an invisible character, and makes any kind of space an ordinary one.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r):
		return ' '
	default:
		return r
	}
}

// Parse is Read for an address that mail will be sent to.
func Parse(typed string) (address string, ok bool) {
	address, ok = Read(typed)
	// An address that needs its quotes would not survive being stored without them.
	if _, err := mail.ParseAddress(address); !ok || err != nil || len(address) > longest {
		return "", false
	}
	return address, true
}

// OrText is for a field that takes an address or something else, such as a name. What is no address stays as it was typed.
func OrText(typed string) string {
	if address, ok := Read(typed); ok {
		return address
	}
	return typed
}

// Canonical is equal for two spellings of one address: in any case, with or without a name, in punycode or not.
func Canonical(text string) string {
	address := strings.ToLower(strings.TrimSpace(text))
	if strings.Contains(address, "<") {
		address = OrText(address)
	}
	if local, domain, _ := strings.Cut(address, "@"); strings.Contains(domain, "xn--") {
		if readable, err := idna.ToUnicode(domain); err == nil {
			address = local + "@" + readable
		}
	}
	return norm.NFC.String(address)
}

// Spellings are an address's canonical form and, if that differs, its form in punycode.
func Spellings(text string) []string {
	address := Canonical(text)
	local, domain, _ := strings.Cut(address, "@")
	if utf8.RuneCountInString(domain) == len(domain) {
		return []string{address}
	}
	if encoded, err := idna.ToASCII(domain); err == nil && encoded != domain {
		return []string{address, local + "@" + encoded}
	}
	return []string{address}
}

// Same reports whether two addresses are known to reach one inbox.
func Same(a, b string) bool { return inbox(a) == inbox(b) }

func inbox(address string) string {
	local, domain, _ := strings.Cut(address, "@")
	local, _, _ = strings.Cut(local, "+")
	if domain == "gmail.com" || domain == "googlemail.com" {
		local, domain = strings.ReplaceAll(local, ".", ""), "gmail.com"
	}
	return local + "@" + domain
}
