package browse

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/mailbox"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// The limits on a list.
const (
	DefaultPage = 50
	LargestPage = 200
	longestText = 600
	mostWords   = 12
)

// Filter narrows a list. Its zero value is every receipt that the reader may see.
type Filter struct {
	Text         string            // A reference, an id of any kind, a person, a target, or words.
	Statuses     []receipts.Status // Any of them.
	Flags        []receipts.Flag   // All of them.
	Type         string
	WritesOnly   bool // Leaves out look-ups, unless Type asks for them.
	Agent        string
	Task         string
	Owner        string
	Mine         bool // The reader is the owner, under any address of theirs.
	From, Before time.Time
	Cursor       string // The NextCursor of the page before.
	Limit        int

	// Among narrows the list to a set that a use case defines, such as a finding.
	Among func(*db.Tx) (search.Query, error)
}

// Page is one page of a list, newest first.
type Page struct {
	paging.Page[view.Receipt]
	Empty bool // The tenant has no receipt at all.
}

func (f *Filter) check(p access.Principal) error {
	rights := view.RightsOf(p)
	if rights.Layers == view.Nowhere && rights.Check == view.Nowhere {
		return fault.New(fault.Forbidden, "Your role does not read receipts.")
	}
	var wrong fault.Fields
	if f.Text = strings.TrimSpace(f.Text); len(f.Text) > longestText || len(strings.Fields(f.Text)) > mostWords {
		wrong.Add("q", "Search for at most %d words.", mostWords)
	}
	if rights.Layers == view.Nowhere && f.Text+f.Type+f.Agent+f.Task+f.Owner != "" {
		return fault.New(fault.Forbidden, "A verifier key can filter only by status, flag and time.")
	}
	for i, status := range f.Statuses {
		if f.Statuses[i] = receipts.Status(strings.ToUpper(string(receipts.Code(status)))); !slices.Contains(receipts.Statuses, f.Statuses[i]) {
			wrong.Add("status", "%q is not a status.", status)
		}
	}
	for i, flag := range f.Flags {
		if f.Flags[i] = receipts.Code(flag); !slices.Contains(receipts.Flags, f.Flags[i]) {
			wrong.Add("flag", "%q is not a flag.", flag)
		}
	}
	if f.Limit = cmp.Or(f.Limit, DefaultPage); f.Limit < 1 || f.Limit > LargestPage {
		wrong.Add("limit", "Ask for 1 to %d receipts at a time.", LargestPage)
	}
	return wrong.Err()
}

// List finds the receipts that match a filter. A search for a person also looks where an elevation reaches, and logs what it finds only there.
func (s *Service) List(ctx context.Context, p access.Principal, filter Filter) (Page, error) {
	var looks map[id.Elevation][]access.Look
	page, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (Page, error) {
		rows, page, err := s.match(ctx, tx, p, &filter)
		if err != nil {
			return page, err
		}
		if looks, err = s.unmasked(ctx, tx, p, filter, rows); err != nil {
			return page, err
		}
		page.Items, err = lines(ctx, s.Ledger, tx, p, rows)
		return page, err
	})
	if err != nil {
		return Page{}, err
	}
	if err := s.Access.LogLooks(ctx, p, looks); err != nil {
		return Page{}, err
	}
	return page, nil
}

// Match is List for a use case that makes its own views. It gives the rows, and the page without its items. It uses no elevation.
func (s *Service) Match(ctx context.Context, tx *db.Tx, p access.Principal, filter Filter) ([]store.Action, Page, error) {
	p.Elevations = nil
	return s.match(ctx, tx, p, &filter)
}

func (s *Service) match(ctx context.Context, tx *db.Tx, p access.Principal, filter *Filter) (rows []store.Action, page Page, err error) {
	if err := filter.check(p); err != nil {
		return nil, page, err
	}
	terms := s.Ledger.Terms(p.Tenant.ID)
	before, err := filter.start(tx, terms.Hasher)
	if err != nil {
		return nil, page, err
	}
	period, err := filter.period(ctx, tx, terms)
	if err != nil {
		return nil, page, err
	}
	query, err := s.query(ctx, tx, p, filter)
	if err != nil {
		return nil, page, err
	}
	numbers, err := search.All(period, query).Find(ctx, tx, 0, before, filter.Limit+1)
	if err != nil {
		return nil, page, err
	}
	numbers, page.NextCursor = paging.Cut(numbers, filter.Limit, func(last int64) string { return string(terms.Hasher.Cursor(last)) })
	page.Empty = tx.Followed.Receipts == 0
	rows, err = tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	return rows, page, err
}

func (s *Service) query(ctx context.Context, tx *db.Tx, p access.Principal, f *Filter) (search.Query, error) {
	rights, terms := view.RightsOf(p), s.Ledger.Terms(tx.Tenant)
	all := []search.Query{Within(max(rights.Layers, rights.Check), p, terms)}
	if f.Mine {
		all = append(all, Within(view.Owned, p, terms))
	}
	if f.Among != nil {
		among, err := f.Among(tx)
		if err != nil {
			return search.Query{}, err
		}
		all = append(all, among)
	}
	actionType := receipts.Code(f.Type)
	if lookups := search.Has(terms.Lookups()); actionType == receipts.LookupType {
		all, actionType = append(all, lookups), ""
	} else if f.WritesOnly {
		all[0] = all[0].Without(lookups)
	}
	for field, value := range map[search.Field]string{
		search.Type: actionType, search.Agent: f.Agent, search.Task: f.Task, search.Owner: mailbox.OrText(f.Owner),
	} {
		if strings.TrimSpace(value) != "" {
			all = append(all, search.Has(terms.Of(field, value)))
		}
	}
	for _, flag := range f.Flags {
		all = append(all, search.Has(terms.Of(search.Flag, string(flag))))
	}
	var statuses []search.Query
	for _, status := range f.Statuses {
		statuses = append(statuses, search.Has(terms.Of(search.Status, string(status))))
	}
	if statuses != nil {
		all = append(all, search.Any(statuses...))
	}
	if f.Text == "" {
		return search.All(all...), nil
	}
	text, err := s.matching(ctx, tx, p, f.Text)
	return search.All(append(all, text)...), err
}

// matching is the receipts that a typed text finds for a principal.
func (s *Service) matching(ctx context.Context, tx *db.Tx, p access.Principal, typed string) (search.Query, error) {
	terms := s.Ledger.Terms(tx.Tenant)
	inReach, err := s.peopleInReach(ctx, tx, p)
	if err != nil {
		return search.Query{}, err
	}
	byName := map[string][]search.Query{}
	for _, name := range search.Identifiers(typed) {
		one, err := s.named(ctx, tx, name)
		if err != nil {
			return search.Query{}, err
		}
		byName[name] = []search.Query{one}
	}
	return terms.Text(typed, func(value string) search.Query {
		listed := search.All(search.Any(search.Has(terms.Of(search.Person, value)), terms.Typed(value)), inReach())
		if view.RightsOf(p).People == view.Recorded { // An agent sees only those whom it supplied.
			listed = listed.Without(search.Has(terms.Of(search.Added, value)))
		}
		return search.Any(append(byName[value], listed)...)
	}), nil
}

// Within is the receipts that lie in a principal's reach.
func Within(reach view.Reach, p access.Principal, terms search.Terms) search.Query {
	switch reach {
	case view.Everywhere:
		return search.All()
	case view.Owned:
		var owned []search.Query
		for _, address := range p.Addresses() {
			owned = append(owned, search.Has(terms.Of(search.Owner, address)))
		}
		return search.Any(owned...)
	case view.Recorded:
		return search.Has(terms.Of(search.Key, p.Name))
	default:
		return search.Any()
	}
}
