package recording

import (
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// incidental request fields differ between two sendings of the same thing.
var incidental = []string{"headers", "idempotency_key", "idempotencykey", "request_id", "requestid", "operation_id"}

// Twin is equal for two actions of one stated type that would have the same effect. It is zero if too little is known to tell.
func (c *Recorder) Twin(statedType string, t *receipts.Terms) receipts.Fingerprint {
	if t.Target != "" && !t.Amount.IsZero() {
		return c.Hasher.Sum("sum to target", statedType, t.Target, string(t.Amount.Value), string(t.Amount.Currency))
	}
	var terms []string
	for key, value := range calls.Arguments(t.Request).Parse().ForEach {
		if !slices.Contains(incidental, receipts.Code(key.Str)) {
			terms = append(terms, key.String()+"="+string(doc.JSON(value.Raw).Canonical()))
		}
	}
	for _, person := range t.People {
		terms = append(terms, person.Identity())
	}
	if terms == nil && t.Target == "" && t.Amount.IsZero() {
		return receipts.Fingerprint{}
	}
	slices.Sort(terms)
	return c.Hasher.Sum("terms", statedType, receipts.Lower(t.Provider), receipts.Lower(t.Tool), t.Target,
		string(t.Amount.Value), string(t.Amount.Currency), strings.Join(terms, "\n"))
}

// once is the fingerprint that two calls share if they would create or send the same thing within one task, as when
// an agent is replayed from a checkpoint. It is zero for any other call: to update twice is to update once.
func (d *knownAction) once(terms receipts.Fingerprint, call *calls.Call) receipts.Fingerprint {
	if d.known.Task.ID == "" || d.request == nil || d.opening.IsLookup() {
		return receipts.Fingerprint{}
	}
	switch act := call.Name().Act; {
	case act == calls.Creates, act == calls.Sends, act == calls.Pays,
		act == "" && (d.opening.Effect == receipts.Communicates || d.opening.Effect == receipts.MovesMoney):
		return d.Hasher.Sum("once in a task", d.known.Task.ID, string(terms[:]))
	default:
		return receipts.Fingerprint{}
	}
}

// dateByEvents gives an action that has no time that of its first event with one.
func dateByEvents(a *receipts.Action) {
	if at := slices.IndexFunc(a.Events, func(e receipts.Event) bool { return !e.OccurredAt.IsZero() }); at >= 0 && a.OccurredAt.IsZero() {
		a.OccurredAt = a.Events[at].OccurredAt
	}
}

// ofItsDay sets the terms of imported history apart by day. Last March's rent can be a duplicate of another payment
// on that day, and not of April's or of one that is made now. What is recent enough to be retried keeps its terms.
func (c *Recorder) ofItsDay(terms receipts.Fingerprint, happened, now time.Time) receipts.Fingerprint {
	if terms == (receipts.Fingerprint{}) || happened.IsZero() || now.Sub(happened) < receipts.RecentDoubt {
		return terms
	}
	return c.Hasher.Sum("terms on a day", string(terms[:]), happened.Format(time.DateOnly))
}
