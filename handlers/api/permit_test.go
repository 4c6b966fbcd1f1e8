package api_test

import (
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
)

func TestOnlyOtherContentIsFoundAsSuch(t *testing.T) {
	f := start(t)
	agent := f.API("payer", role.Agent)
	granted := f.API("boss", role.Owner).Do(http.MethodPost, "/api/v1/authorities", `{"agent":"payer","max_effects":1,
		"expires_at":"2099-01-01T00:00:00Z","authorization_details":[{"type":"payment","target":"acct-1","request":{"amount":10}}]}`)
	cited := `"target":{"id":"acct-1"},"authority_id":` + gjson.Get(granted.Body, "id").Raw

	first := agent.Record(action("first", "payment", cited, `"request":{"amount":10}`))
	agent.Do(http.MethodPost, first.Path()+"/permit", `{"request":{"amount":1000}}`).Want(http.StatusForbidden)
	agent.Do(http.MethodPost, first.Path()+"/permit", `{"request":{ "amount": 10 }}`).Want(http.StatusOK, "idempotency_key")
	agent.Report(first, reply(succeeded)).Is(receipts.ExternalConfirmationPending)

	exceeded := `"exceeded_authority"`
	agent.Record(action("one too many", "payment", cited, `"request":{"amount":10}`, events(reply(succeeded)))).
		Want(http.StatusCreated, exceeded)
	agent.Record(action("too much", "payment", cited, `"request":{"amount":1000}`, events(reply(succeeded)))).
		Want(http.StatusCreated, exceeded)

	findings := f.API("audit", role.Auditor).Get("/api/v1/findings").Want(http.StatusOK).Body
	equal(t, findings, gjson.Get(findings, `items.#(title=="Approval of other content").count`).Int(), 1)
}
