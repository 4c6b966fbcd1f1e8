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
	return w.tenant.Path("/approvals/" + w.decisions(of).Approvals[0].ID.String())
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
	answers := w.decisions(action).Answers
	if got := answers[len(answers)-1].Reasons; len(got) != 1 || got[0].Code != reason {
		w.t.Errorf("refused for %+v, want only %s", got, reason)
	}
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

func TestAStepThatCannotBeUndoneWaitsForAPersonUnlessAllBeforeItIsVerified(t *testing.T) {
	w := newWorld(t)
	w.profile(receipts.ToolProfile{Impact: receipts.Low})
	const steps = `"steps":[{"name":"copy"},{"name":"tidy","requirement":"optional"},{"name":"publish","after":["copy"]},{"name":"delete"}]`
	w.open("whole", "record_update", steps)
	step := func(name, actionType string, members ...string) *apptest.Answer {
		return w.open(name, actionType, append(members, fmt.Sprintf(`"parent":{"operation_id":"whole","step":%q}`, name))...)
	}
	exact := must(w.Gate.Grant(t.Context(), w.admin(), gate.Grant{
		Agent: "bot", Standing: true, ExpiresAt: receipts.Instant{Time: w.DB.Now().Add(time.Hour)},
		Details: []gate.Detail{{Type: "record_update"}, {Type: "data_deletion", Request: []byte(`{"all":true}`)}},
	}))
	done := apptest.Reply(`{"status":"succeeded"}`)
	copied := step("copy", "record_update", apptest.Events(done))
	publish := step("publish", "record_update", cite(exact), `"undo":{"possible":false}`, `"target":{"id":"notice"}`)
	deletion := step("delete", "data_deletion", cite(exact), `"request":{"all":true}`)
	w.permit(publish).Want(403, "unverified_steps", "They are: copy.")
	w.permit(deletion).Want(403, "unverified_steps", "They are: copy, publish.").Lacks("deletion_step")

	w.verifier.Report(copied, apptest.Evidence(`{"status":"succeeded"}`)).Is(receipts.IndependentlyVerified)
	w.must(w.decide(w.decisions(publish).Approvals[0], true))
	w.permit(publish).Want(200)

	w.open("short", "record_update", `"steps":[{"name":"delete"}]`)
	w.permit(w.open("named", "data_deletion", cite(exact), `"request":{"all":true}`, `"target":{"id":"old"}`,
		`"parent":{"operation_id":"short","step":"delete"}`)).Want(200)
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

	decisions := apptest.Decode[gate.Decisions](w.post(action, "draft", fmt.Sprintf(draft, 0)).Want(200, "Fields that match: 2 of 2."))
	reviewer, review := w.tenant.API("eyes", role.Reviewer), "/api/v1/reviews/"+decisions.Proof.Review.String()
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
