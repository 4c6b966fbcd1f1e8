package console_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

func TestAKeyReadsNoMoreThanItsMakerAndIsMadeOnce(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	const settingsOnly = "it@example.com"
	_, err := app.Access.Invite(t.Context(), access.Operator(acme.Tenant), access.Invitation{Email: settingsOnly, Roles: role.Set{role.Admin}})
	if err != nil {
		t.Fatal(err)
	}
	app.NextMail(settingsOnly)
	action := apptest.Action("one", "refund")
	recorded := acme.API("billing", role.Agent).Record(action).Want(http.StatusCreated)
	admin, staff := acme.SignIn(settingsOnly), acme.SignIn(acme.Admin)
	ask := func(as *apptest.Client, name string, keyRole role.Role) *apptest.Page {
		return as.Get(acme.Path("/settings/keys/new")).Submit("Make the key", url.Values{"name": {name}, "role": {string(keyRole)}})
	}

	for _, keyRole := range role.OfKeys {
		if keyRole != role.Agent {
			ask(admin, "reader", keyRole).Want(http.StatusForbidden, "counts as whoever made it")
		}
	}
	for _, spelling := range []string{"billing", " BILLING", "bİlling"} {
		ask(admin, spelling, role.Agent).Want(http.StatusForbidden, "earlier keys recorded", "also staff")
	}
	ask(admin, "own", role.Agent).Want(http.StatusCreated)
	app.API(ask(admin, "own", role.Agent).Want(http.StatusCreated).Words(".code code")).Read(recorded).Want(http.StatusNotFound)

	form := staff.Get(acme.Path("/settings/keys/new"))
	typed := url.Values{"name": {"billing"}}
	app.API(form.Submit("Make the key", typed).Want(http.StatusCreated).Words(".code code")).Record(action).Want(http.StatusOK)
	if subject := app.NextMail(settingsOnly).Subject; !strings.Contains(subject, "made a new key for billing") {
		t.Errorf("the other admin was told %q", subject)
	}
	reloaded := form.Submit("Make the key", typed).Want(http.StatusConflict, "already made the key billing").Lacks("cf_")
	if keys, err := app.Access.ListKeys(t.Context(), access.Operator(acme.Tenant)); err != nil || len(keys) != 4 {
		t.Errorf("there are %d keys, want two of each name: %v", len(keys), err)
	}
	reloaded.Submit("Make the key", url.Values{"name": {"links"}, "role": {"portal"}}).Want(http.StatusCreated)
}
