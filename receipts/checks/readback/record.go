package readback

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// words is a list of keys, each as fold spells it.
type words []string

func wordsOf(text string) words { return strings.Fields(text) }

func (w words) has(key string) bool { return slices.Contains(w, fold(key)) }

var (
	// idKeys are given by the provider, and nameKeys by whoever made the record. Either kind can end an address.
	idKeys   = wordsOf("number iid id uuid gid sid uid key sha")
	nameKeys = wordsOf("slug name login username handle code fullname tagname path email title")
	// ownKeys tell one record from every other of its kind, the surest first.
	ownKeys = wordsOf("id uuid gid sid uid number iid key")

	envelopes = wordsOf("data result results item items record records resource response entries list content rows nodes value values hits objects")
	// holders keep a record's own fields a level down.
	holders = wordsOf("attributes fields properties body json data payload input params parameters variables values changes updates record message")

	createdKeys = wordsOf("createdat created createdon createddate createdtime datecreated creationtime createtime insertedat")
	updatedKeys = wordsOf("updatedat updated updatedon modifiedat modified lastmodified lastmodifieddate dateupdated datemodified updatetime")

	deletedFlags  = wordsOf("deleted isdeleted deletedat deletedon removed trashed intrash archived archivedat")
	deletedStates = wordsOf("deleted removed trashed archived canceled cancelled revoked voided terminated")
)

// fold keeps only letters and digits, in lower case, so that dueOn, due_on and Due-On are one.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

type member struct {
	key    string
	value  gjson.Result
	folded string // The key, since it is compared many times.
}

func memberOf(key string, value gjson.Result) member { return member{key, value, fold(key)} }

// mostMembers bounds the work that one object can cause.
const mostMembers = 500

func membersOf(object gjson.Result) (members []member) {
	if !object.IsObject() {
		return nil
	}
	for key, value := range object.ForEach {
		if members = append(members, memberOf(key.Str, value)); len(members) == mostMembers {
			break
		}
	}
	return members
}

// fieldsOf is a record's members, and then those that it keeps in a holder such as attributes.
func fieldsOf(record gjson.Result) []member {
	fields := membersOf(record)
	for _, m := range fields {
		if holders.has(m.folded) {
			fields = append(fields, membersOf(m.value)...)
		}
	}
	return fields
}

// pick is the value under the first of some folded keys that is there.
func pick(members []member, keys ...string) gjson.Result {
	for _, key := range keys {
		for i := range members {
			if members[i].folded == key {
				return members[i].value
			}
		}
	}
	return gjson.Result{}
}

func isPlain(value gjson.Result) bool { return value.Type == gjson.Number || value.Str != "" }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// identifiers are the values by which a record may be addressed, the likeliest first.
func identifiers(record gjson.Result) (found []member) {
	members := membersOf(record)
	for _, key := range slices.Concat(idKeys, nameKeys) {
		if value := pick(members, key); isPlain(value) {
			found = append(found, memberOf(key, value))
		}
	}
	return found
}

// ownID is the surest of a record's ids. Its key is empty if it has none.
func ownID(record gjson.Result) member {
	members := membersOf(record)
	for _, key := range ownKeys {
		if value := pick(members, key); isPlain(value) {
			return memberOf(key, value)
		}
	}
	return member{}
}

func isCalled(record gjson.Result, name string) bool {
	if isPlain(record) {
		return strings.EqualFold(record.String(), name)
	}
	return slices.ContainsFunc(identifiers(record), func(m member) bool { return strings.EqualFold(m.value.String(), name) })
}

// Open takes a record out of its envelope: {"ticket": {…}}, {"ok": true, "data": {…}}.
func Open(answer gjson.Result) gjson.Result {
	if len(identifiers(answer)) > 0 && !pick(membersOf(answer), "data", "result").IsObject() || ownID(answer).key != "" {
		return answer
	}
	members := slices.DeleteFunc(membersOf(answer), func(m member) bool { return wordsOf("meta links included errors usererrors").has(m.key) })
	objects := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return !m.value.IsObject() })
	if at := slices.IndexFunc(objects, func(m member) bool { return envelopes.has(m.key) && m.key != "content" }); at >= 0 {
		return Open(objects[at].value)
	}
	// A setting such as {"enabled": true, "team": {"id": 7}} is a record of its own, though it has no id.
	onlyWraps := !slices.ContainsFunc(members, func(m member) bool {
		return !m.value.IsObject() && !wordsOf("ok success status message requestid").has(m.key)
	})
	if onlyWraps && len(objects) > 0 && (len(objects) == 1 || ownID(objects[0].value).key != "") {
		return Open(objects[0].value)
	}
	return answer
}

// listIn finds the items of an answer that is a list, bare or in an envelope. A list may be called after its collection.
func listIn(answer gjson.Result, collection string) (items []gjson.Result, isList bool) {
	if answer.IsArray() || answer.Raw == "null" {
		return answer.Array(), true
	}
	if ownID(answer).key != "" {
		return nil, false
	}
	for _, m := range membersOf(answer) {
		if m.value.IsArray() && (envelopes.has(m.key) || fold(m.key) == fold(collection)) {
			return m.value.Array(), true
		}
		if m.value.IsObject() && wordsOf("data embedded result").has(m.key) {
			return listIn(m.value, collection)
		}
	}
	return nil, false
}

func isDeleted(record gjson.Result) bool {
	return slices.ContainsFunc(membersOf(record), func(m member) bool {
		return deletedFlags.has(m.key) && (m.value.Type == gjson.True || !timeIn(m.value).IsZero()) || isState(m.key) && deletedStates.has(m.value.Str)
	})
}

func isState(key string) bool { return fold(key) == "status" || fold(key) == "state" }

func createdAt(record gjson.Result) time.Time { return timeIn(pick(fieldsOf(record), createdKeys...)) }
func updatedAt(record gjson.Result) time.Time { return timeIn(pick(fieldsOf(record), updatedKeys...)) }

// timeIn reads a time with its zone, or one in seconds or milliseconds since 1970. It is zero for anything else, and for a stand-in such as year 1.
func timeIn(value gjson.Result) (at time.Time) {
	const billion = 1_000_000_000
	switch number := value.Int(); {
	case value.Type != gjson.Number:
		if parsed, form := doc.Time(value.Str); form == doc.WithZone {
			at = parsed
		}
	case number >= billion && number < 10*billion:
		at = time.Unix(number, 0)
	case number >= 1000*billion && number < 10_000*billion:
		at = time.UnixMilli(number)
	}
	if at.Year() <= 1970 {
		return time.Time{}
	}
	return at
}

// stateAfter finds the field of a record that a verb moves, as lock moves is_locked and cancel moves the status.
// A status is found only if it has moved, since nothing else tells that the verb is about it.
func stateAfter(verb string, record gjson.Result) (field member, hasMoved bool) {
	const shortestStem = 3
	stem := strings.TrimSuffix(fold(verb), "e")
	fits := func(word string) bool {
		ending, begins := strings.CutPrefix(strings.TrimPrefix(fold(word), "is"), stem)
		return begins && len(stem) >= shortestStem && (len(ending) <= len("led") && strings.HasSuffix(ending, "ed") || ending == "" || ending == "e")
	}
	for _, m := range fieldsOf(record) {
		if m.value.IsBool() && fits(m.key) {
			return m, m.value.Bool()
		}
		if isState(m.key) && fits(m.value.Str) {
			return m, true
		}
	}
	return member{}, false
}

// isVerb reports whether a segment asks for something to be done, as cancel does.
func isVerb(segment string) bool { return calls.ParseName("GET /"+segment).Act != calls.Reads }
