//go:build peers

package client_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/standin"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// program is a script in a project outside the checkout, which has one of the libraries installed from its built package.
type program struct {
	dir     string
	command []string
}

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	var stderr strings.Builder
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Dir, process.Env, process.Stderr = dir, append(os.Environ(), env...), &stderr
	stdout, err := process.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s\n%s", command, err, stdout, &stderr)
	}
	return string(stdout)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPeerTypeScriptLibrary(t *testing.T) {
	apptest.InstallPackages(t, "typescript")
	project := t.TempDir()
	check(t, os.CopyFS(project, os.DirFS("testdata/node")))
	check(t, os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"type":"module"}`), 0o600))
	archive := strings.TrimSpace(run(t, "typescript", nil, "npm", "pack", "--silent", "--pack-destination", project))
	run(t, project, nil, "npm", "install", "--offline", "--no-audit", "./"+archive)
	installed, err := filepath.Abs("typescript/node_modules")
	check(t, err)
	for _, framework := range []string{"@langchain", "@openai", "@types", "ai", "zod"} {
		check(t, os.Symlink(filepath.Join(installed, framework), filepath.Join(project, "node_modules", framework)))
	}
	scripts, err := filepath.Glob(filepath.Join(project, "*.ts"))
	check(t, err)
	run(t, project, nil, append([]string{filepath.Join(installed, ".bin/tsc"), "--strict", "--skipLibCheck", "--module", "nodenext"}, scripts...)...)

	t.Run("functions", program{project, []string{"node", "functions.js"}}.survivesAnOutage)
	t.Run("backlog", program{project, []string{"node", "backlog.js"}}.sendsABacklog)
	for _, framework := range []string{"openai_agents", "vercel_ai", "lang_graph"} {
		t.Run(framework, program{project, []string{"node", framework + ".js"}}.refunds)
	}
}

// The two variables name interpreters that have each framework. The first also has hatchling and pip.
func TestPeerPythonLibrary(t *testing.T) {
	python := cmp.Or(os.Getenv("PYTHON_WITH_OPENAI_AGENTS"), "python3")
	project, built := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(project, os.DirFS("testdata/python")))
	run(t, "python", nil, python, "-m", "hatchling", "build", "--target", "wheel", "--directory", built)
	run(t, project, nil, python, "-m", "pip", "install", "--no-index", "--find-links", built, "--target", project, "counterfoil")

	t.Run("functions", program{project, []string{python, "functions.py"}}.survivesAnOutage)
	t.Run("backlog", program{project, []string{python, "backlog.py"}}.sendsABacklog)
	t.Run("connections", program{project, []string{python, "backlog.py"}}.keepsItsConnection)
	t.Run("openai_agents", program{project, []string{python, "openai_agents.py"}}.refunds)
	t.Run("lang_graph", program{project, []string{cmp.Or(os.Getenv("PYTHON_WITH_LANGGRAPH"), python), "lang_graph.py"}}.refunds)
}

// outfitter is a tenant, and the line by which its agent reaches the server.
type outfitter struct {
	*apptest.App
	t      *testing.T
	tenant *apptest.Tenant
	agent  apptest.API
	env    []string
	isDown atomic.Bool
}

func newOutfitter(t *testing.T) *outfitter {
	s := &outfitter{App: apptest.New(t), t: t}
	s.tenant = s.Tenant("shop")
	key := s.tenant.Key("support", role.Agent)
	line := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.isDown.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		if strings.Contains(r.URL.Path, "/calls/") { // The check comes due while the library waits for it.
			s.Database.Clock.Advance(2 * time.Second)
		}
		s.Echo.ServeHTTP(w, r)
	}))
	t.Cleanup(line.Close)
	s.agent, s.env = s.API(key), []string{"COUNTERFOIL_URL=" + line.URL, "COUNTERFOIL_API_KEY=" + key, "COUNTERFOIL_SPOOL_DIR=" + t.TempDir()}
	return s
}

// prints runs the program in a process of its own, which must end by itself.
func (s *outfitter) prints(p program, arguments string, texts ...string) string {
	s.t.Helper()
	printed := run(s.t, p.dir, s.env, append(slices.Clone(p.command), strings.Fields(arguments)...)...)
	if slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(printed, text) }) {
		s.t.Fatalf("with %q it printed %s\nwant %q", arguments, printed, texts)
	}
	return printed
}

// sell gives the shop a Stripe with a payment of €270. It returns the idempotency key of each refund that is made.
func (s *outfitter) sell() <-chan string {
	stripe, made := s.tenant.ConnectStripe(), make(chan string, 10)
	var refunded atomic.Int64
	pay := func() {
		stripe.Stripe("payment_intents", fmt.Sprintf(`{"id":"pi_1","currency":"eur","description":"Order 1042","receipt_email":"ann@example.com",
			"latest_charge":{"id":"ch_1","amount":27000,"amount_refunded":%d}}`, refunded.Load()))
	}
	pay()
	stripe.Accept("/v1/refunds", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		amount := cmp.Or(gjson.GetBytes(body, "amount").Int(), 27000-refunded.Load())
		made <- r.Header.Get("Idempotency-Key")
		refunded.Add(amount)
		pay()
		_, _ = io.WriteString(w, stripe.Stripe("refunds", fmt.Sprintf(
			`{"id":"re_%d","object":"refund","status":"succeeded","amount":%[1]d,"currency":"eur","payment_intent":"pi_1","created":%d}`, amount, s.DB.Now().Unix())))
	})
	s.env = append(s.env, "STRIPE_URL="+stripe.URL, "STRIPE_KEY="+standin.AgentCredential)
	return made
}

// refunds has €20 go back at once. The other €250, asked for as a full refund, waits for a person in Slack, and a new process resumes it.
func (p program) refunds(t *testing.T) {
	s := newOutfitter(t)
	made, slack := s.sell(), s.tenant.ConnectSlack()
	s.tenant.API("boss", role.Owner).Do(http.MethodPost, "/api/v1/authorities", `{"agent":"support","expires_at":"2100-01-01",
		"authorization_details":[{"type":"refund","ask_above":{"value":"100","currency":"EUR"}}]}`).Want(http.StatusCreated)
	const verified = "An independent check confirms it"

	s.prints(p, "2000", "re_2000", verified)
	for range 2 {
		s.prints(p, "0", "a person has been asked")
	}
	asked := slack.Await("€250.00")
	if len(made) != 1 || len(slack.Messages()) != 1 {
		t.Fatalf("before the approval there are %d refunds and these messages: %v", len(made), slack.Messages())
	}
	slack.Link(asked, "UOWNER", s.tenant.Admin)
	s.tenant.SignIn(s.tenant.Admin).Get(s.tenant.Path("/approvals/"+gjson.Get(asked.Blocks, "2.elements.0.value").Str)).
		Want(http.StatusOK, "€250.00", "ann@example.com", "Order 1042", "The tent arrived torn")
	slack.Press(asked, "UOWNER", "Approve")

	s.prints(p, "0", "re_25000", verified)
	slack.Await("stands as: independently verified")
	if small, large := <-made, <-made; len(made) > 0 || small == "" || large == "" || small == large {
		t.Errorf("want two refunds, each under its permit's key, got %q, %q and %d more", small, large, len(made))
	}
	all := s.agent.List("").Items
	if len(all) != 2 || slices.ContainsFunc(all, func(r view.Receipt) bool { return r.Status != receipts.IndependentlyVerified }) {
		t.Errorf("want two verified receipts, got %+v", all)
	}

	if printed := s.prints(p, "15000 record", "re_15000"); strings.Contains(printed, "Counterfoil") {
		t.Errorf("a tool that is only recorded gave the model %s", printed)
	}
	s.agent.Read(&apptest.Answer{Receipt: s.agent.List("").Items[0]}).Want(http.StatusOK, "re_15000", "ticket-7")
}

func (p program) survivesAnOutage(t *testing.T) {
	s := newOutfitter(t)
	s.isDown.Store(true)
	s.prints(p, "", "1842 pending unreachable queued\ntimed out\n")
	s.isDown.Store(false)
	s.prints(p, "idle")
	s.prints(p, "idle")
	statuses := func() (all []string) {
		for _, item := range s.agent.List("").Items {
			all = append(all, fmt.Sprint(item.Summary.Tool, " ", item.Status))
			if item.Summary.Tool == "disable_renewal" {
				s.agent.Read(&apptest.Answer{Receipt: item}).Want(http.StatusOK, "ann@example.com", `"subscription":"1842"`).Page.Lacks("conflicting_report")
			}
		}
		return slices.Sorted(slices.Values(all))
	}
	want := []string{"disable_renewal ACCEPTED", "notify ACCEPTED", "pay OUTCOME_UNKNOWN", "subscription_of COMPLETED"}
	if got := statuses(); !slices.Equal(got, want) {
		t.Fatalf("after the outage the receipts are %q, want %q", got, want)
	}

	s.env = append(s.env, "COUNTERFOIL_SPOOL_DIR="+filepath.Join(p.dir, p.command[1])) // A file, in which no folder can be made.
	s.prints(p, "", "1842 pending refused refused\ntimed out\n")
	if got := statuses(); len(got) != 9 {
		t.Errorf("with no disk the receipts are %q", got)
	}
}
