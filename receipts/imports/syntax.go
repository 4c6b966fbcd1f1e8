package imports

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var newline = []byte("\n")

// causes go by the parser's words, since it gives most of its errors no name. The first that fits is taken.
var causes = []struct{ parsers, ours string }{
	{"after top-level value", "more follows where it should have ended"},
	{"non-control character", `a closing quote is missing, or a line break or tab inside quotes is not written as \n or \t`},
	{"escape sequence", `a backslash inside quotes must be written twice, as \\`},
	{"expecting ':'", "a colon is missing after a field's name"},
	{"expecting ','", `a comma or a closing bracket is missing, or a quote inside quotes is not written as \"`},
	{"in number", "a number is not complete"},
	{"character ','", "there is a comma too many"},
	{"character '}' at start of string", "there is a comma too many"},
	{"character ']'", "a value is missing, or there is a comma too many"},
	{"character '}'", "a value is missing, or there is a comma too many"},
	{"at start of string", "a field's name must be in straight double quotes"},
	{"must be a string", "a field's name must be in straight double quotes"},
}

// whatIsBroken puts a syntax error into plain words.
func whatIsBroken(broken *jsontext.SyntacticError) string {
	switch {
	case errors.Is(broken, io.ErrUnexpectedEOF):
		return "it ends too soon, so it was cut off or a closing bracket or quote is missing"
	case errors.Is(broken, jsontext.ErrDuplicateName):
		return fmt.Sprintf("the field “%.60s” is given twice", broken.JSONPointer.LastToken())
	}
	for _, cause := range causes {
		if strings.Contains(broken.Err.Error(), cause.parsers) {
			return cause.ours
		}
	}
	return "only text in straight double quotes, a number, true, false, null, a list or an object can stand here"
}

// lineCounter counts the line ends that are written to it.
type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, newline))
	return len(text), nil
}

// lineAt is the line of an offset, for a decoder that has been given all that was counted and has not passed it.
func (c *lineCounter) lineAt(decoder *jsontext.Decoder, offset int64) int {
	unread := decoder.UnreadBuffer()
	ahead := min(max(0, offset-decoder.InputOffset()), int64(len(unread)))
	return 1 + int(*c) - bytes.Count(unread[ahead:], newline)
}
