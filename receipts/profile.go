package receipts

import (
	"cmp"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Profile is what was read out of a call that did not describe itself. A later one replaces an earlier one whole.
// It is only ever shown: the gate, the checks and the portal go by what the agent or a confirmed tool gave.
type Profile struct {
	Title  string     `json:"title,omitzero"` // Without the target.
	Type   string     `json:"type,omitzero"`  // Set for a guess.
	Target Target     `json:"target,omitzero"`
	Amount Money      `json:"amount,omitzero"`
	Person string     `json:"person,omitzero"` // The first whom it concerns,
	Others int        `json:"others,omitzero"` // and how many more there are.
	Unread []Sentence `json:"unread,omitzero"` // What the tool's paths found and could not read.
}

// ShownType is the action's type, or failing that our guess at it.
func (p *Particulars) ShownType() string {
	if p.Profile != nil && p.Type == ToolCall {
		return cmp.Or(p.Profile.Type, p.Type)
	}
	return p.Type
}

// CallWith is a call of the tool, with no reply yet.
func (t Tool) CallWith(request doc.JSON) *calls.Call {
	return &calls.Call{Provider: t.Provider, Tool: t.Name, Method: t.Method, ReadOnly: t.ReadOnly, Request: request}
}
