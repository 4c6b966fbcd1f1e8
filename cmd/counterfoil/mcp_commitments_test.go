package main

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
)

func TestMCPServerTakesACommitmentFromDraftToAuthorized(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	tern := commitments.Counterparty{Name: "Tern", Email: "sales@tern.example"}
	d.must(d.Commitments.Register(t.Context(), d.tenant.Principal(d.tenant.Admin), tern))
	agent, other := d.connect("mcp", "serve"), d.connect("mcp", "serve", "--api-key", d.tenant.Key("other", role.Agent))

	id, tomorrow := uuid.NewString(), d.DB.Now().Add(24*time.Hour)
	terms := func(quantity string) string {
		return fmt.Sprintf(`"terms":{"scope":"Rain jackets","quantity":%q,"price":{"value":"3600","currency":"EUR"},"due":%q,"valid_until":%q,
			"cancellation":{"irreversible":"The cloth is cut"}}`, quantity, tomorrow.Format(time.DateOnly), tomorrow.Format(time.RFC3339))
	}
	draft := func(counterparty string) string {
		return fmt.Sprintf(`{"id":%q,"counterparty":%q,"our_role":"buyer","their_role":"seller",%s}`, id, counterparty, terms("40"))
	}
	d.ask(agent, "draft_commitment", draft("Gull"), "isError=true", "is not registered")
	d.ask(agent, "draft_commitment", draft("Tern"), "isError=false", id)
	d.ask(agent, "draft_commitment", draft("Tern"), "isError=false", id)

	named := fmt.Sprintf(`{"commitment":%q}`, id)
	d.ask(other, "read_commitment", named, "isError=true", fmt.Sprint(http.StatusNotFound))
	read := d.ask(agent, "read_commitment", named, `"state":"draft"`, "The cloth is cut", `{"step":"propose"}`)
	hash := read.Parse().Get("terms_hash").Str
	step := func(name, more string) string {
		return fmt.Sprintf(`{"commitment":%q,"step":%q,"terms_hash":%q%s}`, id, name, hash, more)
	}
	amended := d.ask(agent, "move_commitment", step("amend", ","+terms("50")), "isError=false", `"version":2`)
	d.ask(agent, "move_commitment", step("propose", ""), "isError=true", "The terms have changed")
	hash = amended.Parse().Get("terms_hash").Str
	d.ask(agent, "move_commitment", step("propose", ""), "isError=false", `"state":"proposed"`)
	d.ask(agent, "move_commitment", step("authorize", ""), "isError=true", "authority")
	authority := d.grant(`"waive_review":true,"authorization_details":[{"type":"commitment"}]`)
	d.ask(agent, "move_commitment", step("authorize", fmt.Sprintf(`,"authority_id":%q`, authority)), `"state":"authorized"`)

	for filter, want := range map[string]int64{`{}`: 1, `{"state":"authorized","cursor":null}`: 1, `{"state":"ended"}`: 0} {
		if got := d.ask(agent, "list_commitments", filter, "isError=false").Parse().Get("items.#").Int(); got != want {
			t.Errorf("%s lists %d commitments, want %d", filter, got, want)
		}
	}
	d.ask(agent, "list_commitments", `{"cursor":"x&state=live"}`, "isError=true", "next_cursor")
}
