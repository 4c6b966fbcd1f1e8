package api_test

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

func TestAProofWithholdsAPartThatHoldsARefAsANumber(t *testing.T) {
	f := start(t)
	disclosed := func(customer string) string {
		const affected = `"affected":[{"ref":"48213377"}]`
		recorded := f.agent.Record(action("op-"+customer[:2], "record_update", affected, `"expected":{"customer":`+customer+`}`))
		bundle := f.API("audit", role.Auditor).Get(recorded.Path() + "/proof").Want(http.StatusOK).Body
		for _, encoded := range regexp.MustCompile(`[A-Za-z0-9+/]{40,}=*`).FindAllString(bundle, -1) {
			decoded, _ := base64.StdEncoding.DecodeString(encoded)
			bundle += string(decoded)
		}
		return bundle
	}
	equal(t, "another number is disclosed", strings.Contains(disclosed("99213377"), "99213377"), true)
	equal(t, "the ref is disclosed", strings.Contains(disclosed("48213377"), "48213377"), false)
}

func TestADeletionListsTheCopiesThatNobodyConfirmed(t *testing.T) {
	f := start(t)
	f.agent.Record(action("purge", "data_deletion", `"copies":[{"where":"Nightly backups"}]`, events(reply(`{"deleted":true}`)))).
		Want(http.StatusCreated, `"unconfirmed_copies":[{"where":"Nightly backups"},{`, "every copy and backup")
}

func TestAnAgentCannotSearchForSomeoneWhomStaffAdded(t *testing.T) {
	t.Parallel()
	acme := apptest.New(t).Tenant("acme")
	agent, staff := acme.API("mailer", role.Agent), acme.API("desk", role.Staff)
	receipt := agent.Record(apptest.Action("op-1", "external_message_send", `"affected":[{"email":"meant@example.com"}]`))
	staff.Report(receipt, `{"kind":"side_effect","text":"A copy went astray","affected":[{"email":"astray@example.com","name":"Ines Novak"}]}`).
		Page.Want(http.StatusCreated)
	for query, agentFinds := range map[string]int{"meant%40example.com": 1, "astray%40example.com": 0, "novak": 0} {
		if ours, theirs := len(agent.List("q="+query).Items), len(staff.List("q="+query).Items); ours != agentFinds || theirs != 1 {
			t.Errorf("for %s the agent finds %d and staff find %d, want %d and 1", query, ours, theirs, agentFinds)
		}
	}
}
