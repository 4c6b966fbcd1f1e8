package portal_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

const (
	approver  = "approver@people.example"
	recipient = "recipient@people.example"
	theOwner  = "owner@acme.example"
	reviewer  = "reviewer@acme.example"
)

// mailing is a tenant whose first admin made the agent's key, and a receipt that says it was approved.
type mailing struct {
	*apptest.Tenant
	t       *testing.T
	app     *apptest.App
	agent   apptest.API
	receipt *apptest.Answer
}

func sendMailing(t *testing.T, app *apptest.App) *mailing {
	t.Helper()
	m := &mailing{Tenant: app.Tenant("acme"), t: t, app: app}
	m.agent = app.API(m.KeyBy(m.Principal(m.Admin), "mailer", role.Agent))
	m.receipt = m.agent.Record(apptest.Action("1", "external_message_send", fmt.Sprintf(
		`"description": "Send the price notice", "owner": %q, "authority": {"approved_by": %q},
		"affected": [{"email": %q, "name": "Rae Recipient"}, {"ref": "c-9"}]`, theOwner, approver, recipient),
		apptest.Events(apptest.Reply(`{"status":"delivered"}`)))).Want(http.StatusCreated)
	return m
}

var caseReference = regexp.MustCompile(`C-[0-9A-Z]{4}-[0-9A-Z]{4}`)

func (m *mailing) contestForm(said string) url.Values {
	return url.Values{"kind": {"contest"}, "receipt": {string(m.receipt.Reference)}, "ground": {"not_agreed"}, "text": {said}, "send": {"yes"}}
}

func (m *mailing) contest(by *apptest.Client, said string) string {
	m.t.Helper()
	sent := by.Post(m.Portal("/cases/new"), m.contestForm(said)).Want(http.StatusOK, "We have your case")
	return caseReference.FindString(sent.Words("main"))
}

// mailAbout reads a person's mail until a subject holds these words, and fails if one on the way holds a secret.
func (m *mailing) mailAbout(to, subject string, secrets ...string) {
	m.t.Helper()
	for {
		message := m.app.NextMail(to)
		for _, secret := range secrets {
			if strings.Contains(fmt.Sprint(message), secret) {
				m.t.Errorf("the mail %q holds %q", message.Subject, secret)
			}
		}
		if strings.Contains(message.Subject, subject) {
			return
		}
	}
}

var answers = apptest.Form
