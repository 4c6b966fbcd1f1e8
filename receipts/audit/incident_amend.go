package audit

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Rename gives an open incident another title. Its reference stays, and its history keeps the earlier titles.
func (s *Service) Rename(ctx context.Context, p access.Principal, name, title string) error {
	return s.change(ctx, p, name, request{Kind: kindRenamed, Title: title}, func(c *change) error {
		if title = c.Words(ctx, "title", c.asked.Title, c.records); stored.Of(words{title}) != c.events[c.titled()].Words {
			c.event = event{Kind: kindRenamed, Words: words{title}}
		}
		return nil
	})
}

// Cancel closes an incident that was opened by mistake, as the principal saw it at a version. Its receipts are no longer kept for it.
func (s *Service) Cancel(ctx context.Context, p access.Principal, name string, version int, reason string) error {
	return s.change(ctx, p, name, request{Kind: kindCancelled, Grounds: reason}, func(c *change) error {
		if version != len(c.events) {
			return fault.New(fault.Conflict, "This incident has changed since you opened the page. Read it again before you cancel it.")
		}
		alone, err := c.checkCanceller(ctx, p)
		if err != nil {
			return err
		}
		c.event = event{Kind: kindCancelled, Facts: facts{Alone: alone}, Words: words{c.Words(ctx, "grounds", c.asked.Grounds, c.records)}}
		return auditdb.New(c.Tx).CloseIncident(ctx, c.Tx.Now, c.TenantID, c.ID)
	})
}

// checkCanceller lets anyone take back what only they have touched. Any other incident takes an
// auditor who could sign it off, or cancelling would be a way round the sign-off.
func (c *change) checkCanceller(ctx context.Context, p access.Principal) (notIndependent bool, _ error) {
	if !slices.ContainsFunc(c.events, func(e pastEvent) bool { return e.Facts.By != p.Party }) {
		return false, nil
	}
	if !p.Roles.Can(role.SignOff) {
		c.Add("", "Somebody else opened this incident or has worked on it, so only an auditor can cancel it.")
		return false, nil
	}
	own, err := c.ownWork(ctx, c.Tx.Tx, p)
	if err != nil {
		return false, err
	}
	if own != "" && !c.Tx.Author(p).Alone {
		c.Add("", "Nobody cancels an incident about their own work. %s Ask another auditor.", own)
	}
	return own != "", nil
}

// titled is the index of the event that gave the incident its present title.
func (f *storedIncident) titled() (latest int) {
	for i := range f.events {
		if f.events[i].Kind == kindRenamed {
			latest = i
		}
	}
	return latest
}

func (f *storedIncident) isCancelled() bool { return f.events[len(f.events)-1].Kind == kindCancelled }
