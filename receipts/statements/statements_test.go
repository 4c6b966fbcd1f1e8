package statements_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/statementsdb"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

func TestAStatementFollowsItsReceipts(t *testing.T) {
	t.Parallel()
	app := apptest.New(t)
	acme := app.Tenant("acme")
	agent, verifier, owner := acme.API("agent", role.Agent), acme.API("verifier", role.Verifier), acme.SignIn(acme.Admin)
	whole := agent.Record(apptest.Action("whole", "data_deletion", `"steps":[{"name":"wipe"}]`))
	step := agent.Record(apptest.Action("wipe", "data_deletion", `"parent":{"operation_id":"whole","step":"wipe"},"expected":{"gone":true}`,
		`"affected":[{"name":"Maria Quillfeather","ref":"cus-7731"}]`, apptest.Events(apptest.Reply(`{"status":"completed"}`))))
	publish := func(claim, limits string) *apptest.Page {
		return owner.Post(acme.Path("/statements/new"), url.Values{"claim": {claim}, "limits": {limits}, "receipts": {string(whole.Reference)}})
	}
	const claim, limits = "All <b>customer</b> data was deleted", "Backups expire in 30 days"
	publish(claim, limits).Want(http.StatusUnprocessableEntity, "is not independently verified", limits)
	verifier.Report(step, apptest.Evidence(`{"gone":true}`)).Want(http.StatusCreated)
	agent.Record(apptest.Action("another", "refund", `"affected":[{"name":"Greta Holm","ref":"cus-4711"}]`)).Want(http.StatusCreated)
	for _, personal := range []string{"We forgot maria\n quillfeather", "We forgot CUS-7731", "Ask x@people.example", "Unlike Greta Holm’s", "Not cus-4711"} {
		publish(personal, limits).Want(http.StatusUnprocessableEntity, "personal can go here")
		publish(claim, personal).Want(http.StatusUnprocessableEntity, "personal can go here")
	}
	publish(claim, " ").Want(http.StatusUnprocessableEntity, "Enter the limits")
	app.Client().Get(acme.Portal("/statements")).Want(http.StatusOK, "Nothing has been published")

	console := publish(claim, limits).Want(http.StatusOK, string(step.Reference)).URL.Path
	if again := publish(claim, limits).URL.Path; again != console {
		t.Errorf("pressing twice made %s and %s", console, again)
	}
	public := func(standing, counts string) *apptest.Page {
		t.Helper()
		page := app.Client().Get(strings.Replace(console, "/t/", "/p/", 1)).Want(http.StatusOK)
		if got := page.Words("#standing strong") + page.Find("dd").Text(); got != standing+"."+counts {
			t.Errorf("the page says %q, want %q and the counts %s", got, standing, counts)
		}
		return page.Lacks("Quillfeather", string(step.Reference), acme.Admin)
	}
	if heading := public("Checked independently", "22000").Want(http.StatusOK, limits).Words("h1"); heading != claim {
		t.Errorf("the claim reads %q", heading)
	}

	dispute(t, app, acme, step, true)
	public("Disputed", "20110")
	dispute(t, app, acme, step, false)
	public("Checked independently", "22000")
	acme.API("desk", role.Staff).Do(http.MethodPost, step.Path()+"/corrections", fmt.Sprintf(
		`{"version":%d,"reason":"Left out","evidence":"The logs","side_effect":"A notice was sent"}`, agent.Read(step).Version,
	)).Want(http.StatusCreated)
	public("Corrected since publication", "22001")
	verifier.Report(step, apptest.Evidence(`{"gone":false}`)).Want(http.StatusCreated)
	public("No longer verified", "20021")

	wantHeld(t, app, acme, step, true)
	owner.Post(console, nil).Want(http.StatusUnprocessableEntity, "Enter the reason")
	owner.Post(console, url.Values{"reason": {"A copy was found"}}).Want(http.StatusOK, "is withdrawn")
	public("Withdrawn", "").Want(http.StatusOK, "A copy was found").Lacks("data was deleted")
	wantHeld(t, app, acme, step, false)
	if err := acme.CheckLog(); err != nil {
		t.Error(err)
	}
}

func dispute(t *testing.T, app *apptest.App, tenant *apptest.Tenant, receipt *apptest.Answer, open bool) {
	t.Helper()
	note := receipts.Note{Kind: "dispute", Facts: receipts.Facts{Dispute: &receipts.DisputeFacts{Open: open}}}
	if err := app.Ledger.Write(t.Context(), tenant.ID, func(tx *ledger.Tx) error {
		_, err := tx.Note(t.Context(), receipt.ID, note, receipts.Counterfoil)
		return err
	}); err != nil {
		t.Fatal(err)
	}
}

func wantHeld(t *testing.T, app *apptest.App, tenant *apptest.Tenant, receipt *apptest.Answer, want bool) {
	t.Helper()
	held, err := db.Read(t.Context(), app.DB, tenant.ID, func(tx *db.Tx) ([]statementsdb.ListActionsBehindStatementsRow, error) {
		return statementsdb.New(tx).ListActionsBehindStatements(t.Context(), []uuid.UUID{receipt.ID.UUID()}, tx.Tenant)
	})
	if err != nil || (len(held) > 0) != want {
		t.Errorf("the receipt is held by %v (%v), want held: %t", held, err, want)
	}
}
