package imports

import (
	"bytes"
	"errors"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// The limits on the lists whose items we decode. Three bytes of a list can become hundreds in memory, so each is counted as it is
// read. A request, a reply or an observation is kept as text, and its lists do not count.
const (
	mostInList = 10_000
	mostItems  = 100_000 // In all the lists of one action, or of any other request.
)

// mostFields holds for what is kept as text too, since an object's fields are sorted to make its fingerprint.
const mostFields = 200_000 // In one object, with those that come before it in the objects around it.

// shorterLists have a limit of their own.
var shorterLists = map[reflect.Type]int64{
	reflect.TypeFor[*receipts.Event](): receipts.MostEvents,
	reflect.TypeFor[*receipts.Step]():  receipts.MostSteps,
	reflect.TypeFor[*Batched]():        receipts.MostActions,
}

// Batched is one action of a batch, still as text.
type Batched struct{ jsontext.Value }

// checkFields leaves a fault in the syntax for the decoder to explain.
func checkFields(text []byte) error {
	if bytes.Count(text, []byte(":")) <= mostFields {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), receipts.Lenient)
	for open := int64(0); ; { // The names and values so far of the objects that are open.
		container, length := decoder.StackIndex(decoder.StackDepth())
		token, unreadable := decoder.ReadToken()
		switch {
		case unreadable != nil:
			return nil //nolint:nilerr // The end, or a fault that the decoder will name.
		case token.Kind() == '}':
			open -= length
		case container == '{':
			if open++; open > 2*mostFields {
				return fault.InvalidField("body", "has an object with more fields than the limit of %d", mostFields)
			}
		}
	}
}

// counting gives the option that stops a decoder at the first item past a limit. A text with too few commas to reach one needs none.
func counting(text []byte) json.Options {
	if bytes.Count(text, []byte(",")) < min(receipts.MostEvents, receipts.MostSteps, receipts.MostActions) {
		return nil
	}
	items := 0
	return json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into any) error {
		container, before := decoder.StackIndex(decoder.StackDepth())
		if container != '[' {
			return errors.ErrUnsupported // It is decoded as usual.
		}
		most, isShorter := shorterLists[reflect.TypeOf(into)]
		if !isShorter {
			most = mostInList
		}
		switch items++; {
		case before >= most:
			return fault.InvalidField(fieldName(decoder.StackPointer().Parent()), "has more items than the limit of %d", most)
		case items > mostItems:
			return fault.InvalidField("body", "has more items in its lists than the limit of %d", mostItems)
		default:
			return errors.ErrUnsupported
		}
	}))
}
