package corrections

import (
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// askColleagues tells each member who could confirm a correction that it waits.
func (s *Service) askColleagues(ctx context.Context, tx *ledger.Tx, c *proposal, record *receipts.Record) error {
	reviewers, err := c.reviewers(ctx, tx.Tx, record)
	if err != nil {
		return err
	}
	for _, member := range reviewers {
		err := s.mailMember(ctx, tx, c, member.Email, "waits for a second person",
			"It would make a receipt done, so it takes effect only when someone who did not propose it confirms it.")
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) tellProposer(ctx context.Context, tx *ledger.Tx, c *proposal, declinedBy access.Principal) error {
	if declinedBy.Party == c.Warrant.Proposer.Party {
		return nil
	}
	members, err := access.Team(ctx, tx.Tx)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(members, func(m access.Member) bool { return id.Party(m.ID) == c.Warrant.Proposer.Party && m.IsPresent(tx.Now) })
	if at < 0 {
		return nil
	}
	return s.mailMember(ctx, tx, c, members[at].Email, "was declined", "The receipt stays as it was. The correction's page says why.")
}

// mailMember sends a reference and fixed words. Mail is not private.
func (s *Service) mailMember(ctx context.Context, tx *ledger.Tx, c *proposal, to, news, more string) error {
	if to == "" {
		return nil
	}
	tenant, err := access.TenantOf(ctx, tx.Tx)
	if err != nil {
		return err
	}
	news = fmt.Sprintf("Correction %s %s", c.Warrant.Reference, news)
	return s.Outbox.Post(ctx, tx.Tx, outbox.Letter{
		To: to, Subject: tenant.Name + ": " + news, Paragraphs: []string{news + ".", more},
		Button: outbox.Button{Label: "Read the correction", URL: s.Access.ConsoleURL(tenant) + "/corrections/" + string(c.Warrant.Reference)},
	})
}
