package recording

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// extracted is what a tool's paths find in one call. What they find and cannot read is told in a sentence, which quotes none of it.
type extracted struct {
	target receipts.Target
	amount receipts.Money
	people []listed.Person

	unreadTarget, unreadAmount, unreadPeople receipts.Sentence
}

func extract(places *calls.Places, call *calls.Call) (found extracted) {
	found.readTarget(places, call)
	found.readAmount(places, call)
	found.readPeople(places, call)
	return found
}

func (x *extracted) readTarget(places *calls.Places, call *calls.Call) {
	var ids []string
	for _, value := range call.List(places.Target) {
		if value.Type == gjson.JSON {
			x.unreadTarget = "The target could not be read: its field holds an object, and not an id."
			return
		}
		if calls.HasValue(value) {
			ids = append(ids, scalar(value))
		}
	}
	if id := strings.Join(ids, ", "); len(id) > receipts.MostName {
		x.unreadTarget = "The target could not be read: its field is too long to be an id."
	} else if id != "" {
		x.target = receipts.Target{Kind: places.TargetKind, ID: id}
	}
}

// scalar keeps every digit of a number.
func scalar(value gjson.Result) string {
	if value.Type == gjson.String {
		return strings.TrimSpace(value.Str)
	}
	return value.Raw
}

func (x *extracted) readAmount(places *calls.Places, call *calls.Call) {
	given, currency := call.Get(places.Amount), call.Get(places.Currency)
	awaited := call.Reply == nil && (!calls.HasValue(given) && places.Amount.NeedsReply() || !calls.HasValue(currency) && places.Currency.NeedsReply())
	if places.Amount == "" || awaited {
		return
	}
	value, isNumber := doc.Amount(scalar(given))
	amount := receipts.Money{Value: "0", Currency: receipts.Currency(currency.Str)}
	wrongCurrency := input.Check(&amount)
	if places.MinorUnits {
		value = value.Shift(-int32(amount.Currency.MinorDigits()))
	}
	amount.Value = receipts.Decimal(value.String())
	switch wrongValue := input.Check(&amount); {
	case !calls.HasValue(given):
		x.unreadAmount = "The call gives no amount."
	case !isNumber:
		x.unreadAmount = "The amount could not be read: it is not a number, or could be read as two different ones."
	case wrongCurrency != nil:
		x.unreadAmount = "The amount could not be read: the call gives no three-letter code for its currency."
	case wrongValue != nil:
		x.unreadAmount = "The amount could not be read: it has too many digits."
	default:
		x.amount = amount
	}
}

// readPeople takes the nth address, id and name for one person only when the lists are as long as each other.
// Otherwise one person's address could be joined to another's id, and open their receipts.
func (x *extracted) readPeople(places *calls.Places, call *calls.Call) {
	for _, value := range call.List(places.Email) {
		addresses := calls.Addresses(value.Str)
		if addresses == nil {
			x.people = append(x.people, listed.Person{})
			x.cannotReadPerson(calls.HasValue(value))
		}
		for _, address := range addresses {
			x.people = append(x.people, listed.Person{Email: receipts.Lower(address.Address), Name: address.Name})
		}
	}
	x.join(call.List(places.Ref), func(person *listed.Person, ref string) { person.Ref = ref })
	x.join(call.List(places.FullName), func(person *listed.Person, name string) { person.Name = name })
	if x.people = slices.DeleteFunc(x.people, func(p listed.Person) bool { return p == listed.Person{} }); len(x.people) > receipts.MostAffected {
		x.people, x.unreadPeople = x.people[:receipts.MostAffected], "The call names more people than a receipt can list."
	}
}

func (x *extracted) join(values []gjson.Result, set func(*listed.Person, string)) {
	from := 0
	if len(values) != len(x.people) {
		from, x.people = len(x.people), append(x.people, make([]listed.Person, len(values))...)
	}
	for i, value := range values {
		if text := scalar(value); value.Type == gjson.JSON || value.IsBool() || len(text) > receipts.MostName {
			x.cannotReadPerson(true)
		} else if calls.HasValue(value) {
			set(&x.people[from+i], text)
		}
	}
}

func (x *extracted) cannotReadPerson(given bool) {
	if given {
		x.unreadPeople = "Somebody may be missing: an address or an id in the call could not be read."
	}
}

// expected is nil until the reply has come, if any field depends on it. A field
// that the call never gave, such as an optional amount, is not expected. Strict schemas
// write such a field as null. That may clear a field of a record, but no term of a payment.
func expected(t *receipts.ToolProfile, call *calls.Call) doc.JSON {
	var members []string
	for _, field := range t.Expected {
		if value := call.Get(field.From); value.Exists() && (value.Type != gjson.Null || t.Amount == "") {
			members = append(members, string(doc.Text(field.Field))+":"+value.Raw)
		} else if call.Reply == nil && field.From.NeedsReply() {
			return nil
		}
	}
	if members == nil {
		return nil
	}
	return doc.JSON("{" + strings.Join(members, ",") + "}")
}
