package gate_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/standin"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
)

const askAbove100 = `{"type":"refund","ask_above":{"value":"100","currency":"EUR"}}`

func amount(value, currency string) string {
	return fmt.Sprintf(`"amount":{"value":%q,"currency":%q}`, value, currency)
}

func (w *world) pending() []gate.Approval {
	return apptest.Decode[paging.Page[gate.Approval]](w.owner.Get("/api/v1/approvals?state=pending").Want(200)).Items
}

func decideBy(key apptest.API, approval uuid.UUID, body string) *apptest.Page {
	return key.Do(http.MethodPost, "/api/v1/approvals/"+approval.String()+"/decision", body)
}

// refund asks as a new process would: under an operation id of its own.
func (w *world) refund(request string, members ...string) gate.CallAnswer {
	w.t.Helper()
	body := fmt.Sprintf(`{"operation_id":%q,"type":"tool_call","agent":{"name":"bot"},"tool":{"provider":"stripe","name":"create_refund"},%s}`,
		uuid.NewString(), strings.Join(append(members, `"request":`+request), ","))
	return apptest.Decode[gate.CallAnswer](w.agent.Do(http.MethodPost, "/api/v1/calls", body).Want(200))
}

func (w *world) wantDecision(answer gate.CallAnswer, want gate.CallDecision, said string) gate.CallAnswer {
	w.t.Helper()
	if answer.Decision != want || !strings.Contains(answer.Note, said) {
		w.t.Fatalf("the gate answered %+v, want %s and %q", answer, want, said)
	}
	return answer
}

func receiptOf(answer gate.CallAnswer) *apptest.Answer {
	found := &apptest.Answer{}
	found.ID = answer.Receipt
	return found
}

// sell gives the tenant a Stripe with one payment of €300, of which €50 has gone back.
func (w *world) sell() *standin.Provider {
	stripe := w.tenant.ConnectStripe()
	stripe.Stripe("payment_intents", `{"id":"pi_1","amount":30000,"currency":"eur","customer":"cus_1","metadata":{"order_id":"1042"},
		"latest_charge":{"id":"ch_1","amount":30000,"amount_captured":30000,"amount_refunded":5000}}`)
	stripe.Stripe("customers", `{"id":"cus_1","name":"Ann Quokka","email":"ann@example.com"}`)
	return stripe
}

func TestAThresholdAsksAPersonOnlyAboveIt(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"purpose":"Refunds"`, askAbove100+`,{"type":"refund","ask_above":{"value":"50","currency":"GBP"}}`)
	for i, c := range []struct {
		members string
		status  int
		said    string
	}{
		{amount("20", "EUR"), 200, "idempotency_key"},
		{amount("100.00", "EUR"), 200, "idempotency_key"},
		{amount("50", "GBP"), 200, "idempotency_key"},
		{amount("100.01", "EUR"), 403, "It may move €100.00"},
		{amount("-250", "EUR"), 403, "above_threshold"},
		{amount("60", "GBP"), 403, "It may move £50.00"},
		{amount("1", "USD"), 403, "no_threshold"},
		{`"description":"All of it"`, 403, "no_amount"},
	} {
		answer := w.permit(w.open(fmt.Sprint(i), "refund", authority, c.members, fmt.Sprintf(`"request":{"order":%d}`, i))).Want(c.status, c.said)
		if asked := strings.Contains(answer.Body, "approval_id"); asked != (c.status == 403) {
			t.Errorf("%s: %s", c.members, answer.Body)
		}
	}
	w.permit(w.open("differs", "refund", authority, amount("5", "EUR"), `"request":{"order":"a"}`, `"expected":{"order":"b"}`)).Want(403, "draft_differs")
	w.owner.Do(http.MethodPost, "/api/v1/authorities", `{"agent":"bot","expires_at":"2100-01-01","authorization_details":[
		{"type":"refund","ask_above":{"value":"100","currency":"EUR"},"max_amount":{"value":"50","currency":"EUR"}}]}`).Want(422, "ask_above")
}

func TestAKeyDecidesUnderTheConsolesRules(t *testing.T) {
	w := newWorld(t)
	w.tenant.Invite("bo@acme.example", role.Owner, role.Admin)
	bo := w.tenant.Principal("bo@acme.example")
	w.agent = w.API(w.tenant.KeyBy(bo, "bos-bot", role.Agent))
	ask := func(operation, more string) (*apptest.Answer, uuid.UUID) {
		authority := cite(apptest.Decode[gate.Authority](w.owner.Do(http.MethodPost, "/api/v1/authorities",
			`{"agent":"bos-bot","expires_at":"2100-01-01",`+more+`"authorization_details":[`+askAbove100+`]}`).Want(201)))
		action := w.open(operation, "refund", authority, amount("250", "EUR"), `"request":{"order":"`+operation+`"}`)
		w.permit(action).Want(403, "approval_pending")
		return action, w.pending()[0].ID
	}

	action, approval := ask("any", "")
	decideBy(w.agent, approval, `{"approve":true}`).Want(403)
	decideBy(w.API(w.tenant.KeyBy(bo, "bos-key", role.Owner)), approval, `{"approve":true}`).Want(403, "you count as the actor")
	decideBy(w.owner, approval, `{}`).Want(422, "approve")
	for range 2 {
		decideBy(w.owner, approval, `{"approve":true}`).Want(200, `"given"`)
	}
	decideBy(w.owner, approval, `{"approve":false}`).Want(409)
	w.permit(action).Want(200)

	action, approval = ask("named", `"approver":"`+w.tenant.Admin+`",`)
	decideBy(w.owner, approval, `{"approve":true}`).Want(403, "one is named")
	decideBy(w.API(w.tenant.KeyBy(w.admin(), "admins-key", role.Owner)), approval, `{"approve":false}`).Want(200, `"declined"`, w.tenant.Admin)
	w.permit(action).Want(403, "approval_declined")
	if left := w.pending(); len(left) > 0 {
		t.Errorf("still pending: %+v", left)
	}
}

func TestStripeSaysWhatARefundIsOf(t *testing.T) {
	w := newWorld(t)
	stripe := w.sell()
	w.grant(`"purpose":"Refunds"`, askAbove100)
	small := w.wantDecision(w.refund(`{"payment_intent":"pi_1","amount":2000}`), gate.CallNow, "")
	w.agent.Read(receiptOf(small)).Want(200, "20.00")

	// The agent's own word for the amount does not outweigh the request.
	w.wantDecision(w.refund(`{"payment_intent":"pi_1","amount":20000}`, amount("2", "EUR")), gate.CallWaits, "€100.00")
	w.wantDecision(w.refund(`{"payment_intent":"pi_1"}`, `"task":{"purpose":"It arrived broken"}`), gate.CallWaits, "waits for approval")
	if asked := w.pending()[0]; asked.Terms.Amount.String() != "€250.00" || asked.Order != "Order 1042" ||
		asked.Purpose != "It arrived broken" || asked.Terms.People[0].Name != "Ann Quokka" {
		t.Errorf("the approver is shown %+v", asked)
	}

	stripe.Fail(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	const unknown = `{"payment_intent":"pi_1","amount":1000}`
	first := w.wantDecision(w.refund(unknown), gate.CallWaits, "is not known")
	w.wantDecision(w.refund(`{"payment_intent":"pi_1","amount":29000}`, amount("3", "EUR")), gate.CallWaits, "is not known")
	stripe.Fail(nil)
	if again := w.wantDecision(w.refund(unknown), gate.CallNow, ""); again.Receipt != first.Receipt {
		t.Error("the call got a second receipt once Stripe answered")
	}
}

func TestAnyProcessResumesACallThatWaits(t *testing.T) {
	w := newWorld(t)
	w.sell()
	w.grant(`"purpose":"Refunds"`, askAbove100)
	answers := make([]gate.CallAnswer, 4)
	var processes sync.WaitGroup
	for i := range answers {
		processes.Go(func() { answers[i] = w.refund(`{"payment_intent":"pi_1","amount":25000}`) })
	}
	processes.Wait()
	first := answers[0]
	if slices.ContainsFunc(answers, func(a gate.CallAnswer) bool { return a.Receipt != first.Receipt }) || len(w.pending()) != 1 {
		t.Fatalf("one call made several requests: %+v", answers)
	}

	decideBy(w.owner, first.Approval, `{"approve":true}`).Want(200)
	w.sweepAfter(gate.UnusedAfter)
	raised := w.agent.Read(receiptOf(first)).Is(receipts.Authorized).Want(200, "It was approved, and has not been done.")
	if w.sweepAfter(time.Hour); w.agent.Read(raised).Version != raised.Version {
		t.Error("it was raised twice")
	}
	admin := w.tenant.Principal(w.tenant.Admin)
	w.must(w.Proofs.CheckNow(t.Context(), admin))
	w.must(w.Proofs.Check(t.Context(), proofs.CheckJob{Tenant: w.tenant.ID}))
	if health, err := w.Proofs.Health(t.Context(), admin); err != nil || health.Check.Alarm != "" {
		t.Errorf("the check of the log takes the unused approval for tampering: %q, %v", health.Check.Alarm, err)
	}
	const reworded = `{ "amount":25000, "payment_intent":"pi_1" }`
	if resumed := w.wantDecision(w.refund(reworded), gate.CallNow, ""); resumed.Receipt != first.Receipt {
		t.Fatal("the approved call was stranded")
	}
	w.agent.Read(receiptOf(first)).Want(200, "The agent came back for it")
	w.wantDecision(w.refund(reworded), gate.CallRefused, "Another operation has the same terms")

	declined := w.refund(`{"payment_intent":"pi_1","amount":15000}`)
	decideBy(w.owner, declined.Approval, `{"approve":false}`).Want(200)
	w.wantDecision(w.refund(`{"payment_intent":"pi_1","amount":15000}`), gate.CallRefused, "declined")
	w.sweepAfter(24 * time.Hour)
	w.wantDecision(w.refund(`{"payment_intent":"pi_1","amount":15000}`), gate.CallWaits, "")
}

func TestWhatRanWhileItWaitedCannotBeApproved(t *testing.T) {
	w := newWorld(t)
	action := w.open("1", "refund", `"request":{"order":1}`)
	asked := apptest.Decode[gate.Approval](w.post(action, "approval", "{}").Want(200))
	w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Want(201)
	decideBy(w.owner, asked.ID, `{"approve":true}`).Want(409, "sent before anyone had decided")
	w.agent.Read(action).Is(receipts.ExternalConfirmationPending, receipts.NoAuthority)
	if left := w.pending(); len(left) > 0 {
		t.Errorf("still pending: %+v", left)
	}
}

func TestActingOnADraftThatDidNotPassIsFlagged(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"standing":true`, `{"type":"refund"}`)
	for verdict, isFlagged := range map[string]bool{"": true, "reject": true, "pass": false} {
		request := `{"order":"o` + verdict + `"}`
		action := w.open("draft "+verdict, "refund", authority, `"expected":`+request)
		review := apptest.Decode[gate.Decisions](w.post(action, "draft", `{"request":`+request+`,"checklist":["It arrived"]}`).Want(200)).Proof.Review
		if verdict != "" {
			w.owner.Do(http.MethodPost, "/api/v1/reviews/"+review.String()+"/verdict", `{"verdict":"`+verdict+`","note":"Read"}`).Want(204)
		}
		if flags := w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Flags; slices.Contains(flags, receipts.ExceededAuthority) != isFlagged {
			t.Errorf("after the verdict %q the flags are %v", verdict, flags)
		}
	}
}

func TestAWithdrawalOutweighsAConsentGivenBeforeIt(t *testing.T) {
	w := newWorld(t)
	authority := w.grant(`"standing":true`, `{"type":"refund","needs_consent":true,"ask_above":{"value":"100","currency":"EUR"}}`)
	consent := func(more string) gate.Consent {
		w.Database.Clock.Advance(time.Minute)
		return apptest.Decode[gate.Consent](w.owner.Do(http.MethodPost, "/api/v1/consents",
			`{"email":"ann@example.com","types":["refund"],"purpose":"Refunds"`+more+`}`).Want(201))
	}
	earlier, withdrawn := consent(""), consent("")
	w.owner.Do(http.MethodPost, "/api/v1/consents/"+withdrawn.ID.String()+"/withdraw", "").Want(204)
	late := consent(`,"given_at":"2020-01-01"`)
	action := w.open("1", "refund", authority, amount("5", "EUR"), `"affected":[{"email":"ann@example.com"}]`)
	w.permit(action).Want(403, "consent_withdrawn")
	for _, outweighed := range []gate.Consent{earlier, late} {
		if state := must(w.Gate.Consent(t.Context(), w.admin(), outweighed.ID.String())).State; state != gate.ConsentIsOutweighed {
			t.Errorf("a consent that does not count is %s", state)
		}
	}
	if state := consent("").State; state != gate.ConsentInForce {
		t.Errorf("a new consent is %s", state)
	}
	w.permit(action).Want(200)
}

func TestWhoEndedAStopOrAnAuthorityIsShown(t *testing.T) {
	w := newWorld(t)
	stop := must(w.Gate.Stop(t.Context(), w.admin(), gate.StopOrder{Scope: gate.TenantScope}))
	w.must(w.Gate.Lift(t.Context(), w.admin(), stop.ID.String(), "A false alarm"))
	w.owner.Get("/api/v1/stops/"+stop.ID.String()).Want(200, `"lifted":{"by":"`+w.tenant.Admin+`","reason":"A false alarm"}`)

	w.grant(`"standing":true`, askAbove100)
	path := "/api/v1/authorities/" + must(w.Gate.Authorities(t.Context(), w.admin(), "")).Items[0].ID.String()
	w.owner.Do(http.MethodPost, path+"/revoke", `{"reason":"Too generous"}`).Want(204)
	w.owner.Get(path).Want(200, `"revoked":{"by":"the key boss","reason":"Too generous"}`)
	w.agent.Get(path).Want(200).Lacks("Too generous")
}
