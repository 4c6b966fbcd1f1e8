package imports_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	collector "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	common "go.opentelemetry.io/proto/slim/otlp/common/v1"
	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	traces  = "/api/v1/otlp/v1/traces"
	traceID = "5B8EFFF798038103D269B633813FC60C"
	ok      = `"status":{"code":1}`
)

type site struct {
	*apptest.App
	t            *testing.T
	tenant       *apptest.Tenant
	token        string
	agent, staff apptest.API
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{App: apptest.New(t), t: t}
	s.tenant = s.Tenant("acme")
	s.token = s.tenant.Key("Tracer", role.Agent)
	s.agent, s.staff = s.API(s.token), s.tenant.API("desk", role.Staff)
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// span writes one in OTLP's JSON. Attributes are names and values in turn.
func span(number, parent int, more string, attributes ...string) string {
	var written []string
	for i := 0; i < len(attributes); i += 2 {
		written = append(written, fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, attributes[i], attributes[i+1]))
	}
	return fmt.Sprintf(`{"traceId":%q,"spanId":"%016x","parentSpanId":"%016x","unheardOf":1,"attributes":[%s]%s}`,
		traceID, number, parent, strings.Join(written, ","), strings.TrimSuffix(","+more, ","))
}

func call(number, parent int, tool, more string, attributes ...string) string {
	return span(number, parent, more, append(attributes, "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", tool)...)
}

func (s *site) export(spans ...string) *apptest.Page {
	s.t.Helper()
	return s.exportScopes(scope("", spans...))
}

// scope writes the spans that one instrumentation made.
func scope(name string, spans ...string) string {
	return fmt.Sprintf(`{"scope":{"name":%q},"spans":[%s]}`, name, strings.Join(spans, ","))
}

func (s *site) exportScopes(scopes ...string) *apptest.Page {
	s.t.Helper()
	return s.agent.Do(http.MethodPost, traces,
		`{"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},`+
			`"scopeSpans":[`+strings.Join(scopes, ",")+"]}]}").Want(http.StatusOK)
}

// all reads every receipt, of which there must be so many.
func (s *site) all(reader apptest.API, count int) (found []*apptest.Answer) {
	s.t.Helper()
	var tools []string
	for _, item := range reader.List("").Items {
		receipt := reader.Read(&apptest.Answer{Receipt: item})
		found, tools = append(found, receipt), append(tools, receipt.Operational.Tool.Name)
	}
	if len(found) != count {
		s.t.Fatalf("there are %d receipts, want %d: %v", len(found), count, tools)
	}
	return found
}

func (s *site) byTool(reader apptest.API, count int) map[string]*apptest.Answer {
	s.t.Helper()
	found := map[string]*apptest.Answer{}
	for _, receipt := range s.all(reader, count) {
		found[receipt.Operational.Tool.Name] = receipt
	}
	return found
}

func (s *site) wantParent(child, parent *apptest.Answer) {
	s.t.Helper()
	must(s.t, s.DB.Snapshot(s.t.Context(), s.tenant.ID, func(tx *db.Tx) error {
		below, err := tx.GetAction(s.t.Context(), tx.Tenant, child.ID)
		must(s.t, err)
		above, err := tx.GetAction(s.t.Context(), tx.Tenant, parent.ID)
		if !bytes.Equal(below.Parent, above.Operation) {
			s.t.Errorf("%s is not part of %s", child.Operational.Tool.Name, parent.Operational.Tool.Name)
		}
		return err
	}))
}

func wantNoClaim(t *testing.T, tool string, receipt *apptest.Answer) {
	t.Helper()
	if receipt.Summary.Said != nil || slices.Contains(receipt.Flags, receipts.Overclaim) {
		t.Errorf("%s has a claim that the agent never made, and the flags %v", tool, receipt.Flags)
	}
}

func (s *site) logSize() int64 {
	s.t.Helper()
	size, err := db.Read(s.t.Context(), s.DB, s.tenant.ID, func(tx *db.Tx) (int64, error) {
		head, err := tx.GetLog(s.t.Context(), tx.Tenant)
		return head.Size, err
	})
	must(s.t, err)
	return size
}

func TestToolSpansBecomeReceiptsAndTheirStatusIsNoClaim(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const failed = `"status":{"code":2,"message":"it broke"}`
	spans := []string{
		call(2, 1, "bare", ok, "gen_ai.input.messages", "CANARY-prompt", "my.reasoning", "CANARY-thought"),
		call(3, 1, "refused", ok, result, `{"ok":false,"error":"channel_not_found"}`, "gen_ai.tool.call.arguments", `{"n":9007199254740993}`),
		call(4, 1, "written", "", result, `{"ok":true}`, "counterfoil.type", "file_write",
			"gen_ai.tool.call.arguments", `{"password":"CANARY-1"}`),
		call(5, 1, "threw", failed, result, `{"ok":true}`, "counterfoil.type", "file_write"),
		call(6, 1, "remote", ok),
		call(7, 6, "remote", `"kind":3`, "mcp.method.name", "tools/call", "error.type", "tool_error", result, "Error: no such file"),
		call(8, 7, "remote", `"kind":2`, "mcp.method.name", "tools/call"),
		span(9, 1, ok, "mcp.method.name", "tools/list"),
		span(1, 0, `"events":[{"name":"CANARY-event"}]`, "gen_ai.operation.name", "invoke_agent", "gen_ai.agent.name", "planner"),
	}
	s.export(spans...).Lacks("partialSuccess")
	got := s.byTool(s.agent, 5)
	got["bare"].Is(receipts.Requested).Want(http.StatusOK, "planner")
	got["refused"].Is(receipts.Failed).Want(http.StatusOK, "9007199254740993")
	got["written"].Is(receipts.Completed)
	got["threw"].Is(receipts.OutcomeUnknown)
	got["remote"].Is(receipts.Failed)
	for tool, receipt := range got {
		wantNoClaim(t, tool, receipt)
	}
	if strings.Contains(s.Database.Dump(t), "CANARY") {
		t.Error("a prompt, a thought or a secret was stored")
	}

	size := s.logSize()
	s.export(spans...)
	for _, alone := range spans {
		s.export(alone)
	}
	if s.logSize() != size {
		t.Error("sending the spans again added to the log")
	}
}

func TestParentageSurvivesOtherSpansAndAnyOrderOfRequests(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	orders := [][]int{{0, 1, 2, 3}, {3, 2, 1, 0}, {1, 0, 3, 2}, {2, 1, 3, 0}, nil}
	for i, order := range orders {
		at := 10 * (i + 1)
		family := []string{
			call(at+4, at+3, fmt.Sprint("child", i), ""), span(at+3, at+2, ""), span(at+2, at+1, ""), call(at+1, 0, fmt.Sprint("parent", i), ""),
		}
		for _, next := range order {
			s.export(family[next])
		}
		s.export(family...)
	}
	s.export(call(100, 101, "in a cycle", ""), span(101, 102, ""), span(102, 101, ""))
	got := s.byTool(s.agent, 2*len(orders)+1)
	for i := range orders {
		s.wantParent(got[fmt.Sprint("child", i)], got[fmt.Sprint("parent", i)])
	}
	page := s.tenant.SignIn(s.tenant.Admin).Get(s.tenant.Path("/receipts/" + string(got["child0"].Reference)))
	if page.Find(`a[href$="`+string(got["parent0"].Reference)+`"]`).Length() == 0 {
		t.Error("the child's page has no link to its parent")
	}
}

func TestSpansOfOneCallMakeOneReceiptAcrossRequests(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const method = "mcp.method.name"
	const framework, client, server = 0, 1, 2
	arrivals := [][][]int{
		{{server}, {client}, {framework}}, {{framework}, {client}, {server}}, {{client}, {server}, {framework}},
		{{server}, {client, framework}}, {{client, framework}, {server}},
	}
	for i, requests := range arrivals {
		at, tool := 10*(i+1), fmt.Sprint("tool", i)
		views := []string{
			call(at+1, 0, tool, ok), call(at+2, at+1, tool, `"kind":3`, method, "tools/call"),
			call(at+3, at+2, tool, `"kind":2`, method, "tools/call", result, `{"ok":false,"error":"channel_not_found"}`),
		}
		for _, request := range requests {
			var sent []string
			for _, layer := range request {
				sent = append(sent, views[layer])
			}
			s.export(sent...).Lacks("partialSuccess")
		}
		size := s.logSize()
		for _, again := range views {
			s.export(again)
		}
		if s.export(views...); s.logSize() != size {
			t.Errorf("after %v, sending the spans again added to the log", requests)
		}
	}
	for tool, receipt := range s.byTool(s.agent, len(arrivals)) {
		wantNoClaim(t, tool, receipt.Is(receipts.Failed))
	}

	s.export(call(101, 0, "retried", ""))
	s.export(call(102, 101, "retried", `"kind":3`, method, "tools/call", "error.type", "timeout"))
	s.export(call(103, 101, "retried", `"kind":3`, method, "tools/call"), call(104, 101, "another", `"kind":3`, method, "tools/call"))
	s.byTool(s.agent, len(arrivals)+3)
}

func zipped(t *testing.T, plain []byte) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(plain)
	must(t, err)
	must(t, w.Close())
	return out.String()
}

func TestTheEndpointAnswersAsOTLPSays(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.export(call(1, 0, "good", ""), call(0, 0, "no id", ""), call(2, 0, "bad owner", "", "counterfoil.owner", "a@b@c")).
		Want(http.StatusOK, "rejectedSpans", `"2"`, "span 0000000000000002: owner: is not an email address")

	text := func(s string) *common.AnyValue {
		return &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: s}}
	}
	list := &common.AnyValue{Value: &common.AnyValue_ArrayValue{ArrayValue: &common.ArrayValue{Values: []*common.AnyValue{
		text("a"), {Value: &common.AnyValue_IntValue{IntValue: 7}}, {Value: &common.AnyValue_DoubleValue{DoubleValue: 0.5}},
	}}}}
	body, err := proto.Marshal(&collector.ExportTraceServiceRequest{ResourceSpans: []*trace.ResourceSpans{{ScopeSpans: []*trace.ScopeSpans{{
		Spans: []*trace.Span{{TraceId: []byte("0123456789abcdef"), SpanId: []byte("01234567"),
			Name: "tools/call binary", Attributes: []*common.KeyValue{
				{Key: "mcp.method.name", Value: text("tools/call")},
				{Key: "gen_ai.tool.call.arguments", Value: &common.AnyValue{Value: &common.AnyValue_KvlistValue{
					KvlistValue: &common.KeyValueList{Values: []*common.KeyValue{{Key: "of", Value: list}}},
				}}},
			}}},
	}}}}})
	must(t, err)
	binary := s.agent.With("Content-Type", "application/x-protobuf")
	packed := binary.With("Content-Encoding", "gzip")
	if page := packed.Do(http.MethodPost, traces, zipped(t, body)).Want(http.StatusOK); page.Body != "" {
		t.Errorf("full success is an empty message, not %q", page.Body)
	}
	s.byTool(s.agent, 2)["binary"].Want(http.StatusOK, `{"of":["a",7,0.5]}`)
	binary.Do(http.MethodPost, traces, "").Want(http.StatusOK)
	s.agent.Do(http.MethodPost, traces, "{").Want(http.StatusBadRequest, `"message"`)
	s.agent.With("Content-Type", "text/plain").Do(http.MethodPost, traces, "{}").Want(http.StatusUnsupportedMediaType)

	for code, page := range map[int]*apptest.Page{
		http.StatusBadRequest:            packed.Do(http.MethodPost, traces, "not gzip at all"),
		http.StatusRequestEntityTooLarge: packed.Do(http.MethodPost, traces, zipped(t, make([]byte, 11<<20))),
		http.StatusUnauthorized:          binary.With("Authorization", "Bearer wrong").Do(http.MethodPost, traces, ""),
		http.StatusUnsupportedMediaType:  binary.With("Content-Encoding", "br").Do(http.MethodPost, traces, ""),
	} {
		var refusal status.Status
		must(t, proto.Unmarshal([]byte(page.Body), &refusal))
		if page.Status != code || refusal.GetMessage() == "" || page.Header.Get("Content-Type") != "application/x-protobuf" {
			t.Errorf("got %d %q as %s, want %d", page.Status, refusal.GetMessage(), page.Header.Get("Content-Type"), code)
		}
	}
}
