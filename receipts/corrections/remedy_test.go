package corrections_test

import (
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	finished = `{"kind":"evidence","source":"the provider","seen":"finished"}`
	failed   = `{"kind":"evidence","source":"the provider","seen":"failed"}`
)

func (d *desk) remedy(on *apptest.Answer, members string) *apptest.Page {
	return d.post(d.staff, on, "/remedies", members)
}

func TestARemedyFollowsItsAction(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	wrong, undo := d.recordDone("wrong"), d.recordDone("undo")
	d.remedy(wrong, `"kind":"reversal"`).Want(http.StatusUnprocessableEntity, "owner")
	d.remedy(wrong, `"kind":"reversal","owner":"a@acme.example","state":"done"`).Want(http.StatusUnprocessableEntity, "state")
	d.remedy(wrong, `"kind":"reversal","action":"`+string(wrong.Reference)+`"`).Want(http.StatusUnprocessableEntity, "itself")
	d.remedy(wrong, `"kind":"reversal","owner":"a@acme.example","action":"`+string(undo.Reference)+`"`).Want(http.StatusCreated)
	d.staff.Report(wrong, `{"kind":"remedy","remedy":"reversal","state":"done"}`).Want(http.StatusConflict)
	d.agent.Report(undo, finished)
	d.staff.Read(wrong).Is(receipts.CancelRequested)

	d.verifier.Report(undo, finished)
	if remedy := d.staff.Read(wrong).Is(receipts.RolledBack).Operational.Remedies[0]; remedy.Owner != "a@acme.example" {
		t.Errorf("the remedy lost its owner: %+v", remedy)
	}
	d.remedy(wrong, `"kind":"reversal","state":"dropped","text":"Never mind"`).Want(http.StatusConflict)
	d.verifier.Report(undo, failed)
	d.staff.Read(wrong).Is(receipts.CancelRequested)
}

func TestScenarioHMessagesToTheWrongGroup(t *testing.T) {
	t.Parallel()
	d := openDesk(t)
	wrong := d.recordDone("campaign", `"description":"Send the notice",
		"affected":[`+numbered(99, `{"ref":"c-%d"},`)+`{"email":"ann@example.com","name":"Ann Ashgrove"}]`)
	stopped := apptest.Decode[view.Receipt](d.remedy(wrong, `"kind":"stop","owner":"ops@acme.example",
		"by_hand":"Paused it when Ann Ashgrove rang", "messages":{"queued":40,"delivered":60,"recalled":31,"read":22}`).Want(http.StatusCreated))
	pause := &apptest.Answer{Receipt: view.Receipt{StatusLine: view.StatusLine{ID: stopped.Operational.Remedies[0].Action}}}
	if own := d.staff.Read(pause); stopped.Status != receipts.CancelRequested || !own.Operational.Agent.Human || own.MayClaimDone {
		t.Errorf("work by hand confirmed itself: %s", own.Page.Body)
	}
	d.acme.API("audit", role.Auditor).Read(pause).Page.Lacks("Ashgrove")
	d.verifier.Report(pause, finished).Is(receipts.IndependentlyVerified)
	const counts = "Messages queued: 40. Delivered: 60. Recalled: 31. Read: 22."
	d.staff.Read(wrong).Is(receipts.IrreversibleEffectRemains).Want(http.StatusOK, counts)

	d.remedy(wrong, `"kind":"reversal","state":"impossible","owner":"ops@acme.example","remains":"22 have read it"`).Want(http.StatusCreated)
	d.remedy(wrong, `"kind":"reversal","state":"dropped","text":"Tidy up"`).Want(http.StatusConflict)
	apology := d.recordDone("apology")
	d.remedy(wrong, `"kind":"compensation","owner":"care@acme.example","action":"`+apology.ID.String()+`"`).Want(http.StatusCreated)
	d.verifier.Report(apology, finished)
	d.staff.Read(wrong).Is(receipts.IrreversibleEffectRemains).
		Want(http.StatusOK, counts, "22 have read it", "care@acme.example", string(apology.Reference), `"kind":"compensation","state":"done"`)
	d.staff.Get(wrong.Path()+"?version=2").Want(http.StatusOK, "Send the notice", "EXTERNAL_CONFIRMATION_PENDING")
	d.acme.Person("ann@example.com").Get(d.acme.Portal("/receipts/"+string(wrong.Reference))).Want(http.StatusOK, "cannot be undone")
}
