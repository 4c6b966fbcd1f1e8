package ledger_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const owned = `"owner":"admin@acme.example","task":{"id":"t-1"},"affected":[{"email":"ada@people.example","name":"Ada Quill"}]`

// readers is everyone who reads a tenant's receipts, through every door.
type readers struct {
	*apptest.Tenant
	t                     *testing.T
	app                   *apptest.App
	agent, staff, auditor apptest.API
}

func newReaders(t *testing.T) *readers {
	t.Helper()
	app := apptest.New(t)
	r := &readers{Tenant: app.Tenant("acme"), t: t, app: app}
	r.agent, r.staff, r.auditor = r.API("agent", role.Agent), r.API("staff", role.Staff), r.API("auditor", role.Auditor)
	return r
}

// readAll opens every list, and each of these receipts in every way.
func (r *readers) readAll(each ...id.Action) {
	r.t.Helper()
	admin, person := r.SignIn(r.Admin), r.Person("ada@people.example")
	for _, page := range []string{"/receipts?lookups=yes", "/inbox?tab=everyone", "/overview", "/tasks", "/tools", "/retention"} {
		admin.Get(r.Path(page)).Want(http.StatusOK)
	}
	person.Get(r.Portal("")).Want(http.StatusOK)
	r.agent.List("limit=200")
	for _, action := range each {
		for _, layer := range []string{"", "/operational"} {
			admin.Get(r.Path("/receipts/" + action.String() + layer)).Want(http.StatusOK)
		}
		admin.Get(r.Path("/tasks/" + action.String())).Want(http.StatusOK)
		r.staff.Get(apptest.Actions + "/" + action.String()).Want(http.StatusOK)
		r.auditor.Get(apptest.Actions + "/" + action.String() + "/proof").Want(http.StatusOK)
	}
	r.auditor.Do(http.MethodPost, "/api/v1/log/export", "").Want(http.StatusOK).Lacks(`"stopped"`)
}

// expire lets every period pass.
func (r *readers) expire() {
	r.t.Helper()
	r.app.Database.Clock.Advance(5 * 366 * 24 * time.Hour)
	if err := r.app.Retention.Sweep(r.t.Context(), cases.ErasureJob{Tenant: r.ID}); err != nil {
		r.t.Fatal(err)
	}
}

func TestADamagedReceiptStopsNothingAndRaisesTheAlarm(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]string{
		"summary":          "UPDATE events SET summary = 'sixteen bytes of salt, then junk' WHERE version = 1 AND subject = '%s'",
		"operational":      "UPDATE events SET operational = substring(operational for 40) WHERE version = 1 AND subject = '%s'",
		"a person":         "UPDATE personal_parts SET content = substring(content for 30) WHERE subject = '%s'",
		"first envelope":   "UPDATE events SET envelope = 'junk' WHERE version = 1 AND subject = '%s'",
		"later envelope":   "UPDATE events SET envelope = 'junk' WHERE version = 2 AND subject = '%s'",
		"impossible facts": `UPDATE events SET envelope = '{"version":2,"kind":"reply","facts":{"reply":{"attempt":0}}}' WHERE version = 2 AND subject = '%s'`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newReaders(t)
			record := func(operation string) *apptest.Answer {
				done := apptest.Events(apptest.Reply(`{"status":"succeeded"}`), `{"kind":"claim","done":false}`)
				return r.agent.Record(apptest.Action(operation, "record_update", owned, `"description":"Plan `+operation+`"`, done)).Is(receipts.Completed)
			}
			before, hit, after := record("apricot"), record("banana"), record("cherry")
			dbtest.Exec(t, r.app.Database.SuperuserURL, fmt.Sprintf(damage, hit.ID))

			r.readAll(before.ID, hit.ID, after.ID)
			got := r.staff.Read(hit)
			if !got.Damaged || got.Summary.Label.Text != "Damaged" || strings.Contains(name, "envelope") && got.MayClaimDone {
				t.Errorf("the damaged receipt is %s", got.Page.Body)
			}
			if listed := r.staff.List("").Items; len(listed) != 3 || listed[0].Damaged || listed[2].Damaged {
				t.Errorf("the list is %+v", listed)
			}
			r.app.MailWith(r.Admin, "Alarm")
			r.expire()
			r.Stores(nil, []string{"Plan apricot", "Plan cherry"})
		})
	}
}

func TestAnAmountOfFormatOneOpensAndIsRefusedNow(t *testing.T) {
	t.Parallel()
	r := newReaders(t)
	for _, value := range []string{"1e100", "1e-99", "1e25"} {
		amount := `"amount":{"value":"` + value + `","currency":"EUR"}`
		r.agent.Record(apptest.Action("new", "payment", amount)).Want(http.StatusUnprocessableEntity, "amount.value", "24 digits")
		effect := apptest.Events(`{"kind":"side_effect","text":"A fee",` + amount + "}")
		r.agent.Record(apptest.Action("new", "payment", effect)).Want(http.StatusUnprocessableEntity, "events[0].amount.value")

		unchecked, err := imports.Decode[receipts.Action]([]byte(apptest.Action(value, "payment", owned, amount, effect)))
		if err != nil {
			t.Fatal(err)
		}
		var stored ledger.Result
		if err := r.app.Ledger.Write(t.Context(), r.ID, func(tx *ledger.Tx) (err error) {
			stored, err = tx.Open(t.Context(), unchecked, receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByAgent}, Key: "agent"})
			return err
		}); err != nil {
			t.Fatal(err)
		}
		r.readAll(stored.Record.ID)
		if got := r.staff.Read(&apptest.Answer{Receipt: view.Receipt{StatusLine: view.StatusLineOf(&stored.Record)}}); got.Damaged ||
			got.Operational.Amount != unchecked.Amount {
			t.Errorf("%s reads back as %s", value, got.Page.Body)
		}
	}
}
