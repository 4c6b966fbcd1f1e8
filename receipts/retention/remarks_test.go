package retention_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
)

const herName = "Maria Quillfeather"

func (f *fixture) verified(operation string) string {
	receipt := f.record(operation, "data_deletion", `"expected":{"a":1}`)
	f.API("bank-"+operation, role.Verifier).Report(receipt, apptest.Evidence(`{"a":1}`)).Want(http.StatusCreated)
	return string(receipt.Reference)
}

// plantInReceipts puts her in base64, in a file that cannot be searched, and in a redaction's reason.
func (f *fixture) plantInReceipts() (shared *apptest.Answer) {
	mail := base64.StdEncoding.EncodeToString([]byte("A feijoa" + strings.Repeat(".", 38) + " To: " + herName))
	f.record("mime", "refund", bothOfThem, `"request":{"raw":"`+mail[:76]+`\r\n`+mail[76:]+`"}`)
	f.record("token", "refund", bothOfThem, `"request":{"url":"/u/`+base64.RawURLEncoding.EncodeToString([]byte("?>mq@people.example"))+`"}`)
	shared = f.record("shared", "refund", bothOfThem, `"request":{"raw":"`+base64.StdEncoding.EncodeToString([]byte("Only a tamarind"))+`"}`)
	f.must(f.app.Checks.Attest(f.t.Context(), f.staff, shared.ID, checks.Attestation{
		Found: checks.UnderWay, Note: "Rang " + herName,
		Files: []files.File{{Name: "scan.pdf", Content: []byte("%PDF-1.7 jackfruit")}, {Name: "a.txt", Content: []byte("apricot")}},
	}))
	_, err := f.app.Retention.ProposeRedaction(f.t.Context(), f.staff, retention.RedactionOrder{
		Receipt: shared.ID.String(), Reason: herName + " objects", Parts: []receipts.SharedPart{{Version: 1, Layer: receipts.SummaryLayer}},
	})
	f.must(err)
	return shared
}

// plantInRemarks names her in each kind of text that members write outside receipts, and that has ended or is never read again.
func (f *fixture) plantInRemarks(owner access.Principal) (statement string) {
	ctx := f.t.Context()
	for _, scope := range []access.Scope{{Task: "help-" + herMail}, {Task: "other"}} {
		_, err := f.app.Access.AskForElevation(ctx, f.staff, "Asked by "+herName, scope, time.Hour)
		f.must(err)
	}
	_, err := f.app.Access.AskForElevation(ctx, f.staff, "A loquat audit", access.Scope{Task: "other"}, time.Hour)
	f.must(err)
	published, err := f.app.Statements.Publish(ctx, owner,
		statements.Draft{Claim: "We deleted what " + herName + " sent", Limits: "None", Receipts: []string{f.verified("stated")}})
	f.must(err)
	f.must(f.app.Statements.Withdraw(ctx, owner, string(published), herName+" minded"))
	f.must(f.app.Cases.SaveReply(ctx, f.staff, "Sorry", "Dear "+herName))
	f.must(f.app.Cases.SaveReply(ctx, f.staff, "Thanks", "A medlar"))
	f.decide(f.open(listed.Person{Ref: "884177231"}, cases.Application{Kind: cases.Erasure, Text: "Like " + herMail}), cases.Rejected)
	f.decide(f.open(listed.Person{Ref: "884177231"}, cases.Application{Kind: cases.Erasure, Text: "My plum"}), cases.Rejected)
	f.must(journal.Write(ctx, f.app.DB, f.ID, func(log *journal.Log) (err error) {
		for i := 0; i < 520 && err == nil; i++ { // Changes of a setting, which fill more than one slice.
			words := journal.NewPart(fmt.Appendf(nil, `{"name":%q}`, map[bool]string{true: herName, false: "Bank"}[i%519 == 0]))
			_, err = log.Append(journal.Envelope{Topic: checks.TopicConnector, Subject: uuid.New(), Version: 1, Kind: "saved"},
				journal.Parts{Operational: words}.Seal())
		}
		return err
	}))
	return string(published)
}

func TestARequestReachesWhatMembersWrote(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	f.Invite("owner@acme.example", role.Owner)
	f.Invite("audit@acme.example", role.Auditor)
	owner := f.Principal("owner@acme.example")
	statement := f.plantInRemarks(owner) // Before she is a customer, whose name a statement would refuse.
	shared, unrelated := f.plantInReceipts(), f.verified("unrelated")

	opened, err := f.app.Audit.OpenIncident(ctx, owner, "The complaint of "+herName, []string{unrelated})
	f.must(err)
	incident := string(opened)
	hold, err := f.app.Retention.PlaceHold(ctx, f.staff, retention.HoldOrder{Reason: herName + " against us", Receipts: []string{unrelated}})
	f.must(err)
	stop, err := f.app.Gate.Stop(ctx, owner, gate.StopOrder{Scope: gate.TaskScope, Name: "t", Reason: herName + " rang"})
	f.must(err)
	authority, err := f.app.Gate.Grant(ctx, owner, gate.Grant{
		Purpose: "Repay " + herName, Agent: "bot", Details: []gate.Detail{{Type: "refund"}},
		ExpiresAt: receipts.Instant{Time: f.app.DB.Now().Add(9 * day)},
	})
	f.must(err)

	hers := []string{"Quillfeather", "mq@people", "feijoa", "jackfruit"}
	others := []string{"tamarind", "apricot", "loquat", "medlar", "My plum"}
	f.Stores(append(hers, others...), nil)
	request := f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure})
	f.decide(request, cases.Upheld)
	f.Person(herMail).Get(f.Portal("/cases/"+request)).
		Want(http.StatusOK, "must wait", "a legal hold", "an open incident", "an instruction to our system")
	f.page(shared).Want(http.StatusOK, "attachments (erasure")
	staff := f.SignIn(clerk)
	overview, err := f.app.Retention.Overview(ctx, f.staff, "")
	f.must(err)
	var told string
	for _, erasure := range overview.Erasures.Items {
		told += staff.Get(f.Path("/retention/erasures/" + string(erasure.Reference))).Body
	}
	if !strings.Contains(told, "notes and reasons that members") || !strings.Contains(told, "1 file that concerned other people too") {
		t.Error("no erasure's receipt counts the notes, or the file that could not be searched")
	}

	for i, guide := range audit.Steps {
		f.must(f.app.Audit.MoveStep(ctx, owner, incident, guide.Step, audit.Done, []string{"Told " + herName, "A nectarine"}[min(i, 1)]))
	}
	f.must(f.app.Audit.LinkRetest(ctx, owner, incident, f.verified("retest")))
	f.must(f.app.Audit.SignOff(ctx, f.Principal("audit@acme.example"), incident, len(audit.Steps)+2, herName+" is content"))
	f.must(f.app.Gate.Lift(ctx, owner, stop.ID.String(), herName+" rang again"))
	f.must(f.app.Gate.Revoke(ctx, owner, authority.ID.String(), herName+" is repaid"))
	f.must(f.app.Retention.ReleaseHold(ctx, f.staff, string(hold)))
	f.wait(0)
	f.Stores(append(others, "nectarine"), hers)
	for _, path := range []string{"/elevations", "/audit/incidents/" + incident, "/statements/" + statement} {
		staff.Get(f.Path(path)).Want(http.StatusOK, "Erased, because it named someone")
	}
	for _, path := range []string{"/stops", "/authorities", "/authorities/" + authority.ID.String()} {
		staff.Get(f.Path(path)).Want(http.StatusOK)
	}
	f.proves(shared)
}

func TestWordsThatAreReplacedOrEndedGoAtOnce(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	list := func() []cases.SavedReply {
		saved, err := f.app.Cases.SavedReplies(ctx, f.staff)
		f.must(err)
		return saved
	}
	f.must(f.app.Cases.SaveReply(ctx, f.staff, "Thanks", "A medlar"))
	f.must(f.app.Cases.SaveReply(ctx, f.staff, "Sorry", "A quince"))
	first := list()
	f.must(f.app.Cases.SaveReply(ctx, f.staff, "SORRY", "A damson"))
	if now := list(); !slices.Equal(now, []cases.SavedReply{{ID: first[0].ID, Title: "Sorry", Body: "A damson"}, first[1]}) {
		t.Errorf("the replies were %v, and are %v", first, now)
	}
	receipt := f.record("held", "refund", `"description":"A bilberry"`)
	reference, err := f.app.Retention.PlaceHold(ctx, f.staff, retention.HoldOrder{Reason: "A loquat claim", Everything: true})
	f.must(err)
	hold, err := f.app.Retention.Hold(ctx, f.staff, string(reference))
	f.must(err)
	for _, subject := range []uuid.UUID{first[1].ID, first[1].ID, hold.ID, receipt.ID.UUID()} { // Only the first is a reply.
		f.must(f.app.Cases.DeleteReply(ctx, f.staff, subject))
	}
	f.Stores([]string{"damson", "loquat", "bilberry"}, []string{"quince", "medlar"})
	f.must(f.app.Retention.ReleaseHold(ctx, f.staff, string(reference)))
	f.Stores(nil, []string{"loquat"})
	if left := list(); len(left) != 1 {
		t.Errorf("the replies are %v", left)
	}
	f.proves(receipt)
}

func TestSignInsAndConsentsHaveTimers(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	consent := func(email, purpose string, expires time.Duration) {
		agreement := gate.Agreement{Email: email, Types: []string{"refund"}, Purpose: purpose}
		if expires > 0 {
			agreement.ExpiresAt.Time = f.app.DB.Now().Add(expires)
		}
		_, err := f.app.Gate.RecordConsent(f.t.Context(), f.staff, agreement)
		f.must(err)
	}
	f.Person("passer@people.example")
	consent("lapsed@people.example", "A quince offer", day)
	consent("loyal@people.example", "A sloe-gin offer", 0)
	consent(herMail, "A damson offer", day)
	hold := f.hold(f.record("held", "refund", bothOfThem))
	f.wait(0)
	f.wait(170)
	f.Stores([]string{"passer@people"}, nil)
	f.wait(20)
	f.Stores([]string{"quince", "lapsed@people"}, []string{"passer@people"})
	f.SignIn(clerk).Get(f.lastErasure()).Want(http.StatusOK, "The sign-in record of 1 person")
	f.wait(550)
	f.Stores([]string{"sloe-gin", "loyal@people", "damson"}, []string{"quince", "lapsed@people"})
	f.must(f.app.Retention.ReleaseHold(t.Context(), f.staff, hold))
	f.wait(1)
	f.wait(7)
	f.Stores([]string{"sloe-gin"}, []string{"damson", "mq@people"})
	f.proves()
}

func TestAKeysSuccessorListsAnErasedReceipt(t *testing.T) {
	t.Parallel()
	f := start(t, noMail)
	f.record("old", "record_update", apptest.Events(done))
	f.wait(200)
	for name, want := range map[string]int{"bot": 1, "other": 0} {
		if listed := f.API(name, role.Agent).List(""); len(listed.Items) != want {
			t.Errorf("a new key named %s lists %d receipts", name, len(listed.Items))
		}
	}
}

func TestIncidentsAndElevationsHaveTimers(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	f.Invite("audit@acme.example", role.Auditor)
	open := func(title, receipt string) string {
		opened, err := f.app.Audit.OpenIncident(ctx, f.staff, title, []string{receipt})
		f.must(err)
		return string(opened)
	}
	signOff := func(incident string) string {
		for _, guide := range audit.Steps {
			f.must(f.app.Audit.MoveStep(ctx, f.staff, incident, guide.Step, audit.Done, "Seen to in "+incident))
		}
		f.must(f.app.Audit.LinkRetest(ctx, f.staff, incident, f.verified("retest-"+incident)))
		f.must(f.app.Audit.SignOff(ctx, f.Principal("audit@acme.example"), incident, len(audit.Steps)+2, "Mended"))
		return incident
	}
	held := f.verified("held")
	closed := signOff(open("A quince slip", f.verified("closed")))
	signOff(open("A damson slip", held))
	open("A sloe-gin slip", f.verified("open"))
	hold, err := f.app.Retention.PlaceHold(ctx, f.staff, retention.HoldOrder{Reason: "A claim", Receipts: []string{held}})
	f.must(err)
	_, err = f.app.Access.AskForElevation(ctx, f.staff, "A loquat audit", access.Scope{Task: "medlar"}, time.Hour)
	f.must(err)

	f.wait(720)
	f.Stores([]string{"quince", "loquat", "medlar"}, nil)
	f.wait(30)
	f.Stores([]string{"damson", "sloe-gin"}, []string{"quince", "Seen to in " + closed, "loquat", "medlar"})
	for _, path := range []string{"/elevations", "/audit/incidents/" + closed} {
		f.SignIn(clerk).Get(f.Path(path)).Want(http.StatusOK, "Erased when its period ended")
	}
	f.must(f.app.Retention.ReleaseHold(ctx, f.staff, string(hold)))
	f.wait(0)
	f.Stores([]string{"sloe-gin"}, []string{"damson"})
	f.proves()
}

func TestStatementsStopsAndAlertsHaveTimers(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	f.Invite("owner@acme.example", role.Owner)
	owner, held := f.Principal("owner@acme.example"), f.verified("held")
	publish := func(claim, receipt string) string {
		published, err := f.app.Statements.Publish(ctx, owner, statements.Draft{Claim: claim, Limits: "None", Receipts: []string{receipt}})
		f.must(err)
		return string(published)
	}
	stop := func(task, reason string) string {
		made, err := f.app.Gate.Stop(ctx, owner, gate.StopOrder{Scope: gate.TaskScope, Name: task, Reason: reason})
		f.must(err)
		return made.ID.String()
	}
	withdrawn, lifted := publish("A quince went", f.verified("withdrawn")), stop("kumquat", "A loquat fell")
	f.must(f.app.Statements.Withdraw(ctx, owner, withdrawn, "It was a medlar"))
	f.must(f.app.Statements.Withdraw(ctx, owner, publish("A damson went", held), "Untrue"))
	f.must(f.app.Gate.Lift(ctx, owner, lifted, "Only a feijoa"))
	publish("A bilberry went", f.verified("standing"))
	stop("other", "A tamarind fell")
	alert := checksdb.RaiseAlertParams{TenantID: f.ID, ID: uuid.New(), Subject: []byte{1}, Kind: string(checks.NoReceipt), ExternalID: "re_lychee"}
	f.write(func(tx *db.Tx) error { return checksdb.New(tx).RaiseAlert(ctx, alert) })
	f.must(f.app.Checks.DismissAlert(ctx, owner, checks.AlertID(alert.ID), "Paid for a jackfruit"))
	hold, err := f.app.Retention.PlaceHold(ctx, f.staff, retention.HoldOrder{Reason: "A claim", Receipts: []string{held}})
	f.must(err)

	ended := []string{"quince", "medlar", "kumquat", "loquat", "feijoa", "lychee", "jackfruit"}
	f.wait(720)
	f.Stores(ended, nil)
	f.wait(30)
	f.Stores([]string{"damson", "bilberry", "tamarind"}, ended)
	for _, path := range []string{"/statements/" + withdrawn, "/stops/" + lifted} {
		f.SignIn(clerk).Get(f.Path(path)).Want(http.StatusOK, "Erased when its period ended")
	}
	f.must(f.app.Retention.ReleaseHold(ctx, f.staff, string(hold)))
	f.wait(0)
	f.Stores([]string{"bilberry", "tamarind"}, []string{"damson"})
	f.proves()
}

func TestARequestReachesInboxNotesAndDismissedAlerts(t *testing.T) {
	t.Parallel()
	f, ctx := start(t, noMail), t.Context()
	f.Invite("owner@acme.example", role.Owner)
	owner, receipt := f.Principal("owner@acme.example"), f.record("asked", "refund", bothOfThem, apptest.Events(done))
	f.must(f.app.Inbox.Ask(ctx, owner, receipt.ID.String(), "Did "+herName+" get it?", "owner@acme.example", time.Time{}))
	inbox, err := f.app.Inbox.Inbox(ctx, owner, inbox.Filter{Tab: inbox.Mine})
	f.must(err)
	_, err = f.app.Inbox.Dismiss(ctx, owner, inbox.Groups[0].Selection, "Rang "+herMail+" about a quince")
	f.must(err)
	for _, reason := range []string{"Repaid " + herName + " by hand", "A medlar"} {
		alert := checksdb.RaiseAlertParams{TenantID: f.ID, ID: uuid.New(), Subject: []byte{reason[0]}, Kind: string(checks.NoReceipt)}
		f.write(func(tx *db.Tx) error { return checksdb.New(tx).RaiseAlert(ctx, alert) })
		f.must(f.app.Checks.DismissAlert(ctx, owner, checks.AlertID(alert.ID), reason))
	}
	f.Stores([]string{"quince", "by hand", "medlar"}, nil)
	f.decide(f.open(listed.Person{Email: herMail}, cases.Application{Kind: cases.Erasure}), cases.Upheld)
	f.Stores([]string{"medlar"}, []string{"Quillfeather", "mq@people", "by hand"})
	f.proves(receipt)
}
