package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// desk is a developer's machine, and a server that it reaches through a line that can fail.
type desk struct {
	*apptest.App
	t      testing.TB
	tenant *apptest.Tenant
	key    string
	agent  apptest.API
	spool  string
	line   *httptest.Server
	fault  atomic.Pointer[http.HandlerFunc]
}

func newDesk(t testing.TB) *desk {
	t.Helper()
	d := &desk{App: apptest.New(t), t: t, spool: t.TempDir()}
	d.tenant = d.Tenant("shop")
	d.key = d.tenant.Key("agent", role.Agent)
	d.agent = d.API(d.key)
	d.line = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := d.fault.Load(); fault != nil {
			(*fault)(w, r)
			return
		}
		d.Echo.ServeHTTP(w, r)
	}))
	t.Cleanup(d.line.Close)
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) fail(with http.HandlerFunc) { d.fault.Store(&with) }

func unavailable(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(http.StatusServiceUnavailable)
}

func (d *desk) profile(tool receipts.ToolProfile) {
	d.t.Helper()
	d.must(d.Catalogue.Tools.Save(d.t.Context(), d.tenant.Principal(d.tenant.Admin), "", tool))
}

func (d *desk) environment() []string {
	return []string{
		asProgram, "PATH=" + os.Getenv("PATH"), "COUNTERFOIL_URL=" + d.line.URL, "COUNTERFOIL_API_KEY=" + d.key,
		"COUNTERFOIL_SPOOL_DIR=" + d.spool, "COUNTERFOIL_PATIENCE=1m", "COPY_OF_KEY=Bearer " + d.key,
	}
}

func (d *desk) program(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(d.t.Context(), os.Args[0], arguments...)
	command.Env = d.environment()
	return command
}

func (d *desk) waiting() []string {
	files, _ := filepath.Glob(filepath.Join(d.spool, "*", "*"))
	return files
}

// delivered gives every receipt, oldest first, once no record waits.
func (d *desk) delivered(want ...receipts.Status) []*apptest.Answer {
	d.t.Helper()
	apptest.Until(d.t, "the records are sent", func() bool { return len(d.waiting()) == 0 })
	var all []*apptest.Answer
	var got []receipts.Status
	for _, item := range slices.Backward(d.agent.List("limit=200").Items) {
		receipt := d.agent.Read(&apptest.Answer{Receipt: item})
		all, got = append(all, receipt), append(got, receipt.Status)
		if slices.Contains(receipt.Flags, receipts.ConflictingReport) {
			d.t.Errorf("a record was sent in two forms: %s", receipt.Page.Body)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		d.t.Fatalf("the receipts are %v, want %v", got, want)
	}
	return all
}

// end is one side of a conversation in lines.
type end struct {
	t  testing.TB
	to io.WriteCloser
	in *bufio.Reader
}

func (e end) say(line string) {
	e.t.Helper()
	if _, err := io.WriteString(e.to, line+"\n"); err != nil {
		e.t.Fatal(err)
	}
}

// hear returns the next line, which must hold each text.
func (e end) hear(texts ...string) string {
	e.t.Helper()
	line, err := e.in.ReadString('\n')
	if err != nil || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
		e.t.Fatalf("heard %.2000q (%v), want %q", line, err, texts)
	}
	return strings.TrimSuffix(line, "\n")
}

// passes checks that a line arrives byte for byte.
func (e end) passes(line string, to end) {
	e.t.Helper()
	e.say(line)
	if got := to.hear(); got != line {
		e.t.Fatalf("sent %.2000s\n got %.2000s", line, got)
	}
}

func (d *desk) converse(command *exec.Cmd) end {
	d.t.Helper()
	stdin, err := command.StdinPipe()
	d.must(err)
	stdout, err := command.StdoutPipe()
	d.must(err)
	command.Stderr = os.Stderr
	d.must(command.Start())
	d.t.Cleanup(func() { _ = command.Wait() })
	return end{d.t, stdin, bufio.NewReader(stdout)}
}

// wire is a running proxy. The test plays the client, and also the tool, through a child that relays to two more pipes.
type wire struct {
	*exec.Cmd
	client, tool end
	toolPID      int
}

func (d *desk) proxy(flags ...string) *wire {
	d.t.Helper()
	const relay = `exec 5<&0; echo $$ >&3; cat <&5 >&3 & exec cat <&4`
	w := &wire{Cmd: d.program(slices.Concat([]string{"mcp", "proxy"}, flags, []string{"--", "sh", "-c", relay})...)}
	heard, hears, err := os.Pipe()
	d.must(err)
	said, says, err := os.Pipe()
	d.must(err)
	w.ExtraFiles = []*os.File{hears, said}
	w.client, w.tool = d.converse(w.Cmd), end{d.t, says, bufio.NewReader(heard)}
	_, _ = hears.Close(), said.Close()
	d.t.Cleanup(func() { _, _ = says.Close(), heard.Close() })
	w.toolPID, err = strconv.Atoi(w.tool.hear())
	d.must(err)

	w.client.passes(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"clientInfo":{"name":"Desk","version":"2"}}}`, w.tool)
	w.tool.passes(`{"jsonrpc":"2.0","id":0,"result":{"serverInfo":{"name":"Stripe MCP Server","version":"1"}}}`, w.client)
	return w
}

func toolCall(id int, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, arguments)
}

func toolResult(id int, text string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":{"content":[{"type":"text","text":%q}]}}`, id, text)
}

// use makes a call, answers it, and checks what the client is told.
func (w *wire) use(id int, tool, arguments, answer string, told ...string) {
	w.client.t.Helper()
	w.client.passes(toolCall(id, tool, arguments), w.tool)
	w.tool.say(toolResult(id, answer))
	w.client.hear(told...)
}

func (w *wire) kill() {
	_ = w.Process.Signal(syscall.SIGKILL)
	_, _ = w.Wait(), w.tool.to.Close()
}
