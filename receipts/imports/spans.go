package imports

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	trace "go.opentelemetry.io/proto/slim/otlp/trace/v1"
	"golang.org/x/sync/errgroup"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	linksLast   = 24 * time.Hour
	mostReasons = 5
	callsAtOnce = 250 // It bounds what is held in memory, and how long the tenant's lock is.
	viewsAtOnce = 8   // The ledger can then commit their events together.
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
	if err := s.note(ctx, p, spans); err != nil {
		return rejected, err
	}
	defer s.turns.take(ctx, p, spans)()
	calls, err := s.newCalls(ctx, p, spans)
	if err != nil {
		return rejected, err
	}
	tasks, err := s.findTasks(ctx, p, calls)
	if err != nil {
		return rejected, err
	}
	for _, findReceipts := range []func(context.Context, access.Principal, []*span) error{s.findEarlierViews, s.findEarlierTwins, s.findPauses} {
		if err := findReceipts(ctx, p, calls); err != nil {
			return rejected, err
		}
	}
	var fresh, views []*span
	for _, call := range calls {
		if call.isCall && call.resumes == nil {
			fresh = append(fresh, call)
		} else {
			views = append(views, call)
		}
	}
	if err := s.recordCalls(ctx, p, fresh, tasks, &rejected); err != nil {
		return rejected, err
	}
	if err := s.addViews(ctx, p, views, &rejected); err != nil {
		return rejected, err
	}
	return rejected, s.link(ctx, p, spans, tasks)
}

func (s *Service) recordCalls(ctx context.Context, p access.Principal, calls []*span, tasks tasks, rejected *Rejected) error {
	for group := range slices.Chunk(calls, callsAtOnce) {
		actions := make([]*receipts.Action, len(group))
		for i, call := range group {
			actions[i] = call.action(p.Name, tasks.of(call))
		}
		results, err := s.Ledger.Record(ctx, p, actions...)
		if err != nil {
			return fmt.Errorf("record tool calls: %w", err)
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

func (s *Service) addViews(ctx context.Context, p access.Principal, views []*span, rejected *Rejected) error {
	var counting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(viewsAtOnce)
	for _, view := range views {
		if view.resumes != nil {
			view.receipt = view.resumes.receipt()
		}
		group.Go(func() error {
			err := s.addView(ctx, p, view)
			counting.Lock()
			defer counting.Unlock()
			return rejected.absorb(view, err)
		})
	}
	return group.Wait()
}

// addView tells a receipt what a later span of its call adds: a reply, and after a pause, that the call has been made.
func (s *Service) addView(ctx context.Context, p access.Principal, view *span) error {
	call := view.wholeCall()
	for _, event := range view.events(&call) {
		if event.Kind == receipts.KindProgress && (view.resumes == nil || call.Ending.Waits()) {
			continue
		}
		event.ID = view.operation + "-" + string(event.Kind)
		result, err := s.Ledger.Report(ctx, p, view.receipt.String(), &event)
		if err != nil {
			return err
		}
		if result.Err != nil {
			return result.Err
		}
	}
	return nil
}

// fingerprint hashes a text first, so that the ledger does not scrub it.
func (s *Service) fingerprint(p access.Principal, text string) []byte {
	return s.Ledger.Operation(p, fmt.Sprintf("otel-%x", sha256.Sum256([]byte(text))))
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
	found, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([][]byte, error) { return importsdb.New(tx).ListKnownSpans(ctx, operations, tx.Tenant) })
	known := make(map[*span]bool, len(found))
	for _, operation := range found {
		known[byOperation[string(operation)]] = true
	}
	return slices.DeleteFunc(calls, func(call *span) bool { return known[call] }), err
}

// SweepJob forgets the spans of traces that are long over.
type SweepJob struct{}

// Kind names the job in the queue.
func (SweepJob) Kind() string { return "forget_spans" }

// Sweep works a SweepJob.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		return s.DB.InTenant(ctx, tenant.ID, func(tx *db.Tx) error {
			if err := importsdb.New(tx).DeleteOldSpanLinks(ctx, tx.Tenant, tx.Now.Add(-linksLast)); err != nil {
				return fmt.Errorf("forget old spans: %w", err)
			}
			if err := importsdb.New(tx).DeleteOldSpanSeams(ctx, tx.Tenant, tx.Now.Add(-linksLast)); err != nil {
				return fmt.Errorf("forget old seams: %w", err)
			}
			if err := importsdb.New(tx).DeleteOldSpanTwins(ctx, tx.Tenant, tx.Now.Add(-twinsLast)); err != nil {
				return fmt.Errorf("forget the calls that met no twin: %w", err)
			}
			if err := importsdb.New(tx).DeleteOldSpanPauses(ctx, tx.Tenant, tx.Now.Add(-pausesLast)); err != nil {
				return fmt.Errorf("forget old pauses: %w", err)
			}
			return nil
		})
	})
}
