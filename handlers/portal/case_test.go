package portal_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const sendDecision = "Send the decision"

// The receipt says "approved", and the approver says "not this text".
func TestTheRecordDoesNotOverruleTheApprover(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	person, other := m.Person(approver), m.Person(recipient)
	actor, owner, staff := m.SignIn(m.Admin), m.Member(theOwner, role.Owner, role.Staff), m.Member(reviewer, role.Staff)
	m.API("checker", role.Verifier).Report(m.receipt, apptest.Evidence(`{"old":true}`)).Want(http.StatusCreated)

	const said = "Not this text: mine had no walrus"
	asked := person.Get(m.Portal("/cases/new?receipt="+string(m.receipt.Reference))).Submit("Continue", answers("kind", "contest"))
	check := asked.Submit("Continue", nil).Want(http.StatusUnprocessableEntity, "Choose one of the answers.").
		Submit("Continue", answers("ground", "not_agreed")).Submit("Continue", answers("statement", "authority")).
		Submit("Continue", answers("text", said)).Want(http.StatusOK, "Check your answers", "Who allowed or approved it", said)
	check.Submit("Change What is wrong?", nil).Submit("Continue", answers("ground", "not_sure")).Want(http.StatusOK, "I am not sure", said)
	reference := caseReference.FindString(check.Submit("Send", nil).Want(http.StatusOK, "We will answer by").Words("main"))
	check.Submit("Send", nil).Want(http.StatusOK, reference)
	m.agent.Read(m.receipt).Is(receipts.Disputed).Page.Lacks("walrus", reference)
	m.mailAbout(approver, reference, "walrus", "price notice")
	m.wantOpenContest(listed.Approved)

	second, own, desk := m.contest(other, "Nor did I"), m.Portal("/cases/"+reference), m.Path("/cases/"+reference)
	other.Get(own).Want(http.StatusNotFound)
	other.Get(m.Portal("/cases")).Want(http.StatusOK, second).Lacks(reference)
	other.Get(m.Portal("/receipts/"+string(m.receipt.Reference)+"/full")).Lacks("walrus", reference, approver)

	note := staff.Upload(desk+"/write", answers("kind", "note", "text", "Suspect a heron"), "files", "inner.html", "<p>inner").
		Want(http.StatusOK)
	person.Get(m.Portal(strings.TrimPrefix(note.Find("a[download]").AttrOr("href", ""), m.Path("")))).Want(http.StatusNotFound)
	note.Submit("Add to the case", answers("kind", "question", "text", "Which text did you see?"))
	person.Get(own).Want(http.StatusOK, "It is your turn.", "Which text did you see?").Lacks("heron", "inner.html", reviewer)
	person.Upload(own+"/message", nil, "files", "mine.html", "<script>x</script>").Want(http.StatusOK, "You do not need")
	file := person.Get(own).Follow("mine.html")
	if !strings.HasPrefix(file.Header.Get("Content-Disposition"), "attachment") || file.Body != "<script>x</script>" {
		t.Errorf("a file is served as %v", file.Header)
	}

	rejection := answers("outcome", "rejected", "reasons", "The log shows an approval")
	for _, involved := range []*apptest.Client{actor, owner} {
		involved.Get(desk).Follow("Decide").Submit(sendDecision, rejection).Want(http.StatusForbidden, "no part in it", "The log shows")
	}
	staff.Get(desk).Follow("Decide").Submit(sendDecision, rejection).Want(http.StatusUnprocessableEntity, "recorded after it was opened").
		Submit(sendDecision, answers("source", "The approval log", "account", "It has an ibis")).Want(http.StatusOK, "1 case is decided")
	m.mailAbout(approver, "There is a decision", "heron", "ibis", "The log shows", "Which text")
	m.agent.Read(m.receipt).Is(receipts.Disputed)
	other.Get(m.Portal("/cases/"+second)).Follow("Withdraw the case").Submit("Withdraw the case", nil).Want(http.StatusOK, "You withdrew")
	m.agent.Read(m.receipt).Is(receipts.ExternalConfirmationPending)

	person.Get(own).Want(http.StatusOK, "We did not uphold", "The log shows").Lacks("ibis").Follow("Appeal the decision").
		Submit("Send the appeal", answers("text", "That was the first draft")).Want(http.StatusOK, "looking at your appeal")
	m.agent.Read(m.receipt).Is(receipts.Disputed)
	upholding := answers("outcome", "upheld", "reasons", "You approved another text", "correction_void", "approval",
		"correction_reason", "This text was not approved", "correction_evidence", "Both drafts",
		"remedy_kind", "compensation", "remedy_text", "Send the right text")
	outsider := m.Member("outsider@acme.example", role.Staff)
	staff.Get(desk).Follow("Decide").Submit(sendDecision, answers("outcome", "upheld", "reasons", "x")).
		Want(http.StatusForbidden, "first decision")
	preview := outsider.Get(desk).Follow("Decide").Submit(sendDecision, upholding).Want(http.StatusOK, "Nothing has been sent yet")
	m.agent.Read(m.receipt).Is(receipts.Disputed)
	preview.Submit(sendDecision, nil).Want(http.StatusOK, "1 case is decided")
	m.agent.Read(m.receipt).Is(receipts.CompensationRequired)
	person.Get(own).Want(http.StatusOK, "We upheld your case", "We corrected the receipt.", "used your one appeal")
	person.Post(own+"/appeal", answers("text", "Again")).Want(http.StatusConflict)
	if err := m.CheckLog(); err != nil {
		t.Error(err)
	}
}

func (m *mailing) wantOpenContest(by listed.Involvement) {
	m.t.Helper()
	open, err := db.Read(m.t.Context(), m.app.DB, m.ID, func(tx *db.Tx) (open []casesdb.Case, _ error) {
		record, err := ledger.Load(m.t.Context(), tx, m.receipt.ID, ledger.WithoutAppendix)
		for i := 0; i < len(record.State.Disputes) && err == nil; i++ {
			open = append(open, casesdb.Case{})
			open[i], err = casesdb.New(tx).GetCaseByID(m.t.Context(), tx.Tenant, record.State.Disputes[i])
		}
		return open, err
	})
	if err != nil || len(open) != 1 || len(open[0].Involved) != 1 || open[0].Involved[0] != string(by) {
		m.t.Errorf("the open contests are %+v (%v)", open, err)
	}
}

func TestStaffAnswerRequestsAndManyCasesAtOnce(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	alone, stranger := m.SignIn(m.Admin), m.Person("left.out@people.example")
	stranger.Post(m.Portal("/language"), answers("language", "ru"))
	sent := stranger.Get(m.Portal("/receipts")).Follow("Запросить квитанцию").
		Submit("Продолжить", nil).Want(http.StatusUnprocessableEntity, "что произошло").
		Submit("Продолжить", answers("text", "Мне пришло письмо о ценах")).Submit("Отправить", nil).Want(http.StatusOK, "Мы ответим не позднее")
	theirs := m.Portal("/receipts/" + string(m.receipt.Reference))
	preview := alone.Get(m.Path("/cases/"+caseReference.FindString(sent.Words("main")))).Follow("Find the receipt").
		Submit("Search", answers("q", "price")).Follow("Send the price notice").Want(http.StatusOK, "Exactly what they will see")
	if shown := preview.Words(".case-preview"); shown == "" || strings.Contains(shown, "Rae Recipient") {
		t.Errorf("they would see %q", shown)
	}
	stranger.Get(theirs).Want(http.StatusNotFound)
	preview.Submit("Link them and answer", answers("reasons", "Вот она")).Want(http.StatusOK, "Decision: upheld")
	stranger.Get(theirs).Want(http.StatusOK).Lacks("Send the price notice")
	alone.Get(m.Path("/receipts/"+string(m.receipt.Reference))).Submit("Release the text", nil).Want(http.StatusOK)
	stranger.Get(theirs).Want(http.StatusOK, "Send the price notice")

	byRef := m.PersonByRef("c-9").Post(m.Portal("/cases/new"), m.contestForm("")).
		Want(http.StatusOK, "We have your case", "Where should we write")
	m.agent.Read(m.receipt).Is(receipts.Disputed)
	first := caseReference.FindString(byRef.Words("main"))
	alone.Get(m.Path("/cases/new")).Submit("Open the case", answers("person.email", " Recipient@People.example", "kind", "contest not_agreed",
		"receipt", strings.ToLower(string(m.receipt.Reference)))).Want(http.StatusOK, "taken down by staff", "Rae Recipient")
	alone.Get(m.Path("/cases/replies")).Submit("Save", answers("title", "Consent", "body", "Our log shows your consent."))
	if count := alone.Get(m.Path("/cases/count")).Body; count != "2" {
		t.Errorf("%q cases wait, want 2", count)
	}
	alone.Get(m.Path("/cases/"+first)).Follow("Decide 2 cases together").Submit("Consent", answers("outcome", "rejected")).
		Submit(sendDecision, answers("source", "The consent log", "account", "Both are in it")).Want(http.StatusOK, "2 cases are decided")
	person := m.Person(recipient)
	person.Get(m.Portal("/cases/"+caseReference.FindString(person.Get(m.Portal("/cases")).Words("main")))).
		Want(http.StatusOK, "Our log shows your consent.", "not independently reviewed")

	erasure := caseReference.FindString(person.Post(m.Portal("/cases/new"), answers("kind", "erasure", "send", "yes")).Words("main"))
	alone.Get(m.Path("/cases/decide?case="+erasure)).Submit(sendDecision, answers("outcome", "upheld", "reasons", "You may ask this."))
	alone.Get(m.Path("/cases/"+erasure)).Want(http.StatusOK, "The erasure was ordered")
}

func TestAHelpDeskKeepsToTheDeadline(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.New(t))
	m.Invite(reviewer, role.Staff)
	desk := m.API("desk", role.Staff)
	call := func(path, body string, args ...any) *apptest.Page {
		return desk.Do(http.MethodPost, "/api/v1/cases"+path, fmt.Sprintf(body, args...))
	}
	opened := apptest.Decode[cases.StaffCase](call("", `{"kind":"Remedy","ground":"compensate","receipt":%q,"person":{"email":%q},
		"text":"My card is 4242 4242 4242 4242"}`, m.receipt.Reference, recipient).Want(http.StatusCreated).Lacks("4242 4242 4242"))
	own := "/" + string(opened.Reference)
	call(own+"/assignment", `{"assignee":%q}`, reviewer).Want(http.StatusOK)
	due, _ := time.Parse(time.DateOnly, opened.DueOn)
	extend := func(days int, reason string) *apptest.Page {
		return call(own+"/extension", `{"until":%q,"reason":%q}`, due.AddDate(0, 0, days).Format(time.DateOnly), reason)
	}
	extend(10, " ").Want(http.StatusUnprocessableEntity, "Give the reason")
	extend(70, "Slow provider").Want(http.StatusUnprocessableEntity, "no later than")
	extend(10, "Slow provider").Want(http.StatusOK)
	m.mailAbout(recipient, "We need more time", "Slow provider")

	alertOn := func(days int) {
		m.app.Database.Clock.Advance(due.AddDate(0, 0, days).Sub(m.app.DB.Now()))
		for range 2 {
			if err := m.app.Cases.Alert(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
	}
	wantWaiting := func(member string, want int64) {
		t.Helper()
		if count, err := m.app.Cases.CountWaiting(t.Context(), m.Principal(member)); count != want || err != nil {
			t.Errorf("%d cases wait for %s (%v), want %d", count, member, err, want)
		}
	}
	wantWaiting(reviewer, 1)
	wantWaiting(m.Admin, 0)
	m.SignIn(m.Admin).Get(m.Path("/cases?show=mine")).Want(http.StatusOK).Lacks(string(opened.Reference))
	m.SignIn(reviewer).Get(m.Path("/cases?show=mine")).Want(http.StatusOK, string(opened.Reference))
	alertOn(10)
	m.mailAbout(reviewer, "due within a week")
	desk.Get("/api/v1/cases?show=overdue").Want(http.StatusOK).Lacks(string(opened.Reference))
	alertOn(11)
	m.mailAbout(m.Admin, "is overdue")
	wantWaiting(reviewer, 1)
	wantWaiting(m.Admin, 1)
	m.mailAbout(recipient, "is late")
	desk.Get("/api/v1/cases?show=overdue").Want(http.StatusOK, string(opened.Reference))
	extend(20, "Still slow").Want(http.StatusConflict, "only before it passes")
	if history := apptest.Decode[cases.StaffCase](desk.Get("/api/v1/cases" + own)).History; len(history) != 5 {
		t.Errorf("want an opening, an assignment, an extension, one reminder and one escalation; got %+v", history)
	}

	const upheld = `{"cases":[%q],"outcome":"upheld","reasons":"Sorry"%s}`
	call("/decisions", upheld, opened.Reference, "").Want(http.StatusUnprocessableEntity, "start the remedy")
	call("/decisions", upheld, opened.Reference, `,"remedy":{"kind":"gift"}`).Want(http.StatusUnprocessableEntity, "remedy.kind")
	call("/decisions", upheld, opened.Reference, `,"remedy":{"kind":"compensation"}`).Want(http.StatusOK, "decided")
	m.agent.Read(m.receipt).Is(receipts.CompensationRequired)
}

func TestNoLimitStopsAContest(t *testing.T) {
	t.Parallel()
	m := sendMailing(t, apptest.Start(t, apptest.Options{NoMail: true}))
	person := m.Person(recipient)
	for range 30 {
		person.NoRedirects().Post(m.Portal("/cases/new"), answers("kind", "erasure", "send", "yes")).Want(http.StatusSeeOther)
	}
	person.Post(m.Portal("/cases/new"), answers("kind", "request", "text", "Keep this", "send", "yes")).
		Want(http.StatusTooManyRequests, "Keep this")
	m.contest(person, "Still heard")
	m.agent.Read(m.receipt).Is(receipts.Disputed)
}
