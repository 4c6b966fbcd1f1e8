package retention_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

const (
	day     = 24 * time.Hour
	clerk   = "clerk@acme.example"
	second  = "second@acme.example"
	propose = "Propose the redaction"
	done    = `{"kind":"reply","reply":{"http_status":200,"body":{"status":"completed"}}}`
)

type fixture struct {
	*apptest.Tenant
	t     testing.TB
	app   *apptest.App
	agent apptest.API
	staff access.Principal
}

func start(t testing.TB, options apptest.Options) *fixture {
	t.Helper()
	app := apptest.Start(t, options)
	f := &fixture{t: t, app: app, Tenant: app.Tenant("acme")}
	f.Invite(clerk, role.Staff, role.Auditor)
	f.Invite(second, role.Staff)
	f.agent, f.staff = f.API("bot", role.Agent), f.Principal(clerk)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) record(operation, actionType string, members ...string) *apptest.Answer {
	f.t.Helper()
	return f.agent.Record(apptest.Action(operation, actionType, members...)).Want(http.StatusCreated)
}

// wait lets time pass, and sweeps.
func (f *fixture) wait(days int) {
	f.t.Helper()
	f.app.Database.Clock.Advance(time.Duration(days) * day)
	f.must(f.app.Retention.Sweep(f.t.Context(), cases.ErasureJob{Tenant: f.ID}))
}

func (f *fixture) page(receipt *apptest.Answer) *apptest.Page {
	f.t.Helper()
	return f.SignIn(clerk).Get(f.Path("/receipts/" + string(receipt.Reference))).Want(http.StatusOK)
}

func (f *fixture) lastErasure() string {
	f.t.Helper()
	overview, err := f.app.Retention.Overview(f.t.Context(), f.staff, "")
	f.must(err)
	return f.Path("/retention/erasures/" + string(overview.Erasures.Items[0].Reference))
}

func (f *fixture) hold(receipt *apptest.Answer) string {
	f.t.Helper()
	hold, err := f.app.Retention.PlaceHold(f.t.Context(), f.staff, retention.HoldOrder{Reason: "A claim", Receipts: []string{string(receipt.Reference)}})
	f.must(err)
	return string(hold)
}

func (f *fixture) open(person listed.Person, application cases.Application) string {
	f.t.Helper()
	opened, err := f.app.Cases.OpenFor(f.t.Context(), f.staff, cases.Referral{Application: application, Person: person})
	f.must(err)
	return string(opened.Reference)
}

func (f *fixture) decide(reference string, outcome cases.Outcome) {
	f.t.Helper()
	decision := cases.Decision{Cases: []string{reference}, Outcome: outcome, Reasons: "So."}
	f.must(f.app.Cases.Decide(f.t.Context(), f.Principal(second), decision))
	f.wait(0)
}

func (f *fixture) write(work func(*db.Tx) error) {
	f.t.Helper()
	f.must(f.app.DB.InTenant(f.t.Context(), f.ID, work))
}

// count asks as the superuser, whom no policy hides a row from.
func (f *fixture) count(from string, args ...any) (rows int) {
	f.t.Helper()
	conn, err := pgx.Connect(f.t.Context(), f.app.Database.SuperuserURL)
	f.must(err)
	defer func() { _ = conn.Close(f.t.Context()) }()
	f.must(conn.QueryRow(f.t.Context(), "SELECT count(*) FROM "+from, args...).Scan(&rows))
	return rows
}

// proves runs the scheduled check, and the offline verifier on a whole export and on each receipt's bundle.
func (f *fixture) proves(each ...*apptest.Answer) {
	f.t.Helper()
	proofs := f.SignIn(clerk).Get(f.Path("/proofs")).Submit("Check now", nil).Want(http.StatusOK, "No difference found")
	files := []string{proofs.Submit("Export the whole log", nil).Body}
	for _, receipt := range each {
		files = append(files, f.agent.Get(receipt.Path()+"/proof").Want(http.StatusOK).Body)
	}
	keys, err := proof.ParseKeys(f.app.Client().Get("/log/acme/key").Body)
	f.must(err)
	for _, file := range files {
		_, err := (&proof.Verifier{Keys: keys}).Verify(f.t.Context(), strings.NewReader(file))
		f.must(err)
	}
}

func (f *fixture) finds(text string, want int) {
	f.t.Helper()
	if found := f.API(fmt.Sprint("desk-", time.Now().UnixNano()), role.Staff).List("q=" + url.QueryEscape(text)); len(found.Items) != want {
		f.t.Errorf("a search for %q finds %d receipts, want %d", text, len(found.Items), want)
	}
}

var form = apptest.Form
