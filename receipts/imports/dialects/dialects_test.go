package dialects

import (
	"bytes"
	_ "embed"
	"strings"
	"testing"

	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"go.yaml.in/yaml/v3"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// example is a span of testdata/spans.yaml, and what is to be read from it.
type example struct {
	Case, Scope, Name string
	Attributes        map[string]string
	Exception         map[string]string
	Failed            *string // The message of the status ERROR.

	Want *struct {
		Tool, ID, Arguments, Result, Ending, Error, Method string
		ReadOnly                                           bool `yaml:"read_only"`
	}
}

func attributesOf(texts map[string]string) (all []*common.KeyValue) {
	for name, text := range texts {
		all = append(all, &common.KeyValue{Key: name, Value: &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: text}}})
	}
	return all
}

func (e *example) span() *trace.Span {
	span := &trace.Span{Name: e.Name, Attributes: attributesOf(e.Attributes), Status: &trace.Status{Code: trace.Status_STATUS_CODE_OK}}
	if e.Failed != nil {
		span.Status = &trace.Status{Code: trace.Status_STATUS_CODE_ERROR, Message: *e.Failed}
	}
	if e.Exception != nil {
		span.Events = []*trace.Span_Event{{Name: "exception", Attributes: attributesOf(e.Exception)}}
	}
	return span
}

//go:embed testdata/spans.yaml
var examplesFile []byte

var endings = map[Ending]string{Threw: "threw", Refused: "refused", Deferred: "deferred", Paused: "paused"}

func TestEachDialectIsRead(t *testing.T) {
	t.Parallel()
	var examples []example
	decoder := yaml.NewDecoder(bytes.NewReader(examplesFile))
	decoder.KnownFields(true)
	if err := decoder.Decode(&examples); err != nil {
		t.Fatal(err)
	}
	for _, e := range examples {
		call := ReadCall(e.span(), e.Scope)
		if call == nil || e.Want == nil {
			if call != nil || e.Want != nil {
				t.Errorf("%s: got %+v, want %+v", e.Case, call, e.Want)
			}
			continue
		}
		got := *e.Want
		got.Tool, got.ID, got.Arguments, got.Result = call.Tool, call.ID, string(call.Arguments), string(call.Result)
		got.Ending, got.Error, got.Method, got.ReadOnly = endings[call.Ending], call.Error, call.Method, call.ReadOnly != nil && *call.ReadOnly
		if got != *e.Want {
			t.Errorf("%s:\n got %+v\nwant %+v", e.Case, got, *e.Want)
		}
	}
}

func TestEachDialectNamesItsSource(t *testing.T) {
	t.Parallel()
	for _, d := range known {
		if d.Name == "" || d.Source == "" {
			t.Errorf("%q has the source %q", d.Name, d.Source)
		}
	}
}

func TestContextHoldsNothingThatWouldRefuseACall(t *testing.T) {
	t.Parallel()
	got := ReadContext(attributesOf(map[string]string{
		"user.id": "auth0|17@@", "metadata": `{"user_id":"ada@example.com","thread_id":7}`, "session.id": strings.Repeat("long", 200),
		"gen_ai.agent.name": "stated", "graph.node.id": "node",
	}))
	if want := (Context{Conversation: "7", User: "ada@example.com", Agent: "stated"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAConversationIsTakenOutAndTheRestIsKept(t *testing.T) {
	t.Parallel()
	const tool = `{"type":"tool","data":{"content":"done","tool_call_id":"c2"}}`
	for sent, want := range map[string]string{
		`{"id":"T-9","state":{"messages":[{"content":"secret","additional_kwargs":{},"type":"human"}]}}`:        `{"id":"T-9","state":{"messages":[X]}}`,
		`[{"type":"ai","data":{"content":"secret","additional_kwargs":{}}},{"tool_call_id":"c1"},` + tool + `]`: `[X,` + tool + `]`,
		`{"n":[1,2],"last":{"lc":1,"id":["langchain_core","messages","AIMessage"],"kwargs":{}}}`:                `{"n":[1,2],"last":X}`,
		`{"content":"[{\"role\":\"system\",\"content\":\"secret\"},{\"role\":\"user\"}]"}`:                      `{"content":"[\"` + notKept + `\"]"}`,
		`"{'id': 1, 'state': [HumanMessage(content='secret', additional_kwargs={})]}"`:                          `X`,
		`"[{\"type\": \"human\", \"additional_kwargs\": {}, \"content\": \"cut sh"`:                             `X`,

		`{"comments":[{"role":"user","content":"Where is it?"}],"type":"system"}`: "",
		`{"path":"a.py","text":"m = HumanMessage(content='hello')"}`:              "",
	} {
		if want = strings.ReplaceAll(want, "X", `"`+notKept+`"`); want == "" {
			want = sent
		}
		if got := withoutConversation(doc.JSON(sent)); string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", sent, got, want)
		}
	}
}
