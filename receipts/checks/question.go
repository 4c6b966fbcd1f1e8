package checks

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/checks/readback"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// leeway is how far from our record of a call the provider may date its effect.
const leeway = 15 * time.Minute

// question is what is known of an action, with real values in place of placeholders.
type question struct {
	receipts.Particulars
	id          string // The provider's, if it is known.
	effect      receipts.RealEffect
	attempts    int
	movesOn     bool // Later changes are the record's ordinary life, as a ticket's are, and no reversal.
	request     doc.JSON
	reply       doc.JSON // The body of the latest.
	recipients  []string
	permitKey   string
	first, last time.Time // When it was first and last sent.
	// isTaken reports whether another action's receipt already accounts for one of the provider's ids.
	isTaken func(context.Context, string) (bool, error)

	action  id.Action
	write   *readback.Write // Nil in a trial of an id alone.
	place   string          // See placeOf.
	reading replies.Reading
	// found is what our own last look found, if nothing has been sent since.
	found  receipts.Finding
	looked time.Time // When the provider last answered.
}

func questionOf(record *receipts.Record, catalogue *receipts.Catalogue) *question {
	q := &question{
		Particulars: particularsOf(record), request: view.ForWork(record.RequestIn(&record.Versions[0].Entry)),
		effect: record.State.Opening.Effect, attempts: len(record.State.Attempts), first: record.Versions[0].RecordedAt,
	}
	q.action, q.write, q.place, q.reading = record.ID, writeOf(record), placeOf(record), record.State.Verdict().Reading
	q.id, q.Type = providerID(record, &q.Particulars), catalogue.TypeOf(record)
	if look := record.Last(isOwnLook); look != nil && !record.State.IsStruck(look.Number) && len(record.At(look.Number).State.Attempts) == q.attempts {
		q.found = look.Facts.Evidence.Finding
	}
	if last := record.Last(hasReply); last != nil {
		q.reply = exchangeIn(record, last).Reply.Body
	}
	q.permitKey = record.IdempotencyKey()
	q.movesOn = record.State.Opening.Impact == receipts.Low && q.effect == receipts.ChangesRecord
	if told := record.Versions[0].OccurredAt(); !told.IsZero() && told.Before(q.first) {
		q.first = told // It was reported late.
	}
	q.write.Earliest = q.first.Add(-leeway)
	q.last = cmp.Or(record.Last(isExchange), &record.Versions[0]).RecordedAt
	for _, person := range view.ForWork(record.Roster()).Affected() {
		if person.Email != "" {
			q.recipients = append(q.recipients, person.Email)
		}
	}
	return q
}

func particularsOf(record *receipts.Record) receipts.Particulars {
	return view.ForWork(record.RealParticulars())
}

func callOf(record *receipts.Record) *calls.Call { return view.ForWork(record.Call()) }

// exchangeIn is all that a version says went to the provider and came back. The version must have its appendix.
func exchangeIn(record *receipts.Record, version *receipts.Version) *receipts.Appendix {
	return view.ForWork(record.RealLayers(&version.Entry)).Appendix
}

// writeOf is an action's call with its latest reply.
func writeOf(record *receipts.Record) *readback.Write {
	last := record.Last(func(v *receipts.Version) bool { return hasReply(v) && !record.State.IsStruck(v.Number) })
	if last == nil {
		return readback.Of(callOf(record).WithReply(nil))
	}
	exchange, reading := exchangeIn(record, last), record.State.Attempts.Reading()
	reply := exchange.Reply
	write := readback.Of(callOf(record).WithRequest(exchange.Request).WithReply(reply.Body))
	write.Status, write.Location = reply.HTTPStatus, header(reply.Headers.Parse(), "location")
	write.Answered = reading == replies.Completed || reading == replies.Accepted
	return write
}

// hasStages reports whether the action's record is there long before the thing is done, and can fail after it, as a payment's can.
func (q *question) hasStages() bool {
	return q.movesMoney() || q.effect == receipts.Communicates || q.effect == "" && q.ShownType() == "external_message_send"
}

// movesMoney goes by our guess at the type where nobody has given one.
func (q *question) movesMoney() bool {
	return q.effect == receipts.MovesMoney || q.effect == "" && slices.Contains([]string{"payment", "refund"}, q.ShownType())
}

// isAfter reports whether the action came too late to have made a change that the provider dates so. It is false if there is no date.
func (q *question) isAfter(change time.Time) bool {
	return change.Unix() > 0 && change.Before(q.first.Add(-leeway))
}

func isOwnLook(v *receipts.Version) bool {
	return v.Facts.Evidence != nil && v.Facts.By.Channel == receipts.ByProbe
}

// isExchange reports whether a version tells of something sent to the provider, or of its reply.
func isExchange(v *receipts.Version) bool {
	return v.Facts.Reply != nil || v.Facts.Progress != nil && v.Facts.Progress.Attempt > 0
}

func hasReply(v *receipts.Version) bool { return view.ForWork(v.Content()).Reply() != nil }

// providerID is the id under which the provider knows an action, or the record that it changed.
func providerID(record *receipts.Record, known *receipts.Particulars) string {
	found := cmp.Or(known.Lookup.ID, known.Job.ID, known.ExternalID)
	if reply := record.Last(hasReply); found == "" && reply != nil {
		found = header(exchangeIn(record, reply).Reply.Headers.Parse(), "x-message-id")
	}
	if effect := record.State.Opening.Effect; effect != receipts.MovesMoney && effect != receipts.Communicates {
		found = cmp.Or(found, known.Target.ID)
	}
	if look := record.Last(namesEffect); found == "" && look != nil && !record.State.IsStruck(look.Number) {
		found = exchangeIn(record, look).ExternalID
	}
	return found
}

// namesEffect reports whether a version is a look that found the action's effect, as one does by its terms after a timeout.
func namesEffect(v *receipts.Version) bool {
	kept := view.ForWork(v.Content()).Appendix
	return isOwnLook(v) && kept != nil && kept.ExternalID != "" && v.Facts.Evidence.Finding != receipts.Borrowed
}

func header(headers gjson.Result, name string) string {
	for key, values := range headers.ForEach {
		if strings.EqualFold(key.Str, name) && len(values.Array()) > 0 {
			return values.Array()[0].String()
		}
	}
	return ""
}

// idempotencyKey is the one that the agent sent, or else its operation id.
func (q *question) idempotencyKey() string { return cmp.Or(q.sentKey(), q.permitKey, q.OperationID) }

// sentKey is the idempotency key that the request itself shows.
func (q *question) sentKey() string {
	request := q.request.Parse()
	return cmp.Or(header(request.Get("headers"), "idempotency-key"), header(request, "idempotency_key"), header(request, "idempotencykey"))
}

// argument is one that the call gave, at its top or among the parameters of a tool that calls any operation.
func (q *question) argument(name string) gjson.Result {
	if q.write == nil {
		return gjson.Result{}
	}
	arguments := readback.Arguments(q.write.Call)
	if nested := arguments.Get("parameters"); nested.IsObject() {
		arguments = nested
	}
	return arguments.Get(name)
}

// personAt is a person as a provider's record names them. What is not an address is left out.
func personAt(email, ref, name string) listed.Person {
	address, _ := mailbox.Parse(email)
	if len(ref) > receipts.MostName || len(name) > receipts.MostName {
		return listed.Person{Email: address}
	}
	return listed.Person{Email: address, Ref: strings.TrimSpace(ref), Name: strings.TrimSpace(name)}
}

func (q *question) expects(field string) gjson.Result { return q.Expected.Parse().Get(field) }

// observe keeps of a record the named fields and the expected ones. The rest is
// not ours to store, and would make every edit of the record look like news.
func (q *question) observe(record fields, names ...string) doc.JSON {
	kept := fields{}
	if !q.Amount.IsZero() || q.effect == receipts.MovesMoney {
		names = append(names, recording.MoneyFields...)
	}
	for name := range q.Expected.Parse().Map() {
		names = append(names, name)
	}
	for _, name := range names {
		if value, found := record[name]; found {
			kept[name] = value
		}
	}
	return kept.json()
}

// notFound is the evidence of a provider that answered, and has no such record.
func notFound() *receipts.Event { return &receipts.Event{Seen: receipts.SeenRecord, Effects: new(0)} }

// deletion is the evidence on a record that was to be deleted.
func deletion(isGone, addressFinds bool) *receipts.Event {
	return &receipts.Event{
		Seen: receipts.SeenRecord, Observed: fields{"gone": doc.JSON(strconv.FormatBool(isGone))}.json(),
		Look: receipts.Look{Implied: doc.JSON(`{"gone":true}`), Gone: isGone, AddressFinds: addressFinds},
	}
}

// states reads a provider's words for how far something has got. A word that is not listed proves nothing.
type states map[string]receipts.Seen

func (s states) of(word string) receipts.Seen {
	return cmp.Or(s[receipts.Lower(word)], receipts.SeenUnclear)
}
