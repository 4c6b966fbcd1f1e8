package retention_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

func TestTheAPIGivesDatesHoldsAndErasures(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	desk, receipt := f.API("desk", role.Staff), f.record("1", "record_update", bothOfThem)
	desk.Do(http.MethodPost, "/api/v1/holds", `{"reason":"A claim","receipts":["R-0000-0000"]}`).
		Want(http.StatusUnprocessableEntity, "There is no receipt")
	hold := apptest.Decode[struct {
		Reference string `json:"reference"`
	}](desk.Do(http.MethodPost, "/api/v1/holds", `{"reason":"A claim","receipts":["`+string(receipt.Reference)+`"]}`).
		Want(http.StatusCreated)).Reference
	timer := apptest.Decode[retention.Timer](desk.Get(receipt.Path()+"/retention").Want(http.StatusOK, "legal_hold", hold))
	if want := retention.Floor.After(timer.Since); !timer.Layers[0].Goes.Equal(want) {
		t.Errorf("the summary goes on %s, want %s", timer.Layers[0].Goes, want)
	}
	request := f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure})
	f.decide(request, cases.Upheld)
	desk.Get("/api/v1/erasure-requests").Want(http.StatusOK, request, "legal_hold")
	desk.Do(http.MethodPost, "/api/v1/holds/"+strings.ToLower(hold)+"/release", "").Want(http.StatusNoContent)
	f.wait(0)
	desk.Get("/api/v1/holds").Want(http.StatusOK).Lacks(hold)
	desk.Get("/api/v1/erasures").Want(http.StatusOK, string(receipt.Reference), `"at":`)
}

func TestAHoldsReasonHidesACustomerFromAnAuditor(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	staff, receipt := f.API("staff", role.Staff), f.record("1", "record_update")
	f.record("2", "refund", `"affected":[`+omar+`]`)
	staff.Do(http.MethodPost, "/api/v1/holds", `{"reason":"A claim by Omar Thistle","receipts":["`+string(receipt.Reference)+`"]}`).Want(http.StatusCreated)
	staff.Get("/api/v1/holds").Want(http.StatusOK, "A claim by Omar Thistle")
	f.API("audit", role.Auditor).Get("/api/v1/holds").Want(http.StatusOK, "A claim by").Lacks("Thistle")
}
