package gate_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

func (w *world) receiptPage(reader *apptest.Client, of *apptest.Answer) *apptest.Page {
	return reader.Get(w.tenant.Path("/receipts/" + string(of.Reference))).Want(200)
}

func (w *world) approvalPath(of *apptest.Answer) string {
	return w.tenant.Path("/approvals/" + w.passage(of).Approvals[0].ID.String())
}

// wantRows fails unless a selector matches exactly these texts, in order.
func (w *world) wantRows(page *apptest.Page, selector string, want ...string) {
	w.t.Helper()
	got := page.Find(selector).Map(func(_ int, row *goquery.Selection) string { return strings.Join(strings.Fields(row.Text()), " ") })
	if !slices.Equal(got, want) {
		w.t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

// refused fails unless a permit is refused for this reason and no other.
func (w *world) refused(action *apptest.Answer, status int, reason receipts.Obstacle) {
	w.t.Helper()
	w.permit(action).Want(status, string(reason))
	answers := w.passage(action).Answers
	if got := answers[len(answers)-1].Reasons; len(got) != 1 || got[0].Code != reason {
		w.t.Errorf("refused for %+v, want only %s", got, reason)
	}
}

func TestScenarioFATrialsSideEffectsComeFromTheCatalogue(t *testing.T) {
	w := newWorld(t)
	effects := []string{"A card is stored", "It renews yearly", "Marketing mail starts", "The user list is shared"}
	w.profile(receipts.ToolProfile{Type: "subscription_change", SideEffects: effects})
	const request = `"request":{"plan":"trial"}`
	authority := w.grant(`"max_effects":1`, `{"type":"subscription_change","side_effects":["A card is stored"],`+request+`}`)
	trial := w.open("trial", "subscription_change", authority, request, `"description":"Start a free trial"`)
	w.permit(trial).Want(403, "They are: "+strings.Join(effects[1:], "; ")+".", "approval_pending")

	approver, address := w.tenant.SignIn(w.tenant.Admin), w.approvalPath(trial)
	page := approver.Get(address).Want(200)
	w.wantRows(page, `.card:has(h2:contains("Side effects")) li`, effects...)
	for _, method := range []string{http.MethodHead, http.MethodGet} {
		approver.Do(method, address+"?decision=approve&terms_hash="+page.Values().Get("terms_hash"), "").Want(200)
		w.agent.Read(trial).Is(receipts.AuthorizationPending)
		w.permit(trial).Want(403, "approval_pending")
	}
	page.Submit("Approve", nil).Want(200, "Approved by "+w.tenant.Admin)
	w.permit(trial).Want(200)
	w.agent.Report(trial, apptest.Reply(`{"status":"succeeded"}`)).Want(201).Page.Lacks(`"exceeded_authority"`)
	shown := w.receiptPage(approver, trial).Words("#side_effects")
	for _, effect := range effects {
		if !strings.Contains(shown, effect) {
			t.Errorf("the receipt's side effects lack %q: %s", effect, shown)
		}
	}
}

func TestScenarioGEachStepHasItsStatusAndDeletionWaitsForAPerson(t *testing.T) {
	w := newWorld(t)
	person := w.tenant.SignIn(w.tenant.Admin)
	whole := w.open("close", "record_update", `"steps":[{"name":"export"},{"name":"pause"},{"name":"delete","after":["export","pause"]}]`)
	step := func(operation, actionType, name string, members ...string) *apptest.Answer {
		return w.open(operation, actionType, append(members, fmt.Sprintf(`"parent":{"operation_id":"close","step":%q}`, name))...)
	}
	succeed := func(action *apptest.Answer) {
		w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Want(201)
		w.verifier.Report(action, apptest.Evidence(`{"status":"succeeded"}`)).Is(receipts.IndependentlyVerified)
	}
	succeed(step("export", "data_export", "export"))
	pause := step("pause", "record_update", "pause")
	w.verifier.Report(pause, noEffect).Is(receipts.Failed)
	authority := w.grant(`"max_effects":1`, `{"type":"data_deletion","needs_approval":true}`)
	deletion := step("delete", "data_deletion", "delete", authority, `"request":{"workspace":"old"}`)
	w.permit(deletion).Want(403, "out_of_order", "It waits for: pause.").Lacks("approval_pending")
	w.post(deletion, "approval", "{}").Want(403, "It waits for: pause.")
	w.agent.Read(whole).Is(receipts.PartiallyCompleted)
	const steps = "#steps .step p:first-child"
	w.wantRows(w.receiptPage(person, whole), steps, "export Checked independently", "pause Did not happen", "delete Proposed")

	succeed(step("pause again", "record_update", "pause"))
	w.permit(deletion).Want(403, "needs_approval", "approval_pending").Lacks("out_of_order")
	w.agent.Read(deletion).Is(receipts.AuthorizationPending)
	w.agent.Read(whole).Is(receipts.PartiallyCompleted)
	person.Get(w.approvalPath(deletion)).Submit("Approve", nil).Want(200)
	w.permit(deletion).Want(200)
	w.agent.Read(whole).Is(receipts.PartiallyCompleted)
	succeed(deletion)
	w.agent.Read(whole).Is(receipts.IndependentlyVerified)
}

func TestEachBoundOfAnAuthorityRefusesByItself(t *testing.T) {
	w := newWorld(t)
	w.profile(receipts.ToolProfile{Impact: receipts.Low})
	const kind, once = "record_update", `"max_effects":1`

	named := w.grant(once, `{"type":"record_update","tool":"call","target":"a"}`)
	w.refused(w.open("target", kind, named, `"target":{"id":"b"}`), 403, gate.OtherTarget)
	w.refused(w.open("tool", kind, w.grant(once, `{"type":"record_update","tool":"edit"}`)), 403, gate.OtherTool)
	w.permit(w.open("named", kind, named, `"target":{"id":"a"}`)).Want(200)

	tried := w.open("tried", kind, w.grant(`"max_attempts":2`, `{"type":"record_update"}`), `"target":{"id":"c"}`)
	for range 2 {
		w.permit(tried).Want(200)
		w.agent.Report(tried, timeout).Want(201)
		w.verifier.Report(tried, noEffect).Is(receipts.Failed)
	}
	w.refused(tried, 409, gate.AttemptsSpent)

	budget := w.grant(`"total_limit":{"value":"100","currency":"EUR"}`, paid)
	payment := func(euros string) *apptest.Answer {
		return w.open(euros, "payment", budget, pay, `"amount":{"value":"`+euros+`","currency":"EUR"}`)
	}
	w.permit(payment("60")).Want(200)

	start := fmt.Sprintf(`"not_before":%q`, w.DB.Now().Add(24*time.Hour).Format(time.RFC3339))
	early := w.open("early", kind, w.grant(start, `{"type":"record_update"}`), `"target":{"id":"d"}`)
	w.refused(early, 403, gate.NotYet)
	w.Database.Clock.Advance(25 * time.Hour)
	w.permit(early).Want(200)

	// A total does not start again with the new day.
	w.refused(payment("40.01"), 409, gate.LimitReached)
	w.permit(payment("40")).Want(200)
}

func TestADryRunIsComparedAndADifferenceAtStepSevenReachesTheOwner(t *testing.T) {
	w := newWorld(t)
	owner, other := w.tenant.Member("olga@acme.example", role.Owner), w.tenant.SignIn(w.tenant.Admin)
	action := w.open("1", "refund", w.grant(`"standing":true`, `{"type":"refund"}`),
		`"expected":{"n":1,"fee":0},"owner":"olga@acme.example","description":"Refund the lamp","task":{"id":"t","purpose":"Returns"}`)
	const draft, states = `{"request":{"n":1},"dry_run":{"fee":%d},"checklist":["Paid"]}`, "#seven-steps > ol .badge"
	w.post(action, "draft", fmt.Sprintf(draft, 5)).Want(200, "Fields that differ: 1 of 2.")
	w.refused(action, 403, gate.DraftDiffers)
	w.wantRows(w.receiptPage(owner, action), states, "Done", "Done", "Failed", "Done", "Open", "Open", "Open")

	passage := apptest.Decode[gate.Passage](w.post(action, "draft", fmt.Sprintf(draft, 0)).Want(200, "Fields that match: 2 of 2."))
	reviewer, review := w.tenant.API("eyes", role.Reviewer), "/api/v1/reviews/"+passage.Proof.Review.String()
	reviewer.Get(review).Want(200, `"dry_run":{"fee":0}`)
	reviewer.Do(http.MethodPost, review+"/verdict", `{"verdict":"pass"}`).Want(204)
	w.permit(action).Want(200)
	w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Want(201)
	inbox := w.tenant.Path("/inbox")
	w.wantRows(owner.Get(inbox).Want(200), ".pile .badge")

	w.verifier.Report(action, apptest.Evidence(`{"n":1,"fee":5,"status":"succeeded"}`)).Want(201, `"mismatch"`)
	w.wantRows(owner.Get(inbox).Want(200, "Refund the lamp"), ".pile .badge", "Contradicted")
	other.Get(inbox).Want(200).Lacks("Refund the lamp")
	page := w.receiptPage(owner, action)
	w.wantRows(page, "#seven-steps > ol strong",
		"1. Expected result", "2. Draft", "3. Comparison", "4. Checklist", "5. Review", "6. Permit", "7. Check of the result")
	w.wantRows(page, states, "Done", "Done", "Done", "Done", "Done", "Done", "Failed")
}
