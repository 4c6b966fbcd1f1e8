package personal

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// roles are the words for a person in the names of fields.
const roles = "customer user client patient member subscriber passenger guest buyer employee person recipient contact requester holder"

// labels say what kind of detail follows them. They are written without case or separators.
var labels = func() map[string]Kind {
	table := map[string]Kind{}
	for kind, words := range map[Kind]string{
		Name: `firstname lastname middlename givenname familyname fullname maidenname surname forename cardholder accountholder
			vorname nachname prenom apellido apellidos nazwisko`,
		Street:      "street streetaddress address1 address2 addressline1 addressline2 line1 line2 strasse homeaddress",
		Postcode:    "zip zipcode postcode postalcode plz",
		BirthDate:   "dob dateofbirth birthdate birthday born geburtsdatum geboren",
		Phone:       "phone phonenumber mobile mobilenumber tel telephone telefon telefono msisdn whatsapp fax",
		BankAccount: `iban accountnumber accountno bankaccount bankaccountnumber sortcode routingnumber kontonummer konto`,
		NationalID: `ssn socialsecuritynumber nationalid nationalidnumber passport passportnumber taxid taxnumber steuerid nino
			nationalinsurancenumber pesel dni snils personnummer driverslicense drivinglicence`,
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] = kind
		}
	}
	for role := range strings.FieldsSeq(roles) {
		table[role+"name"] = Name
		for _, ending := range []string{"", "s", "id", "ids", "ref", "number"} {
			table[role+ending] = Ref
		}
	}
	return table
}()

// labelEndings has the ending of every label, which rules out most names without a look-up.
var labelEndings = func() (endings filter) {
	for label := range labels {
		endings.add(endingOf([]byte(label)))
	}
	return endings
}()

func endingOf(name []byte) (hash uint32) {
	for _, c := range name[max(0, len(name)-shortestWord):] {
		hash = extend(hash, c)
	}
	return hash
}

// KindOf is what a field's name or path says of its value, by its last words: billing.last_name, customerPhone.
func KindOf(label string) Kind {
	label = label[max(0, len(label)-32):]
	joined, starts := make([]byte, 0, 32), make([]int, 0, 8)
	before := byte(' ')
	for i := range len(label) {
		c := label[i]
		if isAlphanumeric[c] {
			if !isAlphanumeric[before] || 'A' <= c && c <= 'Z' && before > 'Z' {
				starts = append(starts, len(joined))
			}
			joined = append(joined, c|0x20)
		}
		before = c
	}
	if !labelEndings.has(endingOf(joined)) {
		return ""
	}
	for _, start := range starts[max(0, len(starts)-3):] {
		if kind := labels[string(joined[start:])]; kind != "" {
			return kind
		}
	}
	return ""
}

// Labelled is the detail that a value is, by the name of its field. It reports false if the value does not fit the name.
func Labelled(label, value string) (Detail, bool) {
	kind := KindOf(label)
	if kind == "" {
		return Detail{}, false
	}
	if value = strings.TrimSpace(value); len(value) < 2 || len(value) > 120 || strings.ContainsAny(value, "@⟦{[") {
		return Detail{}, false
	}
	switch kind {
	case Name:
		return Detail{kind, value}, !hasDigit(value) && !blanks[value]
	case Street:
		return Detail{kind, value}, len(value) > 4
	case Postcode:
		return Detail{kind, value}, len(value) <= 10 && len(digitsOf(value)) >= 2
	case BirthDate:
		return Detail{kind, value}, len(digitsOf(value)) >= 4
	case Ref:
		return Detail{kind, value}, IsUnmistakable(value)
	default:
		return Detail{kind, value}, len(digitsOf(value)) >= 6
	}
}

var blanks = map[string]bool{"null": true, "None": true, "true": true, "false": true, "string": true, "unknown": true}

// IsUnmistakable is false of a ref that is a plain word or number, which away from its person's receipts could be anything.
func IsUnmistakable(ref string) bool {
	return len(ref) >= shortestWord && hasDigit(ref) && strings.ContainsFunc(ref, unicode.IsLetter) && !strings.Contains(ref, " ")
}

var (
	quotedValue = regexp.MustCompile(`^(\s*\\*["'])([^"'\\]+)`)
	bareValue   = regexp.MustCompile(`^(\s*)([^,;&"'{}\[\]\\\n]+)`)
	numberValue = regexp.MustCompile(`^(?:\d{1,2}\.? \pL+ \d{4}|[+(]?[\pL\d_-]*\d[\pL\d_-]*(?:(?:[ ./]|\) ?)\d[\d-]*)*)`)
	fillers     = setOf("is was on am no nr")
)

// labelReach is how far before a value its label is looked for.
const labelReach = 40

// assignedAfter reads "label: value" and label=value, which also covers JSON and Python that are held in a string.
func assignedAfter(text string, at int) span {
	label := strings.TrimRight(text[max(0, at-labelReach):at], `"'\ `)
	kind := KindOf(label)
	if kind == "" || !joinsWords(lastRune(label)) {
		return span{}
	}
	rest := window(text, at+1)
	match := quotedValue.FindStringSubmatch(rest)
	if match == nil && (kind == Name || kind == Street) { // A number is found by its own first digit.
		match = bareValue.FindStringSubmatch(rest)
	}
	if match == nil {
		return span{}
	}
	value, _, _ := strings.Cut(match[2], ". ")
	if _, fits := Labelled(label, value); !fits {
		return span{}
	}
	start := at + 1 + len(match[1])
	return span{kind, start, start + len(strings.TrimRight(value, " "))}
}

// labelledNumber reads "account number 31926819", "born on 3 May 1980" and "/customers/cus_81".
func labelledNumber(text string, at int) span {
	near := max(0, at-labelReach)
	start := near + len(strings.TrimRightFunc(text[near:at], isInRef))
	if start == 0 { // An id that stands alone.
		return span{}
	}
	label := strings.TrimRight(text[max(0, start-labelReach):start], ` .:=#/"'\`)
	if last := label[len(strings.TrimRightFunc(label, unicode.IsLetter)):]; fillers[strings.ToLower(last)] && KindOf(label) == "" {
		label = strings.TrimRight(strings.TrimSuffix(label, last), " ")
	}
	kind := KindOf(label)
	if kind == "" || !joinsWords(lastRune(label)) {
		return span{}
	}
	value := numberValue.FindString(window(text, start))
	if kind == Ref {
		value = value[:len(value)-len(strings.TrimLeftFunc(value, isInRef))]
	}
	if detail, fits := Labelled(label, value); fits && detail.Kind != Name && detail.Kind != Street {
		return span{detail.Kind, start, start + len(value)}
	}
	return span{}
}

func isInRef(r rune) bool { return joinsWords(r) || r == '_' || r == '-' }

// InFields lists the values in a document that are details by the names of their fields. Names in parts are also given joined.
func InFields(document doc.JSON) (found []Detail) {
	for value := range document.Values() {
		if detail, is := inField(value); is {
			found = append(found, detail)
		}
	}
	return joinNames(found)
}

func inField(value doc.Value) (Detail, bool) {
	detail, is := Labelled(value.Key, value.Text)
	if !is && strings.EqualFold(value.Key, "name") {
		return Labelled(strings.TrimSuffix(value.Parent, "s")+"_name", value.Text)
	}
	return detail, is
}

func joinNames(details []Detail) []Detail {
	for i, count := 1, len(details); i < count; i++ {
		if first, second := details[i-1], details[i]; first.Kind == Name && second.Kind == Name && !IsFullName(first.Text) {
			details = append(details, Detail{Name, first.Text + " " + second.Text})
		}
	}
	return details
}
