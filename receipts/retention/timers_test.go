package retention_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

var noMail = apptest.Options{NoMail: true}

func TestEachLayerGoesOnTime(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	report := apptest.Action("quince-op", "refund", `"description":"Refund the pomelo","request":{"note":"tamarind"}`,
		`"target":{"id":"order-damson"},"external_id":"re_medlar","affected":[{"name":"Ida Wren","email":"ida@people.example","ref":"c-4471"}]`,
		apptest.Events(done))
	high := f.agent.Record(report).Want(http.StatusCreated)
	low := f.record("low", "record_update", `"description":"Rename the loquat"`, apptest.Events(done))
	f.must(f.app.Checks.Attest(t.Context(), f.staff, high.ID, checks.Attestation{
		Found: checks.AsExpected, Note: "Saw the sapote", Files: []files.File{{Name: "a.txt", Content: []byte("feijoa")}},
	}))
	f.decide(f.open(listed.Person{Ref: "c-4471"}, cases.Application{
		Kind: cases.Proof, Ground: cases.Delivered, Receipt: string(high.Reference), Text: "About the jujube",
	}), cases.Rejected)
	f.decide(f.open(listed.Person{Email: "stranger@people.example"},
		cases.Application{Kind: cases.Request, Text: "A lost durian"}), cases.Rejected)
	appendix := []string{"tamarind", "re_medlar"}
	rest := []string{"pomelo", "damson", "quince-op", "Ida Wren", "ida@people", "c-4471", "sapote", "feijoa", "jujube", "stranger@", "durian"}

	goes := retention.Floor.After(high.RecordedAt)
	f.page(high).Want(http.StatusOK, "Goes on "+goes.Format("2 Jan 2006"), "Goes on "+high.RecordedAt.AddDate(2, 0, 0).Format("2 Jan 2006"))
	f.Person("ida@people.example").Get(f.Portal("/receipts/"+string(high.Reference))).
		Want(http.StatusOK, goes.Format("2 January 2006")+" we will erase the exact messages", "the summary and your details")
	f.wait(100)
	f.must(f.app.Retention.ReleaseHold(t.Context(), f.staff, f.hold(low))) // Bookkeeping restarts no timer.
	f.wait(int(goes.Sub(high.RecordedAt)/day) - 101)
	f.Stores(append(append(appendix, "loquat"), rest...), nil)
	f.wait(1)
	f.Stores(rest, append(appendix, "loquat"))
	f.finds("re_medlar", 0)
	f.finds("pomelo", 1)
	f.Person("ida@people.example").Get(f.Portal("/receipts/"+string(high.Reference))).
		Want(http.StatusOK, "removed some or all of the exact messages")

	f.agent.Report(low, `{"kind":"claim","done":true,"text":"A late salak-pie"}`).Want(http.StatusCreated)
	f.wait(100)
	f.Stores([]string{"salak-pie"}, nil)
	f.wait(500)
	f.Stores(nil, append(rest, "salak-pie"))
	for _, table := range []string{
		"people", "files", "items", "piles", "retention_timers", "actions WHERE content IS NOT NULL OR terms IS NOT NULL",
	} {
		if left := f.count(table); left > 0 {
			t.Errorf("%d rows are left in %s", left, table)
		}
	}
	if left := f.count("terms"); left > 6 { // The key, two statuses and the flags.
		t.Errorf("%d search terms are left", left)
	}

	f.page(high).Want(http.StatusOK, "An action whose description was erased", "Erased when its period ended", "Erased on ")
	f.SignIn(clerk).Get(f.Path("/receipts/" + string(high.Reference) + "/operational")).Want(http.StatusOK)
	events := f.count("events")
	again := f.agent.Record(report).Want(http.StatusOK)
	if again.Status != receipts.IndependentlyVerified || len(again.Erasures) != 2 || f.count("events") != events {
		t.Errorf("a replay gave %s with %d erasures, or stored something", again.Status, len(again.Erasures))
	}
	if listed := f.agent.List("").Items; len(listed) != 2 {
		t.Errorf("the key lists %d of its receipts", len(listed))
	}
	f.API("bot", role.Agent).Read(high).Want(http.StatusOK) // The name outlives a rotation.
	f.API("other", role.Agent).Read(high).Want(http.StatusNotFound)
	f.API("bank", role.Verifier).Read(high).Want(http.StatusOK)
	f.proves(high, low)

	// Somebody who is put on it again can contest it, and takes no erased person's place.
	late := listed.Person{Email: "late@people.example"}
	asked := f.open(late, cases.Application{Kind: cases.Request, Text: "That was me"})
	f.must(f.app.Cases.Link(t.Context(), f.staff, asked, cases.Link{
		Receipt: string(high.Reference), Version: f.agent.Read(high).Version, Reasons: "Found it",
	}))
	f.open(late, cases.Application{Kind: cases.Contest, Ground: cases.NotAgreed, Receipt: string(high.Reference)})
	if f.agent.Read(high).Status != receipts.Disputed || f.count("personal_parts WHERE slot = 0 AND subject = $1", high.ID.UUID()) > 0 {
		t.Error("the erased receipt is not disputed, or a slot was used twice")
	}
}

func TestEachStopKeepsAReceiptAndIsNamed(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	person := listed.Person{Email: "ida@people.example"}
	record := func(word string, event string) *apptest.Answer {
		return f.record(word, "record_update", `"affected":[{"email":"ida@people.example"}]`, apptest.Events(event))
	}
	words := []string{"holdberry", "disputeberry", "caseberry", "remedyberry", "incidentberry", "statementberry", "unknownberry"}
	held, disputed, asked, remedied := record(words[0], done), record(words[1], done), record(words[2], done), record(words[3], done)
	incident, stated := record(words[4], done), record(words[5], done)
	unknown := record(words[6], `{"kind":"reply","reply":{"error":"timeout"}}`)
	record("freeberry", done)

	hold := f.hold(held)
	f.open(person, cases.Application{Kind: cases.Contest, Ground: cases.NotAgreed, Receipt: string(disputed.Reference)})
	proof := f.open(person, cases.Application{Kind: cases.Proof, Ground: cases.Delivered, Receipt: string(asked.Reference)})
	_, err := f.app.Corrections.Remedy(t.Context(), f.staff, corrections.Seen{Receipt: remedied.ID.String(), Version: remedied.Version},
		&receipts.Remedy{Kind: receipts.Reversal, Text: "Undo it"})
	f.must(err)
	inquiry, err := f.app.Audit.OpenIncident(t.Context(), f.staff, "Wrong records", []string{string(incident.Reference)})
	f.must(err)
	dbtest.Exec(t, f.app.Database.SuperuserURL, fmt.Sprintf(`
		INSERT INTO statements (tenant_id, id, reference, published_at) VALUES ('%[1]s', '%[2]s', 'S-0000-0001', now());
		INSERT INTO statement_receipts (tenant_id, statement, action_id, version) VALUES ('%[1]s', '%[2]s', '%[3]s', 2);
		INSERT INTO linked_actions (tenant_id, action_id) VALUES ('%[1]s', '%[3]s')`,
		f.ID, uuid.New(), stated.ID))

	f.wait(200)
	f.Stores(words, []string{"freeberry"})
	staff := f.SignIn(clerk)
	for receipt, named := range map[*apptest.Answer]string{
		held: "a legal hold, " + hold, disputed: "an open dispute", asked: "an open case, " + proof, remedied: "a remedy that is not finished",
		incident: "an open incident, " + string(inquiry), stated: "a published statement", unknown: "an outcome that is still unknown",
	} {
		staff.Get(f.Path("/receipts/"+string(receipt.Reference))).Want(http.StatusOK, "The timer is stopped by "+named)
	}
	staff.Get(f.lastErasure()).Want(http.StatusOK, "The summary of 1 receipt", "because of a legal hold", "Backups are not covered")
	f.Person(person.Email).Get(f.Portal("/receipts/"+string(held.Reference))).Want(http.StatusOK, "because of a legal hold").Lacks(hold)

	staff.Get(f.Path("/retention/holds/"+hold)).Submit("Release the hold", nil).Want(http.StatusOK, "No hold is in force")
	f.decide(proof, cases.Rejected)
	f.agent.Report(unknown, done)
	dbtest.Exec(t, f.app.Database.SuperuserURL, "UPDATE incidents SET closed = true; UPDATE statements SET withdrawn_at = now()")
	f.wait(1)
	f.Stores([]string{words[1], words[2], words[3], words[6]}, []string{words[0], words[4], words[5]})
	f.wait(184)
	f.Stores([]string{words[1], words[3]}, []string{words[2], words[6]})
}

func TestAHoldPlacedWhileASweepRunsWins(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	actions := make([]string, 120)
	for i := range actions {
		actions[i] = apptest.Action(fmt.Sprint(i), "record_update")
	}
	f.agent.Batch(actions...)
	last := f.record("lastberry", "record_update")

	// The first slice waits, under the lock, until the hold is queued for that lock.
	var placing sync.WaitGroup
	started, errOvertook := false, errors.New("a slice took the lock ahead of the hold")
	f.app.Retention.Erasers = append(f.app.Retention.Erasers, func(context.Context, *ledger.Tx, []ledger.Erasure) error {
		if started && f.count("legal_holds") == 0 { // PostgreSQL lets a newcomer pass a waiter that is slow to wake.
			return errOvertook
		} else if !started {
			started = true
			placing.Go(func() { f.hold(last) })
			for !f.app.Database.HasLockWaiter(t) {
				runtime.Gosched()
			}
		}
		return nil
	})
	f.app.Database.Clock.Advance(200 * day)
	err := f.app.Retention.Sweep(t.Context(), cases.ErasureJob{Tenant: f.ID})
	if placing.Wait(); errors.Is(err, errOvertook) {
		f.wait(0)
	} else {
		f.must(err)
	}
	if erased := f.count("actions WHERE content IS NULL"); erased != len(actions) || f.count("erasures") != 3 {
		t.Errorf("%d receipts were erased, in %d slices", erased, f.count("erasures"))
	}
	f.Stores([]string{"lastberry"}, nil)
}

func TestShorteningIsPreviewedAndCanBeUndone(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	f.record("refundberry", "refund")
	f.hold(f.record("heldberry", "refund"))
	f.record("paymentberry", "payment")
	f.wait(40)
	edit := func() *apptest.Page { return f.SignIn(f.Admin).Get(f.Path("/retention/periods")) }
	page := edit()
	for typed, refusal := range map[string]string{
		"0": "at least 1 day", "0 days": "at least 1 day", "-1": "at least 1 day", " ": "cannot be left out",
		"30":        "days, weeks, months or years",
		"1.5 years": "whole number", "101 years": "at most 100 years", "3 years": "cannot be kept longer",
	} {
		page.Submit("Save the periods", form("appendix-1", typed)).Want(http.StatusUnprocessableEntity, refusal)
	}
	page.Submit("Save the periods", form("summary-0", " 1 YEAR ")).
		Want(http.StatusOK, "The periods are saved", "1 year").Lacks("Undo", "EU AI Act")

	shorter := form("type-2", "refund", "summary-2", "1 month", "operational-2", "30d", "appendix-2", "4 weeks")
	preview := edit().Submit("Save the periods", shorter).Want(http.StatusOK, "EU AI Act", "Refund, high impact")
	if counts := preview.Words("dl"); !strings.Contains(counts, "Summary1 receipt") || !strings.Contains(counts, "stopped1 receipt") {
		t.Errorf("the preview counts: %s", counts)
	}
	preview.Submit("Shorten the periods", nil)
	f.wait(6)
	f.SignIn(f.Admin).Get(f.Path("/retention")).Submit("Undo the change", nil).Want(http.StatusOK, "The change is undone")
	f.wait(6)
	edit().Submit("Save the periods", shorter).Submit("Shorten the periods", nil)
	f.wait(6)
	f.Stores([]string{"refundberry"}, nil)
	f.wait(1)
	f.Stores([]string{"heldberry", "paymentberry"}, []string{"refundberry"})
	f.SignIn(f.Admin).Get(f.Path("/retention")).Want(http.StatusOK, "EU AI Act").Lacks("Undo")
}

func TestAMissingPartWithoutAMarkRaisesAnAlarm(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	f.record("1", "refund", `"request":{"a":1},"affected":[{"name":"Ida Wren"}]`)
	f.wait(200)
	f.proves()
	for _, damage := range []string{"DELETE FROM personal_parts", "UPDATE events SET summary = NULL WHERE topic = 'action'"} {
		dbtest.Exec(t, f.app.Database.SuperuserURL, "CREATE TABLE saved AS TABLE personal_parts; "+damage)
		f.SignIn(clerk).Get(f.Path("/proofs")).Submit("Check now", nil).Want(http.StatusOK, "no erasure accounts for it")
		dbtest.Exec(t, f.app.Database.SuperuserURL, "INSERT INTO personal_parts TABLE saved ON CONFLICT DO NOTHING; DROP TABLE saved")
	}
}

// BenchmarkSweep erases low-impact receipts whole.
func BenchmarkSweep(b *testing.B) {
	const count = 1000
	f := start(b, noMail)
	for round := 0; b.Loop(); round++ {
		b.StopTimer()
		actions := make([]string, count)
		for i := range actions {
			actions[i] = apptest.Action(fmt.Sprint(round, "-", i), "record_update",
				fmt.Sprintf(`"affected":[{"ref":"c-%d"}]`, i), apptest.Events(done))
		}
		f.agent.Batch(actions...)
		b.StartTimer()
		f.wait(200)
	}
	b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "receipts/s")
}
