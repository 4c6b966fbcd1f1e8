package inbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	digestHour    = 7  // In each member's zone.
	longestDigest = 20 // Groups.
)

// news is what the members in one zone have not been told of, as of their latest morning.
type news struct {
	zone    say.Zone
	morning time.Time
	groups  []inboxdb.Group
	alerts  int64
}

func (n news) isAny() bool { return len(n.groups) > 0 || n.alerts > 0 }

func latestMorning(now time.Time, zone say.Zone) time.Time {
	year, month, day := now.In(zone.Location()).Date()
	if today := time.Date(year, month, day, digestHour, 0, 0, 0, zone.Location()); !today.After(now) {
		return today
	}
	return time.Date(year, month, day-1, digestHour, 0, 0, 0, zone.Location())
}

// newsFor has an item for each zone that the team is in.
func newsFor(ctx context.Context, tx *db.Tx, team []access.Principal) (all []news, err error) {
	for _, member := range team {
		n := news{zone: member.Zone(), morning: latestMorning(tx.Now, member.Zone())}
		if slices.ContainsFunc(all, func(other news) bool { return other.zone == n.zone }) {
			continue
		}
		if n.alerts, err = inboxdb.New(tx).CountUntoldAlerts(ctx, tx.Tenant, n.morning, string(n.zone)); err != nil {
			return nil, fmt.Errorf("count new alerts: %w", err)
		}
		if n.groups, err = inboxdb.New(tx).ListUntoldGroups(ctx, tx.Tenant, string(n.zone), n.morning); err != nil {
			return nil, fmt.Errorf("list the piles that have grown: %w", err)
		}
		all = append(all, n)
	}
	return all, nil
}

// sendDigests gives each member one mail a day, in their own morning, of the groups that have grown since their last.
func (s *Service) sendDigests(ctx context.Context, tenant access.Tenant) error {
	if s.Outbox == nil {
		return nil
	}
	due, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) ([]news, error) {
		team, err := teamOf(ctx, tx, tenant)
		if err != nil {
			return nil, err
		}
		return newsFor(ctx, tx, team)
	})
	if err != nil || !slices.ContainsFunc(due, news.isAny) {
		return err
	}
	return s.withPost(ctx, tenant, func(p *post) error {
		all, err := newsFor(ctx, p.Tx, p.team) // Again, now that no other server can be sending it.
		if err != nil || all == nil {
			return err
		}
		for _, n := range all {
			if err := p.sendNews(ctx, n); err != nil {
				return err
			}
		}
		earliest := slices.MinFunc(all, func(a, b news) int { return a.morning.Compare(b.morning) })
		return inboxdb.New(p).MarkGroupsTold(ctx, earliest.morning, p.Tenant)
	})
}

func (p *post) sendNews(ctx context.Context, n news) error {
	slices.SortFunc(n.groups, func(a, b inboxdb.Group) int { return cmp.Compare(b.Harm, a.Harm) })
	byMember := map[string][]inboxdb.Group{}
	for _, group := range n.groups {
		if group.AlarmedAt != nil && !group.GrewAt.After(*group.AlarmedAt) {
			continue
		}
		for _, member := range p.answerFor(group) {
			byMember[member.Email] = append(byMember[member.Email], group)
		}
	}
	for _, member := range p.team {
		if member.Zone() != n.zone {
			continue
		}
		if err := p.digest(ctx, member, byMember[member.Email], n.alerts); err != nil {
			return err
		}
	}
	return inboxdb.New(p).SaveDigest(ctx, p.Tenant, string(n.zone), n.morning)
}

func (p *post) digest(ctx context.Context, member access.Principal, groups []inboxdb.Group, alerts int64) error {
	if groups == nil && alerts == 0 {
		return nil
	}
	letter := outbox.Letter{To: member.Email, Subject: "New in your inbox at " + p.tenant.Name, Button: p.button("Open the inbox", "/inbox")}
	for _, group := range groups[:min(len(groups), longestDigest)] {
		record, err := sampleOf(ctx, p.Tx, group)
		if err != nil {
			return err
		}
		told, err := p.tell(ctx, &record, group)
		if err != nil {
			return err
		}
		letter.Paragraphs = append(letter.Paragraphs, told)
	}
	if alerts > 0 {
		letter.Paragraphs = append(letter.Paragraphs, fmt.Sprintf("New alerts of effects without a receipt, or of silent agents: %d.", alerts))
	}
	if more := len(groups) - longestDigest; more > 0 {
		letter.Paragraphs = append(letter.Paragraphs, fmt.Sprintf("The inbox has %d more.", more))
	}
	return p.service.Outbox.Post(ctx, p.Tx, letter)
}
