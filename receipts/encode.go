package receipts

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Lenient lets JSON that we do not control keep its repeated keys and broken
// characters. Refusing a provider's reply for them would refuse bad news.
var Lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

var inOneOrder = json.JoinOptions(Lenient, jsontext.ReorderRawObjects(true))

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Encode lends the JSON of checked content to keep, which must copy what it wants of it.
func Encode[T, Kept any](value *T, keep func([]byte) Kept) Kept {
	return encodeWith(value, Lenient, keep)
}

func encode[T any](value *T) doc.JSON { return Encode(value, bytes.Clone) }

func encodeWith[T, Kept any](value *T, options json.Options, keep func([]byte) Kept) Kept {
	buffer, _ := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buffer)
	buffer.Reset()
	if err := json.MarshalWrite(buffer, value, options); err != nil {
		panic(fmt.Sprintf("receipts: a checked %T does not encode: %v", value, err))
	}
	return keep(buffer.Bytes())
}
