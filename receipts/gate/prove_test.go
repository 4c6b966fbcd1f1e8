package gate_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

func TestAChangedDraftStartsAgainAndAFailedCheckStopsTheTask(t *testing.T) {
	w := newWorld(t)
	authority, reviewer := w.grant(`"standing":true`, `{"type":"refund"}`), w.tenant.API("eyes", role.Reviewer)
	w.permit(w.open("bare", "refund", authority)).Want(403, "no_expected")
	action := w.open("1", "refund", authority, `"expected":{"n":1},"task":{"id":"t"},"description":"Trust me"`)
	w.post(action, "draft", `{"request":{"other":1},"checklist":["Paid"]}`).Want(200)
	w.permit(action).Want(403, "draft_differs")
	submit := func(try int) string {
		draft := w.post(action, "draft", fmt.Sprintf(`{"request":{"n":1,"try":%d},"checklist":["Paid"]}`, try)).Want(200)
		return "/api/v1/reviews/" + apptest.Decode[gate.Decisions](draft).Proof.Review.String()
	}
	review := submit(1)
	reviewer.Get(review).Want(200, "Paid", `"try"`).Lacks("Trust me", string(action.Reference))
	reviewer.Do(http.MethodPost, review+"/verdict", `{"verdict":"pass"}`).Want(204)
	review = submit(2)
	w.permit(action).Want(403, "review_pending")
	reviewer.Do(http.MethodPost, review+"/verdict", `{"verdict":"pass"}`).Want(204)
	w.permit(action).Want(200)
	w.agent.Report(action, apptest.Reply(`{"status":"succeeded"}`)).Want(201)
	w.verifier.Do(http.MethodPost, action.Path()+"/checklist", `{"passed":[false]}`).Want(201)
	w.agent.Read(action).Is(receipts.OutcomeUnknown, receipts.Mismatch)
	patch := w.open("2", "refund", authority, `"expected":{"n":2},"task":{"id":"t"}`)
	w.permit(patch).Want(403, "task_halted")
	w.must(w.Gate.Resume(t.Context(), w.admin(), action.ID.String(), "Looked into"))
	w.permit(patch).Want(403, "no_draft").Lacks("task_halted")
}

func TestAnAgentIsToldHowToGetAnAuthorityAndItsApproverIsNot(t *testing.T) {
	w := newWorld(t)
	w.permit(w.open("mistyped", "refund", `"authority_id":"A-0000-0000"`)).Want(403, "none called “A-0000-0000”")
	bare := w.open("bare", "payment", pay)
	w.permit(bare).Want(403, "Cite one as authority_id")
	w.post(bare, "approval", "{}").Want(200, "No authority on record").Lacks("authority_id")
}

func TestAReceiptKeepsItsPolicyAndAKeysGrantIsNotAPersons(t *testing.T) {
	w := newWorld(t)
	for detail, cause := range map[string]string{`{"type":"teleport"}`: "type", `{"type":"payment","colour":"red"}`: "colour"} {
		body := `{"agent":"bot","expires_at":"2100-01-01","authorization_details":[` + detail + `]}`
		w.owner.Do(http.MethodPost, "/api/v1/authorities", body).Want(422, cause)
	}
	must(w.Gate.PublishPolicy(t.Context(), w.admin(), gate.PolicyText{Name: "Payments", Text: "Pay once."}))
	action := w.open("1", "payment", w.grant(`"max_effects":1`, paid), pay)
	w.permit(action).Want(200)
	must(w.Gate.PublishPolicy(t.Context(), w.admin(), gate.PolicyText{Name: "Payments", Text: "Never pay."}))
	decisions := w.decisions(action)
	if decisions.Authority.ByPerson || len(decisions.Policies) != 1 {
		t.Fatalf("%+v", decisions)
	}
	w.owner.Get("/api/v1/policies/"+decisions.Policies[0].ID.String()).Want(200, "Pay once.")
	w.agent.Read(action).Page.Lacks("granted by a person")
}
