package audit

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Selection chooses receipts to list or export. They must match all that is set.
type Selection struct {
	Finding      Finding
	Like         string       // A receipt's id or reference,
	Trait        search.Field // and what the others must share with it.
	Incident     string
	Task         string
	From, Before time.Time
}

// query spells a selection as the API takes it.
func (s *Selection) query() string {
	values := url.Values{}
	for name, value := range map[string]string{"finding": string(s.Finding), "like": s.Like, "same": string(s.Trait), "incident": s.Incident, "task": s.Task} {
		if value != "" {
			values.Set(name, value)
		}
	}
	for name, moment := range map[string]time.Time{"from": s.From, "before": s.Before} {
		if !moment.IsZero() {
			values.Set(name, moment.UTC().Format(time.RFC3339Nano))
		}
	}
	return cmp.Or(values.Encode(), "all")
}

// OverdueCase is as much of a case as an auditor sees.
type OverdueCase struct {
	Reference, Receipt id.Reference // A case need not be about a receipt.
	Due                time.Time
}

// Found is one page of a selection.
type Found struct {
	browse.Page
	Cases []OverdueCase // For that finding: those that have waited longest.
}

// Select lists the receipts of a selection, newest first.
func (s *Service) Select(ctx context.Context, p access.Principal, selection Selection, cursor string) (found Found, err error) {
	if err := p.Require(role.Audit); err != nil {
		return found, err
	}
	filter := s.filter(ctx, selection)
	filter.Cursor = cursor
	if found.Page, err = s.Browse.List(ctx, p, filter); err != nil || selection.Finding != OverdueCases || cursor != "" {
		return found, err
	}
	overdue, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]casesdb.Case, error) { return listOverdue(ctx, tx, browse.DefaultPage) })
	for _, row := range overdue {
		found.Cases = append(found.Cases, OverdueCase{id.Reference(row.Reference), id.Reference(row.Receipt), *row.DueAt})
	}
	return found, err
}

func (s *Service) filter(ctx context.Context, selection Selection) browse.Filter {
	return browse.Filter{Task: selection.Task, From: selection.From, Before: selection.Before, Among: func(tx *db.Tx) (search.Query, error) {
		found, err := s.withFinding(ctx, tx, selection.Finding)
		if err != nil {
			return search.Query{}, err
		}
		alike, err := s.like(ctx, tx, selection.Like, selection.Trait)
		if err != nil {
			return search.Query{}, err
		}
		linked, err := s.inIncident(ctx, tx, selection.Incident)
		return search.All(found, alike, linked), err
	}}
}

func (s *Service) withFinding(ctx context.Context, tx *db.Tx, finding Finding) (search.Query, error) {
	terms := s.Ledger.Terms(tx.Tenant)
	switch pattern := finding.Pattern(); {
	case finding == "":
		return search.All(), nil
	case pattern.Finding == "":
		return search.Query{}, fault.InvalidField("finding", "“%.40s” is not a finding.", finding)
	case finding != OverdueCases:
		return pattern.query(terms), nil
	}
	overdue, err := listOverdue(ctx, tx, MostCounted)
	if err != nil {
		return search.Query{}, err
	}
	actions := make([]uuid.UUID, len(overdue))
	for i := range overdue {
		actions[i] = overdue[i].ActionID.UUID()
	}
	rows, err := tx.ListActionsByID(ctx, actions, tx.Tenant)
	var each []search.Query
	for _, row := range rows {
		each = append(each, search.Numbered(row.Number))
	}
	return search.Any(each...), err
}

func (s *Service) like(ctx context.Context, tx *db.Tx, name string, trait search.Field) (search.Query, error) {
	if name == "" {
		return search.All(), nil
	}
	if !slices.Contains(search.Traits, trait) {
		return search.Query{}, fault.InvalidField("same", "Choose tool, agent version or authority.")
	}
	row, err := s.Ledger.Find(ctx, tx, name)
	if err != nil {
		return search.Query{}, err
	}
	heads, err := ledger.LoadHeads(ctx, tx, []store.Action{row})
	if err != nil {
		return search.Query{}, err
	}
	term, recorded := s.Ledger.Terms(tx.Tenant).OfTrait(trait, &heads[0].Opening.Entry)
	if !recorded {
		return search.Query{}, fault.InvalidField("same", "This receipt records no %s.", strings.ToLower(view.Humane(string(trait))))
	}
	return search.Has(term), nil
}

func (s *Service) inIncident(ctx context.Context, tx *db.Tx, name string) (search.Query, error) {
	if name == "" {
		return search.All(), nil
	}
	file, err := readIncident(ctx, tx, name)
	if err != nil {
		return search.Query{}, err
	}
	rows, err := tx.ListActionsByID(ctx, file.cited(), tx.Tenant)
	var each []search.Query
	for _, row := range rows {
		each = append(each, search.Numbered(row.Number))
	}
	return search.Any(each...), err
}
