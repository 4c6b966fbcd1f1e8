package audit_test

import (
	"strconv"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// BenchmarkFindings fills only the index, which is all that counting reads. Each finding is on one receipt in eight.
func BenchmarkFindings(b *testing.B) {
	for _, size := range []int{10_000, 1_000_000} {
		app := apptest.New(b)
		acme := app.Tenant("acme")
		acme.Invite(auditorAddress, role.Auditor)
		auditor, terms := acme.Principal(auditorAddress), app.Ledger.Terms(acme.ID)
		var planted []search.Term
		for _, pattern := range audit.Patterns {
			planted = append(planted, terms.Of(search.Finding, string(pattern.Finding)))
		}
		for _, flag := range receipts.Flags {
			planted = append(planted, terms.Of(search.Flag, string(flag)))
		}
		err := journal.Write(b.Context(), app.DB, acme.ID, func(log *journal.Log) error {
			var index search.Changes
			for range size {
				if number := log.NextReceiptNumber(); number%8 == 0 {
					index.Add(number, planted...)
				}
			}
			if err := log.SaveFollower(b.Context(), log.SizeAtLock(), int64(size), acme.ID); err != nil {
				return err
			}
			return index.Flush(b.Context(), log.Tx)
		})
		if err != nil {
			b.Fatal(err)
		}
		dbtest.Exec(b, app.Database.SuperuserURL, "VACUUM ANALYZE terms")
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				if tallies, err := app.Audit.Findings(b.Context(), auditor); err != nil || !tallies[0].More {
					b.Fatal(tallies, err)
				}
			}
		})
	}
}
