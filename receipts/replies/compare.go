package replies

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
)

// shown is what a reply shows of the request.
type shown struct {
	held, other ref  // A value that was asked for, and one that stands in the place of such a value.
	gaps        bool // Some of what was asked for is nowhere in the reply.
}

func (s shown) holds() bool { return s.held != 0 && s.other == 0 }

// sumUp works out what the reply shows of the request, once every node has been compared.
func (r *reader) sumUp() {
	onlyIDs := !r.request.asksForChange()
	for _, a := range r.request.all {
		switch by := cmp.Or(a.heldBy, a.seenAt); {
		case by == 0:
			r.shown.gaps = r.shown.gaps || !a.isID && a.kind != list
		case r.shown.held == 0 && (!a.isID || onlyIDs) && !r.addresses(a, by):
			r.shown.held = by
		}
		if a.heldBy == 0 && r.shown.other == 0 && !r.intent.deletes && !r.intent.polls {
			r.shown.other = a.otherAt
		}
	}
}

// addresses reports whether a value only says which record was meant, so that its coming back shows no change.
func (r *reader) addresses(a *asked, by ref) bool {
	isOwnID := r.at(by).role == identity && !r.at(by).is(isAside)
	namesRecord := a.isID && r.intent.concerns(a.key) || spells(a.key, r.intent.thing) && len(r.request.all) > 1 && !r.request.hasID
	return r.intent.Act != calls.Creates && (isOwnID || namesRecord)
}

// compareNode compares a node with what was sent under its key.
func (r *reader) compareNode(n ref, key, under string) {
	at, candidates := r.at(n), lookUp(r.request.byKey, key)
	if r.isNewsInItself(n) {
		return
	}
	see := func(a *asked) {
		if a != nil && a.seenAt == 0 && !r.isWish(key) && !r.isWish(under) {
			a.seenAt = n
		}
	}
	if at.kind == text || at.kind == number {
		see(lookUp(r.request.byValue, at.value))
	}
	if len(candidates) == 0 {
		return
	}
	if at.kind == object {
		r.compareChoice(n, candidates)
		return
	}
	got, isOwn := scalarAmong(candidates, at), !r.hangsOff(n) && !r.isWish(under)
	for _, a := range candidates {
		inPlace := a.top && isOwn || a.under != "" && spells(under, a.under)
		switch like := r.likenessOf(a, n, &got); {
		case like == alike && inPlace:
			at.marks, a.heldBy = at.marks|wasSent, cmp.Or(a.heldBy, n)
		case like == alike && at.role != state && at.role != sideState:
			at.marks |= wasSent
			see(a)
		case like == unlike && inPlace && a.otherAt == 0 && r.mayDiffer(a, n):
			a.otherAt = n
		}
	}
}

// scalarAmong is a node's value. Most come back as they were sent, and have been read already.
func scalarAmong(sent []*asked, n *node) scalar {
	for _, a := range sent {
		if a.kind == n.kind && a.value == n.value {
			return a.scalar
		}
	}
	return scalarOf(n.kind, n.value)
}

// isNewsInItself reports whether a member is an error, or bad news outside any record. The request may say the same by chance.
func (r *reader) isNewsInItself(n ref) bool {
	switch at := r.at(n); {
	case at.role == refusal || at.role == errorList || at.role == okFlag || at.role == undoneCount:
		return true
	case r.at(at.parent).is(isRecord | isRecordsOwn):
		return false
	default:
		return (at.role == state || at.role == sideState) && at.kind == text && failed <= signOfState(at.value) && signOfState(at.value) <= lost
	}
}

// compareChoice compares a word that was sent with the object that stands for it, as "high" with {"id": 2, "name": "High"}.
func (r *reader) compareChoice(n ref, candidates []*asked) {
	if r.hangsOff(n) {
		return
	}
	for member := range r.members(n) {
		m := r.at(member)
		if m.kind != text {
			continue
		}
		got := scalarOf(m.kind, m.value)
		for _, a := range candidates {
			switch {
			case !a.top || a.kind != text:
			case compare(&a.scalar, &got) == alike:
				m.marks, a.heldBy = m.marks|wasSent, cmp.Or(a.heldBy, member)
			case m.key == "name" && !r.makesRecord() && !strings.ContainsAny(a.value, "0123456789@"): // Not an id or an address.
				a.otherAt = cmp.Or(a.otherAt, member)
			}
		}
	}
}

// isWish reports whether a key holds what was wanted, and not what is. A pull_request is no wish to a tool that makes one.
func (r *reader) isWish(key string) bool {
	return hasWord(key, vocabulary.Wishes) && !r.intent.names(lastWord(key)) || vocabulary.Wishes.has(firstWord(key)) && key != lastWord(key)
}

func (r *reader) likenessOf(a *asked, n ref, got *scalar) likeness {
	switch at := r.at(n); {
	case a.kind == list: // A list that was sent has come back empty.
		return either(at.kind == list && at.size == 0, unlike, incomparable)
	case at.kind == list:
		return incomparable
	case r.at(at.parent).kind == list && at.kind == number: // Only the first of a run of numbers is kept.
		return either(compare(&a.scalar, got) == alike, alike, incomparable)
	case r.intent.effect == paid && at.kind == number && (got.value == a.value+"00" || got.value == strings.Replace(a.value, ".", "", 1)):
		return alike // In cents.
	}
	return compare(&a.scalar, got)
}

// mayDiffer is false where the reply uses the request's key for something of its own.
func (r *reader) mayDiffer(a *asked, n ref) bool {
	switch at := r.at(n); {
	case at.role == identity:
		return a.top && r.intent.Act != calls.Creates && len(r.intent.Object) == 1 && !r.intent.Nested // Otherwise it may be a parent's.
	case a.isID && r.intent.concerns(a.key): // One record may have several ids.
		return false
	case r.makesRecord() && at.value == "" && at.kind < object && r.inFull(n): // Some fields are never shown.
		return false
	case r.makesRecord() && at.kind == text && (!a.top || r.at(at.parent).kind == list): // Providers fill in and tidy the parts of a new record.
		return false
	case r.at(at.parent).is(isRecord | isRecordsOwn):
		return true
	case at.role == state:
		return signOfState(at.value) != affirmed && at.kind == text
	default:
		return at.role != message && at.role != code
	}
}

func (r *reader) makesRecord() bool {
	return r.intent.Act == calls.Creates || r.reply.HTTPStatus == http.StatusCreated
}

// weighRequest adds what the comparison found.
func (r *reader) weighRequest(found *findings) {
	if other := r.shown.other; other != 0 && !r.provider.Ignores.has(r.at(other).key) {
		found.note(differs, other)
	} else if r.shown.held != 0 {
		found.note(held, r.shown.held)
	}
}

// unmovedState is the record's state, if the call's verb names another one: "open" after resolve_ticket.
func (r *reader) unmovedState() ref {
	verb := stem(r.intent.Verb)
	opposite, undoes := strings.CutPrefix(verb, "un")
	if r.intent.Act != calls.Changes || !undoes && !vocabulary.Calls.Moves.has(r.intent.Verb) {
		return 0
	}
	for n := root; int(n) < len(r.nodes); n++ {
		m := r.at(n)
		if m.role != state || m.kind != text || m.is(isAside|wasSent) || !r.at(m.parent).is(isRecord|isRecordsOwn) {
			continue
		}
		if undoes && stem(m.value) == opposite || !undoes && signOfState(m.value) == standing && !r.intent.asksFor(m.value) {
			return n
		}
	}
	return 0
}
