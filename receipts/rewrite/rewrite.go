// Package rewrite visits all the free text in a value, whatever its type.
package rewrite

import "github.com/counterfoil-app/counterfoil/receipts/doc"

// Rewriter changes free text: to scrub it, to conceal people in it, or to restore them.
type Rewriter interface {
	Text(string) string
	JSON(doc.JSON) doc.JSON
}

// All returns a deep copy of value, with every string and every doc.JSON
// in it rewritten. Named string types are codes, and are left alone.
//
// It goes by the value's type, so that a field added later cannot be forgotten.
func All[T any](value T, with Rewriter) T {
	visit(&value, &visitor{with: with})
	return value
}

// Read is All for looking only, and so copies nothing.
func Read[T any](value T, onText func(string), onJSON func(doc.JSON)) {
	visit(&value, &visitor{onText: onText, onJSON: onJSON})
}

// EachString is a Rewriter that treats the keys and strings inside JSON as it treats text.
type EachString func(string) string

// Text rewrites text.
func (f EachString) Text(text string) string { return f(text) }

// JSON rewrites every key and string value.
func (f EachString) JSON(value doc.JSON) doc.JSON { return value.MapStrings(f) }

// EachScalar is EachString, and also rewrites the numbers in JSON. One that changes becomes a string.
type EachScalar struct {
	EachString
	Number func(string) string
}

// JSON rewrites every key, string and number.
func (f EachScalar) JSON(value doc.JSON) doc.JSON {
	return f.EachString.JSON(value).MapNumbers(f.Number)
}

// Blank is a Rewriter that leaves nothing.
type Blank struct{}

// Text is empty.
func (Blank) Text(string) string { return "" }

// JSON is nil.
func (Blank) JSON(doc.JSON) doc.JSON { return nil }
