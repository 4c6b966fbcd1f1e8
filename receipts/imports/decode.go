package imports

import (
	"bytes"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// MostBytes is the size of the largest request, and of the longest line in a file.
const MostBytes = 10 << 20

// A misspelt field is refused, since ignoring it would lose what it held.
var decodeOptions = json.JoinOptions(receipts.Lenient, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

// Decode reads a report, and names the field or the place that is wrong.
func Decode[T any](text []byte) (*T, error) {
	if err := checkFields(text); err != nil {
		return nil, err
	}
	value := new(T)
	err := json.Unmarshal(text, value, decodeOptions, counting(text))
	if err == nil {
		return value, nil
	}
	if pastLimit, ok := errors.AsType[*fault.Error](err); ok {
		return nil, pastLimit
	}
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if doc.JSON(text).Depth() > receipts.MostDepth {
			return nil, fault.New(fault.Invalid, "The body is nested deeper than the limit of %d levels.", receipts.MostDepth)
		}
		before := text[:min(broken.ByteOffset, int64(len(text)))]
		line, character := 1+bytes.Count(before, newline), 1+utf8.RuneCount(before[bytes.LastIndex(before, newline)+1:])
		return nil, fault.New(fault.Invalid, "The body is not valid JSON: line %d, character %d: %s.", line, character, whatIsBroken(broken))
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return nil, fault.InvalidField(fieldName(wrong.JSONPointer), "%s", explain(wrong))
	}
	return nil, fault.New(fault.Invalid, "The body is not valid JSON.")
}

// fieldName writes /affected/2/email as affected[2].email.
func fieldName(pointer jsontext.Pointer) string {
	var name strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			name.WriteString("[" + token + "]")
		} else {
			name.WriteString("." + token)
		}
	}
	if name.Len() == 0 {
		return "body"
	}
	return strings.TrimPrefix(name.String(), ".")
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "a string, in quotes", reflect.Bool: "true or false", reflect.Struct: "an object", reflect.Slice: "a list",
	reflect.Int: "a whole number", reflect.Int64: "a whole number",
}

func explain(wrong *json.SemanticError) string {
	switch {
	case errors.Is(wrong.Err, json.ErrUnknownName):
		return "is not a field that we know; the reference is at /api/v1/docs"
	case wrong.Err != nil && strings.HasPrefix(wrong.Err.Error(), "must "): // From one of our own types.
		return wrong.Err.Error()
	case wrong.GoType != nil && kindNames[wrong.GoType.Kind()] != "":
		return "must be " + kindNames[wrong.GoType.Kind()]
	default:
		return "has the wrong form"
	}
}
