package imports_test

import (
	"testing"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

func TestImportedReadsAreLookups(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	listed := receipts.ActionType{Name: "data_database_query", Impact: receipts.Low, Effect: receipts.DisclosesData, WaitMinutes: 60}
	must(t, s.Catalogue.Types.Save(t.Context(), s.tenant.Principal(s.tenant.Admin), "", listed))
	private, public := keyFrom(1)
	a := &issuer{key: private, chain: "a"}
	file := a.sign("filesystem.file.read", "success", "", "") + a.sign("communication.email.read", "success", "", "") +
		a.sign("data.api.read", "failure", "", "") + a.sign("filesystem.directory.list", "failure: no such folder", "", "") +
		a.sign("data.database.query", "success", "", "") + a.sign("filesystem.file.create", "failure", "", "") +
		`{"operation_id":"1","type":"tool_call","agent":{"name":"a"},"tool":{"name":"get_order"},` +
		`"events":[{"kind":"reply","reply":{"body":{"fulfillment_status":"partial"}}}]}`
	s.load(file, public, imports.Totals{Added: 7})
	s.load(file, public, imports.Totals{Repeated: 7})

	got := s.byTool(s.staff, 7)
	for tool, want := range map[string]struct {
		impact receipts.Impact
		status receipts.Status
	}{
		"filesystem.file.read": {receipts.None, receipts.Completed}, "communication.email.read": {receipts.None, receipts.Completed},
		"data.api.read": {receipts.None, receipts.Failed}, "filesystem.directory.list": {receipts.None, receipts.Failed},
		"data.database.query": {receipts.Low, receipts.Completed}, "filesystem.file.create": {receipts.High, receipts.Failed},
		"get_order": {receipts.None, receipts.Completed},
	} {
		if receipt := got[tool]; receipt.Impact != want.impact || receipt.Status != want.status {
			t.Errorf("%s is %s, %s, want %v", tool, receipt.Impact, receipt.Status, want)
		}
	}
}
