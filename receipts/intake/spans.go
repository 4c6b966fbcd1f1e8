package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

const (
	linksLast   = 24 * time.Hour
	mostReasons = 5
)

// Rejected counts the spans that were refused, and explains the first few.
type Rejected struct {
	Count   int64
	reasons []string
}

func (r *Rejected) add(spanID []byte, why string) {
	if r.Count++; len(r.reasons) < mostReasons {
		r.reasons = append(r.reasons, fmt.Sprintf("span %.16x: %s", spanID, why))
	}
}

// absorb counts a refusal, and returns any other error.
func (r *Rejected) absorb(one *span, err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		r.add(one.GetSpanId(), refusal.Message)
		return nil
	}
	return err
}

func (r *Rejected) String() string { return strings.Join(r.reasons, "; ") }

// TakeSpans records a receipt for each tool call among the spans. Of the others it keeps only who is whose parent.
func (s *Service) TakeSpans(ctx context.Context, p access.Principal, resources []*trace.ResourceSpans) (rejected Rejected, err error) {
	if err := p.Require(role.RecordActions); err != nil {
		return rejected, err
	}
	spans := readSpans(resources, &rejected)
	calls, err := s.newCalls(ctx, p, spans)
	if err == nil {
		err = s.findEarlierViews(ctx, p, calls)
	}
	if err == nil {
		err = s.recordCalls(ctx, p, calls, &rejected)
	}
	if err != nil {
		return rejected, err
	}
	return rejected, s.link(ctx, p, spans)
}

func (s *Service) recordCalls(ctx context.Context, p access.Principal, calls []*span, rejected *Rejected) error {
	var fresh, views []*span
	for _, call := range calls {
		if call.isCall {
			fresh = append(fresh, call)
		} else {
			views = append(views, call)
		}
	}
	if err := s.addViews(ctx, p, views, rejected); err != nil {
		return err
	}
	for group := range slices.Chunk(fresh, receipts.MostActions) {
		actions := make([]*receipts.Action, len(group))
		for i, call := range group {
			actions[i] = call.action(p.Name)
		}
		results, err := s.Ledger.Record(ctx, p, actions...)
		if err != nil {
			return err
		}
		for i := range results {
			if err := rejected.absorb(group[i], results[i].Err); err != nil {
				return err
			}
			group[i].receipt = results[i].Record.ID
		}
	}
	return nil
}

// newCalls leaves out what was taken before. Sent again beside other spans, it could read differently and seem to conflict.
func (s *Service) newCalls(ctx context.Context, p access.Principal, spans []*span) ([]*span, error) {
	calls := slices.DeleteFunc(slices.Clone(spans), func(one *span) bool { return !one.isCall })
	if len(calls) == 0 {
		return nil, nil
	}
	operations := make([][]byte, len(calls))
	byOperation := make(map[string]*span, len(calls))
	for i, call := range calls {
		operations[i] = s.Ledger.Operation(p, call.operation)
		byOperation[string(operations[i])] = call
	}
	found, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([][]byte, error) { return tx.ListKnownSpans(ctx, operations, tx.Tenant) })
	known := make(map[*span]bool, len(found))
	for _, operation := range found {
		known[byOperation[string(operation)]] = true
	}
	return slices.DeleteFunc(calls, func(call *span) bool { return known[call] }), err
}

// link joins receipts across requests. A span ends before its parent does, so a call is often recorded
// before it is known whether its parent is a call too. The lock orders requests that arrive together.
func (s *Service) link(ctx context.Context, p access.Principal, spans []*span) error {
	links := store.InsertSpanLinksParams{TenantID: p.Tenant.ID, Now: s.DB.Now()}
	var parents [][]byte
	asked := map[string]bool{"": true}
	for _, one := range spans {
		if !one.isCall && (one.parentOperation != "" || !one.receipt.IsZero()) { // A root that joined a receipt must be known again.
			links.Spans = append(links.Spans, s.Ledger.Operation(p, one.operation))
			links.Parents = append(links.Parents, s.Ledger.Operation(p, cmp.Or(one.parentOperation, one.operation+" has no parent")))
		} else if parent := one.partOf(); one.isCall && !asked[parent] {
			asked[parent], parents = true, append(parents, s.Ledger.Operation(p, parent))
		}
	}
	seams := seamRows(p.Tenant.ID, links.Now, spans)
	if parents = append(parents, links.Spans...); parents == nil && seams.Seams == nil {
		return nil
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		if err := errors.Join(tx.Later.InsertSpanLinks(ctx, links), tx.Later.InsertSpanSeams(ctx, seams)); err != nil {
			return err
		}
		children, err := tx.ListChildrenToLift(ctx, parents, tx.Tenant, mostAncestors)
		for _, child := range children {
			if err := tx.Later.LiftChild(ctx, child.Ancestor, tx.Tenant, id.Action(child.Action)); err != nil {
				return err
			}
		}
		return err
	})
}

// SweepJob forgets the spans of traces that are long over.
type SweepJob struct{}

// Kind names the job in the queue.
func (SweepJob) Kind() string { return "forget_spans" }

// Sweep works a SweepJob.
func (s *Service) Sweep(ctx context.Context) error {
	return s.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error {
			before := tx.Now.Add(-linksLast)
			return errors.Join(tx.DeleteOldSpanLinks(ctx, tx.Tenant, before), tx.DeleteOldSpanSeams(ctx, tx.Tenant, before))
		})
	})
}
