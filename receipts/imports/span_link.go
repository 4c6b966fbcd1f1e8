package imports

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// link joins receipts across requests. A span ends before its parent does, so a call is often recorded
// before it is known whether its parent is a call too. The lock orders requests that arrive together.
func (s *Service) link(ctx context.Context, p access.Principal, spans []*span, tasks tasks) error {
	links, parents := s.linksOf(p, spans)
	for task := range tasks.byTrace { // Kept as a span would be, so that a later request finds it.
		fingerprint := s.Ledger.Operation(p, task)
		links.Spans, links.Parents = append(links.Spans, fingerprint), append(links.Parents, fingerprint)
	}
	if parents == nil && !slices.ContainsFunc(spans, func(one *span) bool { return !one.receipt.IsZero() }) {
		return nil
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		if err := importsdb.New(tx).InsertSpanLinks(ctx, links); err != nil {
			return fmt.Errorf("keep the spans' parents: %w", err)
		}
		if err := importsdb.New(tx).InsertSpanSeams(ctx, seamRows(tx.Tenant, links.Now, spans)); err != nil {
			return fmt.Errorf("keep the calls' seams: %w", err)
		}
		if err := s.noteTwins(ctx, tx.Tx, p, spans); err != nil {
			return err
		}
		if err := s.notePauses(ctx, tx.Tx, p, spans); err != nil {
			return err
		}
		return liftChildren(ctx, tx.Tx, parents)
	})
}

// linksOf leads from each span that has no receipt of its own to the one that stands for it. It also lists the operations
// whose children may have to move.
func (s *Service) linksOf(p access.Principal, spans []*span) (links importsdb.InsertSpanLinksParams, parents [][]byte) {
	links = importsdb.InsertSpanLinksParams{TenantID: p.Tenant.ID, Now: s.DB.Now()}
	asked := map[string]bool{"": true}
	for _, one := range spans {
		switch {
		case one.resumes != nil:
			links.Spans, links.Parents = append(links.Spans, s.Ledger.Operation(p, one.operation)), append(links.Parents, one.resumes.operation)
		case one.isCall:
			if parent := one.partOf(); !asked[parent] {
				asked[parent], parents = true, append(parents, s.Ledger.Operation(p, parent))
			}
		case one.parentOperation != "" || !one.receipt.IsZero(): // A root that joined a receipt must be known again.
			links.Spans = append(links.Spans, s.Ledger.Operation(p, one.operation))
			links.Parents = append(links.Parents, s.Ledger.Operation(p, cmp.Or(one.parentOperation, one.operation+" has no parent")))
		}
	}
	return links, append(parents, links.Spans...)
}

func liftChildren(ctx context.Context, tx *db.Tx, parents [][]byte) error {
	children, err := importsdb.New(tx).ListChildrenToLift(ctx, parents, tx.Tenant, mostAncestors)
	if err != nil {
		return fmt.Errorf("find the receipts whose parent is no call: %w", err)
	}
	for _, child := range children {
		if err := importsdb.New(tx).LiftChild(ctx, child.Ancestor, tx.Tenant, id.Action(child.Action)); err != nil {
			return fmt.Errorf("give a receipt its parent: %w", err)
		}
	}
	return nil
}
