package retention

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/accessdb"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Elevations keep a copy of their reason and their task in their row, which every request of their holder reads.
var Elevations = ledger.Subject{
	Topics: []journal.Topic{access.TopicElevation},
	Forget: func(ctx context.Context, tx *db.Tx, remark ledger.Remark, names func(string) bool) error {
		withTask := stored.Ask(remark.Words, func(words doc.JSON) bool { return names(words.Parse().Get("scope.task").Str) })
		return accessdb.New(tx).EraseElevationWords(ctx, accessdb.EraseElevationWordsParams{
			TenantID: tx.Tenant, ID: id.Elevation(remark.Subject), Reason: view.ErasedWords, WithTask: withTask,
		})
	},
	Expire: func(ctx context.Context, tx *db.Tx, endedBy time.Time, most int32) ([]uuid.UUID, error) {
		return accessdb.New(tx).ExpireElevations(ctx, accessdb.ExpireElevationsParams{TenantID: tx.Tenant, Reason: view.ExpiredWords, EndedBy: endedBy, Most: most})
	},
}
