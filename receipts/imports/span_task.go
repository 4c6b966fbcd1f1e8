package imports

import (
	"context"
	"fmt"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
)

// tasks names the task of each call. Some frameworks give the conversation only on a span above the call, which a long run sends
// later. The calls that came without it have their trace as their task, and so the rest of that trace must too.
type tasks struct {
	byTrace map[string]bool // The traces that are tasks, by the task's name.
}

func (s *Service) findTasks(ctx context.Context, p access.Principal, calls []*span) (tasks, error) {
	found, asked := tasks{map[string]bool{}}, map[string]string{}
	var fingerprints [][]byte
	for _, call := range calls {
		if call.wholeContext().Conversation == "" {
			found.byTrace[call.traceTask()] = true
		} else if call.statedContext().Conversation == "" {
			fingerprint := s.Ledger.Operation(p, call.traceTask())
			fingerprints, asked[string(fingerprint)] = append(fingerprints, fingerprint), call.traceTask()
		}
	}
	if fingerprints == nil {
		return found, nil
	}
	known, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([][]byte, error) {
		return importsdb.New(tx).ListKnownSpans(ctx, fingerprints, tx.Tenant)
	})
	if err != nil {
		return found, fmt.Errorf("look for the traces that are tasks: %w", err)
	}
	for _, fingerprint := range known {
		found.byTrace[asked[string(fingerprint)]] = true
	}
	return found, nil
}

func (t tasks) of(call *span) string {
	if stated := call.statedContext().Conversation; stated != "" {
		return stated
	}
	if t.byTrace[call.traceTask()] {
		return call.traceTask()
	}
	return call.wholeContext().Conversation
}
