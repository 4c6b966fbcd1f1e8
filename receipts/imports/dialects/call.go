package dialects

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Ending is how a call ended. A greater one outweighs a lesser, where two spans of one call differ.
type Ending int

// The endings.
const (
	Returned Ending = iota // It says nothing of the outcome: only the result does.
	Threw                  // An exception does not show that nothing happened.
	Refused                // The tool or the framework answered with an error.
	Deferred               // It was handed to something outside the agent.
	Paused                 // It waits for a person.
)

// Waits reports whether the call is yet to be run, or to be run again.
func (e Ending) Waits() bool { return e == Deferred || e == Paused }

// Call is what one span says of a tool call. Whatever was not captured is empty.
type Call struct {
	Tool    string
	Unnamed bool // Tool is the name of a class.
	MCP     bool

	ID       string // The model's id for the call.
	Position string // Where in its graph it ran.

	Arguments, Result doc.JSON
	Ending            Ending
	Error             string // Without its stack trace.

	ReadOnly                                    *bool
	Method, Provider, Type, Description, Target string
}

// ReadCall is nil for a span that is no tool call. The scope is the name of the instrumentation that made it.
func ReadCall(span *trace.Span, scope string) *Call {
	r := &reading{attributes: span.GetAttributes(), span: span, scope: scope}
	if !r.recognise() {
		return nil
	}
	r.tool = cmp.Or(r.first(func(d *dialect) []place { return d.Tool }), spanNameAffix.ReplaceAllString(span.GetName(), ""))
	r.arguments = r.content(func(d *dialect) []place { return d.Arguments })
	r.result = r.content(func(d *dialect) []place { return d.Result })
	if r.passes(func(d *dialect) test { return d.Skip }) {
		return nil
	}
	call := r.describe()
	call.Arguments, call.Ending = withoutConversation(r.arguments.document()), r.ending()
	if !call.Ending.Waits() { // What a waiting call has in place of a result is the framework's state.
		call.Result, call.Error = withoutConversation(r.result.document()), r.errorText()
	}
	if r.passes(func(d *dialect) test { return d.Thinks }) {
		call.Arguments, call.Result = nil, doc.Text(notKept)
	}
	return call
}

var spanNameAffix = regexp.MustCompile(`^(execute_tool|tools/call) |\.tool$`)

func (r *reading) recognise() (marked bool) {
	for _, d := range known {
		passes := d.Marks.passes(r)
		if marked = marked || passes; passes || d.Marks == nil {
			r.dialects = append(r.dialects, d)
		}
	}
	return marked
}

func (r *reading) describe() *Call {
	call := &Call{
		Tool:        r.tool,
		Unnamed:     r.passes(func(d *dialect) test { return d.Unnamed }),
		MCP:         slices.ContainsFunc(r.dialects, func(d *dialect) bool { return d.MCP }),
		ID:          r.first(func(d *dialect) []place { return d.ID }),
		Position:    r.first(func(d *dialect) []place { return d.Position }),
		Provider:    r.first(func(d *dialect) []place { return d.Provider }),
		Type:        r.first(func(d *dialect) []place { return d.Type }),
		Description: r.first(func(d *dialect) []place { return d.Description }),
		Target:      r.first(func(d *dialect) []place { return d.Target }),
	}
	if hint, err := strconv.ParseBool(r.first(func(d *dialect) []place { return d.ReadOnly })); err == nil {
		call.ReadOnly = &hint
	}
	if !call.MCP { // There the method is the transport's, whatever the tool does.
		call.Method = r.first(func(d *dialect) []place { return d.Method })
	}
	return call
}

func (r *reading) ending() Ending {
	switch {
	case r.passes(func(d *dialect) test { return d.Paused }):
		return Paused
	case r.passes(func(d *dialect) test { return d.Deferred }):
		return Deferred
	case r.passes(func(d *dialect) test { return d.Refused }):
		return Refused
	case r.span.GetStatus().GetCode() == trace.Status_STATUS_CODE_ERROR, r.text("error.type") != "":
		return Threw
	case r.exception() != nil && r.result.text() == "": // Some instrumentations set the status OK even then.
		return Threw
	case r.passes(func(d *dialect) test { return d.Broken }):
		return Threw
	default:
		return Returned
	}
}

// stackTrace is how Python's and JavaScript's begin. Their paths and lines of code would be read as if they were the error.
var stackTrace = regexp.MustCompile(`Traceback \(most recent call last\)|\n\n[\w.]*(Error|Exception)\b|\n\s+at `)

func (r *reading) errorText() string {
	message := cmp.Or(r.span.GetStatus().GetMessage(), r.exception().find("exception.message").text())
	if found := stackTrace.FindStringIndex(message); found != nil {
		message = message[:found[0]]
	}
	if mayHoldConversation(message) {
		message = notKept
	}
	return strings.Trim(r.text("error.type")+": "+message, ": \n")
}
