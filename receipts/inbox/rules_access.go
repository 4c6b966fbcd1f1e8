package inbox

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Whether a condition holds for a reply tells what the reply holds, a guess at a time.
// So running a rule on a stored reply counts as opening its appendix.

var errNotElevated = fault.New(fault.Forbidden, "Trying a rule needs elevated access to at least one of this tool's recent receipts.")

// openReplies gives those of the receipts that have a reply for the rule and that an elevation covers, and logs that each was opened.
func (s *Service) openReplies(
	ctx context.Context, p access.Principal, rule *replies.Rule, actions []id.Action,
) (opened []receipts.Record, withheld int, _ error) {
	records, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (records []receipts.Record, _ error) {
		for _, action := range actions {
			record, err := ledger.Load(ctx, tx, action, ledger.WithAppendix)
			if err != nil {
				return nil, err
			}
			if lastReply(&record) != nil && isFor(rule, &record) {
				records = append(records, record)
			}
		}
		return records, nil
	})
	if err != nil {
		return nil, 0, err
	}
	asked := len(records)
	opened, err = s.Browse.OpenAppendices(ctx, p, records)
	return opened, asked - len(opened), err
}
