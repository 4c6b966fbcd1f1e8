// Package input tidies and checks what callers send, by the tags of its type. The API's OpenAPI document comes from the same tags.
//
//	required:"true"          it cannot be empty
//	missing:"…"              what to say if it is empty, or is no address or none of its codes
//	is:"name", is:"text"     trimmed, and no longer than MostName or MostText; in a list, blank ones are dropped
//	is:"code"                a name in the one spelling of a code
//	is:"email", is:"contact" an address; a contact may be a name instead
//	is:"mailbox"             an address that mail will be sent to
//	longest:"200"            typed words, or a list of them: trimmed, made fit to store, and no more characters than this
//	is:"lines"               typed words in which a form's line ends become \n
//	is:"json", is:"object"   any JSON value, or an object, nested no deeper than MostDepth
//	is:"exact"               JSON that will be hashed, so that no object in it may have a name twice
//	is:"apart"               the use case checks it by itself, when it comes to it
//	is:"rows"                a list whose blank items are dropped
//	enum:"a,b"               one of these codes
//	most:"people"            no more items or bytes than the limit of that name, or than a number
//	minimum, maximum         the range of a number
//	for:"a,b"                it belongs only where the struct's Kind is one of these
//	needed:"a,b"             it is required where the struct's Kind is one of these
//
// A struct that is optional and empty is not checked. What tags cannot say goes in a Refiner.
package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/counterfoil-app/counterfoil/access/fault"
)

// The limits that tags name.
const (
	MostName     = 500    // Bytes in an id or a name.
	MostText     = 20_000 // Bytes in a description or a note.
	MostItems    = 1_000
	MostPeople   = 10_000
	MostExpected = 256 << 10 // Bytes.
	MostDepth    = 64
)

var limits = map[string]int{"copies": 100, "items": MostItems, "people": MostPeople, "expected": MostExpected}

// A Refiner has rules that its tags cannot say. Refine runs once its fields are tidy, and names them as if it stood alone.
type Refiner interface{ Refine(*Checker) }

// Checker gives fields their one spelling, and collects what is wrong with them.
type Checker struct {
	fault.Fields
	// TooLong, if it is set, says in a form's own words that typed words have more characters than this.
	TooLong func(longest int) string

	isForm bool
}

// Check tidies the struct that request points to, and names everything that is wrong with it.
func Check(request any) error {
	var c Checker
	c.Check(request)
	return c.Err()
}

// Form is Check for what somebody may have typed. Names get their one spelling, a list is one field, and a limit is said in a whole sentence.
// The caller can go on to add what only it can tell.
func Form[Request any](request *Request) Checker {
	c := Checker{isForm: true}
	c.Check(request)
	return c
}

func (c *Checker) rename(from int, prefix string) {
	for i := from; i < len(c.Fields); i++ {
		c.Fields[i].Name = strings.Trim(prefix+"."+c.Fields[i].Name, ".")
	}
}

// Faults reports whether a field is already known to be wrong, so that a Refiner need not say so twice.
func (c *Checker) Faults(field string) bool {
	return slices.ContainsFunc(c.Fields, func(f fault.Field) bool { return f.Name == field })
}

// Item names one item of a list.
func Item(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }

// Text trims a text, and holds it to a length.
func (c *Checker) Text(field string, value *string, most int) {
	if *value = strings.TrimSpace(*value); c.isForm {
		*value = Name(*value)
	}
	switch {
	case len(*value) <= most:
	case c.isForm:
		c.Add(field, "Shorten this to %d bytes or fewer.", most)
	default:
		c.Add(field, "is longer than the limit of %d bytes", most)
	}
}

// Required is Text for one that cannot be empty.
func (c *Checker) Required(field string, value *string, most int) {
	if c.Text(field, value, most); *value == "" {
		c.Add(field, "is required")
	}
}

// Words tidies typed words, and holds them to a number of characters.
func (c *Checker) Words(field string, value *string, longest int) {
	switch *value = Storable(*value); {
	case utf8.RuneCountInString(*value) <= longest:
	case c.TooLong != nil:
		c.Add(field, "%s", c.TooLong(longest))
	case c.isForm:
		c.Add(field, "Use at most %d characters for the %s.", longest, field)
	default:
		c.Add(field, "is longer than the limit of %d characters", longest)
	}
}

// Storable trims text, and takes out what PostgreSQL's text cannot hold.
func Storable(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", ""))
}

// Lines gives text the one line end. A form sends another.
func Lines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

var codeSeparators = strings.NewReplacer(" ", "_", "-", "_")

// Name gives the one spelling of a name, whose accents a keyboard or a file may give apart from their letters.
func Name(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// Code gives the one spelling of a code, so that "Subscription change" is subscription_change.
func Code(code string) string {
	return codeSeparators.Replace(strings.ToLower(Name(code)))
}
