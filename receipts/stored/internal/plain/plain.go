// Package plain opens stored text. It is internal, so the compiler lets only the packages beside it do that:
// view, which decides who sees what, and the three that write and index the text.
package plain

import (
	"errors"
	"fmt"
	"io"
)

// Text is what package stored calls Text.
type Text[T any] struct{ value T }

// Close makes a value into stored text.
func Close[T any](value T) Text[T] { return Text[T]{value} }

// Of opens stored text.
func Of[T any](text Text[T]) T { return text.value }

var errClosed = errors.New("stored text reaches a reader only through view")

// MarshalJSON refuses, so that an answer with stored text in it fails whole.
func (Text[T]) MarshalJSON() ([]byte, error) { return nil, errClosed }

// Format keeps the text out of errors and the server's log.
func (Text[T]) Format(to fmt.State, _ rune) { _, _ = io.WriteString(to, "(stored text)") }
