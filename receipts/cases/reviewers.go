package cases

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// reviewers knows who may decide a case: nobody reviews their own work.
type reviewers struct {
	*storedCase
	team   team
	record *receipts.Record // Nil for a case about no receipt.
	owner  string
}

func reviewersOf(f *storedCase, members team, record *receipts.Record) reviewers {
	p := reviewers{storedCase: f, team: members, record: record}
	if record != nil {
		p.owner = record.OwnerAddress()
	}
	return p
}

func (d *writer) panel(ctx context.Context, f *storedCase) (reviewers, error) {
	if f.ActionID.IsZero() {
		return reviewersOf(f, d.team, nil), nil
	}
	record, err := d.Record(ctx, f.ActionID)
	if err != nil {
		return reviewers{}, err
	}
	return reviewersOf(f, d.team, &record), nil
}

// partOf says what part someone had, as the end of a sentence about them, or is empty if they had none.
func (p reviewers) partOf(c Colleague) string {
	switch {
	case p.isTheirOwn(c):
		return "brought this case"
	case p.record != nil && p.record.State.Opening.Actor == id.Party(c.ID):
		return "took this action, or made the key that took it"
	case c.addresses.Has(p.owner):
		return "answers for this action as its owner"
	case p.state().IsAppeal() && p.workedOnFirstDecision(id.Party(c.ID)):
		return "had a part in the first decision"
	default:
		return ""
	}
}

func (p reviewers) isTheirOwn(c Colleague) bool {
	return stored.Ask(p.opening().said, func(said words) bool { return c.addresses.Has(said.Person.Email) })
}

func (p reviewers) workedOnFirstDecision(party id.Party) bool {
	decided := slices.IndexFunc(p.steps, func(s pastStep) bool { return s.move == Ruling })
	return slices.ContainsFunc(p.steps[:decided+1], func(s pastStep) bool {
		return s.Party == party && slices.Contains([]Move{Reply, Question, Note, Finding, Linking, Ruling}, s.move)
	})
}

// hasOutsider counts members of any role, since an admin can give any of them the staff role.
func (p reviewers) hasOutsider() bool {
	return slices.ContainsFunc(p.team, func(c Colleague) bool { return len(c.roles) > 0 && p.partOf(c) == "" })
}

// clear lets someone give an outcome, and reports whether they do so only because the tenant has nobody else.
// Anyone may admit a fault of their own; it is refusing a contest, and every appeal, that needs an outsider.
func (p reviewers) clear(c Colleague, outcome Outcome) (alone bool, err error) {
	part := p.partOf(c)
	needsOutsider := p.state().IsAppeal() || p.isTheirOwn(c) || (Kind(p.Kind) == Contest && outcome != Upheld)
	switch {
	case part == "" || !needsOutsider:
		return false, nil
	case p.hasOutsider():
		return false, fault.New(fault.Forbidden, "This decision on %s cannot come from someone who %s. Assign it to a colleague who had no part "+
			"in it; an admin can give one the staff role.", p.Reference, part)
	default:
		return true, nil
	}
}

// hasFreshEvidence reports whether anyone has looked again since the case was opened.
// The actor's own word can support admitting a fault, and never refusing a contest.
func (p reviewers) hasFreshEvidence(decision *Decision, decidedAlone bool) bool {
	return p.record != nil && slices.ContainsFunc(p.record.Versions[p.opening().Since:], func(v receipts.Version) bool {
		evidence, by := v.Facts.Evidence, v.Facts.By.Channel
		struck := p.record.State.IsStruck(v.Number) || (decision.Correction != nil && slices.Contains(decision.Correction.Strike, v.Number))
		if evidence == nil || struck || by == receipts.ByPortal {
			return false
		}
		return decision.Outcome == Upheld || evidence.Independence != receipts.Own || (decidedAlone && by == receipts.ByPerson)
	})
}

// stillSaysDone reports whether the receipt would read as done once its disputes ended.
func (p reviewers) stillSaysDone() bool {
	verdict := p.record.State.Verdict()
	done := []receipts.Status{receipts.Completed, receipts.ExternalConfirmationPending, receipts.IndependentlyVerified}
	return (slices.Contains(done, verdict.Outcome) || verdict.Basis == receipts.HandedOver) &&
		!slices.ContainsFunc(p.record.State.Remedies, isUnderWay)
}

// colleague is a principal as the panel judges them. A key counts as whoever made it.
func colleague(p access.Principal) Colleague {
	return Colleague{ID: id.Member(p.Party), Email: p.Email, addresses: p.Addresses()}
}
