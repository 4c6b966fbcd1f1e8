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
	"github.com/counterfoil-app/counterfoil/receipts"
)

func (m *mailing) contestOn(ground string, by *apptest.Client) string {
	m.t.Helper()
	form := m.contestForm("This is wrong")
	form.Set("ground", ground)
	return caseReference.FindString(by.Post(m.Portal("/cases/new"), form).Want(http.StatusOK).Words("main"))
}

func (m *mailing) version() int { return m.agent.Read(m.receipt).Version }

func upheld(more ...string) url.Values {
	return answers(append([]string{"outcome", "upheld", "reasons", "You are right", "source", "Our log", "account", "It says so"}, more...)...)
}

func TestACaseHearsWhatBecomesOfItsRemedy(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, staff, desk := m.Person(recipient), m.Member(reviewer, role.Staff), m.API("desk", role.Staff)
	reference := m.contest(person, "I never agreed")
	staff.Get(m.Path("/cases/decide?case="+reference)).
		Submit(sendDecision, upheld("remedy_kind", "compensation", "remedy_text", "We will pay you 55 EUR by 9 January")).Want(http.StatusOK, "is decided")
	tracked := func() *apptest.Page { return person.Get(m.Portal("/cases/" + reference)) }
	move := func(members string) {
		t.Helper()
		desk.Do(http.MethodPost, m.receipt.Path()+"/remedies", fmt.Sprintf(`{"version":%d,"kind":"compensation",%s}`, m.version(), members)).Want(http.StatusCreated)
	}
	const promise, news = "We have started to put this right", "There is news of the decision"
	tracked().Want(http.StatusOK, promise).Lacks("News of our decision")
	receipt := func() *apptest.Page { return person.Get(m.Portal("/receipts/" + string(m.receipt.Reference))) }
	receipt().Want(http.StatusOK, "Putting it right", "We will pay you 55 EUR by 9 January").Lacks(reviewer)
	m.mailAbout(approver, "news about putting receipt", "55 EUR")

	move(`"state":"dropped","text":"You were paid another way"`)
	m.mailAbout(recipient, news)
	m.mailAbout(reviewer, "will not be done")
	tracked().Want(http.StatusOK, "We will no longer do").Lacks(promise)
	receipt().Want(http.StatusOK, "Dropped", "You were paid another way").Lacks("We will pay you")

	paid := m.agent.Record(apptest.Action("2", "record_update", apptest.Events(apptest.Reply(`{"status":"queued"}`))))
	move(fmt.Sprintf(`"text":"We pay after all","action":%q`, paid.Reference))
	m.agent.Report(paid, apptest.Reply(`{"status":"completed"}`)).Is(receipts.Completed)
	apptest.Until(t, "the case is told", func() bool { return strings.Contains(tracked().Body, "We have done what we promised") })
	if said := tracked().Words("main section"); !strings.Contains(said, "We have done what we promised") || strings.Contains(said, promise) {
		t.Errorf("the decision now reads %q", said)
	}
	receipt().Want(http.StatusOK, "Compensated", "Carried out").Lacks("be fully undone", "cannot be undone")
}

func TestAWaitingCorrectionIsPutToAColleagueAndItsRefusalReachesTheCase(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	const colleague = "second@acme.example"
	person, staff, second := m.Person(recipient), m.Member(reviewer, role.Staff), m.Member(colleague, role.Staff)
	reference := m.contestOn("not_as_described", person)
	found := upheld("correction_found_seen", "finished", "correction_found_source", "The mail server",
		"correction_reason", "It came", "correction_evidence", "A log")
	staff.Get(m.Path("/cases/decide?case="+reference)).Submit(sendDecision, found).Want(http.StatusOK, "will wait for a second person").
		Submit(sendDecision, nil).Want(http.StatusOK, "is decided")

	asked := m.app.NextMail(colleague)
	for !strings.Contains(asked.Subject, "waits for a second person") {
		asked = m.app.NextMail(colleague)
	}
	second.Get(regexp.MustCompile(`http\S+/corrections/\S+`).FindString(asked.Text)).
		Submit("Decline", answers("reason", "That is another mail")).Want(http.StatusOK)
	m.mailAbout(reviewer, "was declined")
	m.mailAbout(recipient, "There is news of the decision")
	person.Get(m.Portal("/cases/"+reference)).Want(http.StatusOK, "did not approve the correction").Lacks("It takes effect only when")
}

func TestACaseHearsOfACorrectionThatARedactionTakes(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, staff, second := m.Person(recipient), m.Member(reviewer, role.Staff), m.Member("second@acme.example", role.Staff)
	reference := m.contestOn("not_as_described", person)
	found := upheld("correction_found_seen", "finished", "correction_found_source", "The mail server",
		"correction_reason", "It came", "correction_evidence", "A mail from "+approver)
	staff.Get(m.Path("/cases/decide?case="+reference)).Submit(sendDecision, found).Submit(sendDecision, nil).Want(http.StatusOK, "is decided")

	page := m.Path("/receipts/" + string(m.receipt.Reference))
	staff.Get(page+"/redact").Submit("Propose the redaction", answers("person", approver, "extent", "all", "reason", "Listed by mistake"))
	second.Get(page).Submit("Redact for good", nil).Want(http.StatusOK, "Redacted: parts of")
	m.mailAbout(recipient, "There is news of the decision")
	m.mailAbout(reviewer, "will not be done")
	person.Get(m.Portal("/cases/" + reference)).Want(http.StatusOK).Lacks("It takes effect only when")
}

func TestADenialIsJudgedByTheReceiptAsTheDecisionLeavesIt(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, staff := m.Person(recipient), m.Member(reviewer, role.Staff)
	form := staff.Get(m.Path("/cases/decide?case=" + m.contestOn("did_not_happen", person)))
	because := []string{"correction_reason", "It never left", "correction_evidence", "The log"}
	for _, decision := range []url.Values{upheld(), upheld(append(because, "correction_target_id", "list-2")...)} {
		form.Submit(sendDecision, decision).Want(http.StatusUnprocessableEntity, "would go on saying that it happened")
	}

	preview := form.Submit(sendDecision, upheld(append(because, "seen", "failed", "correction_strike", "2")...)).Want(http.StatusOK, "Check the correction")
	preview.Submit(sendDecision, nil).Want(http.StatusOK, "is decided")
	m.agent.Read(m.receipt).Is(receipts.Failed)
	foreseen := preview.Words("table")
	staff.Get(m.Path("/receipts/"+string(m.receipt.Reference))).Want(http.StatusOK, foreseen)
	if !strings.Contains(foreseen, "StatusDid not happenDid not happen") || strings.Contains(foreseen, "Disputed") {
		t.Errorf("the correction reads %q", foreseen)
	}
}

func TestSomeoneWhoWasTakenOffAReceiptIsNotSentToIt(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, staff := m.Person(recipient), m.Member(reviewer, role.Staff)
	reference := m.contestOn("not_about_me", person)
	person.Get(m.Portal("/cases/" + reference)).Follow("See receipt " + string(m.receipt.Reference)).Want(http.StatusOK)
	staff.Get(m.Path("/cases/decide?case="+reference)).
		Submit(sendDecision, upheld("correction_remove", recipient, "correction_reason", "Listed by mistake", "correction_evidence", "The list")).
		Submit(sendDecision, nil).Want(http.StatusOK, "is decided")
	person.Get(m.Portal("/cases/"+reference)).Want(http.StatusOK, "You are right").Lacks("See receipt")
}

func TestManyCasesAreFoundAssignedAndDecidedWithoutOneThatWasWithdrawn(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, staff := m.Person(recipient), m.Member(reviewer, role.Staff)
	stays, goes := m.contest(m.Person(approver), "I never approved"), m.contest(person, "I never agreed")
	search := func(text string) *apptest.Page { return staff.Get(m.Path("/cases?q=" + url.QueryEscape(text))) }
	search(" Recipient@People.example").Want(http.StatusOK, goes).Lacks(stays)
	search(strings.ToLower(stays)).Want(http.StatusOK, approver).Lacks(goes)
	search(string(m.receipt.Reference)).Want(http.StatusOK, stays, goes)
	search("nobody").Want(http.StatusOK, "No case matches")

	both := "?case=" + goes + "&case=" + stays
	staff.Get(m.Path("/cases/assign"+both)).Submit("Assign", answers("assignee", reviewer)).Want(http.StatusOK, "2 cases are assigned")
	staff.Get(m.Path("/cases?show=mine")).Want(http.StatusOK, stays, goes)

	form := staff.Get(m.Path("/cases/decide" + both))
	person.Post(m.Portal("/cases/"+goes+"/withdrawal"), nil).Want(http.StatusOK)
	form.Submit(sendDecision, upheld()).Want(http.StatusConflict, goes+" has moved on", "withdrawn it", "You are right").
		Submit(sendDecision, nil).Want(http.StatusOK, "1 case is decided")
}

func TestAFileThatASavedReplyLeftBehindIsNamed(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	reference := m.contest(m.Person(recipient), "I never agreed")
	m.Member(reviewer, role.Staff).Upload(m.Path("/cases/"+reference+"/write"), answers("insert", "any", "text", "Here"), "files", "log.txt", "250 OK").
		Want(http.StatusOK, "Choose log.txt again")
}
