package portal_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// town is a tenant whose agent writes to people.
type town struct {
	*apptest.Tenant
	t     *testing.T
	app   *apptest.App
	agent apptest.API
}

func newTown(t *testing.T) *town {
	t.Helper()
	app := apptest.New(t)
	tenant := app.Tenant("acme")
	return &town{Tenant: tenant, t: t, app: app, agent: tenant.API("mailer", role.Agent)}
}

// tell records a message with this description, and gives the path of its receipt in the portal.
func (w *town) tell(description string, affected ...string) string {
	w.t.Helper()
	return w.pathOf(w.agent.Record(apptest.Action(description, "external_message_send",
		`"description":"`+description+`"`, `"affected":[`+strings.Join(affected, ",")+"]")))
}

func (w *town) pathOf(receipt *apptest.Answer) string {
	w.t.Helper()
	return w.Portal("/receipts/" + string(receipt.Want(http.StatusCreated).Reference))
}

func (w *town) codeFor(address string) string {
	w.t.Helper()
	return strings.Fields(w.app.NextMail(address).Text)[0]
}

func (w *town) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *town) contactOf(person listed.Person) people.Contact {
	w.t.Helper()
	contact, err := ledger.Read(w.t.Context(), w.app.Ledger, w.ID, func(tx *db.Tx) (people.Contact, error) {
		return w.app.People.ContactOnLine(w.t.Context(), tx, listed.Line{Person: person})
	})
	w.check(err)
	return contact
}

func TestSigningInByCode(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	receipt := w.tell("A reminder", `{"email":"Maria@Example.com","ref":"c-17"}`)
	ask := func(client *apptest.Client, typed string) *apptest.Page {
		return client.Get(receipt).Submit("Email me a code", url.Values{"email": {typed}})
	}
	browser := w.app.Client()
	ask(browser, "maria").Want(http.StatusUnprocessableEntity, "Enter one email address")
	known, unknown := ask(browser, "maria@example.com"), ask(w.app.Client(), "other@example.com")
	if known.Comparable() != strings.ReplaceAll(unknown.Comparable(), "other@", "maria@") {
		t.Error("the answer tells a known address from an unknown one")
	}
	code := w.codeFor("maria@example.com")
	known.Submit("Continue", url.Values{"code": {w.codeFor("other@example.com")}}).Want(http.StatusUnprocessableEntity, "That code is wrong")
	typed := url.Values{"email": {" MARIA@example .com "}, "code": {" " + code[:4] + " " + code[4:]}}
	if page := known.Submit("Continue", typed).Want(http.StatusOK, "A reminder"); page.URL.Path != receipt {
		t.Errorf("signing in led to %s, want the receipt that was asked for", page.URL.Path)
	}
	w.app.Client().Post(w.Portal("/sign-in/code"), typed).Want(http.StatusUnprocessableEntity, "That code is wrong")
	browser.Get(receipt).Submit("Sign out", nil).Want(http.StatusOK, "You have signed out")
	browser.Get(receipt).Lacks("A reminder")

	russian := w.app.Client().With("Accept-Language", "ja, ru-RU;q=0.9, en;q=0.8")
	for range 5 {
		russian.Post(w.Portal("/sign-in"), url.Values{"email": {"ivan@example.com"}}).Want(http.StatusOK, "Проверьте почту")
	}
	russian.Post(w.Portal("/sign-in"), url.Values{"email": {"Ivan@example.com"}}).Want(http.StatusTooManyRequests, "Слишком много попыток")
	if mail := w.app.NextMail("ivan@example.com"); !strings.Contains(mail.Subject, "ваш код для входа") {
		t.Errorf("the mail's subject is %q, want it in Russian", mail.Subject)
	}
}

func TestLinksAndContactAddresses(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	receipt, otherCase := w.tell("By ref alone", `{"ref":"c-17"}`), w.tell("Another customer", `{"ref":"C-17"}`)
	app := w.API("app", role.Portal)
	link := func(body string) *apptest.Page { return app.Do(http.MethodPost, "/api/v1/portal-links", body) }
	link(`{}`).Want(http.StatusUnprocessableEntity, "either email or ref")
	link(`{"email":"nobody"}`).Want(http.StatusUnprocessableEntity, "email")
	type made struct {
		URL string `json:"url"`
	}
	first, late := apptest.Decode[made](link(`{"ref":" c-17 "}`)).URL, apptest.Decode[made](link(`{"email":"a@example.com"}`)).URL

	w.app.Client().Get(first).Want(http.StatusOK) // A mail scanner.
	browser := w.app.Client()
	browser.Get(first).Submit("Continue", nil).Want(http.StatusOK, "By ref alone").Lacks("Another customer")
	browser.Get(otherCase).Want(http.StatusNotFound)
	w.app.Client().Post(first, nil).Want(http.StatusNotFound, "has been used")

	asking := browser.Get(w.Portal("/contact")).Submit("Email me a code", url.Values{"email": {"New@example.com"}})
	code := url.Values{"email": {"new@example.com"}, "code": {w.codeFor("new@example.com")}}
	w.app.Client().Post(w.Portal("/sign-in/code"), code).Want(http.StatusUnprocessableEntity)
	w.Person("new@example.com").Get(receipt).Want(http.StatusNotFound)
	asking.Submit("Continue", code).Submit("Русский", nil).Want(http.StatusOK, "Ваши квитанции")
	w.Person("new@example.com").Get(receipt).Want(http.StatusOK)
	want := people.Contact{Address: "new@example.com", Language: say.Tag("ru").Language()}
	if got := w.contactOf(listed.Person{Ref: "c-17"}); got != want {
		t.Errorf("their contact is %v, want %v", got, want)
	}
	browser.Post(w.Portal("/contact"), url.Values{"email": {"third@example.com"}}).Want(http.StatusConflict)

	w.app.Database.Clock.Advance(people.LinkLifetime + time.Second)
	w.app.Client().Get(late).Want(http.StatusNotFound, "has expired")
}

func TestARefFollowsItsAddress(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	first, plain := w.tell("First", `{"ref":"c-1","email":"old@example.com"}`), w.tell("Plain", `{"email":"old@example.com"}`)
	bare := w.tell("Bare", `{"ref":"c-1"}`)
	old, next, last, byRef := w.Person("old@example.com"), w.Person("next@example.com"), w.Person("last@example.com"), w.PersonByRef("c-1")
	sees := func(who *apptest.Client, theirs ...string) {
		t.Helper()
		var listed []string
		for _, link := range who.Get(w.Portal("/receipts")).Find(".receipt-rows a").EachIter() {
			listed = append(listed, link.AttrOr("href", ""))
		}
		if strings.Join(listed, " ") != strings.Join(theirs, " ") {
			t.Errorf("the list has %v, want %v", listed, theirs)
		}
	}
	sees(old, bare, plain, first)
	sees(byRef, bare, first)

	// An agent's word takes the ref from the old address, and does not hand its history to the new one.
	second := w.tell("Second", `{"ref":"c-1","email":"next@example.com"}`)
	sees(old, plain)
	sees(next, second)
	sees(byRef, second, bare, first)
	old.Get(first).Want(http.StatusNotFound)
	if contact := w.contactOf(listed.Person{Ref: "c-1", Email: "old@example.com"}); contact.Address != "" {
		t.Errorf("news of the first receipt would go to %s", contact.Address)
	}

	w.API("app", role.Portal).Do(http.MethodPost, "/api/v1/people/address", `{"ref":"c-1","email":" Last@example.com"}`).Want(http.StatusOK)
	third := w.tell("Third", `{"ref":"c-1","email":"old@example.com"}`)
	sees(old, plain)
	sees(next)
	sees(last, third, second, bare, first)

	// Two addresses within one commit disagree as well.
	both := func(operation, email string) string {
		return apptest.Action(operation, "refund", `"affected":[{"ref":"c-2","email":"`+email+`"}]`)
	}
	results := w.agent.Batch(both("a", "old@example.com"), both("b", "next@example.com"))
	sees(old, plain)
	sees(next, w.Portal("/receipts/"+string(results[1].Receipt.Reference)))
	w.check(w.CheckLog())
}
