package retention_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func remark(log *journal.Log, topic journal.Topic, text string) error {
	envelope := journal.Envelope{Topic: topic, Subject: id.New[uuid.UUID](), Version: 1, Kind: "written"}
	_, err := log.Append(envelope, journal.Parts{Summary: journal.NewPart(fmt.Appendf(nil, `{"text":%q}`, text))}.Seal())
	return err
}

func TestARequestReachesManyRemarksAndThoseWrittenMeanwhile(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	f.record("1", "record_update", bothOfThem)
	other := f.record("2", "record_update")
	hold, err := f.app.Retention.PlaceHold(ctx, f.staff, retention.HoldOrder{Reason: "For " + herMail, Receipts: []string{string(other.Reference)}})
	f.must(err)
	f.hold(other)
	f.must(journal.Write(ctx, f.app.DB, f.ID, func(log *journal.Log) error {
		for i := range 1600 { // More name her than one slice takes, after the first slice.
			f.must(remark(log, "note", []string{"Ask " + herMail, "Ask nobody"}[i%2]))
		}
		return nil
	}))
	f.app.Retention.Erasers = append(f.app.Retention.Erasers, func(_ context.Context, tx *ledger.Tx, _ []ledger.Erasure) error {
		return remark(tx.Log, "afterthought", "Tell "+herMail) // The search has passed this topic by then.
	})
	f.decide(f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure}), cases.Upheld)
	const notes = "events WHERE topic IN ('note', 'afterthought')"
	all, naming := f.count(notes), f.count(notes+" AND position($1::bytea IN summary) > 0", []byte(herMail))
	if left := f.count(notes + " AND summary IS NOT NULL"); all != 1601 || left != 800 || naming != 0 {
		t.Errorf("of %d remarks %d are left, and %d name her", all, left, naming)
	}
	f.API("desk", role.Staff).Get("/api/v1/erasure-requests").Want(http.StatusOK, "legal_hold")
	f.must(f.app.Retention.ReleaseHold(ctx, f.staff, string(hold)))
	f.wait(0)
	if waiting := f.count("erasure_requests"); waiting != 0 {
		t.Error("the request still waits, for a hold that does not name her")
	}
}

func TestHoldsComeInPages(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	receipt, desk := f.record("1", "record_update"), f.API("desk", role.Staff)
	oldest, last := f.hold(receipt), f.hold(receipt)
	for range 19 {
		f.hold(receipt)
	}
	f.SignIn(clerk).Get(f.Path("/retention")).Want(http.StatusOK, last).Lacks(oldest).
		Follow("Show older holds").Want(http.StatusOK, oldest).Lacks(last, "Show older holds")
	cursor := gjson.Get(desk.Get("/api/v1/holds").Want(http.StatusOK, last).Lacks(oldest).Body, "next_cursor").Str
	f.must(f.app.Retention.ReleaseHold(t.Context(), f.staff, last))
	desk.Get("/api/v1/holds?cursor="+cursor).Want(http.StatusOK, oldest).Lacks("next_cursor")
	desk.Get("/api/v1/holds?cursor=soon").Want(http.StatusUnprocessableEntity, "next_cursor of an earlier page")
}

func TestListingARequestThatIsUnderWayTakesNoLock(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	f.record("1", "record_update", bothOfThem)
	request := f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure})
	f.API("desk", role.Staff).Do(http.MethodPost, "/api/v1/cases/decisions",
		`{"cases":["`+request+`"],"outcome":"upheld","reasons":"It is your right."}`).Want(http.StatusOK)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	f.must(f.app.Ledger.Write(ctx, f.ID, func(*ledger.Tx) error {
		unfinished, err := f.app.Retention.Unfinished(ctx, f.staff)
		if err == nil && (len(unfinished) != 1 || unfinished[0].Case != request) {
			t.Errorf("the list has %v, want %s", unfinished, request)
		}
		return err
	}))
}
