package commitments_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

func TestAnOwnerWorksInTheConsoleAndTheCounterpartyAnswersInRussian(t *testing.T) {
	t.Parallel()
	f := newFirm(t, "buyer")
	register := f.console("/commitments").Follow("Draft a commitment").Follow("Register a counterparty")
	register.Submit("Save", url.Values{"name": {"Mistake & Co"}, "email": {"a@mistake.example"}}).
		Follow("Change").Submit("Remove", nil).Want(http.StatusOK, "None is registered")
	partner := register.Submit("Save", url.Values{"name": {"Partner"}, "email": {"sales@partner.example"}}).Follow("Change")
	partner = partner.Submit("Save", url.Values{"language": {"ru"}}).Want(http.StatusOK, "Mail to sales@partner.example").Follow("Change")

	form := f.console("/commitments/new")
	typed := url.Values{
		"counterparty": {"Partner"}, "our_role": {"buyer"}, "their_role": {"seller"}, "agent": {"Dealer"},
		"terms.scope": {"Forty desks"}, "terms.price.value": {"900"}, "terms.price.currency": {"eur"},
	}
	form.Submit("Save the draft", typed).Want(http.StatusUnprocessableEntity, "The end of the offer is required.", "Forty desks")
	typed.Set("terms.valid_until", f.DB.Now().UTC().Add(time.Hour).Format("2006-01-02T15:04"))
	page := form.Submit("Save the draft", typed).Want(http.StatusOK, "€900.00")
	if again := form.Submit("Save the draft", typed); again.URL.Path != page.URL.Path {
		t.Errorf("pressing twice made %s and %s", page.URL, again.URL)
	}
	for _, step := range []struct {
		label string
		typed url.Values
	}{
		{"Amend the terms", url.Values{"terms.price.value": {"950"}}}, {"Propose", nil},
		{"Authorize", url.Values{"authority_id": {f.authority}}}, {"Reserve", nil}, {"Send the offer", nil},
	} {
		page = page.Follow(step.label).Submit(step.label, step.typed).Want(http.StatusOK, "That is recorded")
	}
	f.free("9050")
	partner.Submit("Remove", nil).Want(http.StatusConflict, "are on record")

	mail := f.NextMail("sales@partner.example")
	if mail.Subject != "Предложение от "+f.tenant.Name || !strings.Contains(mail.Text, "Общая цена") {
		t.Errorf("the mail is %q: %s", mail.Subject, mail.Text)
	}
	offer := f.Client().With("Accept-Language", "ru").Get(anyLink.FindString(mail.Text)).
		Want(http.StatusOK, "Общая цена", "Принять эти условия").Lacks("Total price")
	offer.Submit("Отправить ответ", nil).Want(http.StatusUnprocessableEntity, "Выберите ответ", "Укажите ваше имя").Lacks("is required")
	offer.Submit("Отправить ответ", answer("accept")).Want(http.StatusOK, "Условия приняты")

	f.session.Get(page.URL.Path).Follow("Amend the terms").Want(http.StatusOK, "stand until the new ones are accepted").
		Submit("Amend the terms", url.Values{"terms.price.value": {"990"}}).Want(http.StatusOK, "Our amendment to Partner", "€950.00", "€990.00")
}

func TestAnAuditorComesFromTheReceiptAndSeesNoAddresses(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	s := f.draft(strings.Replace(f.terms(1), "Forty desks", "Desks for mq@people.example", 1)).
		do("request_cancellation", `"text":"Ask jo@people.example"`).is(deal.Cancelled)
	s.page().Want(http.StatusOK, "mq@people.example", "jo@people.example")

	f.tenant.Invite("audit@buyer.example", role.Auditor)
	auditor := f.tenant.SignIn("audit@buyer.example")
	auditor.Get(f.tenant.Path("/receipts/"+string(s.receipt().Reference))).Lacks("@people.example", "Commitment "+s.id).
		Follow("See the commitment").Want(http.StatusOK, "Desks for").Lacks("@people.example")
	auditor.Get(f.tenant.Path("/commitments?state=ended")).Want(http.StatusOK, "Desks for").Lacks("@people.example")
	byKey := f.Bearer(f.tenant.Key("the-audit", role.Auditor))
	for _, read := range []string{path, path + "/" + s.id} {
		if body := byKey.Get(read).Want(http.StatusOK, "Desks for").Body; strings.Contains(body, "@people.example") {
			t.Errorf("%s shows an address: %s", read, body)
		}
	}
}

func TestAnAuditorReadsNoPartOfTheNameThatSignedANote(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	apptest.API{Client: f.agent}.Record(apptest.Action("1", "refund", `"affected":[{"name":"Ines Okapi","ref":"cus-1"}]`)).Want(http.StatusCreated)
	s := f.draft(f.terms(900)).do("propose").ready().do("send")
	f.Client().Get(anyLink.FindString(f.NextMail("sales@partner.example").Text)).Follow("Make a counter-offer instead").
		Submit("Send the counter-offer", url.Values{"name": {"Ines Okapi"}, "terms.price.value": {"950"}, "text": {"Ask for Okapi"}}).Want(http.StatusOK)
	s.page().Want(http.StatusOK, "Ask for Okapi")
	f.Bearer(f.tenant.Key("the-audit", role.Auditor)).Get(path+"/"+s.id).Want(http.StatusOK, "Ask for (withheld)").Lacks("Okapi")
}

func TestACounterOfferByMailWaitsInTheOwnersInbox(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	s := f.draft(f.terms(900)).do("propose").ready().do("send")
	form := f.Client().Get(anyLink.FindString(f.NextMail("sales@partner.example").Text)).Follow("Make a counter-offer instead")
	typed := url.Values{"name": {"Ines Okapi"}, "terms.price.value": {"a lot"}}
	form.Submit("Send the counter-offer", typed).Want(http.StatusUnprocessableEntity, "The price must be a number")
	typed.Set("terms.price.value", "9500")
	form.Submit("Send the counter-offer", typed).Want(http.StatusOK)
	f.inbox().Want(http.StatusOK, "has made a counter-offer")
	refused := s.page().Follow("Authorize").Submit("Authorize", nil)
	wantLeading(t, refused, askApproval)
	refused.Follow(askApproval).Want(http.StatusOK)
	s.do("decline")
	f.inbox().Lacks("has made a counter-offer")
}

func TestSendIsNotOfferedWhereNoMailCanLeave(t *testing.T) {
	t.Parallel()
	f := firmOn(t, apptest.Start(t, apptest.Options{NoMail: true}), "buyer")
	must(t, f.Commitments.Register(t.Context(), f.owner, commitments.Counterparty{Name: "Partner", Email: "sales@partner.example"}))
	const reason = "this server sends none"
	s := f.draft(f.terms(900))
	s.page().Want(http.StatusOK, reason)
	s.do("propose").ready().is(deal.Authorized).page().Want(http.StatusOK, reason, "Amend the terms").Lacks("Send the offer")
	f.agent.Get(path+"/"+s.id).Want(http.StatusOK, "cannot_send", reason).Lacks(`"send"`)
	s.try("send").Want(http.StatusConflict, reason)
}

func TestACommitmentAndItsApprovalLeadToEachOther(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	const asked = "An owner was asked to approve these terms"
	s := f.draft(f.terms(9000)).do("propose").do("ask_approval", under(f.authority))
	wantLeading(t, s.page(), "")
	approved := s.page().Follow(asked).Submit("Approve", nil).Follow("Open the commitment")
	wantLeading(t, approved, "Authorize")
	approved.Follow("Authorize").Submit("Authorize", nil).Want(http.StatusOK, "Send the offer").Lacks(asked)

	agentless, err := f.Commitments.Draft(t.Context(), f.owner, &commitments.NewCommitment{
		Counterparty: "Partner", OurRole: "buyer", TheirRole: "seller", Terms: s.read().Terms,
	})
	must(t, err)
	page := side{f, agentless.String()}.page()
	wantLeading(t, page.Follow("Propose").Submit("Propose", nil), askApproval)
}

const askApproval = "Ask for approval"

func wantLeading(t *testing.T, page *apptest.Page, want string) {
	t.Helper()
	if got := page.Words("main .button.primary"); got != want {
		t.Errorf("%s: the main button is %q, want %q", page.URL.Path, got, want)
	}
}
