package replies

import (
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// These bound the comparison, so that it stays linear in the size of the reply.
const (
	mostAsked     = 512
	mostForOneKey = 16
	deepestAsked  = 8
)

// request is what a call asked for, value by value.
type request struct {
	byKey   map[string][]*asked // By folded key.
	byValue map[string]*asked   // The texts that are too particular to come back by chance, folded.
	all     []*asked
	roles   *memo[role]

	hasID        bool
	hasAmount    bool
	hasText      bool   // It has a message's subject or body.
	hasAddressee bool   // It has a "to" with an email address.
	rehearsal    string // The key that made it a dry run.
	defers       bool   // It puts the effect off, as send_at does.
}

// asked is one value of a request.
type asked struct {
	scalar
	key, under string // under is the folded key of the object that holds it.
	top        bool   // It is a field of the record itself.
	isID       bool   // It says which record is meant, as a rule.

	heldBy, otherAt ref // The nodes of the reply that hold it, and that hold something else in its place.
	seenAt          ref // A node that holds it somewhere else.
}

// reset keeps the room that it has, for the next reply.
func (q *request) reset() {
	clear(q.byKey)
	clear(q.byValue)
	clear(q.all)
	*q = request{byKey: q.byKey, byValue: q.byValue, all: q.all[:0]}
}

// note reads a tool's arguments, which may be a form.
func (q *request) note(arguments doc.JSON) {
	switch value := gjson.Parse(arguments.Source()); {
	case value.Type == gjson.JSON:
		q.noteValue(value, "", "", true, 0)
	case value.Type == gjson.String && len(value.Str) < 64<<10 && !strings.ContainsAny(value.Str, " \n"):
		for pair := range strings.SplitSeq(value.Str, "&") {
			key, text, _ := strings.Cut(pair, "=")
			key, _ = url.QueryUnescape(key)   // What cannot be read is empty, and asks for nothing.
			text, _ = url.QueryUnescape(text) // The same.
			q.noteMember(key, gjson.Result{Type: gjson.String, Str: text}, "", true, 0)
		}
	}
}

func (q *request) noteValue(value gjson.Result, key, under string, top bool, depth int) {
	switch {
	case depth > deepestAsked:
	case value.IsObject():
		q.noteObject(value, key, under, top, depth)
	case value.IsArray():
		count := 0
		value.ForEach(func(_, item gjson.Result) bool {
			if count++; count == 1 && key != "" {
				q.add(&asked{scalar: scalar{kind: list}, key: key, under: under, top: top})
			}
			q.noteValue(item, key, under, top, depth+1)
			return count < mostForOneKey
		})
	case value.Type != gjson.Null && value.String() != "":
		q.add(&asked{scalar: scalarOfJSON(value), key: key, under: under, top: top})
	}
}

func (q *request) noteObject(object gjson.Result, key, under string, top bool, depth int) {
	var field, value gjson.Result
	members := 0
	for name, member := range object.ForEach {
		switch name.Str {
		case "field", "property", "attribute", "path":
			field = member
		case "value":
			value = member
		}
		members += either(namesID(name.Str), 0, 1)
	}
	if key != "" && !vocabulary.Payloads.has(key) {
		under, top = fold(key), false
	}
	if field.Type == gjson.String && value.Exists() && !value.IsObject() && depth < deepestAsked/2 { // {"field": "status", "value": "closed"}, or a JSON Patch.
		q.noteMember(field.Str[strings.LastIndexByte(field.Str, '/')+1:], value, under, top, depth)
	}
	for name, member := range object.ForEach {
		if members == 1 && top && member.IsObject() && !vocabulary.Payloads.has(name.Str) && depth < 2 { // {"ticket": {…}}
			q.noteObject(member, "", fold(name.Str), true, depth+1)
		} else {
			q.noteMember(name.Str, member, under, top, depth)
		}
	}
}

func (q *request) noteMember(key string, value gjson.Result, under string, top bool, depth int) {
	if len(key) > 4*longestName {
		return
	}
	if strings.HasSuffix(key, "]") { // A form's items[0][price].
		steps := strings.FieldsFunc(key, func(r rune) bool { return r == '[' || r == ']' })
		for i, step := range steps {
			if i == 0 {
				key = step
			} else if step[0] > '9' {
				key, under, top = step, fold(key), false
			}
		}
	}
	if depth <= 2 && q.roles.get(key, roleOf) == dryRun && (value.Bool() || value.Str == "All" || value.Str == "server" || value.Get("0").Str == "All") {
		q.rehearsal = key
	}
	q.hasAmount = q.hasAmount || top && spells(key, "amount")
	if len(q.all) < mostAsked {
		q.noteValue(value, key, under, top, depth+1)
	}
}

func (q *request) add(a *asked) {
	if len(a.key) > len("new_") && strings.HasPrefix(a.key, "new") && (a.key[3] == '_' || startsHump(a.key, 3)) {
		a.key = a.key[len("new"):]
	}
	key := fold(a.key)
	if len(q.all) >= mostAsked || len(q.byKey[key]) >= mostForOneKey || hasWord(a.key, vocabulary.Volatile) || vocabulary.Volatile[a.under] {
		return
	}
	if q.byKey == nil {
		q.byKey, q.byValue = map[string][]*asked{}, map[string]*asked{}
	}
	a.isID = namesID(a.key)
	q.hasID = q.hasID || a.isID
	q.hasText = q.hasText || a.top && vocabulary.Texts[key]
	q.hasAddressee = q.hasAddressee || a.top && spells(firstWord(a.key), "to") && strings.Contains(a.value, "@")
	q.defers = q.defers || a.top && a.kind != list && (a.truth || !a.isFlag) && q.roles.get(a.key, roleOf) == deferral
	if q.all = append(q.all, a); key != "" {
		q.byKey[key] = append(q.byKey[key], a)
	}
	if a.kind != boolean && len(a.folded) > len("true") {
		q.byValue[a.folded] = a
	}
}

func namesID(key string) bool { return lookUp(keyRoles, lastWord(key)) == identity }

// asksForChange reports whether the request gives more than ids.
func (q *request) asksForChange() bool {
	for _, a := range q.all {
		if !a.isID {
			return true
		}
	}
	return false
}
