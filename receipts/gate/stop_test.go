package gate_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	job      = `"job":{"id":"J-1","how_to_cancel":"Press Abort"}`
	accepted = `{"kind":"reply","reply":{"http_status":202}}`
	cancelIt = "To cancel it: Press Abort"
)

func TestEachStopHoldsPermitsAndShowsWhatStillRuns(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"standing":true`, paid)
	names := map[string]string{"task": `"T"`, "agent": `"bot"`, "authority": strings.Split(authority, ":")[1], "tenant": `""`}
	for scope, name := range names {
		open := func(operation string, members ...string) *apptest.Answer {
			return w.open(scope+operation, "payment", append(members, authority, pay, job, `"task":{"id":"t"}`)...)
		}
		running, next := open("running", apptest.Events(accepted)), open("next")
		stop := apptest.Decode[gate.Stop](w.owner.Do(http.MethodPost, "/api/v1/stops", fmt.Sprintf(`{"scope":%q,"name":%s}`, scope, name)).
			Want(201))
		path := "/api/v1/stops/" + stop.ID.String()
		w.permit(next).Want(403, `"stopped"`)
		w.finishJobs(gate.MarkRunningJob{}.Kind())
		w.owner.Get(path).Want(200, string(running.Reference), "Press Abort").Lacks(string(next.Reference))
		w.agent.Read(running).Want(200, cancelIt)
		w.agent.Report(running, apptest.Reply(`{"status":"succeeded"}`)).Want(201).Page.Lacks(`"after_stop"`)
		w.agent.Read(running).Want(200, "It is no longer running")
		w.owner.Get(path).Want(200).Lacks(string(running.Reference))

		w.owner.Do(http.MethodPost, path+"/lift", "{}").Want(204)
		w.permit(next).Want(200)
	}
}

func TestAWithdrawnConsentHoldsPermitsButIsNotHeldAgainstHistory(t *testing.T) {
	w := newWorld(t)
	const ann, bob = `"affected":[{"email":"ann@example.com"}]`, `"affected":[{"email":"bob@example.com"}]`
	authority := w.grant(`"standing":true`, `{"type":"payment","needs_consent":true,`+pay+`}`)
	running := w.open("1", "payment", authority, pay, ann, job)
	w.permit(running).Want(403, "no_consent")
	agree := func(email string) string {
		return must(w.Gate.RecordConsent(t.Context(), w.admin(), gate.Agreement{Email: email, Types: []string{"payment"}, Purpose: "Dues"})).
			ID.String()
	}
	hers, his := agree(" Ann@Example.com"), agree("bob@example.com")
	w.permit(running).Want(200)
	w.agent.Report(running, accepted).Want(201)

	visitor := w.tenant.Visitor(listed.Person{Email: "ann@example.com"})
	if err := w.Gate.WithdrawOwnConsent(t.Context(), visitor, his); !fault.Is(err, fault.NotFound) {
		t.Errorf("withdrawing another's consent: %v", err)
	}
	w.must(w.Gate.WithdrawOwnConsent(t.Context(), visitor, hers))
	w.finishJobs(gate.MarkRunningJob{}.Kind())
	if own := must(w.Gate.OwnConsents(t.Context(), visitor)); len(own) != 1 || len(own[0].Running) != 1 ||
		own[0].Running[0].HowToCancel != "Press Abort" {
		t.Errorf("her consents: %+v", own)
	}
	if own := must(w.Gate.OwnDecisions(t.Context(), visitor, string(running.Reference))); own.Running == nil {
		t.Errorf("her receipt: %+v", own)
	}
	w.tenant.Person("ann@example.com").Get(w.tenant.Portal("/consents")).Want(200, string(running.Reference), "Press Abort")
	next := w.open("2", "payment", authority, pay, ann)
	w.permit(next).Want(403, "consent_withdrawn")
	w.permit(w.open("3", "payment", authority, pay, bob)).Want(200)
	w.agent.Report(next, accepted).Is(receipts.Accepted, receipts.AfterStop)
	for i, c := range []struct {
		kind, person string
		isFlagged    bool
	}{{"payment", ann, true}, {"payment", bob, false}, {"refund", ann, false}} {
		unasked := w.open(fmt.Sprint("unasked ", i), c.kind, c.person, apptest.Events(accepted))
		if strings.Contains(unasked.Page.Body, `"after_stop"`) != c.isFlagged {
			t.Errorf("a %s with %s that never asked the gate: %s", c.kind, c.person, unasked.Page.Body)
		}
	}

	w.owner.Do(http.MethodPost, "/api/v1/stops", `{"scope":"tenant"}`).Want(201)
	var old receipts.Action
	w.must(json.Unmarshal([]byte(apptest.Action("old", "payment", authority, pay, ann, apptest.Events(accepted))), &old))
	w.must(w.Ledger.Write(t.Context(), w.tenant.ID, func(tx *ledger.Tx) error {
		imported, err := tx.Open(t.Context(), &old, receipts.Author{Reporter: receipts.Imported, Key: "bot"})
		if err == nil && (!imported.Record.IsImported() || imported.Record.State.Verdict().Flags.Has(receipts.AfterStop)) {
			t.Error("imported history is flagged as coming after a stop")
		}
		return err
	}))
}

func TestAnAffectedPersonsContestHoldsThatTypeAboutThemButNoRemedy(t *testing.T) {
	w := newWorld(t)
	const ann, bob = `"affected":[{"email":"ann@example.com"}]`, `"affected":[{"email":"bob@example.com"}]`
	authority := w.grant(`"standing":true`, paid+`,{"type":"refund",`+pay+`}`)
	charged := w.open("1", "payment", authority, pay, ann, apptest.Events(accepted))
	must(w.Cases.Open(t.Context(), w.tenant.Visitor(listed.Person{Email: "ann@example.com"}),
		cases.Application{Kind: cases.Contest, Ground: cases.NotAgreed, Receipt: string(charged.Reference)}))
	w.permit(w.open("2", "payment", authority, pay, ann)).Want(403, "contested")
	w.permit(w.open("3", "payment", authority, pay, bob)).Want(200)
	w.permit(w.open("4", "refund", authority, pay, ann)).Want(200)

	remedy := w.open("5", "payment", authority, pay, ann)
	link := fmt.Sprintf(`{"version":%d,"kind":"compensation","owner":"admin@acme.example","action":%q}`,
		w.agent.Read(charged).Version, remedy.Reference)
	w.owner.Do(http.MethodPost, charged.Path()+"/remedies", link).Want(201)
	w.permit(remedy).Want(200)
}

func TestAConsentSentTwiceUnderOneOperationIsRecordedOnce(t *testing.T) {
	w := newWorld(t)
	send := func(operation, email string) *apptest.Page {
		return w.owner.Do(http.MethodPost, "/api/v1/consents",
			fmt.Sprintf(`{"operation_id":%q,"email":%q,"types":["payment"],"purpose":"Dues"}`, operation, email))
	}
	first := apptest.Decode[gate.Consent](send("signup-1", "ann@example.com").Want(201))
	send(" signup-1", "Ann@example.com").Want(201, first.ID.String())
	send("signup-1", "bob@example.com").Want(409, string(first.Reference))
	send("signup-2", "ann@example.com").Want(201).Lacks(first.ID.String())
}
