package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

func TestATenantIsExportedAndDeletedWhole(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, apptest.Options{NoMail: true})
	acme, other := app.Tenant("acme"), app.Tenant("other")
	action := apptest.Action("one", "refund", `"affected":[{"email":"bo@example.com"}]`, apptest.Events(apptest.Reply(`{}`)))
	agent, neighbour := acme.API("billing", role.Agent), other.API("billing", role.Agent)
	agent.Record(action).Want(http.StatusCreated)
	kept := neighbour.Record(action).Want(http.StatusCreated)
	session := acme.SignIn(acme.Admin)
	dbtest.Exec(t, app.Database.URL, `CREATE TABLE "Newer" (tenant_id uuid REFERENCES tenants); INSERT INTO "Newer" SELECT id FROM tenants;
		INSERT INTO river_job (kind, max_attempts, args) SELECT 'later', 1, jsonb_build_object('tenant', id) FROM tenants`)
	m := newMachine(t, "COUNTERFOIL_DATABASE_URL="+app.Database.URL, "COUNTERFOIL_CONFIRM=acme")

	file := filepath.Join(t.TempDir(), "acme.jsonl")
	if said, err := m.command("tenant export Acme " + file).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	m.refuses("tenant export other "+file, "exists")
	export, _ := os.ReadFile(file)
	rows := map[string]int{}
	for line := range strings.Lines(string(export)) {
		if rows[gjson.Get(line, "table").Str]++; !gjson.Valid(line) || !strings.Contains(line, acme.ID.String()) {
			t.Fatalf("this is not a row of acme's: %s", line)
		}
	}
	if rows["tenants"] != 1 || rows["actions"] != 1 || rows["Newer"] != 1 || rows["events"] < 3 || rows["personal_parts"] == 0 {
		t.Errorf("the export has %v", rows)
	}

	staff := acme.Principal(acme.Admin)
	hold, err := app.Retention.PlaceHold(t.Context(), staff, retention.HoldOrder{Reason: "A lawsuit", Everything: true})
	if err != nil {
		t.Fatal(err)
	}
	m.refuses("tenant delete acme --confirm acme", string(hold))
	if err := app.Retention.ReleaseHold(t.Context(), staff, string(hold)); err != nil {
		t.Fatal(err)
	}
	m.refuses("tenant delete acme", "--confirm acme")
	m.refuses("tenant delete acme --confirm other", "--confirm acme")
	m.prints("tenant delete acme --confirm acme", `Deleted acme\.`)
	agent.Record(action).Want(http.StatusUnauthorized)
	session.Get(acme.Path("")).Want(http.StatusNotFound)
	neighbour.Read(kept).Want(http.StatusOK)
	if err := other.CheckLog(); err != nil {
		t.Error(err)
	}
	// The dump spells an id as text inside JSON, and as its bytes in a column.
	dump := app.Database.Dump(t)
	if strings.Contains(dump, acme.ID.String()) || strings.Contains(dump, string(acme.ID[:])) {
		t.Error("something of acme's is left")
	}
	if !strings.Contains(dump, "tenant:"+other.ID.String()) || !strings.Contains(dump, string(other.ID[:])) {
		t.Error("the other tenant's job or rows are gone")
	}
}
