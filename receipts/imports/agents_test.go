//go:build peers

package imports_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/web/reference"
)

const agents = "testdata/agents"

// agentRun is a real framework under a real instrumentation. Each makes the calls of shop.js.
type agentRun struct {
	name    string
	setup   string // The file that is loaded first.
	command string

	agent, helper, conversation, user string // What the receipts name. By default the key, the agent, the trace and nobody.
	dropsThrown                       bool   // The instrumentation never ends the span of a tool that throws.
	flat                              bool   // No span has a parent.
}

// vercel6 follows the note under the lines for version 7.
func vercel6() string {
	lines := strings.Split(reference.Vercel.Code, "\n")
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		return strings.Contains(line, "@ai-sdk/otel") || strings.Contains(line, "registerTelemetry")
	}), "\n")
}

const alsoOpenLLMetry = `
import { LangChainInstrumentation as Second } from "@traceloop/instrumentation-langchain";
new Second().manuallyInstrument({ callbackManagerModule: callbacks });`

// run starts an agent as the guide says to. Whatever else a package might call is pointed at the test's server too.
func (s *site) run(setup, command string) {
	s.t.Helper()
	apptest.InstallPackages(s.t, agents)
	packages, err := filepath.Abs(filepath.Join(agents, "node_modules"))
	must(s.t, err)
	dir := s.t.TempDir()
	must(s.t, os.Symlink(packages, filepath.Join(dir, "node_modules")))
	must(s.t, os.WriteFile(filepath.Join(dir, "tracing.mjs"), []byte(setup), 0o600))
	script := reference.ExporterVariables(s.URL, s.token) + "\nexec node --import " + filepath.Join(dir, "tracing.mjs") + " " + command
	node := exec.CommandContext(s.t.Context(), "sh", "-c", script)
	node.Dir, node.Env = agents, []string{
		"PATH=" + os.Getenv("PATH"), "OPENAI_BASE_URL=" + s.URL, "LANGSMITH_ENDPOINT=" + s.URL,
		"TRACELOOP_BASE_URL=" + s.URL + "/api/v1/otlp", "TRACELOOP_API_KEY=" + s.token,
	}
	if command == "langsmith.js" {
		node.Env = append(node.Env, "LANGSMITH_TRACING=true", "LANGSMITH_TRACING_MODE=otel")
	}
	if output, err := node.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func TestPeerRealAgentsGetTheRightReceipts(t *testing.T) {
	const thread, ada = "thread-7", "ada@example.com"
	for _, run := range []agentRun{
		{name: "Vercel 6", setup: vercel6(), command: "vercel.js ai6", agent: "support", helper: "helpdesk", conversation: thread, user: ada},
		{name: "Vercel 7", setup: reference.Vercel.Code, command: "vercel.js ai", agent: "support", helper: "helpdesk"},
		{name: "OpenAI Agents", setup: reference.OpenAIAgents.Code, command: "openai-agents.js", agent: "support", helper: "helpdesk"},
		{name: "LangGraph", setup: reference.LangGraph.Code, command: "langgraph.js", conversation: thread, user: ada},
		{name: "LangGraph traced twice", setup: reference.LangGraph.Code + alsoOpenLLMetry, command: "langgraph.js", conversation: thread, user: ada, flat: true},
		{name: "OpenLLMetry", command: "openllmetry.js", agent: "support", helper: "helpdesk", conversation: thread, user: ada, dropsThrown: true},
		{name: "LangSmith", command: "langsmith.js", conversation: thread, user: ada},
		{name: "ADK", setup: vercel6(), command: "adk.js", agent: "support", helper: "ask_helpdesk", conversation: thread},
	} {
		t.Run(run.name, func(t *testing.T) {
			s := newSite(t)
			s.run(run.setup, run.command)
			run.check(s)
			if strings.Contains(s.Database.Dump(t), "CANARY") {
				t.Error("a prompt or a thought was stored")
			}
		})
	}
}

func (run *agentRun) check(s *site) {
	type receipt struct {
		title   string
		reading replies.Reading
	}
	want := map[string]receipt{
		"get_order":          {"Get order A-1", replies.Completed},
		"cancel_reservation": {"Cancel reservation ZFA04Y", replies.Completed},
		"update_address":     {"Update address", replies.Failed},
		"send_invoice":       {"Send invoice", replies.OutcomeUnknown},
		"ask_helpdesk":       {"Ask helpdesk", replies.Accepted},
		"close_ticket":       {"Close ticket T-9", replies.Completed},
		"refund_order":       {"Refund order A-1", replies.Completed},
	}
	if run.dropsThrown {
		delete(want, "send_invoice")
	}
	got := s.byTool(s.agent, len(want))
	for tool, receipt := range got {
		wantNoClaim(s.t, tool, receipt)
		if receipt.Reading != want[tool].reading || !strings.HasPrefix(receipt.Summary.Title, want[tool].title) {
			s.t.Errorf("%s is %q and %s, want %v", tool, receipt.Summary.Title, receipt.Reading, want[tool])
		}
		if isLookup := receipt.Operational.Type == "lookup"; isLookup != (tool == "get_order") || !isLookup && receipt.MayClaimDone {
			s.t.Errorf("%s has the type %s, and may_claim_done is %t", tool, receipt.Operational.Type, receipt.MayClaimDone)
		}
		if slices.Contains(receipt.Flags, receipts.PossibleDuplicate) {
			s.t.Errorf("%s ran once, and is a possible duplicate", tool)
		}
		run.checkContext(s.t, tool, &receipt.Operational.Details)
	}
	if !run.flat {
		s.wantParent(got["close_ticket"], got["ask_helpdesk"])
	}
}

func (run *agentRun) checkContext(t *testing.T, tool string, got *receipts.Details) {
	t.Helper()
	agent := cmp.Or(run.agent, "Tracer")
	if tool == "close_ticket" {
		agent = cmp.Or(run.helper, agent)
	}
	if got.Agent.Name != agent || got.Task.Principal != run.user || !strings.HasPrefix(got.Task.ID, cmp.Or(run.conversation, "trace-")) {
		t.Errorf("%s was called by %q in %+v, want %q in %q for %q", tool, got.Agent.Name, got.Task, agent, run.conversation, run.user)
	}
}

func TestPeerAgentsThatCaptureNoContentAreNeverDone(t *testing.T) {
	for command, setup := range map[string]string{
		"vercel.js ai6 private": vercel6(), "vercel.js ai private": reference.Vercel.Code, "openai-agents.js private": reference.OpenAIAgents.Code,
	} {
		t.Run(command, func(t *testing.T) {
			s := newSite(t)
			s.run(setup, command)
			got := s.byTool(s.agent, 7)
			got["send_invoice"].Is(receipts.OutcomeUnknown)
			for _, tool := range []string{"cancel_reservation", "update_address", "refund_order"} {
				wantNoClaim(t, tool, got[tool].Is(receipts.Requested))
			}
		})
	}
}
