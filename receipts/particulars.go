package receipts

import (
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Particulars are an action's description as it now stands, with its amendments applied.
type Particulars struct {
	Summary
	Details
	Key        KeyName
	Granted    string
	ExternalID string
}

// Particulars gathers the action's description from its versions, with placeholders where people stood.
func (r *Record) Particulars() stored.Text[Particulars] { return stored.Of(r.particulars()) }

// Type is the code of the action's type. It is empty once that has been erased.
func (r *Record) Type() string { return r.particulars().Type }

// Key is the name of the key that recorded the action.
func (r *Record) Key() KeyName { return r.particulars().Key }

func (r *Record) particulars() (p Particulars) {
	for i := range r.Versions {
		if r.Versions[i].Kind == KindStep { // It has no content, and a parent can have thousands.
			continue
		}
		known := p.ExternalID
		if p.Add(&r.Versions[i].Entry); r.State.IsStruck(i + 1) {
			p.ExternalID = known // A check must not go looking for the id in a reply that was struck out.
		}
	}
	return p
}

// Add takes in one more entry.
func (p *Particulars) Add(entry *Entry) {
	content := &entry.content
	if entry.Kind == KindAction && content.Summary != nil {
		p.Summary = *content.Summary
	}
	if entry.Facts.Class != nil {
		described := cmp.Or(content.Summary, &Summary{})
		p.Type, p.Profile = cmp.Or(described.Type, p.Type), described.Profile
	}
	if content.Appendix != nil && entry.Facts.Evidence == nil {
		p.ExternalID = cmp.Or(content.Appendix.ExternalID, p.ExternalID)
	}
	operational := content.Operational
	if operational == nil {
		return
	}
	if operational.Details != nil {
		p.Details, p.Key, p.Granted = *operational.Details, operational.Key, operational.Granted
	}
	if opening := entry.Facts.Opening; opening != nil && opening.Grant != nil {
		p.Granted = opening.Grant.String()
	}
	if note := operational.Gate; note != nil {
		p.Authority.ApprovedBy = cmp.Or(note.Approver, p.Authority.ApprovedBy)
		p.SideEffects = append(slices.Clip(p.SideEffects), note.SideEffects...)
	}
	if entry.Facts.Correction != nil && entry.Facts.Correction.StrikesGrant {
		p.Granted = ""
	}
	if operational.Corrected != nil && operational.Corrected.Authority != nil {
		p.Authority = *operational.Corrected.Authority
	}
	if operational.Amendment != nil {
		p.Amend(operational.Amendment)
	}
}

// Amend takes in details that became known later.
func (p *Particulars) Amend(amendment *Amendment) {
	p.Target, p.Amount, p.Owner = cmp.Or(amendment.Target, p.Target), cmp.Or(amendment.Amount, p.Amount), cmp.Or(amendment.Owner, p.Owner)
	p.Purpose, p.Task.Purpose = cmp.Or(amendment.Purpose, p.Purpose), cmp.Or(amendment.Purpose, p.Task.Purpose)
	if amendment.Expected != nil {
		p.Expected = amendment.Expected
	}
}
