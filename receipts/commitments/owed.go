package commitments

import (
	"context"

	"github.com/counterfoil-app/counterfoil/db/store/commitmentsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// stillOwed is how a cancelled commitment is filed while its remedy is open.
const stillOwed = "cancelled_and_owed"

func isOwed(record *receipts.Record) bool {
	return record.State.Remedy(receipts.Compensation).State == receipts.RemedyOpen
}

// RemedyWatcher files a cancelled commitment again when its remedy moves. Other receipts cost no query.
var RemedyWatcher = ledger.Watcher{Act: refileOwed, Concerns: func(_ *ledger.Tx, change *ledger.Change) bool {
	return len(change.Record.State.Remedies) > 0 && change.Record.Last(func(v *receipts.Version) bool { return v.Kind == kindTransition }) != nil
}}

func refileOwed(ctx context.Context, tx *ledger.Tx, changes []ledger.Change) error {
	for i := range changes {
		record := &changes[i].Record
		refiled := commitmentsdb.RefileCommitmentParams{TenantID: tx.Tenant, ActionID: record.ID, Was: stillOwed, Now: string(deal.Cancelled)}
		if isOwed(record) {
			refiled.Was, refiled.Now = refiled.Now, refiled.Was
		}
		if err := commitmentsdb.New(tx).RefileCommitment(ctx, refiled); err != nil {
			return err
		}
	}
	return nil
}
