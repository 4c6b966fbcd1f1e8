package ledger_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

// rewind saves every table of the tenant's receipts, and gives a function that puts them back as a restore would.
func (r *readers) rewind() (restore func()) {
	const each = `DO $$ DECLARE t text; BEGIN
		SET LOCAL session_replication_role = replica;
		FOR t IN SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id' AND table_schema = 'public' LOOP
			EXECUTE format(%q, t);
		END LOOP; END $$`
	run := func(statement string) {
		dbtest.Exec(r.t, r.app.Database.SuperuserURL, strings.ReplaceAll(fmt.Sprintf(each, statement), `"`, "'"))
	}
	dbtest.Exec(r.t, r.app.Database.SuperuserURL, "CREATE SCHEMA backup")
	run("CREATE TABLE backup.%1$I AS TABLE %1$I")
	return func() { run("DELETE FROM %1$I; INSERT INTO %1$I TABLE backup.%1$I") }
}

func TestARestoreReusesNoReferenceAndKeepsEachIdempotencyKey(t *testing.T) {
	t.Parallel()
	r := newReaders(t)
	grant := fmt.Sprintf(`{"agent":"agent","expires_at":%q,"authorization_details":[{"type":"refund","request":{"order":7}}]}`,
		r.app.DB.Now().Add(time.Hour).Format(time.RFC3339))
	authority := gjson.Get(r.API("owner", role.Owner).Do(http.MethodPost, "/api/v1/authorities", grant).Want(http.StatusCreated).Body, "id").Str
	kept := r.agent.Record(apptest.Action("kept", "refund"))
	restore := r.rewind()

	given, keys := map[id.Reference]bool{kept.Reference: true}, map[string]bool{}
	for round := range 3 {
		var fresh []id.Reference
		for i := range 3 {
			receipt := r.agent.Record(apptest.Action(fmt.Sprint("refund-", i), "refund", `"authority_id":"`+authority+`"`, fmt.Sprintf(`"request":{"order":%d}`, 7+i)))
			if given[receipt.Reference] || r.staff.List("q=" + string(receipt.Reference)).Items[0].ID != receipt.ID {
				t.Fatalf("after %d restores, %s is given again or finds another receipt", round, receipt.Reference)
			}
			if fresh = append(fresh, receipt.Reference); i == 0 {
				permit := r.agent.Do(http.MethodPost, receipt.Path()+"/permit", `{"request":{"order":7}}`).Want(http.StatusOK)
				keys[gjson.Get(permit.Body, "idempotency_key").Str] = true
			}
		}
		for ref := range given { // As a bank would, with evidence for a receipt that is lost.
			if ref != kept.Reference {
				r.staff.Get(apptest.Actions + "/" + string(ref)).Want(http.StatusNotFound)
			}
		}
		for _, ref := range fresh {
			given[ref] = true
		}
		restore()
	}
	if len(keys) != 1 || keys[""] {
		t.Errorf("one operation had the idempotency keys %v", keys)
	}
}
