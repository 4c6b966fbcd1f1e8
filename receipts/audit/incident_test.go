package audit_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const refused = http.StatusUnprocessableEntity

func (o *office) openIncident(receipts string) (path string) {
	o.Helper()
	return o.auditor.Post(o.acme.Path("/audit/incidents/new"), form("title", "Done was claimed too early", "receipts", receipts)).
		Want(http.StatusOK, "The incident is open").URL.Path
}

func repair(by *apptest.Client, path string) {
	for _, guide := range audit.Steps {
		by.Post(path, form("do", "step", "step", string(guide.Step), "progress", "done", "note", "Seen to")).Want(http.StatusOK)
	}
}

func sign(by *apptest.Client, path string) *apptest.Page {
	return by.Get(path).Submit("Sign the incident off", form("conclusion", "The control now holds"))
}

func (o *office) wantHeld(receipt *apptest.Answer, want bool) {
	o.Helper()
	held, err := db.Read(o.Context(), o.app.DB, o.acme.ID, func(tx *db.Tx) ([]auditdb.ListActionsInOpenIncidentsRow, error) {
		return auditdb.New(tx).ListActionsInOpenIncidents(o.Context(), []uuid.UUID{receipt.ID.UUID()}, tx.Tenant)
	})
	if o.must(err); (len(held) > 0) != want {
		o.Errorf("%s is held by %v, want held: %t", receipt.Reference, held, want)
	}
}

func (o *office) dispute(receipt *apptest.Answer, open bool) {
	o.Helper()
	o.must(o.app.Ledger.Write(o.Context(), o.acme.ID, func(tx *ledger.Tx) error {
		note := receipts.Note{Kind: "dispute", Facts: receipts.Facts{Dispute: &receipts.DisputeFacts{Open: open}}}
		_, err := tx.Note(o.Context(), receipt.ID, note, receipts.Counterfoil)
		return err
	}))
}

func TestAnIncidentIsSignedOffOnlyWhenNothingIsOpen(t *testing.T) {
	t.Parallel()
	o := openOffice(t)
	desk := o.acme.API("desk", role.Staff)
	wrong, task := o.record("wrong", maria, apptest.Events(accepted, claimsDone)), o.record("task", `"steps":[{"name":"wipe"}]`)
	stranger := o.record("stranger", apptest.Events(accepted))
	path := o.openIncident(strings.ToLower(ref(wrong)) + " , " + ref(task) + "\r\n\r\n" + ref(wrong))
	if again := o.openIncident(ref(task) + " " + ref(wrong)); again != path {
		t.Errorf("sending the form twice made %s and %s", path, again)
	}
	o.dispute(wrong, true)
	desk.Report(wrong, `{"kind":"remedy","remedy":"compensation","owner":"admin@acme.example"}`).Want(http.StatusCreated)
	sign(o.auditor, path).Want(refused, "Repair steps are open", "Its outcome is not known", "A required step is open",
		"A dispute is open", "A compensation is open", "No retest is linked", "The control now holds")

	for _, note := range []string{"We rang Maria", "Wrote to x@people.example"} {
		o.owner.Post(path, form("do", "step", "step", "trace", "progress", "done", "note", note)).Want(refused, "personal can go here", note)
	}
	o.owner.Post(path, form("do", "link", "receipts", ref(stranger)+" R-0000-0000")).Want(refused, "There is no receipt")
	o.wantHeld(stranger, false)
	o.owner.Post(path, form("do", "link", "receipts", ref(stranger))).Want(http.StatusOK, ref(stranger))
	o.wantHeld(stranger, true)
	o.owner.Post(path, form("do", "unlink", "receipt", ref(stranger), "reason", "Unrelated")).Want(http.StatusOK).Lacks(ref(stranger))
	o.wantHeld(stranger, false)

	repair(o.owner, path)
	o.verify(wrong)
	o.verify(o.record("wipe", `"parent":{"operation_id":"task","step":"wipe"}`))
	o.verify(task)
	o.dispute(wrong, false)
	desk.Report(wrong, `{"kind":"remedy","remedy":"compensation","state":"done"}`).Want(http.StatusCreated)
	o.owner.Post(path, form("do", "retest", "retest", ref(stranger))).Want(refused, "before this incident was opened")
	retest, stale := o.record("retest", apptest.Events(accepted)), o.auditor.Get(path)
	o.owner.Post(path, form("do", "retest", "retest", ref(retest))).Want(http.StatusOK)
	sign(o.auditor, path).Want(refused, "The retest is not independently verified").Lacks("is open", "are open", "not known")
	o.verify(retest)
	stale.Submit("Sign the incident off", form("conclusion", "Fine")).Want(http.StatusConflict, "has changed")
	o.owner.Post(path, form("do", "sign")).Want(http.StatusForbidden)
	o.wantHeld(retest, true)

	sign(o.auditor, path).Want(http.StatusOK, "Signed off", auditorAddress).Lacks("not independently reviewed").
		Submit("Printable report", form("format", "report")).Want(http.StatusOK, "The control now holds", "End of the report: 3 receipts")
	o.wantHeld(wrong, false)
	o.owner.Post(path, form("do", "link", "receipts", ref(stranger))).Want(http.StatusConflict, "cannot be changed")
	o.dispute(wrong, true)
	o.auditor.Get(path).Want(http.StatusOK, "since it was signed off", "A dispute is open")
	o.must(o.acme.CheckLog())
}

func TestNobodySignsOffTheirOwnWork(t *testing.T) {
	t.Parallel()
	o := openOffice(t)
	owner, checker := o.acme.Member("owns@acme.example", role.Auditor), o.acme.Member("checks@acme.example", role.Auditor, role.Admin)
	wrong := o.record("wrong", `"owner":"owns@acme.example"`)
	o.verify(wrong)
	path := o.openIncident(ref(wrong))
	repair(o.auditor, path)
	retest := o.record("retest")
	o.verifier = o.app.API(o.acme.KeyBy(o.acme.Principal("checks@acme.example"), "their verifier", role.Verifier))
	o.verify(retest)
	o.auditor.Post(path, form("do", "retest", "retest", ref(retest))).Want(http.StatusOK, "Ready for the closing auditor")

	sign(o.auditor, path).Want(refused, "own work. You worked on this incident")
	sign(owner, path).Want(refused, "own work. You answer for the action on "+ref(wrong))
	sign(checker, path).Want(refused, "own work. You checked, corrected or remedied "+ref(retest))
	sign(o.acme.Member("fresh@acme.example", role.Auditor), path).Want(http.StatusOK, "The incident is signed off")
}

func TestAnOnlyMemberSignsOffAloneAndItSaysSo(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	solo := app.Tenant("solo")
	everything := role.Set{role.Admin, role.Owner, role.Auditor}
	o := &office{T: t, app: app, acme: solo, agent: solo.API("agent", role.Agent), verifier: solo.API("verifier", role.Verifier)}
	o.must(app.Access.ChangeMember(t.Context(), access.Operator(solo.Tenant), solo.Principal(solo.Admin).Member, everything, time.Time{}))
	o.auditor = solo.SignIn(solo.Admin)
	path := o.openIncident(ref(o.record("wrong", apptest.Events(apptest.Reply(`{"ok":false}`)))))
	repair(o.auditor, path)
	retest := o.record("retest")
	o.verify(retest)
	o.auditor.Post(path, form("do", "retest", "retest", ref(retest))).Want(http.StatusOK)
	sign(o.auditor, path).Want(http.StatusOK, "Signed off, not independently reviewed")
}

func TestAnIncidentOpenedByMistakeIsRenamedOrCancelled(t *testing.T) {
	t.Parallel()
	o := openOffice(t)
	receipt := o.record("1", maria)
	path := o.openIncident(ref(receipt))
	stale := o.auditor.Get(path)
	o.owner.Get(path).Submit("Rename the incident", form("title", "Quillfeather was told too early")).Want(refused, "Take out their name")
	for range 2 {
		o.owner.Get(path).Submit("Rename the incident", form("title", "A deletion was claimed too early")).Want(http.StatusOK)
	}
	if page := o.owner.Get(path); page.Words("h1") != "A deletion was claimed too early" || strings.Count(page.Words(".timeline"), "Renamed") != 1 {
		t.Errorf("after renaming, the page reads %s", page.Words("main"))
	}
	grounds := form("grounds", "It was the wrong receipt")
	o.owner.Get(path).Submit("Cancel the incident", grounds).Want(refused, "only an auditor can cancel it")
	stale.Submit("Cancel the incident", grounds).Want(http.StatusConflict, "has changed")
	o.auditor.Get(path).Submit("Cancel the incident", nil).Want(refused, "Enter the grounds")
	o.wantHeld(receipt, true)
	o.auditor.Get(path).Submit("Cancel the incident", grounds).Want(http.StatusOK, "Cancelled", "It was the wrong receipt").Lacks("signed off", "Sign off")
	o.wantHeld(receipt, false)
	o.auditor.Get(o.acme.Path("/audit/incidents?show=closed")).Want(http.StatusOK, "A deletion was claimed too early", "Cancelled")

	own := o.owner.Post(o.acme.Path("/audit/incidents/new"), form("title", "A slip", "receipts", ref(receipt))).Want(http.StatusOK)
	own.Submit("Cancel the incident", grounds).Want(http.StatusOK, "The incident is cancelled")
	o.must(o.acme.CheckLog())
}

// The form refuses only those on the incident's receipts, and a receipt can be added after its person was named.
func TestAnIncidentHidesACustomerWhomItsWordsName(t *testing.T) {
	t.Parallel()
	o := openOffice(t)
	receipt, staff := o.record("1"), o.acme.Member("staff@acme.example", role.Staff)
	o.record("2", maria)
	path := staff.Post(o.acme.Path("/audit/incidents/new"), form("title", "Maria Quillfeather was told too early", "receipts", ref(receipt))).URL.Path
	staff.Post(path, form("do", "step", "step", string(audit.Steps[0].Step), "progress", "done", "note", "Phoned Maria Quillfeather")).Want(http.StatusOK)
	for _, page := range []string{path, o.acme.Path("/audit/incidents"), o.acme.Path("/receipts/" + ref(receipt))} {
		staff.Get(page).Want(http.StatusOK, "Quillfeather was told")
		o.auditor.Get(page).Want(http.StatusOK, "was told too early").Lacks("Quillfeather")
	}
}
