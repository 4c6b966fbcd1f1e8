package ledger_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
)

func TestTheAnswerToAnAppendDoesNotGrowWithTheReceipt(t *testing.T) {
	t.Parallel()
	r := newReaders(t)
	receipt := r.agent.Record(apptest.Action("poll", "data_export", owned, `"request":{"table":"orders"}`,
		apptest.Events(slices.Repeat([]string{`{"kind":"progress","stage":"executing"}`}, 110)...)))
	r.agent.Report(receipt, apptest.Reply(`{"job_id":"job-7","status":"queued"}`))
	large := apptest.Reply(`{"status":"running","log":"` + strings.Repeat("x ", 100_000) + `"}`)
	for range 12 {
		r.agent.Report(receipt, large).Want(http.StatusCreated)
	}
	last := r.agent.Report(receipt, `{"kind":"claim","done":true}`).Is(receipts.Accepted, receipts.Overclaim)
	if size := len(last.Page.Body); size > 300_000 || !last.Abridged || last.Technical.ExternalID != "job-7" {
		t.Errorf("the answer has %d bytes, and the id %q", size, last.Technical.ExternalID)
	}
	if whole := r.agent.Read(receipt); whole.Abridged || len(whole.Technical.Events) != last.Version || len(whole.Page.Body) < 12*200_000 {
		t.Errorf("reading it gives %d events in %d bytes", len(whole.Technical.Events), len(whole.Page.Body))
	}
}

func TestLaterEvidenceIsJudgedWholeWithoutACopyOfALargeExpected(t *testing.T) {
	t.Parallel()
	r := newReaders(t)
	large := `"text":"` + strings.Repeat("x ", 100_000) + `"`
	receipt := r.agent.Record(apptest.Action("edit", "record_update", owned, `"expected":{`+large+`,"pages":3}`, apptest.Events(apptest.Reply(succeeded))))
	verifier := r.API("checker", role.Verifier)
	for range 20 {
		verifier.Report(receipt, `{"kind":"evidence","source":"archive","observed":{"other":1}}`).Want(http.StatusCreated)
	}
	verifier.Report(receipt, `{"kind":"evidence","source":"archive","observed":{`+large+`,"pages":2}}`).Want(http.StatusCreated)
	r.agent.Read(receipt).Is(receipts.OutcomeUnknown, receipts.Mismatch).Page.Want(http.StatusOK, "What differs: pages.")
	if stored := len(r.agent.Do(http.MethodGet, receipt.Path()+"/proof", "").Want(http.StatusOK).Body); stored > 5*receipts.MostCompared {
		t.Errorf("the receipt's proof has %d bytes", stored)
	}
}

func recordChildren(t testing.TB, agent apptest.API, from, count int, reply string) {
	t.Helper()
	children := make([]string, count)
	for i := range children {
		children[i] = apptest.Action(fmt.Sprint("child-", from+i), "record_update", `"parent":{"operation_id":"all","step":"rows"}`,
			apptest.Events(apptest.Reply(reply)))
	}
	for batch := range slices.Chunk(children, receipts.MostActions) {
		for _, result := range agent.Batch(batch...) {
			if result.HTTPStatus != http.StatusCreated {
				t.Fatal(result.Problem.Detail)
			}
		}
	}
}

const (
	manifest  = `"steps":[{"name":"rows"},{"name":"report","requirement":"optional","after":["rows"]}]`
	succeeded = `{"status":"succeeded"}`
)

func TestALongRecordThatAServerRemembersIsNeverStale(t *testing.T) {
	t.Parallel()
	r := newReaders(t)
	parent := r.agent.Record(apptest.Action("all", "record_update", manifest, owned, `"description":"Move the quinces"`))
	recordChildren(t, r.agent, 0, 100, succeeded)
	r.agent.Read(parent).Is(receipts.Completed)

	// Another server appends, so that what this one remembers is out of date.
	other := r.app.SecondServer().Ledger
	if _, err := other.Report(t.Context(), r.Principal(r.Admin), parent.ID.String(), &receipts.Event{Kind: receipts.KindQuestion, Text: "Which?"}); err != nil {
		t.Fatal(err)
	}
	recordChildren(t, r.agent, 100, 1, `{"status":"queued"}`)
	if got := r.agent.Read(parent).Is(receipts.Executing); got.Version != 103 {
		t.Errorf("the parent is at version %d", got.Version)
	}
	r.expire()
	r.agent.Report(parent, `{"kind":"claim","done":false}`).Want(http.StatusCreated).Page.Lacks("quinces")
	if err := r.CheckLog(); err != nil {
		t.Error(err)
	}
}

// BenchmarkOneMoreChild times a child that is recorded alone, under a step that has few or many already.
func BenchmarkOneMoreChild(b *testing.B) {
	for _, children := range []int{200, 11_500, 45_000} {
		b.Run(fmt.Sprint(children), func(b *testing.B) {
			agent := apptest.New(b).Tenant("acme").API("agent", role.Agent)
			agent.Record(apptest.Action("all", "record_update", manifest))
			recordChildren(b, agent, 0, children, succeeded)
			for b.Loop() {
				recordChildren(b, agent, children, 1, succeeded)
				children++
			}
		})
	}
}
