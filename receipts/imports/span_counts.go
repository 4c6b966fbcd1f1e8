package imports

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
	collector "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// The limits on one request of spans. Two bytes of it can become hundreds in memory, so it is counted before it is decoded.
const (
	mostSpans       = 20_000 // Also of resources, and of scopes.
	mostSpanDetails = 400_000
	mostSpanNesting = 512
	spanLevels      = 3 // Resources hold scopes, which hold spans.
	valuesPerSpan   = 8 // How many of JSON's values one span costs as much as.
)

var (
	errTooManySpans   = fault.New(fault.TooLarge, "The request has more spans, scopes or resources than the limit of %d. Send smaller batches.", mostSpans)
	errTooManyDetails = fault.New(fault.TooLarge,
		"The request has more attributes, events, links and list items than the limit of %d. Send smaller batches.", mostSpanDetails)
	errSpansTooDeep = fault.New(fault.Invalid, "The request is nested deeper than the limit of %d levels.", mostSpanNesting)
)

// SpanCount is what a request holds. Counting stops at a fault in its syntax, which is left for the decoder to explain.
type SpanCount struct {
	levels  [spanLevels]int
	details int
}

// Values is how many of JSON's values cost as much to decode.
func (c *SpanCount) Values() int {
	return valuesPerSpan*(c.levels[0]+c.levels[1]+c.levels[2]) + c.details
}

// add counts an item of a list. Any level past the spans' is that of a detail.
func (c *SpanCount) add(level int) error {
	if level >= spanLevels {
		if c.details++; c.details > mostSpanDetails {
			return errTooManyDetails
		}
	} else if c.levels[level]++; c.levels[level] > mostSpans {
		return errTooManySpans
	}
	return nil
}

// CountJSON counts an ExportTraceServiceRequest in JSON, and refuses one that is past a limit.
func (c *SpanCount) CountJSON(body []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), receipts.Lenient, jsontext.AllowDuplicateNames(true))
	for {
		depth := decoder.StackDepth()
		container, _ := decoder.StackIndex(depth)
		token, unreadable := decoder.ReadToken()
		if unreadable != nil {
			return nil //nolint:nilerr // The end, or a fault that the decoder will name.
		}
		if depth > mostSpanNesting {
			return errSpansTooDeep
		}
		if container != '[' || token.Kind() == ']' {
			continue
		}
		level := spanLevels
		if depth%2 == 0 { // The lists of resources, scopes and spans are at the depths 2, 4 and 6.
			level = depth/2 - 1
		}
		if err := c.add(level); err != nil {
			return err
		}
	}
}

// CountProtobuf is CountJSON for the binary encoding.
func (c *SpanCount) CountProtobuf(body []byte) error {
	return c.countMessage(body, (*collector.ExportTraceServiceRequest)(nil).ProtoReflect().Descriptor(), 0)
}

var levelOf = map[protoreflect.Name]int{"resource_spans": 0, "scope_spans": 1, "spans": 2}

func (c *SpanCount) countMessage(message []byte, of protoreflect.MessageDescriptor, depth int) error {
	if depth > mostSpanNesting {
		return errSpansTooDeep
	}
	for len(message) > 0 {
		number, wireType, size := protowire.ConsumeField(message)
		if size < 0 {
			return nil
		}
		if field := of.Fields().ByNumber(number); field != nil && wireType == protowire.BytesType {
			if err := c.countField(message[:size], field, depth); err != nil {
				return err
			}
		}
		message = message[size:]
	}
	return nil
}

func (c *SpanCount) countField(encoded []byte, field protoreflect.FieldDescriptor, depth int) error {
	if field.IsList() {
		level, isLevel := levelOf[field.Name()]
		if !isLevel {
			level = spanLevels
		}
		if err := c.add(level); err != nil {
			return err
		}
	}
	if field.Message() == nil {
		return nil
	}
	_, _, tagSize := protowire.ConsumeTag(encoded)
	inner, _ := protowire.ConsumeBytes(encoded[tagSize:])
	return c.countMessage(inner, field.Message(), depth+1)
}
