package gate_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

const (
	timeout  = `{"kind":"reply","reply":{"error":"timeout"}}`
	noEffect = `{"kind":"evidence","source":"the bank","seen":"failed"}`
	paid     = `{"type":"payment","request":{"account":9007199254740993,"n":1}}`
	pay      = `"request":{ "n":1, "account":9007199254740993 }`
)

// TestMain makes the test program a server when it is started with a database and an inherited socket.
func TestMain(m *testing.M) {
	if url := os.Getenv("GATE_TEST_DATABASE"); url != "" {
		database := must(db.Open(context.Background(), url, time.Now))
		services := app.New(app.Config{DB: database, Keys: must(keyring.Load(os.Getenv("GATE_TEST_KEY")))})
		server := http.Server{Handler: handlers.New(services), ReadHeaderTimeout: time.Minute}
		panic(server.Serve(must(net.FileListener(os.NewFile(3, "socket")))))
	}
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "15")
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type world struct {
	*apptest.App
	t                      *testing.T
	tenant                 *apptest.Tenant
	agent, owner, verifier apptest.API
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	a := apptest.New(t)
	tenant := a.Tenant("acme")
	return &world{a, t, tenant, tenant.API("bot", role.Agent), tenant.API("boss", role.Owner), tenant.API("bank", role.Verifier)}
}

// grant returns the member by which an action cites the new authority.
func (w *world) grant(limits, detail string) string {
	body := `{"agent":"bot","expires_at":"2100-01-01",` + limits + `,"authorization_details":[` + detail + `]}`
	return cite(apptest.Decode[gate.Authority](w.owner.Do(http.MethodPost, "/api/v1/authorities", body).Want(http.StatusCreated)))
}

func cite(a gate.Authority) string { return fmt.Sprintf(`"authority_id":%q`, a.ID) }

func (w *world) open(operation, actionType string, members ...string) *apptest.Answer {
	return w.agent.Record(apptest.Action(operation, actionType, members...)).Want(http.StatusCreated)
}

func (w *world) post(to *apptest.Answer, what, body string) *apptest.Page {
	return w.agent.Do(http.MethodPost, to.Path()+"/"+what, body)
}

func (w *world) permit(of *apptest.Answer) *apptest.Page { return w.post(of, "permit", "{}") }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) admin() access.Principal { return w.tenant.Principal(w.tenant.Admin) }

func (w *world) decisions(of *apptest.Answer) gate.Decisions {
	return apptest.Decode[gate.Decisions](w.agent.Get(of.Path() + "/gate").Want(http.StatusOK))
}

func (w *world) decide(asked gate.Approval, approve bool) error {
	return w.Gate.Decide(w.t.Context(), w.admin(), asked.ID.String(), gate.Decision{Approve: approve, TermsHash: asked.TermsHash})
}

// approve has the agent ask, and the admin agree.
func (w *world) approve(action *apptest.Answer) gate.Approval {
	w.t.Helper()
	asked := apptest.Decode[gate.Approval](w.post(action, "approval", "{}").Want(http.StatusOK))
	w.must(w.decide(asked, true))
	return asked
}

func (w *world) strike(action *apptest.Answer) {
	const correction = `{"version":%d,"reason":"Not this text","evidence":"Their word","strike_approval":true}`
	w.tenant.API("desk", role.Staff).Do(http.MethodPost, action.Path()+"/corrections", fmt.Sprintf(correction, w.agent.Read(action).Version)).
		Want(http.StatusCreated)
}

// profile describes the tool that every test's action uses.
func (w *world) profile(tool receipts.ToolProfile) {
	tool.Name = "call"
	w.must(w.Catalogue.Tools.Save(w.t.Context(), w.admin(), "", tool))
}

func (w *world) sweepAfter(wait time.Duration) {
	w.Database.Clock.Advance(wait)
	w.must(w.Gate.Sweep(w.t.Context()))
}

// finishJobs returns once the queue has worked off those of a kind.
func (w *world) finishJobs(kind string) {
	w.t.Helper()
	apptest.Until(w.t, "the jobs end", func() bool { return !w.HasJob("kind = $1 AND state <> 'completed'", kind) })
}
