package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func TestAnApprovalIsOfExactTerms(t *testing.T) {
	w := newWorld(t)
	for i, c := range []struct{ approved, same, other string }{
		{`{"order":"o1","amount":10}`, `{ "amount" : 10,  "order":"o1" }`, `{"order":"o1","amount":1000}`},
		{`{"account":9007199254740993}`, `{"account": 9007199254740993}`, `{"account":9007199254740992}`},
		{`{"password":"CANARY-1","n":1}`, `{"n":1,"password":"CANARY-1"}`, `{"password":"CANARY-2","n":1}`},
	} {
		kept := w.open(fmt.Sprint("kept", i), "refund", `"request":`+c.approved)
		asked := w.approve(kept)
		w.agent.Read(kept).Is(receipts.Authorized)
		w.post(kept, "permit", `{"request":`+c.same+`}`).Want(200, asked.TermsHash)
		w.agent.Report(kept, `{"kind":"reply","request":`+c.same+`,"reply":{"http_status":202}}`).
			Is(receipts.Accepted).Page.Lacks(`"exceeded_authority"`, `"no_authority"`)

		swapped := w.open(fmt.Sprint("swapped", i), "refund", `"request":`+c.approved)
		asked = w.approve(swapped)
		w.post(swapped, "permit", `{"request":`+c.other+`}`).Want(403, "request_changed")
		w.agent.Get("/api/v1/approvals/"+asked.ID.String()).Want(200, `"void"`)
		w.agent.Report(swapped, `{"kind":"reply","request":`+c.other+`,"reply":{"http_status":202}}`).
			Is(receipts.Accepted, receipts.ExceededAuthority)

		unasked := w.open(fmt.Sprint("unasked", i), "refund", `"request":`+c.approved)
		w.approve(unasked)
		w.agent.Report(unasked, `{"kind":"reply","request":`+c.other+`,"reply":{"http_status":202}}`).
			Is(receipts.Accepted, receipts.ExceededAuthority)
	}
	if strings.Contains(w.Database.Dump(t)+w.Log(), "CANARY") {
		t.Error("a secret was kept")
	}
}

func TestAnApprovalIsMailedAndEndsWithAChangeOrWithTime(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"standing":true`, `{"type":"refund","needs_approval":true},{"type":"data_deletion","forbidden":true}`)
	action := w.open("1", "refund", authority, `"request":{"order":"salmonberry"}`, `"expected":{"order":"salmonberry"}`)
	w.permit(action).Want(403, "needs_approval", "approval_pending")
	first := w.decisions(action).Approvals[0]
	mail := w.MailWith(w.tenant.Admin, string(first.Reference))
	if !strings.Contains(mail.Text, w.tenant.Path("/approvals/"+first.ID.String())) || strings.Contains(mail.Text+mail.HTML, "salmonberry") {
		t.Errorf("the mail should link to the terms, and not hold them: %s", mail.Text)
	}

	w.post(action, "draft", `{"request":{"order":"salmonberry","twice":true}}`).Want(200)
	w.permit(action).Want(403, "approval_pending")
	second := w.decisions(action).Approvals[0]
	w.agent.Get("/api/v1/approvals/"+first.ID.String()).Want(200, `"void"`)
	if err := w.decide(first, true); !fault.Is(err, fault.Conflict) {
		t.Errorf("approving what is void: %v", err)
	}
	if w.decide(gate.Approval{ID: second.ID, TermsHash: first.TermsHash}, true) == nil {
		t.Error("terms were approved that were not shown")
	}
	answered := make(chan *apptest.Page, 1)
	go func() { answered <- w.agent.Get("/api/v1/approvals/" + second.ID.String() + "?wait=60") }()
	w.must(w.decide(second, true))
	(<-answered).Want(200, `"given"`)

	w.sweepAfter(24 * time.Hour)
	w.agent.Get("/api/v1/approvals/"+second.ID.String()).Want(200, `"expired"`)
	w.agent.Read(action).Is(receipts.Proposed)
	w.permit(action).Want(403, "approval_pending")
	w.must(w.decide(w.decisions(action).Approvals[0], false))
	w.permit(action).Want(403, "approval_declined")
	w.post(w.open("2", "data_deletion", authority), "approval", "{}").Want(403, "forbids this type")
}

func TestErasureTakesTheGatesCopiesAndLeavesMarks(t *testing.T) {
	w := newWorld(t)
	const request = `"request":{"to":"ann@example.com"}`
	authority := w.grant(`"max_effects":1`, `{"type":"refund","needs_approval":true,`+request+`}`)
	action := w.open("1", "refund", authority, request, `"affected":[{"email":"ann@example.com"}]`)
	asked := w.approve(action)
	w.permit(action).Want(200)
	w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Want(201)
	record := must(w.Gate.Decisions(t.Context(), w.admin(), action.ID.String()))
	if record.Contents == nil || record.Answers[0].TermsHash == "" {
		t.Fatalf("there is nothing to erase: %+v", record)
	}

	// Nothing but the gate runs here, so the marks are its own. The second round finds nothing left.
	for range 2 {
		w.must(w.Ledger.Write(t.Context(), w.tenant.ID, func(tx *ledger.Tx) error {
			return w.Gate.Erase(t.Context(), tx, []ledger.Erasure{{Record: must(tx.Record(t.Context(), action.ID))}})
		}))
	}
	w.owner.Get("/api/v1/authorities/" + record.Authority.ID.String()).Want(200).Lacks(record.Authority.ContentHashes[0])
	w.owner.Get(action.Path()+"/gate").Want(200, `"erased":true`, `"given"`).Lacks(asked.TermsHash, asked.ContentHash)
	w.tenant.SignIn(w.tenant.Admin).Get(w.tenant.Path("/approvals/"+asked.ID.String())).Want(200, "terms have been erased").Lacks("a colleague")
	marks := must(db.Read(t.Context(), w.DB, w.tenant.ID, func(tx *db.Tx) (map[uuid.UUID][]journal.Mark, error) {
		return journal.Marks(t.Context(), tx, asked.ID, record.Authority.ID)
	}))
	for _, subject := range []uuid.UUID{asked.ID, record.Authority.ID} {
		if left := marks[subject]; len(left) != 1 || !slices.Equal(left[0].Operational, []int32{1}) {
			t.Errorf("marks: %+v", left)
		}
	}
	w.must(w.tenant.CheckLog())
}
