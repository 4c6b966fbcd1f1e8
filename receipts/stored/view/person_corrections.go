package view

import (
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// PersonCorrection is a correction as someone on the receipt may see it. Its evidence, files and authors are for staff.
type PersonCorrection struct {
	Reference id.Reference `json:"reference"`
	At        time.Time    `json:"recorded_at"`
	What      string       `json:"what"`
	Reason    string       `json:"reason,omitzero"`
	Changes   []Change     `json:"changes,omitzero"`
	Review    string       `json:"review"` // Empty if it needed no second person.
}

// ownCorrections are newest first.
func (p *personView) ownCorrections() (seen []PersonCorrection) {
	for _, correction := range p.corrections() {
		shown := PersonCorrection{
			Reference: correction.Reference, At: correction.At, What: correction.What,
			Reason: p.quoted(correction.Reason),
		}
		if correction.Review != "" {
			shown.Review = correction.ReviewNote
		}
		for _, change := range correction.Changes {
			if change, theirs := p.ownChange(change, &p.Versions[correction.Version-1]); theirs {
				shown.Changes = append(shown.Changes, change)
			}
		}
		seen = append(seen, shown)
	}
	return seen
}

func (p *personView) ownChange(change Change, version *receipts.Version) (_ Change, theirs bool) {
	own := Change{Aspect: change.Aspect, Name: change.Name, Before: change.Before, After: change.After}
	switch change.Aspect {
	case "", receipts.TheTime, receipts.TheApproval: // These are in our words alone.
		return own, own.Before != own.After
	case receipts.ThePeople:
		own.Before, own.After = p.Say("correction.you_were_not_listed"), p.Say("correction.you_are_listed")
		return own, p.listsThem(version)
	default:
		own.Before, own.After = p.quoted(own.Before), p.quoted(own.After)
		return own, p.sight.sole || !slices.Contains([]receipts.Aspect{receipts.TheTarget, receipts.TheSideEffect}, change.Aspect)
	}
}
