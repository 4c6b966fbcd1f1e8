package inbox

import (
	"context"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/db/store/overviewdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Tab is one view of the inbox.
type Tab string

// The tabs. Unassigned holds whatever no present owner or staff member would find under Mine.
const (
	Mine       Tab = "mine"
	Unassigned Tab = "unassigned"
	Everyones  Tab = "everyone"
	SnoozedTab Tab = "snoozed"
)

// PageSize is how many groups, or items, a page lists.
const PageSize = 25

// Filter chooses a page of the inbox.
type Filter struct {
	Tab   Tab
	Cause receipts.Cause // Empty for any.
	Skip  int
}

// Inbox is a page of groups: the overdue first, then the more harmful, then the older.
type Inbox struct {
	Groups              []Group
	AllGroups, AllItems int
	VerifiedToday       int
	Alerts              []Alerts // They have no owner, so Mine only counts them among the unassigned.
	Unassigned          int      // Under Mine: how many rows wait for an owner.
}

// Alerts are the open alerts of one kind.
type Alerts struct {
	Kind checks.AlertKind
	checks.AlertPage
}

// Selection names a group as its reader saw it, so that a decision cannot cover what they did not see.
type Selection struct {
	Group int64
	State State
	Size  int
	Seen  int64  // The size of the log then.
	Only  string // The reference of one receipt in the group, or empty for them all.
}

// Group is a row of the inbox, told through its most pressing item.
type Group struct {
	Selection
	view.Concern
	Cause      receipts.Cause
	Urgent     bool
	Due, Wakes time.Time
}

// Count is how many rows the principal's own inbox has.
func (s *Service) Count(ctx context.Context, p access.Principal) (int64, error) {
	if err := p.Require(role.ManageOutcomes); err != nil || p.Email == "" {
		return 0, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (int64, error) {
		return inboxdb.New(tx).CountOwnGroups(ctx, tx.Tenant, ownerKeys(s.Ledger.Terms(tx.Tenant).Hasher, p.Addresses()))
	})
}

// Inbox reads a page of groups. Its cost does not grow with the receipts, or with the items in a group.
func (s *Service) Inbox(ctx context.Context, p access.Principal, filter Filter) (Inbox, error) {
	return read(ctx, s, p, role.ManageOutcomes, func(d *snapshot) (inbox Inbox, err error) {
		query, err := d.query(ctx, p, filter)
		if err != nil {
			return inbox, err
		}
		rows, err := inboxdb.New(d).ListGroups(ctx, query)
		if err != nil {
			return inbox, err
		}
		for _, row := range rows {
			group, err := d.group(ctx, p, row.Group, inboxdb.Item{ActionID: row.ActionID, DueAt: row.DueAt, WakesAt: row.WakesAt})
			if err != nil {
				return inbox, err
			}
			inbox.Groups, inbox.AllGroups, inbox.AllItems = append(inbox.Groups, group), int(row.AllGroups), int(row.AllItems)
		}
		if err := d.addUnowned(ctx, p, filter, &inbox); err != nil {
			return inbox, err
		}
		today, err := overviewdb.New(d).ListDailyStatuses(ctx, d.Tenant, dayOf(d.Now))
		for _, row := range today {
			if receipts.Status(row.Status) == receipts.IndependentlyVerified {
				inbox.VerifiedToday += int(row.Receipts)
			}
		}
		return inbox, err
	})
}

func (d *snapshot) addUnowned(ctx context.Context, p access.Principal, filter Filter, inbox *Inbox) error {
	if filter.Tab == SnoozedTab || filter.Cause != "" || filter.Skip > 0 {
		return nil
	}
	for _, kind := range checks.AlertKinds {
		page, err := checks.OpenAlerts(ctx, d.Tx, kind, checks.AlertID{})
		if err != nil {
			return err
		}
		if len(page.Items) > 0 {
			inbox.Alerts = append(inbox.Alerts, Alerts{kind, page})
		}
	}
	if filter.Tab != Mine {
		return nil
	}
	inbox.Unassigned, inbox.Alerts = len(inbox.Alerts), nil
	query, err := d.query(ctx, p, Filter{Tab: Unassigned})
	if err != nil {
		return err
	}
	query.Most = 1
	rows, err := inboxdb.New(d).ListGroups(ctx, query)
	if len(rows) > 0 {
		inbox.Unassigned += int(rows[0].AllGroups)
	}
	return err
}

func (d *snapshot) query(ctx context.Context, p access.Principal, filter Filter) (query inboxdb.ListGroupsParams, err error) {
	query = inboxdb.ListGroupsParams{
		TenantID: d.Tenant, State: string(Open), Owners: []int64{}, Others: true, Cause: string(filter.Cause),
		Now: d.Now, Most: PageSize, Skip: offset(filter.Skip),
	}
	if filter.Cause != "" && !slices.Contains(Causes, filter.Cause) {
		return query, fault.InvalidField("cause", "%q is not a cause.", filter.Cause)
	}
	switch filter.Tab {
	case Mine:
		query.Others, query.Owners = false, append(query.Owners, ownerKeys(d.hasher, p.Addresses())...)
	case Unassigned:
		var team []access.Principal
		team, err = teamOf(ctx, d.Tx, p.Tenant)
		for _, member := range team {
			query.Owners = append(query.Owners, ownerKeys(d.hasher, member.Addresses())...)
		}
	case SnoozedTab:
		query.State = string(Snoozed)
	case Everyones:
	default:
		err = fault.InvalidField("tab", "%q is not a tab of the inbox.", filter.Tab)
	}
	return query, err
}

var errStale = fault.New(fault.Conflict, "This has changed since you saw it, so nothing was decided. Look at it again.")

// Group reads what a selection names, and refuses one that is stale.
func (s *Service) Group(ctx context.Context, p access.Principal, chosen Selection) (Group, error) {
	return read(ctx, s, p, role.ManageOutcomes, func(d *snapshot) (Group, error) {
		items, err := s.selected(ctx, d.Tx, chosen, 1)
		if err != nil {
			return Group{}, err
		}
		group, err := d.group(ctx, p, groupOfOne(&items[0]), items[0])
		group.Selection = chosen
		return group, err
	})
}
