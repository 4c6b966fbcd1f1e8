package view

import (
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// PersonRemedy is what is being done to put an action right, as someone on the receipt may see it. Its owner is for staff.
type PersonRemedy struct {
	Kind    receipts.RemedyKind  `json:"kind"`
	State   receipts.RemedyState `json:"state"`
	Name    string               `json:"name"`
	Label   Label                `json:"label"`
	Text    string               `json:"text,omitzero" doc:"What is to be done, or why it was dropped."`
	Amount  string               `json:"amount,omitzero"`
	Due     time.Time            `json:"due,omitzero" doc:"Left out once it is no longer open."`
	Remains string               `json:"remains,omitzero" doc:"What cannot be undone."`
}

func (p *personView) ownRemedies() (seen []PersonRemedy) {
	for _, remedy := range p.remedies() {
		shown := PersonRemedy{Kind: remedy.Kind, State: remedy.State, Name: remedy.Name, Label: remedy.Label}
		if p.mayReadRemedy(remedy.Kind) {
			shown.Text, shown.Remains = p.quoted(remedy.Text), p.quoted(remedy.Remains)
		}
		if p.sight.sole && !remedy.Amount.IsZero() && remedy.State != receipts.RemedyDropped {
			shown.Amount = spellMoney(remedy.Amount, p.Language)
		}
		if remedy.State == receipts.RemedyOpen {
			shown.Due = remedy.Due.Time
		}
		seen = append(seen, shown)
	}
	return seen
}

// mayReadRemedy holds an agent's words on a remedy to the rule for its other shared text. Staff write theirs for everyone on the receipt.
func (p *personView) mayReadRemedy(kind receipts.RemedyKind) bool {
	return p.sight.unshared || IsReleased(&p.Record) || p.Last(func(v *receipts.Version) bool {
		return v.Facts.Remedy != nil && v.Facts.Remedy.Kind == kind && v.Facts.By.Channel == receipts.ByAgent
	}) == nil
}

// isCompensated reports whether the status says that an effect remains only because it was made good, and not undone.
func (p *personView) isCompensated() bool {
	impossible := func(r receipts.RemedyFacts) bool { return r.State == receipts.RemedyImpossible }
	return p.verdict.Status == receipts.IrreversibleEffectRemains && !p.State.EffectRemains() && !slices.ContainsFunc(p.State.Remedies, impossible)
}

// since says what has happened to the action since its outcome.
func (p *personView) since() string {
	if p.isCompensated() {
		return p.Say("since.compensated")
	}
	return p.Say(statusSentences[p.verdict.Status])
}
