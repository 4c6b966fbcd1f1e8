package console_test

import (
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

// mailedDecisionLink has a member ask for access, and returns the path that an admin is sent.
func mailedDecisionLink(t *testing.T, app *apptest.App, tenant *apptest.Tenant, admin, reason string) string {
	t.Helper()
	asker := tenant.Principal("ines@acme.example")
	elevation, err := app.Access.AskForElevation(t.Context(), asker, reason, access.Scope{Task: "migration-018"}, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile(`/t/\S+/` + elevation.String() + `/decide/\w+`)
	return pattern.FindString(app.MailWith(admin, elevation.String()+"/decide/").Text)
}

func TestAMailedLinkDecidesNothingUntilItsButtonIsPressed(t *testing.T) {
	t.Parallel()
	const lena = "lena@acme.example"
	app := apptest.New(t)
	acme, stranger := app.Tenant("acme"), app.Client()
	auditor, admin := acme.Member("ines@acme.example", role.Auditor), acme.Invite(lena, role.Admin)
	link := mailedDecisionLink(t, app, acme, lena, "Yearly audit")
	request, _, _ := strings.Cut(link, "/decide")
	stranger.Do(http.MethodHead, link, "")
	stranger.Get(link + "?decision=granted")
	stranger.Post(link, nil).Want(http.StatusUnprocessableEntity)
	page := stranger.Get(link).Want(http.StatusOK, "Yearly audit", "Task migration-018", "Waiting for an admin")

	page.Submit("Grant", nil).Want(http.StatusOK, "In force").Lacks("Yearly audit")
	page.Submit("Grant", nil).Want(http.StatusOK, "In force")
	page.Submit("Decline", nil).Want(http.StatusConflict)
	auditor.Get(request).Want(http.StatusOK, "Your elevated access ends", "Decided by", lena)
	stranger.Get(request).Want(http.StatusOK, "Sign in").Lacks("Yearly audit")

	expiring := mailedDecisionLink(t, app, acme, lena, "A second look")
	grant := url.Values{"decision": {"granted"}}
	stranger.Post(path.Join(path.Dir(expiring), path.Base(link)), grant).Want(http.StatusNotFound)
	app.Database.Clock.Advance(24 * time.Hour)
	stranger.Post(expiring, grant).Want(http.StatusNotFound, "expired")

	demoted := mailedDecisionLink(t, app, acme, lena, "A third look")
	if err := app.Access.ChangeMember(t.Context(), acme.Principal(acme.Admin), admin.ID, role.Set{role.Staff}, time.Time{}); err != nil {
		t.Fatal(err)
	}
	stranger.Get(demoted).Want(http.StatusNotFound)
}
