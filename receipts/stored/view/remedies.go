package view

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Remedy is where one way of putting the action right stands.
type Remedy struct {
	Kind    receipts.RemedyKind  `json:"kind"`
	State   receipts.RemedyState `json:"state"`
	Name    string               `json:"-"`
	Label   Label                `json:"label"`
	Text    string               `json:"text,omitzero"`
	Amount  receipts.Money       `json:"amount,omitzero"`
	Owner   string               `json:"owner,omitzero"`
	Due     receipts.Instant     `json:"due,omitzero"`
	Remains string               `json:"remains,omitzero" doc:"What cannot be undone."`
	Action  id.Action            `json:"action_id,omitzero" doc:"The action that carries it out."`
	Receipt id.Reference         `json:"action_reference,omitzero"`
	ByHand  bool                 `json:"by_hand,omitzero"`
}

func (s *subject) remedies() (remedies []Remedy) {
	for _, facts := range s.State.Remedies {
		terms := plain.Of(s.RemedyTerms(facts.Kind))
		remedy := Remedy{
			Kind: facts.Kind, State: facts.State, Name: s.Say(remedyLabels[facts.Kind]), Label: remedyStateLabels[facts.State].in(s.Language),
			Text: terms.Text, Amount: terms.Amount, Owner: terms.Owner, Due: terms.Due, Remains: terms.Remains, Action: facts.Action,
		}
		if !facts.Action.IsZero() {
			remedy.Receipt, remedy.ByHand = terms.Receipt, terms.ByHand
		}
		remedies = append(remedies, remedy)
	}
	return remedies
}

func (s *subject) explainMessages() string {
	m := s.State.Messages
	if m == (receipts.Messages{}) {
		return ""
	}
	return s.Say("summary.messages", say.Number("Queued", m.Queued), say.Number("Delivered", m.Delivered),
		say.Number("Recalled", m.Recalled), say.Number("Read", m.Read))
}
