// Package stored has the type of everything that people and agents wrote, once it has been read back from the log.
//
// A use case can hold such text, take a part of it and ask questions about it. It cannot put it in a page, an answer or
// a mail: for that it asks view, which applies the reader's rights.
package stored

import (
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Text is a value with stored text in it. Two are equal when their values are.
type Text[T any] = plain.Text[T]

// Of closes a value, to compare it with stored text or to keep it beside some.
func Of[T any](value T) Text[T] { return plain.Close(value) }

// Map gives a part of a text, or something made from it, and that is closed too. The function must keep nothing.
func Map[T, Part any](text Text[T], take func(T) Part) Text[Part] { return Of(take(plain.Of(text))) }

// All joins texts, so that view can open a whole page of them at once.
func All[T any](texts []Text[T]) Text[[]T] {
	values := make([]T, len(texts))
	for i := range texts {
		values[i] = plain.Of(texts[i])
	}
	return Of(values)
}

// Answer is a result that has no room for words: yes or no, a number, some slots, or a keyed hash or an id.
type Answer interface {
	~bool | ~int | ~int64 | ~[]int | ~[16]byte
}

// Ask puts a question to a text. The function must keep nothing.
func Ask[T any, A Answer](text Text[T], question func(T) A) A { return question(plain.Of(text)) }

// Codes opens what is not free text: codes, numbers, times and amounts. Each string and document in the copy is empty.
func Codes[T any](text Text[T]) T { return rewrite.All(plain.Of(text), rewrite.Blank{}) }
