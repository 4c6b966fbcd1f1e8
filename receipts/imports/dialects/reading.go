package dialects

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
)

// place is where in a span a value is, as dialects.yaml writes it.
type place string

// reading is one span while it is being read.
type reading struct {
	attributes attributes
	span       *trace.Span
	scope      string

	dialects          []*dialect // Those that apply.
	tool              string
	arguments, result value
}

func (r *reading) text(at place) string {
	switch at {
	case "$name":
		return r.span.GetName()
	case "$scope":
		return r.scope
	case "$exception":
		thrown := r.exception()
		return r.span.GetStatus().GetMessage() + "\n" + thrown.find("exception.type").text() + "\n" + thrown.find("exception.message").text()
	case "$tool":
		return r.tool
	case "$arguments":
		return r.arguments.text()
	case "$result":
		return r.result.text()
	default:
		return r.value(at).text()
	}
}

func (r *reading) value(at place) value {
	name, path, hasPath := strings.Cut(string(at), "#")
	whole := r.attributes.find(name)
	if !hasPath || whole.AnyValue == nil {
		return whole
	}
	// A value that an SDK cut short is no document. A part of it could look whole.
	if text := whole.text(); isDocument(text) {
		if part := gjson.Get(text, path); part.Type != gjson.Null {
			return value{&common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: part.String()}}}
		}
	}
	return value{}
}

// exception is the attributes of the last one that the span recorded. It is nil if there was none.
func (r *reading) exception() attributes {
	for _, event := range slices.Backward(r.span.GetEvents()) {
		if event.GetName() == "exception" {
			return append(attributes{}, event.GetAttributes()...)
		}
	}
	return nil
}

func (r *reading) passes(which func(*dialect) test) bool {
	return slices.ContainsFunc(r.dialects, func(d *dialect) bool { return which(d).passes(r) })
}

func (r *reading) first(field func(*dialect) []place) string {
	for _, d := range r.dialects {
		for _, at := range field(d) {
			if text := r.text(at); text != "" {
				return text
			}
		}
	}
	return ""
}

// content finds the arguments or the result, if they were captured.
func (r *reading) content(field func(*dialect) []place) value {
	for _, d := range r.dialects {
		for _, at := range field(d) {
			found := r.value(at)
			if text := found.text(); text != "" && !d.Blank.matches(text) {
				return found
			}
		}
	}
	return value{}
}
