package dialects

import (
	"encoding/base64"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

type attributes []*common.KeyValue

// value is an attribute's. A missing one holds nil.
type value struct{ *common.AnyValue }

func (all attributes) find(name string) value {
	for _, attribute := range all {
		if attribute.GetKey() == name {
			return value{attribute.GetValue()}
		}
	}
	return value{}
}

// text is a string as it stands, and any other value as JSON.
func (v value) text() string {
	switch held := v.GetValue().(type) {
	case nil:
		return ""
	case *common.AnyValue_StringValue:
		return held.StringValue
	case *common.AnyValue_BytesValue:
		if isDocument(string(held.BytesValue)) { // Python's fast encoders give bytes.
			return string(held.BytesValue)
		}
	}
	return string(v.appendJSON(nil))
}

// document is the value as JSON. An SDK that has no structured attributes sends JSON inside a string.
func (v value) document() doc.JSON {
	text := v.text()
	if text == "" {
		return nil
	}
	if inside := jsontext.Value(text); inside.Compact(receipts.Lenient) == nil {
		return doc.JSON(inside)
	}
	return doc.Text(text)
}

// isDocument looks at the depth first, since gjson checks by recursion.
func isDocument(text string) bool {
	return doc.JSON(text).Depth() <= 2*receipts.MostDepth && gjson.Valid(text)
}

func (v value) appendJSON(out doc.JSON) doc.JSON {
	switch held := v.GetValue().(type) {
	case *common.AnyValue_StringValue:
		return append(out, doc.Text(held.StringValue)...)
	case *common.AnyValue_BoolValue:
		return strconv.AppendBool(out, held.BoolValue)
	case *common.AnyValue_IntValue:
		return strconv.AppendInt(out, held.IntValue, 10)
	case *common.AnyValue_DoubleValue:
		number := jsontext.Value(strconv.FormatFloat(held.DoubleValue, 'f', -1, 64))
		if !number.IsValid() { // NaN and the infinities.
			return append(out, doc.Text(string(number))...)
		}
		return append(out, number...)
	case *common.AnyValue_BytesValue:
		return append(out, doc.Text(base64.StdEncoding.EncodeToString(held.BytesValue))...)
	case *common.AnyValue_ArrayValue:
		out = append(out, '[')
		for i, item := range held.ArrayValue.GetValues() {
			out = value{item}.appendJSON(separate(out, i))
		}
		return append(out, ']')
	case *common.AnyValue_KvlistValue:
		out = append(out, '{')
		for i, member := range held.KvlistValue.GetValues() {
			out = append(append(separate(out, i), doc.Text(member.GetKey())...), ':')
			out = value{member.GetValue()}.appendJSON(out)
		}
		return append(out, '}')
	default:
		return append(out, "null"...)
	}
}

func separate(out doc.JSON, index int) doc.JSON {
	if index > 0 {
		return append(out, ',')
	}
	return out
}
