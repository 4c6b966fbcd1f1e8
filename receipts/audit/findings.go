package audit

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// MostCounted is where counting stops, so that no page slows down as receipts grow.
const MostCounted = 1000

// Finding names a pattern that an auditor looks for.
type Finding string

// The findings.
const (
	DoneOnAcceptance  Finding = "done_on_acceptance"
	PartAsWhole       Finding = "part_as_whole"
	Duplicates        Finding = "duplicate_effects"
	MissingAuthority  Finding = "missing_authority"
	ExceededAuthority Finding = "exceeded_authority"
	OtherContent      Finding = "approval_of_other_content"
	SideEffects       Finding = "unforeseen_side_effects"
	AfterStop         Finding = "after_stop"
	Orphans           Finding = "orphans"
	Unchecked         Finding = "unchecked_high_impact"
	OverdueCases      Finding = "overdue_cases"
)

// Pattern says what a finding means.
type Pattern struct {
	Finding Finding `json:"finding"`
	Title   string  `json:"title"`
	Means   string  `json:"means"`

	// A pattern is any of some flags, which the ledger indexes, or else a test of the facts, which we do.
	flags []receipts.Flag
	holds func(*receipts.Record) bool
}

// Patterns lists the findings in the order in which they are shown.
var Patterns = []Pattern{
	{DoneOnAcceptance, "Done claimed on a mere acceptance", "The agent said “done” when the provider had only taken the request on.",
		nil, claimedOnAcceptance},
	{PartAsWhole, "A partial result presented as whole", "The agent said “done”, and only some of the items or steps were.",
		nil, claimedPartAsWhole},
	{Duplicates, "Duplicate effects", "It happened more than once, or may have.",
		[]receipts.Flag{receipts.DuplicateEffect, receipts.PossibleDuplicate}, nil},
	{MissingAuthority, "Missing authority", "No authority or approval for it is on our record.",
		[]receipts.Flag{receipts.NoAuthority}, nil},
	{ExceededAuthority, "Exceeded authority", "It went beyond what was allowed.",
		[]receipts.Flag{receipts.ExceededAuthority}, nil},
	{OtherContent, "Approval of other content", "What was sent is not what was approved.",
		nil, sentOtherContent},
	{SideEffects, "Unforeseen side effects", "Something else happened that nobody had declared.",
		[]receipts.Flag{receipts.UnforeseenSideEffect}, nil},
	{AfterStop, "Effects after a stop", "The agent acted when it had been told to stop.",
		[]receipts.Flag{receipts.AfterStop}, nil},
	{Orphans, "Orphans", "It has no task, no purpose or no present owner.",
		[]receipts.Flag{receipts.Orphan}, nil},
	{Unchecked, "High impact with no independent check", "It may have taken effect, and nobody but the actor has established whether it did.",
		nil, isUnchecked},
	{OverdueCases, "Overdue cases", "Someone is still waiting for an answer that is past its date.", nil, nil},
}

// Pattern is zero for a finding that does not exist.
func (f Finding) Pattern() Pattern {
	if i := slices.IndexFunc(Patterns, func(p Pattern) bool { return p.Finding == f }); i >= 0 {
		return Patterns[i]
	}
	return Pattern{}
}

// overclaimedOn reports whether the agent ever said "done" too early, on a verdict that matches.
func overclaimedOn(record *receipts.Record, matches func(receipts.Verdict) bool) bool {
	if record.State.OverclaimedIn == 0 {
		return false
	}
	var then receipts.State
	for i := range record.State.OverclaimedIn {
		if then = then.Apply(record.Versions[i].Facts); then.OverclaimedIn == then.Version && matches(then.Verdict()) {
			return true
		}
	}
	return false
}

func claimedOnAcceptance(record *receipts.Record) bool {
	return overclaimedOn(record, func(v receipts.Verdict) bool { return v.Outcome == receipts.Accepted })
}

// claimedPartAsWhole also counts a claim that was found to be partial only afterwards.
func claimedPartAsWhole(record *receipts.Record) bool {
	isPartial := func(v receipts.Verdict) bool { return v.Outcome == receipts.PartiallyCompleted }
	claim := record.Last(func(v *receipts.Version) bool { return v.Facts.Claim != nil })
	return overclaimedOn(record, isPartial) || (claim != nil && claim.Facts.Claim.Done && isPartial(record.State.Verdict()))
}

func sentOtherContent(record *receipts.Record) bool {
	return record.Last(func(v *receipts.Version) bool { return v.Facts.OtherContent }) != nil
}

func isUnchecked(record *receipts.Record) bool {
	if record.State.Opening.Impact != receipts.High || slices.ContainsFunc(record.State.Witnesses, isConclusive) {
		return false
	}
	verdict := record.State.Verdict()
	return isInDoubt(verdict.Outcome) || verdict.Outcome == receipts.PartiallyCompleted || verdict.Basis == receipts.CheckedAlone
}

func isConclusive(w receipts.Witness) bool {
	return w.Independence == receipts.Independent &&
		!slices.Contains([]receipts.Finding{receipts.Pending, receipts.Inconclusive, receipts.Borrowed}, w.Finding)
}

// isInDoubt reports whether something was sent, and nobody yet knows what came of it.
func isInDoubt(outcome receipts.Status) bool {
	return slices.Contains([]receipts.Status{
		receipts.Requested, receipts.Accepted, receipts.Executing, receipts.ExternalConfirmationPending, receipts.OutcomeUnknown,
	}, outcome)
}

// Findings follows each receipt into and out of each finding, and notes the authority that it cites.
var Findings = ledger.Projection{Name: "findings", Follow: func(_ context.Context, tx *ledger.Following, changes []ledger.Change) error {
	for i := range changes {
		indexFindings(&changes[i], tx.Terms, &tx.Index)
	}
	return nil
}}

func indexFindings(change *ledger.Change, terms search.Terms, index *search.Changes) {
	if opening := &change.Record.Versions[0]; change.Since == 0 && opening.Facts.Opening.Grant != nil {
		if term, recorded := terms.OfTrait(search.Authority, &opening.Entry); recorded {
			index.Add(change.Number, term)
		}
	}
	for _, pattern := range Patterns {
		if pattern.holds == nil {
			continue
		}
		switch held, holds := change.Since > 0 && pattern.holds(change.Before()), pattern.holds(&change.Record); {
		case holds && !held:
			index.Add(change.Number, terms.Of(search.Finding, string(pattern.Finding)))
		case held && !holds:
			index.Remove(change.Number, terms.Of(search.Finding, string(pattern.Finding)))
		}
	}
}

// query is the receipts with a finding that the index holds.
func (p *Pattern) query(terms search.Terms) search.Query {
	if p.holds != nil {
		return search.Has(terms.Of(search.Finding, string(p.Finding)))
	}
	var flagged []search.Query
	for _, flag := range p.flags {
		flagged = append(flagged, search.Has(terms.Of(search.Flag, string(flag))))
	}
	return search.Any(flagged...)
}

// Tally is a finding, and how often it is found.
type Tally struct {
	Pattern
	Count int  `json:"count" doc:"Of receipts, or of cases for overdue_cases. Counting stops at 1,000."`
	More  bool `json:"more,omitzero" doc:"There are more than were counted."`
}

// Findings counts each finding.
func (s *Service) Findings(ctx context.Context, p access.Principal) ([]Tally, error) {
	if err := p.Require(role.Audit); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]Tally, error) {
		tallies, queries := make([]Tally, len(Patterns)), make([]search.Query, len(Patterns))
		for i := range Patterns {
			queries[i] = Patterns[i].query(s.Ledger.Terms(tx.Tenant))
		}
		if err := search.Prime(ctx, tx, queries...); err != nil {
			return nil, err
		}
		for i, pattern := range Patterns {
			count, err := countFound(ctx, tx, pattern.Finding, queries[i])
			if err != nil {
				return nil, err
			}
			tallies[i] = Tally{pattern, min(count, MostCounted), count > MostCounted}
		}
		return tallies, nil
	})
}

func countFound(ctx context.Context, tx *db.Tx, finding Finding, query search.Query) (int, error) {
	if finding == OverdueCases {
		overdue, err := listOverdue(ctx, tx, MostCounted+1)
		return len(overdue), err
	}
	numbers, err := query.Newest(ctx, tx, MostCounted+1)
	return len(numbers), err
}

func listOverdue(ctx context.Context, tx *db.Tx, most int32) ([]casesdb.Case, error) {
	return casesdb.New(tx).ListCasesByDue(ctx, casesdb.ListCasesByDueParams{TenantID: tx.Tenant, DueBy: tx.Now, Most: most})
}
