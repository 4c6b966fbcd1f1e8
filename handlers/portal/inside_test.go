package portal_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

func (w *town) link(asked string) string {
	w.t.Helper()
	return apptest.Decode[struct {
		URL string `json:"url"`
	}](w.API("app", role.Portal).Do(http.MethodPost, "/api/v1/portal-links", asked).Want(http.StatusCreated)).URL
}

func TestALinkToOneReceiptOutlastsItself(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	const heading = "Your refund of €49.99 for order 1842 is not confirmed yet"
	receipt := w.refundOrder("1", succeeded, `{"ref":"c-1","email":"`+maria+`"}`)
	asked := fmt.Sprintf(`{"ref":"c-1","receipt":%q,"valid_for_days":7}`, strings.ToLower(string(receipt.Reference)))
	first, second, third := w.link(asked), w.link(asked), w.link(asked)
	for field, value := range map[string]string{"receipt": `"../x"`, "valid_for_days": "31", "zone": `"Mars"`, "language": `"German!"`} {
		w.API("app", role.Portal).Do(http.MethodPost, "/api/v1/portal-links", `{"ref":"c-1","`+field+`":`+value+`}`).Want(http.StatusUnprocessableEntity, field)
	}
	w.app.Client().Post(w.link(fmt.Sprintf(`{"ref":"c-2","receipt":%q}`, receipt.Reference)), nil).Want(http.StatusNotFound).Lacks("49.99")

	w.app.Database.Clock.Advance(6 * 24 * time.Hour)
	phone := w.app.Client()
	wantHeading(t, phone.Get(first).Submit("Continue", nil), heading)
	wantHeading(t, phone.Get(first), heading)
	byCode := func(link string) {
		t.Helper()
		asking := w.app.Client().Get(link).Want(http.StatusNotFound, "has been used or has expired").Lacks("49.99", maria)
		wantHeading(t, asking.Submit("Email me a code", answers("email", maria)).Submit("Continue", answers("code", w.codeFor(maria))), heading)
	}
	byCode(first)
	w.app.Client().Get(second).Want(http.StatusOK)
	w.app.Database.Clock.Advance(25 * time.Hour)
	byCode(third)
}

func TestALinkDiesWithTheAddressThatItMayHaveGoneTo(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	w.refundOrder("1", succeeded, `{"ref":"c-1","email":"`+maria+`"}`)
	link := w.link(`{"ref":"c-1","valid_for_days":30}`)
	move := func(address string) {
		w.API("app", role.Portal).Do(http.MethodPost, "/api/v1/people/address", `{"ref":"c-1","email":"`+address+`"}`).Want(http.StatusOK)
	}
	move(maria)
	w.app.Client().Get(link).Want(http.StatusOK)
	move("new@example.com")
	w.app.Client().Get(link).Want(http.StatusNotFound)
}

func TestAnAppReadsTheCustomersView(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	receipt, app := w.confirm(w.refundOrder("1", succeeded, onlyMaria)), w.API("app", role.Portal)
	read := func(under, asked string) *apptest.Page {
		return app.Do(http.MethodPost, "/api/v1/portal-receipts"+under, asked)
	}
	list := apptest.Decode[paging.Page[view.PersonReceipt]](read("", `{"email":"Maria@example.com","language":"pl-PL"}`))
	if len(list.Items) != 1 || list.Items[0].Sentence != "Zwróciliśmy Ci 49,99\u00a0€ za zamówienie 1842" {
		t.Errorf("their list is %+v", list)
	}
	one := apptest.Decode[view.PersonReceipt](read("/"+string(receipt.Reference), onlyMaria))
	if one.Sentence != "We refunded €49.99 for order 1842" || len(one.Answers) != 20 || len(one.Kept) == 0 {
		t.Errorf("their receipt is %+v", one)
	}
	read("/"+string(receipt.Reference), `{"email":"other@example.com"}`).Want(http.StatusNotFound)
	read("", `{}`).Want(http.StatusUnprocessableEntity, "either email or ref")
}

func TestOnlyListedOriginsFrameOnlyThePortal(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	wantAncestors := func(path, want string) {
		t.Helper()
		header := w.app.Client().Get(path).Header
		policy, denied := header.Get("Content-Security-Policy"), header.Get("X-Frame-Options") == "DENY"
		if !strings.HasSuffix(policy, "frame-ancestors "+want) || denied != (want == "'none'") {
			t.Errorf("%s has the policy %q, want the ancestors %s", path, policy, want)
		}
	}
	wantAncestors(w.Portal(""), "'none'")
	for _, wrong := range []string{"*", "https://*.example.com", "http://example.com", "https://example.com/app", "https://a.example;script-src"} {
		w.setPortal(answers("frame_origins", wrong)).Want(http.StatusUnprocessableEntity, "is not an origin")
	}
	w.setPortal(answers("frame_origins", "HTTPS://App.example.com/\r\nhelp.example.com:8443, app.example.com")).Want(http.StatusOK)
	wantAncestors(w.Portal(""), "https://app.example.com https://help.example.com:8443")
	wantAncestors(w.Portal("/no/such/page"), "https://app.example.com https://help.example.com:8443")
	wantAncestors(w.Path(""), "'none'")
	wantAncestors(w.app.Tenant("other").Portal(""), "'none'")
}

func TestCustomersHearWhenAChosenTypeSettles(t *testing.T) {
	t.Parallel()
	w := newTown(t)
	w.setPortal(answers("accent", "red;}")).Want(http.StatusUnprocessableEntity, "hexadecimal")
	w.setPortal(answers("mailed_types", "refund", "language", "de", "accent", "7A1FA2")).Want(http.StatusOK)
	w.agent.Record(apptest.Action("other type", "record_update", `"affected":[`+onlyMaria+`]`, apptest.Events(apptest.Reply(`{"ok":true}`)))).Is("COMPLETED")
	receipt := w.confirm(w.refundOrder("1", succeeded, onlyMaria, `{"ref":"no address"}`))
	mail := w.app.NextMail(maria)
	if mail.Subject != "acme Ltd: Wir haben Ihre Erstattung ausgeführt" || !strings.Contains(mail.Text, w.pathOf(receipt)) ||
		!strings.Contains(mail.HTML, "#7a1fa2") || strings.Contains(mail.Text, "49,99") {
		t.Errorf("the mail is %+v", mail)
	}

	w.agent.Report(receipt, `{"kind":"claim","done":true}`).Want(http.StatusCreated)
	w.check(w.app.Ledger.CatchUp(t.Context(), w.ID))
	w.refundOrder("2", `{"http_status":402,"body":{"error":"declined"}}`, onlyMaria)
	if next := w.app.NextMail(maria).Subject; next != "acme Ltd: Ihre Erstattung ist fehlgeschlagen" {
		t.Errorf("the next mail is %q", next)
	}
	if w.app.HasJob("kind = 'tell_of_result' OFFSET 2") {
		t.Error("more than the two results queued a job")
	}
}
