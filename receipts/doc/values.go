package doc

import (
	"iter"
	"strings"
)

// Value is a string or a number in a document.
type Value struct {
	Key, Parent string // The name of its field, and of the field that holds that. A list's items have the list's.
	Text        string
	IsNumber    bool
}

// Values yields every string and number in one pass, however deep the document is.
func (j JSON) Values() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		source, hasEscapes, keys := j.Source(), j.hasEscapes(), append(make([]string, 0, 8), "", "")
		for at := 0; at < len(j); {
			start := at
			switch at++; j[start] {
			case '{':
				keys = append(keys, "")
			case '}':
				keys = keys[:max(2, len(keys)-1)]
			case '"':
				at = stringEnd(j, start)
				if text := textOf(source[start:at], hasEscapes); isKey(source[at:]) {
					keys[len(keys)-1] = text
				} else if !yield(Value{keys[len(keys)-1], keys[len(keys)-2], text, false}) {
					return
				}
			case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
				if at = numberEnd(j, at); !yield(Value{keys[len(keys)-1], keys[len(keys)-2], source[start:at], true}) {
					return
				}
			}
		}
	}
}

// isKey reports whether what follows a string makes it one.
func isKey(rest string) bool {
	for i := range len(rest) {
		if rest[i] > ' ' {
			return rest[i] == ':'
		}
	}
	return false
}

func numberEnd(j JSON, at int) int {
	for at < len(j) && strings.IndexByte("0123456789.eE+-", j[at]) >= 0 {
		at++
	}
	return at
}
