package imports

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// entry is one record of a file, or why it cannot be read.
type entry struct {
	place string // Such as "Line 3".
	text  doc.JSON
	err   error
}

var (
	// opensDocument matches a list of objects, or an object that is spread over lines.
	opensDocument = regexp.MustCompile(`^\s*(\[\s*[{\]]|\{\s*\n\s*")`)
	errTooLong    = fault.New(fault.TooLarge, "It is longer than the limit of %d MB.", MostBytes>>20)
)

// entries reads JSON Lines or a JSON document, holding one record at a time.
func entries(file io.Reader) iter.Seq[entry] {
	text := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64<<10)
	records := lines(text)
	if start, _ := text.Peek(4 << 10); opensDocument.Match(start) { // A failure to read comes again at the next read.
		records = items(text)
	}
	return func(yield func(entry) bool) {
		for record := range records {
			wrapped := gjson.GetBytes(record.text, "receipts")
			if !wrapped.IsArray() || !jsontext.Value(record.text).IsValid(receipts.Lenient) {
				if !yield(record) {
					return
				}
				continue
			}
			for i, receipt := range wrapped.ForEach {
				if !yield(entry{place: fmt.Sprintf("%s, receipt %d", record.place, i.Int()+1), text: doc.JSON(receipt.Raw)}) {
					return
				}
			}
		}
	}
}

func lines(text *bufio.Reader) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for number := 1; ; number++ {
			line, err := readLine(text)
			if errors.Is(err, io.EOF) {
				return
			}
			if line = bytes.TrimSpace(line); len(line) == 0 && err == nil {
				continue
			}
			if !yield(entry{fmt.Sprintf("Line %d", number), line, err}) {
				return
			}
		}
	}
}

// readLine passes over the rest of a line that is too long.
func readLine(text *bufio.Reader) (line []byte, err error) {
	for more := true; more; {
		var piece []byte
		if piece, more, err = text.ReadLine(); err != nil && (line == nil || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		if len(line) <= MostBytes {
			line = append(line, piece...)
		}
	}
	if len(line) > MostBytes {
		return nil, errTooLong
	}
	return line, nil
}

func atOuterBracket(decoder *jsontext.Decoder) bool {
	kind, depth := decoder.PeekKind(), decoder.StackDepth()
	return kind == '[' && depth == 0 || kind == ']' && depth == 1
}

// items yields each value of a document, or of its list. Nothing after a syntax error can be told apart.
func items(text io.Reader) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var counted lineCounter
		bounded := &io.LimitedReader{R: io.TeeReader(text, &counted)}
		decoder := jsontext.NewDecoder(bounded, receipts.Lenient)
		for number := 1; ; number++ {
			bounded.N = MostBytes
			for atOuterBracket(decoder) {
				_, _ = decoder.ReadToken() // It has been peeked at.
			}
			item, err := decoder.ReadValue()
			broken, isBroken := errors.AsType[*jsontext.SyntacticError](err)
			switch {
			case err != nil && bounded.N == 0:
				err = fault.New(fault.TooLarge, "%v Nothing after it was read.", errTooLong)
			case isBroken:
				err = fault.New(fault.Invalid, "The file is not valid JSON at line %d: %s. Nothing after it was read.",
					counted.lineAt(decoder, broken.ByteOffset), whatIsBroken(broken))
			case errors.Is(err, io.EOF):
				return
			}
			if !yield(entry{fmt.Sprintf("Item %d", number), bytes.Clone(item), err}) || err != nil {
				return
			}
		}
	}
}
