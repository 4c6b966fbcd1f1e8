package corrections_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// desk is a tenant with an agent, a verifier and a help desk, whose keys each stand alone.
type desk struct {
	*testing.T
	app                    *apptest.App
	acme                   *apptest.Tenant
	agent, verifier, staff apptest.API
}

func openDesk(t *testing.T) *desk {
	t.Helper()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	return &desk{t, app, acme, acme.API("agent", role.Agent), acme.API("verifier", role.Verifier), acme.API("desk", role.Staff)}
}

func (d *desk) recordDone(operation string, members ...string) *apptest.Answer {
	members = append(members, apptest.Events(apptest.Reply(`{"status":"completed"}`)))
	return d.agent.Record(apptest.Action(operation, "external_message_send", members...)).Is(receipts.ExternalConfirmationPending)
}

// post sends members to one of a receipt's addresses, with its current version.
func (d *desk) post(by apptest.API, receipt *apptest.Answer, under, members string) *apptest.Page {
	return by.Do(http.MethodPost, receipt.Path()+under, fmt.Sprintf(`{"version":%d,%s}`, d.staff.Read(receipt).Version, members))
}

func (d *desk) correct(by apptest.API, receipt *apptest.Answer, members string) *apptest.Page {
	return d.post(by, receipt, "/corrections", `"reason":"It was wrong","evidence":"The logs",`+members)
}

func detail(page *apptest.Page) corrections.CorrectionDetail {
	return apptest.Decode[corrections.CorrectionDetail](page)
}

func (d *desk) wantChanges(c view.Correction, want ...string) {
	d.Helper()
	var got []string
	for _, change := range c.Changes {
		got = append(got, change.Before+" > "+change.After)
	}
	for _, change := range want {
		if !slices.Contains(got, change) {
			d.Errorf("the changes lack %q: %q", change, got)
		}
	}
}

func TestEachAspectIsCorrectedInANewVersion(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	receipt := d.recordDone("1", `"target":{"kind":"list","id":"gold"}, "occurred_at":"2026-11-03T06:20:00Z",
		"authority":{"basis":"Policy 4","approved_by":"boss@example.com"},
		"affected":[{"email":"ann@example.com","name":"Ann Ash"},{"email":"bob@example.com","name":"Bob Birch"}]`)
	bob := d.acme.Person("bob@example.com")
	theirs := d.acme.Portal("/receipts/" + string(receipt.Reference))
	bob.Get(theirs).Want(http.StatusOK)

	const all = `"target":{"id":"silver"}, "occurred_at":"2026-11-04T09:00:00+02:00", "basis":"Policy 5", "strike_approval":true,
		"add":[{"email":"Cat@Example.com"},{"ref":"c-9"}], "remove":[" BOB@example.com "],
		"side_effect":"A fee; password=hunter22", "strike":[2]`
	preview := detail(d.correct(d.staff, receipt, all+`,"preview":true`).Want(http.StatusOK))
	if d.staff.Read(receipt).Version != receipt.Version {
		t.Fatal("the preview changed the receipt")
	}
	made := detail(d.correct(d.staff, receipt, all).Want(http.StatusCreated).Lacks("hunter22"))
	if !slices.Equal(preview.Correction.Changes, made.Correction.Changes) {
		t.Errorf("previewed %v, and made %v", preview.Correction.Changes, made.Correction.Changes)
	}
	d.wantChanges(made.Correction, "List gold > List silver", "3 November 2026 at 06:20 UTC > 4 November 2026 at 07:00 UTC", "Policy 4 > Policy 5",
		"Approved, by the agent’s word > Not approved", "2 listed > 3 listed", "The provider replied that it was finished. > Struck out")
	now := d.staff.Read(receipt).Is(receipts.Requested, receipts.UnforeseenSideEffect)
	if now.Summary.Replied != nil || now.Operational.History[1].ReplacedBy != made.Reference || now.Operational.Authority.ApprovedBy != "" {
		t.Errorf("what was replaced still stands: %s", now.Page.Body)
	}
	d.staff.Get(receipt.Path()+"?version=2").Want(http.StatusOK, "gold", "EXTERNAL_CONFIRMATION_PENDING").Lacks("silver")
	d.acme.API("audit", role.Auditor).Read(receipt).Page.Lacks("Birch", "bob@", "cat@")
	d.agent.Read(receipt).Page.Lacks("cat@")

	bob.Get(theirs).Want(http.StatusNotFound)
	d.acme.Person("cat@example.com").Get(theirs).Want(http.StatusOK).Lacks("Birch", "bob@", "Ann", "silver", "boss@")
	for _, told := range []string{"ann@example.com", "cat@example.com", "boss@example.com"} {
		if mail := fmt.Sprint(d.app.NextMail(told)); !strings.Contains(mail, "was corrected") || strings.Contains(mail, "silver") {
			t.Errorf("%s was sent %s", told, mail)
		}
	}
	if strings.Contains(fmt.Sprint(d.app.Mail.Messages()), "bob@example.com") {
		t.Error("someone who was listed by mistake was told")
	}
	russian, err := d.app.Browse.Get(t.Context(), d.acme.Principal(d.acme.Admin), receipt.ID.String(), view.Options{Language: say.Tag("ru").Language()})
	if err != nil {
		t.Fatal(err)
	}
	d.wantChanges(russian.Operational.Corrections[0], "Одобрено, по данным нашей системы > Не одобрено")

	for members, want := range map[string]string{
		`"strike":[2]`: "no reply or evidence", `"strike":[99]`: "version 99", `"remove":["bob@example.com"]`: "not listed",
		`"target":{"id":"silver"}`: "says already", `"strike_approval":true`: "no approver", `"basis":" "`: "at least one",
		`"status":"COMPLETED"`: "not a field", `"approved_by":"x@example.com"`: "not a field", `"add":[{"email":"no"}]`: "add[0].email",
		`"occurred_at":"2026-01-01","time_of":-1`: "time_of", `"found":{"seen":"failed"}`: "found.source",
	} {
		d.correct(d.staff, receipt, members).Want(http.StatusUnprocessableEntity, want)
	}
	d.staff.Do(http.MethodPost, receipt.Path()+"/corrections", `{"version":2,"reason":"a","evidence":"b","basis":"c"}`).
		Want(http.StatusConflict)
	if err := d.acme.CheckLog(); err != nil {
		t.Error(err)
	}
}

func TestMakingAReceiptDoneNeedsASecondPerson(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	actor := d.acme.Principal(d.acme.Admin)
	d.agent = d.app.API(d.acme.KeyBy(actor, "own-agent", role.Agent))
	receipt := d.recordDone("1")
	d.verifier.Report(receipt, `{"kind":"evidence","source":"mailbox","seen":"finished"}`).Is(receipts.IndependentlyVerified)
	wrong := d.verifier.Report(receipt, `{"kind":"evidence","source":"mailbox","seen":"failed"}`).Is(receipts.Failed)
	strike := fmt.Sprintf(`"strike":[%d]`, wrong.Version)

	d.acme.Invite("second@acme.example", role.Staff)
	waiting := detail(d.correct(d.staff, receipt, strike).Want(http.StatusAccepted))
	if again := detail(d.correct(d.staff, receipt, strike)); again.Reference != waiting.Reference {
		t.Error("sending it twice made two corrections")
	}
	d.staff.Read(receipt).Is(receipts.Failed)
	confirm := func(by apptest.API, version int) *apptest.Page {
		path := "/api/v1/corrections/" + strings.ToLower(string(waiting.Reference)) + "/confirm"
		return by.Do(http.MethodPost, path, fmt.Sprintf(`{"version":%d}`, version))
	}
	second := d.acme.API("second", role.Staff)
	confirm(d.staff, wrong.Version).Want(http.StatusForbidden)
	confirm(d.app.API(d.acme.KeyBy(actor, "actor", role.Staff)), wrong.Version).Want(http.StatusForbidden)
	confirm(second, wrong.Version-1).Want(http.StatusConflict)
	confirm(second, wrong.Version).Want(http.StatusOK, `"review":"independent"`)
	confirm(second, wrong.Version+1).Want(http.StatusConflict, "made already")
	d.staff.Read(receipt).Is(receipts.IndependentlyVerified)

	// A remedy in front of the outcome does not let a correction through.
	hidden := d.recordDone("2")
	d.post(d.staff, hidden, "/remedies", `"kind":"stop","owner":"a@acme.example"`).Want(http.StatusCreated)
	other := detail(d.correct(d.staff, hidden, `"found":{"source":"mailbox","seen":"finished"}`).Want(http.StatusAccepted))
	second.Do(http.MethodPost, "/api/v1/corrections/"+string(other.Reference)+"/decline", `{"reason":"Another mailbox"}`).Want(http.StatusOK)
	second.Get("/api/v1/corrections?state=Declined").Want(http.StatusOK, string(other.Reference)).Lacks(string(waiting.Reference))
}

func TestSomeoneAloneIsNeverGreen(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	d.acme.Invite("audit@acme.example", role.Auditor) // Who could not confirm it.
	alone := d.app.API(d.acme.KeyBy(d.acme.Principal(d.acme.Admin), "alone", role.Staff))
	receipt := d.recordDone("1")
	d.verifier.Report(receipt, `{"kind":"evidence","source":"mailbox","seen":"finished"}`)
	d.verifier.Report(receipt, `{"kind":"evidence","source":"bounces","seen":"failed"}`).Is(receipts.OutcomeUnknown)
	d.correct(alone, receipt, `"strike":[4]`).Want(http.StatusCreated, "not independently reviewed")
	d.staff.Read(receipt).Is(receipts.Completed).Page.Lacks(`"tone":"verified"`)
}

func TestOnlyTheApproverAddsAnApproval(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	d.acme.Invite("boss@acme.example", role.Owner)
	receipt := d.recordDone("1", `"authority":{"approved_by":"Boss@acme.example"}`).
		Is(receipts.ExternalConfirmationPending, receipts.NoAuthority)
	seen := corrections.Seen{Receipt: receipt.ID.String(), Version: receipt.Version}
	if _, err := d.app.Corrections.AddApproval(t.Context(), d.acme.Principal(d.acme.Admin), seen, "She told me"); !fault.Is(err, fault.Forbidden) {
		t.Fatalf("a colleague's approval: %v", err)
	}
	if _, err := d.app.Corrections.AddApproval(t.Context(), d.acme.Principal("boss@acme.example"), seen, "By phone"); err != nil {
		t.Fatal(err)
	}
	if flags := d.staff.Read(receipt).Flags; slices.Contains(flags, receipts.NoAuthority) {
		t.Errorf("an approved action has %v", flags)
	}
	d.correct(d.staff, receipt, `"strike_approval":true`).Want(http.StatusCreated)
	d.staff.Read(receipt).Is(receipts.ExternalConfirmationPending, receipts.NoAuthority)

	for _, unnamed := range []*apptest.Answer{d.staff.Read(receipt), d.recordDone("2")} {
		seen = corrections.Seen{Receipt: unnamed.ID.String(), Version: unnamed.Version}
		if _, err := d.app.Corrections.AddApproval(t.Context(), d.acme.Principal(d.acme.Admin), seen, "Mine"); !fault.Is(err, fault.Forbidden) {
			t.Errorf("an approval where no approver is named: %v", err)
		}
		d.acme.SignIn(d.acme.Admin).Get(d.acme.Path("/receipts/" + string(unnamed.Reference))).Want(http.StatusOK).Lacks("I approved this")
	}
}

func TestManyPeopleAreToldInSlices(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	receipt := d.recordDone("1", `"affected":[`+numbered(100, `{"ref":"c-%d"},`)+`{"email":"last@example.com"}]`)
	d.correct(d.staff, receipt, `"basis":"Policy 5"`).Want(http.StatusCreated)
	var job corrections.TellJob
	err := d.app.DB.Pool().QueryRow(t.Context(), "SELECT args FROM river_job WHERE kind = $1", job.Kind()).Scan(&job)
	if err != nil {
		t.Fatal(err)
	}
	if err := d.app.Corrections.Tell(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if mail := fmt.Sprint(d.app.NextMail("last@example.com")); !strings.Contains(mail, string(receipt.Reference)) {
		t.Errorf("the last person was sent %s", mail)
	}
}

func numbered(n int, format string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestASecondAddressUnderOneRefIsConcealed(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	receipt := d.recordDone("1", `"description":"Wrote to Mia Oakley at work@example.com",
		"affected":[{"ref":"c-1","name":"Maria Ash","email":"home@example.com"},{"ref":"c-1","name":"Mia Oakley","email":"work@example.com"}]`)
	d.agent.Report(receipt, `{"kind":"side_effect","text":"Oakley and Yarrow","affected":[{"ref":"c-1","name":"M Yarrow"}]}`)
	d.acme.API("audit", role.Auditor).Read(receipt).Want(http.StatusOK, "Wrote to Person 1 at Person 1").Page.Lacks("Oakley", "Yarrow")
	d.staff.Read(receipt).Want(http.StatusOK, "Wrote to Mia Oakley at work@example.com", "Oakley and Yarrow")
}

func TestALaterExpectationNeedsEvidenceOfItsOwn(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	parent := d.agent.Record(apptest.Action("whole", "refund", `"steps":[{"name":"a"}]`))
	d.agent.Report(parent, `{"kind":"expectation","expected":{"total":8}}`).Want(http.StatusCreated)
	step := d.recordDone("a", `"parent":{"operation_id":"whole","step":"a"}`)
	d.verifier.Report(step, `{"kind":"evidence","source":"mailbox","seen":"finished"}`).Is(receipts.IndependentlyVerified)
	d.staff.Read(parent).Is(receipts.ExternalConfirmationPending)
}
