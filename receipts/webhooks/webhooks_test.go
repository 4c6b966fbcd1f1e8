package webhooks_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/webhooks"
)

// receiver is a tenant with one endpoint, and the server behind it.
type receiver struct {
	*apptest.App
	t               *testing.T
	tenant          *apptest.Tenant
	admin           access.Principal
	agent           apptest.API
	endpoint        uuid.UUID
	address, secret string
	status          atomic.Int32
	got             chan message
}

type message struct {
	header http.Header
	body   string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newReceiver(t *testing.T, format webhooks.Format, types ...webhooks.Type) *receiver {
	t.Helper()
	r := &receiver{App: apptest.New(t), t: t, got: make(chan message, 100)}
	r.tenant = r.Tenant("acme")
	r.admin, r.agent = r.tenant.Principal(r.tenant.Admin), r.tenant.API("agent", role.Agent)
	r.status.Store(http.StatusNoContent)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.got <- message{request.Header, string(body)}
		w.Header().Set("Location", "/elsewhere")
		w.Header().Set("Retry-After", "60")
		w.WriteHeader(int(r.status.Load()))
	}))
	t.Cleanup(server.Close)
	r.address = server.URL + "/CANARY-token"
	var err error
	r.endpoint, r.secret, err = r.Webhooks.Add(t.Context(), r.admin,
		webhooks.Settings{Name: "Billing", Format: format, Address: r.address, Types: types})
	must(t, err)
	return r
}

// drain waits until the endpoint has nothing to do, and returns what came, of which there must be so many.
func (r *receiver) drain(count int) (all []message) {
	r.t.Helper()
	for deadline, poll := time.Now().Add(time.Minute), time.Tick(10*time.Millisecond); ; <-poll {
		busy, before := r.sendJobs()
		must(r.t, r.Webhooks.Tick(r.t.Context()))
		if _, after := r.sendJobs(); busy == 0 && after == before {
			break
		}
		if time.Now().After(deadline) {
			r.t.Fatal("the endpoint never came to rest")
		}
	}
	for len(r.got) > 0 {
		all = append(all, <-r.got)
	}
	if len(all) != count {
		r.t.Fatalf("%d messages came, want %d: %v", len(all), count, all)
	}
	return all
}

func (r *receiver) sendJobs() (unfinished, all int) {
	r.t.Helper()
	const count = "SELECT count(*) FILTER (WHERE state <> 'completed'), count(*) FROM river_job WHERE kind = $1"
	must(r.t, r.DB.Pool().QueryRow(r.t.Context(), count, webhooks.SendJob{}.Kind()).Scan(&unfinished, &all))
	return unfinished, all
}

func (r *receiver) page() string { return r.tenant.Path("/settings/webhooks/" + r.endpoint.String()) }

func (m message) signedBy(secret string) bool {
	verifier, err := standard.NewWebhook(secret)
	return err == nil && verifier.VerifyIgnoringTimestamp([]byte(m.body), m.header) == nil
}

func (r *receiver) want(all []message, t webhooks.Type, pathsAndValues ...string) {
	r.t.Helper()
	for _, m := range all {
		matches := gjson.Get(m.body, "type").Str == string(t) && m.signedBy(r.secret) && !strings.Contains(m.body, "CANARY")
		for i := 0; i < len(pathsAndValues); i += 2 {
			matches = matches && gjson.Get(m.body, "data."+pathsAndValues[i]).String() == pathsAndValues[i+1]
		}
		if matches {
			return
		}
	}
	r.t.Errorf("no signed %s with %q, and without anyone's words, in %v", t, pathsAndValues, all)
}

var lost = apptest.Events(`{"kind":"reply","reply":{"error":"timeout"}}`)

func TestChangesAreAnnouncedInCodesAndHistoryIsNot(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Webhook, webhooks.Types...)
	ctx := t.Context()
	history := apptest.Action("old", "payment", lost, `"occurred_at":"2020-01-01"`) + "\n" + apptest.Action("undated", "payment", lost)
	_, err := r.Imports.Import(ctx, r.admin, imports.Source{File: strings.NewReader(history)}, func(imports.Progress) {})
	must(t, err)
	r.Tenant("other").API("agent", role.Agent).Record(apptest.Action("theirs", "payment", lost))
	r.drain(0)

	paid := r.agent.Record(apptest.Action("CANARY", "payment", lost, `"description":"CANARY","affected":[{"email":"canary@example.com"}]`))
	reference, got := string(paid.Reference), r.drain(2)
	r.want(got, webhooks.StatusChanged, "receipt.reference", reference, "receipt.status", "OUTCOME_UNKNOWN", "previous_status", "PROPOSED")
	r.want(got, webhooks.Urgent, "receipt.reference", reference, "cause", "unknown", "tenant", "acme")

	_, err = r.Corrections.Correct(ctx, r.admin, corrections.Seen{Receipt: reference, Version: paid.Version},
		&receipts.Correction{Reason: "CANARY", Evidence: "CANARY", Target: receipts.Target{ID: "CANARY"}})
	must(t, err)
	r.want(r.drain(1), webhooks.Corrected, "receipt.id", paid.ID.String(), "correction.aspects.#", "1")

	r.tenant.API("bank", role.Verifier).Report(paid, `{"kind":"evidence","source":"CANARY","seen":"finished"}`)
	r.want(r.drain(1), webhooks.StatusChanged, "receipt.status", "INDEPENDENTLY_VERIFIED", "receipt.may_claim_done", "true")

	opened, err := r.Cases.OpenFor(ctx, r.admin, cases.Referral{
		Person: listed.Person{Email: "canary@example.com"}, Application: cases.Application{Kind: "request", Text: "CANARY"},
	})
	must(t, err)
	r.want(r.drain(1), webhooks.CaseChanged, "case.reference", string(opened.Reference), "case.event", "opened", "case.state", "open")
	if dump := r.Database.Dump(t); strings.Contains(dump, r.secret) || strings.Contains(dump, "CANARY-token") {
		t.Error("the secret or the address is stored in the clear")
	}
}

func TestTheLogsStopsAndApprovalsAreAnnounced(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Webhook, webhooks.StopChanged, webhooks.ApprovalChanged)
	stop, action := uuid.New(), uuid.NewString()
	for _, event := range []journal.Envelope{
		{Topic: "stop", Subject: stop, Version: 1, Kind: "stopped"},
		{Topic: "approval", Subject: uuid.New(), Version: 1, Kind: "asked", Facts: []byte(`{"about":"` + action + `"}`)},
	} {
		must(t, journal.Write(t.Context(), r.DB, r.tenant.ID, func(log *journal.Log) error {
			_, err := log.Append(event, journal.Sealed{})
			return err
		}))
	}
	got := r.drain(2)
	r.want(got, webhooks.StopChanged, "stop.id", stop.String(), "stop.event", "stopped")
	r.want(got, webhooks.ApprovalChanged, "approval.subject", action, "approval.event", "asked")
}

func TestFailuresAreRetriedThenPausedAndNothingIsLost(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Webhook, webhooks.StatusChanged)
	r.status.Store(http.StatusTemporaryRedirect)
	r.agent.Record(apptest.Action("1", "file_write", lost))
	first := r.drain(1)[0]
	r.Database.Clock.Advance(59 * time.Second) // Past the schedule's wait, and short of Retry-After.
	r.drain(0)
	for range 9 {
		r.Database.Clock.Advance(27 * time.Hour)
		if again := r.drain(1)[0]; again.header.Get("Webhook-Id") != first.header.Get("Webhook-Id") || !again.signedBy(r.secret) {
			t.Fatalf("a retry is another message: %v", again)
		}
	}
	r.MailWith(r.tenant.Admin, "are paused") // A digest may come first.
	r.agent.Record(apptest.Action("2", "file_write", lost))
	r.drain(0)

	r.status.Store(http.StatusOK)
	page := r.tenant.SignIn(r.tenant.Admin).Get(r.page()).
		Want(http.StatusOK, "nothing for three days", "Failed", "Redirects are not followed")
	page = page.Submit("Send again", nil).Want(http.StatusOK, "Delivered. The receiver answered 200 OK.").Lacks("Retry all")
	r.drain(1)
	page.Submit("Resume", nil)
	r.drain(1)

	r.status.Store(http.StatusGone)
	page.Submit("Send a test", nil).Want(http.StatusOK, "Not delivered").Submit("Retry all that failed", nil).Want(http.StatusOK, "again: 1")
	r.drain(2)
	r.tenant.SignIn(r.tenant.Admin).Get(r.page()).Want(http.StatusOK, "Nothing is being sent. Its receiver answered 410 Gone.")
}

func TestAnAdminAddsAnEndpointAndRotatesItsSecret(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Webhook, webhooks.Corrected)
	admin := r.tenant.SignIn(r.tenant.Admin)
	form := admin.Get(r.tenant.Path("/settings/webhooks")).Follow("Add a webhook").
		Submit("Save", url.Values{"name": {"<b>Ledger"}, "address": {"example"}}).Want(http.StatusUnprocessableEntity, "Give a whole address")
	created := form.Submit("Save", url.Values{"address": {" " + r.address + " "}}).Want(http.StatusCreated)
	old := created.Words("pre code")
	page := created.Follow("I have copied it").Want(http.StatusOK, "<b>Ledger").Lacks(old, "CANARY-token")
	fresh := page.Follow("Replace the secret").Submit("Replace it", nil).Words("pre code")

	page = page.Follow("Change").Submit("Save", url.Values{"name": {"Ledger"}}).Submit("Send a test", nil).Want(http.StatusOK, "Old secret")
	if m := r.drain(1)[0]; !m.signedBy(old) || !m.signedBy(fresh) || m.signedBy(r.secret) || old == fresh {
		t.Errorf("during the overlap both of its secrets must sign, and no other: %v", m)
	}
	r.Database.Clock.Advance(webhooks.Overlap)
	page = r.tenant.SignIn(r.tenant.Admin).Get(page.URL.Path).Submit("Send a test", nil).Lacks("Old secret")
	if m := r.drain(1)[0]; m.signedBy(old) || !m.signedBy(fresh) {
		t.Errorf("after the overlap only the new secret must sign: %v", m)
	}
	page.Follow("Remove").Submit("Remove it", nil).Want(http.StatusOK, "Billing").Lacks("Ledger")
	must(t, r.Webhooks.Remove(t.Context(), r.admin, r.endpoint))
	if watched, err := webhooksdb.New(r.DB.AllTenants()).ListAnnouncers(t.Context()); err != nil || len(watched) > 0 {
		t.Errorf("a tenant with no endpoint is still looked at (%v)", err)
	}
}

func TestAChatHearsOfEachUrgentRowOnceAndOfNobodysWords(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Chat)
	const shout = `"description":"<!channel> @here"`
	first := r.agent.Record(apptest.Action("1", "payment", lost, shout))
	r.agent.Record(apptest.Action("2", "payment", lost, shout))
	r.agent.Record(apptest.Action("routine", "file_write", lost))
	text := gjson.Get(r.drain(1)[0].body, "text").Str
	if !strings.Contains(text, "/t/acme/receipts/"+string(first.Reference)+"|") || strings.ContainsAny(text, "!@") {
		t.Errorf("the chat was told %q", text)
	}
	r.agent.Record(apptest.Action("3", "payment", lost))
	r.drain(0)
	r.Database.Clock.Advance(time.Hour)
	r.agent.Record(apptest.Action("4", "payment", lost))
	r.drain(1)
}

func TestADamagedReceiptHoldsUpNoOtherMessage(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, webhooks.Webhook, webhooks.StatusChanged)
	damaged := r.agent.Record(apptest.Action("damaged", "refund"))
	dbtest.Exec(t, r.Database.SuperuserURL, "UPDATE events SET envelope = 'junk', summary = 'junk' WHERE subject = '"+damaged.ID.String()+"'")
	sound := r.agent.Record(apptest.Action("sound", "refund", apptest.Events(apptest.Reply(`{"status":"pending"}`))))
	r.want(r.drain(1), webhooks.StatusChanged, "receipt.id", sound.ID.String())
}
