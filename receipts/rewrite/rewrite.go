// Package rewrite visits all the free text in a value, whatever its type.
package rewrite

import (
	"reflect"
	"sync"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Rewriter changes free text: to scrub it, to conceal people in it, or to restore them.
type Rewriter interface {
	Text(string) string
	JSON(doc.JSON) doc.JSON
}

// All returns a deep copy of value, with every string and every doc.JSON
// in it rewritten. Named string types are codes, and are left alone.
//
// It walks by reflection so that a field added later cannot be forgotten.
func All[T any](value T, with Rewriter) T {
	if rewrite := rewriting(reflect.TypeFor[T]()); rewrite != nil {
		rewrite(reflect.ValueOf(&value).Elem(), with)
	}
	return value
}

// inPlace rewrites values of one type in place. It is nil for a type that holds no text and shares no memory.
type inPlace func(reflect.Value, Rewriter)

var rewrites sync.Map // By type.

func rewriting(t reflect.Type) inPlace {
	found, known := rewrites.Load(t)
	if !known {
		found, _ = rewrites.LoadOrStore(t, planRewrite(t))
	}
	planned, _ := found.(inPlace)
	return planned
}

func planRewrite(t reflect.Type) inPlace {
	switch {
	case t == reflect.TypeFor[string]():
		return func(text reflect.Value, with Rewriter) {
			if text.Len() > 0 {
				text.SetString(with.Text(text.String()))
			}
		}
	case t == reflect.TypeFor[doc.JSON]():
		return func(value reflect.Value, with Rewriter) {
			if value.Len() > 0 {
				value.SetBytes(with.JSON(value.Bytes()))
			}
		}
	case t.Kind() == reflect.Struct:
		return planFields(t)
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
		return planCopy(t)
	default:
		return nil
	}
}

func planFields(t reflect.Type) inPlace {
	var indexes []int
	var fields []inPlace
	for i := range t.NumField() {
		if field := t.Field(i); field.IsExported() && rewriting(field.Type) != nil {
			indexes, fields = append(indexes, i), append(fields, rewriting(field.Type))
		}
	}
	if fields == nil {
		return nil
	}
	return func(value reflect.Value, with Rewriter) {
		for i, rewrite := range fields {
			rewrite(value.Field(indexes[i]), with)
		}
	}
}

func planCopy(t reflect.Type) inPlace {
	element := sync.OnceValue(func() inPlace { return rewriting(t.Elem()) }) // Not yet, since a type may hold itself.
	isPointer := t.Kind() == reflect.Pointer
	return func(value reflect.Value, with Rewriter) {
		switch {
		case value.IsNil():
		case isPointer:
			copied := reflect.New(t.Elem())
			copied.Elem().Set(value.Elem())
			if value.Set(copied); element() != nil {
				element()(copied.Elem(), with)
			}
		case value.Len() > 0:
			copied := reflect.MakeSlice(t, value.Len(), value.Len())
			reflect.Copy(copied, value)
			value.Set(copied)
			for i := 0; i < value.Len() && element() != nil; i++ {
				element()(value.Index(i), with)
			}
		}
	}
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

// Reader is a Rewriter that only looks.
type Reader struct {
	OnText func(string)
	OnJSON func(doc.JSON)
}

// Text looks at text.
func (r Reader) Text(text string) string {
	r.OnText(text)
	return text
}

// JSON looks at a document.
func (r Reader) JSON(value doc.JSON) doc.JSON {
	r.OnJSON(value)
	return value
}

// Blank is a Rewriter that leaves nothing.
type Blank struct{}

// Text is empty.
func (Blank) Text(string) string { return "" }

// JSON is nil.
func (Blank) JSON(doc.JSON) doc.JSON { return nil }
