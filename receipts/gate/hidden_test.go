package gate_test

import (
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

const greta = `"affected":[{"name":"Greta Holm","email":"greta@example.com","ref":"cus-4711"}]`

func TestARefusalNamesNobodyInTheStepsOfAnotherKeysReceipt(t *testing.T) {
	w := newWorld(t)
	w.open("whole", "record_update", greta,
		`"steps":[{"name":"warn Greta Holm"},{"name":"close","after":["warn Greta Holm"],"delegate":"closer"},{"name":"wipe","delegate":"closer"}]`)
	closer := w.tenant.API("closer", role.Agent)
	refusal := func(step, actionType string) *apptest.Page {
		child := closer.Record(apptest.Action(step, actionType, `"parent":{"operation_id":"whole","key":"bot","step":"`+step+`"}`)).Want(http.StatusCreated)
		return closer.Do(http.MethodPost, child.Path()+"/permit", "{}")
	}
	refusal("close", "record_update").Want(http.StatusForbidden, "out_of_order").Lacks("Greta", "Holm").Want(http.StatusForbidden, "warn Person 1")
	refusal("wipe", "data_deletion").Want(http.StatusForbidden, "unverified_steps").Lacks("Greta", "Holm")
}

func TestAWithheldApprovalNamesNobodyInItsTool(t *testing.T) {
	w := newWorld(t)
	action := w.agent.Record(`{"operation_id":"1","type":"refund","agent":{"name":"a"},` + greta +
		`,"tool":{"provider":"shop of Greta Holm","name":"POST /customers/cus-4711/refunds"}}`).Want(http.StatusCreated)
	asked := apptest.Decode[gate.Approval](w.post(action, "approval", "{}").Want(http.StatusOK, "cus-4711", "Greta Holm"))
	auditor := w.tenant.API("audit", role.Auditor)
	for _, path := range []string{action.Path(), action.Path() + "/gate", "/api/v1/approvals", "/api/v1/approvals/" + asked.ID.String()} {
		auditor.Get(path).Want(http.StatusOK, "/refunds").Lacks("cus-4711", "Greta", "Holm")
	}
}

func TestAnAuthoritysWithheldRequestStillSaysWhomToHide(t *testing.T) {
	w := newWorld(t)
	w.open("1", "refund", `"affected":[{"name":"Maria Quillfeather","ref":"48213"}]`)
	auditor := w.tenant.API("audit", role.Auditor)
	for mention, request := range map[string]string{
		"Maria": `{"customer_name":"Maria Quillfeather"}`, "Quillfeather": `{"customer_name":"Maria Quillfeather"}`, "48213": `{"customer":"48213"}`,
	} {
		body := `{"agent":"bot","expires_at":"2100-01-01","purpose":"Refund ` + mention + `","authorization_details":[{"type":"payment","request":` + request + `}]}`
		granted := apptest.Decode[gate.Authority](w.owner.Do(http.MethodPost, "/api/v1/authorities", body).Want(http.StatusCreated))
		shown := apptest.Decode[gate.Authority](auditor.Get("/api/v1/authorities/" + granted.ID.String()))
		if shown.Purpose != "Refund (withheld)" || shown.Details[0].Request != nil {
			t.Errorf("an auditor reads %q, with the request %s", shown.Purpose, shown.Details[0].Request)
		}
	}
}

func TestAReviewerReadsTheRecipientOfADraftThatIsSentTwice(t *testing.T) {
	w := newWorld(t)
	action := w.open("1", "refund", w.grant(`"max_effects":1`, `{"type":"refund"}`), greta, `"expected":{"to":"greta@example.com"}`)
	submit := func() string {
		const draft = `{"request":{"to":"greta@example.com"},"checklist":["Greta Holm has it"]}`
		return apptest.Decode[gate.Decisions](w.post(action, "draft", draft).Want(http.StatusOK)).Proof.Review.String()
	}
	review := submit()
	if again := submit(); again != review {
		t.Errorf("the same draft made review %s after %s", again, review)
	}
	w.tenant.API("critic", role.Reviewer).Get("/api/v1/reviews/"+review).Want(http.StatusOK, "greta@example.com", "Greta Holm has it").Lacks("⟦")
}
