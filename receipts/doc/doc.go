// Package doc holds JSON whose shape we do not control: a tool's request, a
// provider's reply, what a verifier observed. It is kept as bytes, so that key
// order and every digit of a number survive.
package doc

import (
	"bytes"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// JSON is one valid JSON value, or empty when none was given.
type JSON []byte

// Text is the JSON string that holds s.
func Text(s string) JSON {
	quoted, _ := jsontext.AppendQuote(nil, s) // Invalid UTF-8 is replaced, and reported needlessly.
	return quoted
}

// IsZero reports whether no value was given. A null counts as none.
func (j JSON) IsZero() bool { return len(j) == 0 || string(j) == "null" }

// IsUnambiguous is false for a repeated name: providers differ on which one counts, so no hash can stand for it.
func (j JSON) IsUnambiguous() bool { return j.IsZero() || jsontext.Value(j).IsValid() }

// Source is the value as written. It is no copy, which is safe since nothing changes a JSON once it is made.
func (j JSON) Source() string { return unsafe.String(unsafe.SliceData(j), len(j)) }

// Parse opens the value for reading.
func (j JSON) Parse() gjson.Result { return gjson.ParseBytes(j) }

// MarshalJSON returns the value as it was given.
func (j JSON) MarshalJSON() ([]byte, error) {
	if len(j) == 0 {
		return []byte("null"), nil
	}
	return j, nil
}

// UnmarshalJSON keeps a copy of the value.
func (j *JSON) UnmarshalJSON(value []byte) error {
	if *j = bytes.Clone(value); !utf8.Valid(value) {
		*j = bytes.ToValidUTF8(value, []byte("\uFFFD"))
	}
	return nil
}

// Depth is how deeply objects and arrays nest. A scalar has depth 0.
func (j JSON) Depth() int {
	depth, deepest := 0, 0
	for i := 0; i < len(j); i++ {
		switch j[i] {
		case '"':
			i = stringEnd(j, i) - 1
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		}
	}
	return deepest
}

// MapStrings passes every key and every string value through change. It
// returns j itself when nothing changed.
func (j JSON) MapStrings(change func(string) string) JSON {
	var out JSON
	source, copied, hasEscapes := j.Source(), 0, j.hasEscapes()
	for at := 0; at < len(j); {
		if j[at] != '"' {
			at++
			continue
		}
		start := at
		at = stringEnd(j, start)
		text := textOf(source[start:at], hasEscapes)
		if changed := change(text); changed != text {
			if out == nil {
				out = make(JSON, 0, len(j)+len(changed))
			}
			out, _ = jsontext.AppendQuote(append(out, j[copied:start]...), changed)
			copied = at
		}
	}
	if out == nil {
		return j
	}
	return append(out, j[copied:]...)
}

func (j JSON) hasEscapes() bool { return bytes.IndexByte(j, '\\') >= 0 }

// textOf is what a string literal says.
func textOf(literal string, mayHaveEscapes bool) string {
	if mayHaveEscapes && strings.IndexByte(literal, '\\') >= 0 {
		return gjson.Parse(literal).Str
	}
	return literal[1:max(1, len(literal)-1)]
}

// stringEnd is the index just past the literal that opens at start.
func stringEnd(j JSON, start int) int {
	for at := start + 1; ; {
		length := bytes.IndexByte(j[at:], '"')
		if length < 0 {
			return len(j)
		}
		backslashes := 0
		for at += length; j[at-1-backslashes] == '\\'; {
			backslashes++
		}
		if at++; backslashes%2 == 0 {
			return at
		}
	}
}
