package imports_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	arguments = "gen_ai.tool.call.arguments"
	result    = "gen_ai.tool.call.result"
	callID    = "gen_ai.tool.call.id"
	locked    = `{"ok":false,"error":"locked"}`
)

// at gives a span 20 ms, starting so many after a fixed moment.
func at(ms int64) string {
	const start = 1_800_000_000_000
	return fmt.Sprintf(`"startTimeUnixNano":"%d","endTimeUnixNano":"%d"`, (start+ms)*1e6, (start+ms+20)*1e6)
}

func inferred(number, parent int, tool, more string, attributes ...string) string {
	return span(number, parent, more, append(attributes, "openinference.span.kind", "TOOL", "tool.name", tool)...)
}

func TestTwoInstrumentationsMakeOneReceiptOfEachCall(t *testing.T) {
	t.Parallel()
	// Two parallel calls of one tool. One instrumentation has lost the argument's name, and only the other has the result.
	first := scope("one", inferred(1, 0, "close_ticket", at(0), "input.value", "T-1"), inferred(2, 0, "close_ticket", at(1), "input.value", "T-2"))
	second := scope("other",
		call(3, 0, "close_ticket", at(2), arguments, `{"id":"T-2"}`, result, locked), call(4, 0, "close_ticket", at(3), arguments, `{"id":"T-1"}`))
	for name, send := range map[string]func(*site){
		"in one request": func(s *site) { s.exportScopes(first, second) },
		"in turn":        func(s *site) { s.exportScopes(first); s.exportScopes(second) },
		"the other way":  func(s *site) { s.exportScopes(second); s.exportScopes(first) },
		"at the same moment": func(s *site) {
			var both sync.WaitGroup
			both.Go(func() { s.exportScopes(first) })
			both.Go(func() { s.exportScopes(second) })
			both.Wait()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			send(s)
			size := s.logSize()
			s.exportScopes(first)
			s.exportScopes(second)
			if s.exportScopes(second, first); s.logSize() != size {
				t.Error("sending the spans again added to the log")
			}
			for _, receipt := range s.all(s.agent, 2) {
				if failed := receipt.Status == receipts.Failed; failed != strings.Contains(receipt.Page.Body, "T-2") {
					t.Errorf("the result went to the wrong call: %s", receipt.Page.Body)
				}
			}
		})
	}
}

func TestCallsThatAreOnlyAlikeKeepTheirReceipts(t *testing.T) {
	t.Parallel()
	same := func(number int, ms int64, more ...string) string {
		return call(number, 0, "send_mail", at(ms), append(more, arguments, `{"to":"a"}`)...)
	}
	for name, scopes := range map[string][]string{
		"one instrumentation":   {scope("one", same(1, 0)), scope("one", same(2, 1))},
		"a while apart":         {scope("one", same(1, 0)), scope("other", same(2, 1000))},
		"different ids":         {scope("one", same(1, 0, callID, "a")), scope("other", same(2, 1, callID, "b"))},
		"different arguments":   {scope("one", same(1, 0)), scope("other", call(2, 0, "send_mail", at(1), arguments, `{"to":"b"}`))},
		"different tools":       {scope("one", same(1, 0)), scope("other", call(2, 0, "send_text", at(1), arguments, `{"to":"a"}`))},
		"one of two seen twice": {scope("one", same(1, 0)), scope("other", same(2, 1)), scope("other", same(3, 2))},
		"a tool calling itself": {scope("one", same(1, 0)), scope("one", call(2, 1, "send_mail", at(1), arguments, `{"to":"b"}`))},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			together, apart := newSite(t), newSite(t)
			together.exportScopes(scopes...)
			for _, one := range scopes {
				apart.exportScopes(one)
			}
			together.all(together.agent, 2)
			apart.all(apart.agent, 2)
		})
	}
}

func TestSpansThatAreEachOthersParentsAreStillRecorded(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.exportScopes(scope("one", call(1, 2, "send_mail", at(0))), scope("other", call(2, 1, "send_mail", at(0))))
	s.all(s.agent, 2)
}

func TestAPausedCallIsNotSentAndKeepsItsReceiptWhenItRuns(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	run := func(number int, more ...string) string {
		return call(number, 0, "issue_refund", at(int64(number)*1000), append(more, callID, "c1", arguments, `{"order":"A-1"}`)...)
	}
	const deferral = "pydantic_ai.tool.deferral.name"
	s.export(run(1, deferral, "ApprovalRequired"), call(9, 0, "export_ledger", "", deferral, "CallDeferred"))
	s.export(run(2, deferral, "ApprovalRequired"))
	got := s.byTool(s.agent, 2)
	got["issue_refund"].Is(receipts.Proposed)
	got["export_ledger"].Is(receipts.Queued)

	s.Database.Clock.Advance(20 * 24 * time.Hour)
	must(t, s.Imports.Sweep(t.Context()))
	resumed := run(3, result, locked)
	s.export(call(4, 3, "void_charge", ""), resumed)
	s.export(resumed)
	got = s.byTool(s.agent, 3)
	s.wantParent(got["void_charge"], got["issue_refund"].Is(receipts.Failed))

	s.export(run(5, result, locked)) // A replay from a checkpoint is another call.
	s.all(s.agent, 4)
}

func TestOneTraceIsOneTaskHoweverItsSpansAreSent(t *testing.T) {
	t.Parallel()
	agent := span(1, 0, "", "gen_ai.conversation.id", "thread-7")
	whole, split := newSite(t), newSite(t)
	whole.export(call(2, 1, "early", ""), call(3, 1, "late", ""), agent)
	split.export(call(2, 1, "early", ""))
	split.export(call(3, 1, "late", ""), agent)
	for s, task := range map[*site]string{whole: "thread-7", split: "trace-" + strings.ToLower(traceID)} {
		for tool, receipt := range s.byTool(s.agent, 2) {
			if receipt.Operational.Task.ID != task {
				t.Errorf("%s is in the task %q, want %q", tool, receipt.Operational.Task.ID, task)
			}
		}
	}
}

func TestTheConsoleSaysWhenSpansArriveAndNoneIsAToolCall(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const notice = "none of them is a tool call"
	admin := s.tenant.SignIn(s.tenant.Admin)
	list, keys := s.tenant.Path("/receipts"), s.tenant.Path("/settings/keys")
	poll := func(shown int) string { return fmt.Sprint(list, "/first?spans=", shown) }
	htmx := admin.With("HX-Request", "true")
	admin.Get(list).Want(http.StatusOK, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "registerTelemetry").Lacks(notice)
	htmx.Get(poll(0)).Want(http.StatusNoContent)

	s.exportScopes(scope("@opentelemetry/instrumentation-http", span(1, 0, ""), span(2, 0, "")), scope("ada@example.com", span(3, 0, "")))
	for _, path := range []string{list, keys} {
		admin.Get(path).Want(http.StatusOK, notice, "Tracer", "has sent 3 spans", "@opentelemetry/instrumentation-http", "registerTelemetry")
	}
	htmx.Get(poll(0)).Want(http.StatusOK, notice)
	htmx.Get(poll(3)).Want(http.StatusNoContent)
	if strings.Contains(s.Database.Dump(t), "ada@example.com") {
		t.Error("a scope that is no package's name was stored")
	}

	many := make([]string, 1000)
	for i := range many {
		many[i] = span(10+i, 0, "")
	}
	s.export(many...)
	s.export(span(4, 0, ""))
	admin.Get(keys).Want(http.StatusOK, "at least 1003 spans") // The last request wrote nothing.

	other := *s
	other.agent = s.tenant.API("second", role.Agent)
	other.export(call(5, 0, "close_ticket", ""))
	admin.Get(keys).Want(http.StatusOK, notice)
	s.export(call(6, 0, "close_ticket", ""))
	s.export(span(7, 0, ""))
	admin.Get(keys).Want(http.StatusOK).Lacks(notice)
}
