package imports

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
)

// pausesLast is how long a person has to answer, before the call that follows gets a receipt of its own.
const pausesLast = 30 * 24 * time.Hour

// pause is the receipt of a call that waits. A framework runs such a call again from its start, in a new trace.
type pause struct {
	span      *span // Nil if an earlier request brought it.
	action    id.Action
	operation []byte
}

func (w *pause) receipt() id.Action {
	if w.span != nil {
		return w.span.receipt
	}
	return w.action
}

// pauseID is nil for a call that says too little to be known again. With other arguments, as a person may give them, it is another call.
func (s *Service) pauseID(p access.Principal, one *span) []byte {
	call := one.wholeCall()
	which, values := cmp.Or(call.Position, call.ID), valuesOf(call.Arguments)
	if which == "" && values == nil {
		return nil
	}
	return s.fingerprint(p, fmt.Sprintf("paused %q %q %q %x", one.statedContext().Conversation, call.Tool, which, values))
}

// findPauses gives a call that runs after a pause the receipt that it had. Once it has run, the same call again is a replay, with a new receipt.
func (s *Service) findPauses(ctx context.Context, p access.Principal, calls []*span) error {
	var seekers []*span
	var pauseIDs [][]byte
	for _, call := range calls {
		if !call.isCall {
			continue
		}
		if call.pauseID = s.pauseID(p, call); call.pauseID != nil {
			seekers, pauseIDs = append(seekers, call), append(pauseIDs, call.pauseID)
		}
	}
	if seekers == nil {
		return nil
	}
	rows, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]importsdb.ListSpanPausesRow, error) {
		return importsdb.New(tx).ListSpanPauses(ctx, pauseIDs, tx.Tenant)
	})
	if err != nil {
		return fmt.Errorf("look for paused calls: %w", err)
	}
	waiting := map[string]*pause{}
	for _, row := range rows {
		waiting[string(row.Pause)] = &pause{action: row.ActionID, operation: row.Operation}
	}
	slices.SortStableFunc(seekers, func(a, b *span) int { return cmp.Compare(a.GetStartTimeUnixNano(), b.GetStartTimeUnixNano()) })
	for _, call := range seekers {
		key := string(call.pauseID)
		if call.resumes = waiting[key]; !call.wholeCall().Ending.Waits() {
			delete(waiting, key)
		} else if call.resumes == nil {
			waiting[key] = &pause{span: call, operation: s.Ledger.Operation(p, call.operation)}
		}
	}
	return nil
}

// notePauses keeps the calls that wait, and forgets those that have run.
func (s *Service) notePauses(ctx context.Context, tx *db.Tx, p access.Principal, spans []*span) error {
	ran := map[*span]bool{}
	for _, one := range spans {
		if one.resumes == nil || one.wholeCall().Ending.Waits() {
			continue
		}
		ran[one.resumes.span] = true
		if err := importsdb.New(tx).DeleteSpanPause(ctx, tx.Tenant, one.pauseID); err != nil {
			return fmt.Errorf("forget a pause: %w", err)
		}
	}
	for _, one := range spans {
		if one.pauseID == nil || one.resumes != nil || ran[one] || one.receipt.IsZero() || !one.wholeCall().Ending.Waits() {
			continue
		}
		err := importsdb.New(tx).InsertSpanPause(ctx, importsdb.InsertSpanPauseParams{
			TenantID: tx.Tenant, Pause: one.pauseID, ActionID: one.receipt, Operation: s.Ledger.Operation(p, one.operation), ReceivedAt: tx.Now,
		})
		if err != nil {
			return fmt.Errorf("keep a pause: %w", err)
		}
	}
	return nil
}
