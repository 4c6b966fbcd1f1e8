package inbox

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Rereading is what became of a tool's earlier replies once a rule was saved.
type Rereading struct {
	Understood int // They now read differently.
	Withheld   int // No elevation covers them, so they were not read.
}

// ReadAgain applies the saved rules to the replies on which a rule was tried, and to all of its tool's that are in the inbox, under
// whatever cause. A receipt that now reads differently gets a new version, and the earlier ones keep the reading that they were given.
func (s *Service) ReadAgain(ctx context.Context, p access.Principal, rule replies.Rule) (done Rereading, err error) {
	actions, err := asRuleWriter(ctx, s, p, func(d *snapshot) ([]id.Action, error) { return s.reachedBy(ctx, d, &rule) })
	if err != nil {
		return done, err
	}
	ctx = context.WithoutCancel(ctx)
	for slice := range slices.Chunk(actions, sliceSize) {
		opened, withheld, err := s.openReplies(ctx, p, &rule, slice)
		if err != nil {
			return done, err
		}
		done.Withheld += withheld
		err = s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
			for i := range opened {
				record, err := tx.Whole(ctx, opened[i].ID)
				if err != nil {
					return err
				}
				entry, isNews := tx.Recorder().ReadRepliesAgain(&record, tx.Author(p))
				if !isNews {
					continue
				}
				if err := tx.Add(ctx, record.ID, entry); err != nil {
					return err
				}
				done.Understood++
			}
			return nil
		})
		if err != nil {
			return done, err
		}
	}
	return done, nil
}

// reachedBy lists the receipts that a rule may be for, once each.
func (s *Service) reachedBy(ctx context.Context, d *snapshot, rule *replies.Rule) (actions []id.Action, _ error) {
	recent, err := s.recentReplies(ctx, d, rule)
	if err != nil {
		return nil, err
	}
	for i := range recent {
		actions = append(actions, recent[i].ID)
	}
	groups, err := inboxdb.New(d).ListAllGroups(ctx, d.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list the inbox: %w", err)
	}
	for _, group := range groups {
		sample, err := sampleOf(ctx, d.Tx, group)
		if err != nil {
			return nil, err
		}
		if !isFor(rule, &sample) && group.Cause != string(receipts.Orphan) { // Orphans go by their key, whatever their tool.
			continue
		}
		items, err := itemsIn(ctx, d.Tx, group, int32(mostDecided-len(actions)), 0)
		if err != nil {
			return nil, err
		}
		for i := range items {
			actions = append(actions, items[i].ActionID)
		}
	}
	slices.SortFunc(actions, func(a, b id.Action) int { return bytes.Compare(a[:], b[:]) })
	return slices.Compact(actions), nil
}
