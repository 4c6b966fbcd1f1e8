package view

import (
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// The names of tools and agents are copied to settings and counters, which any admin reads and which outlive erasure.

// ToolIn is an action's tool as the catalogue would list it, with nobody in its name.
func ToolIn(known stored.Text[receipts.Particulars]) receipts.Tool {
	tool := plain.Of(known).Tool
	tool.Name = calls.ToolName(tool.Name)
	return rewrite.All(tool, rewrite.EachString(listed.WithoutPeople))
}

// AgentIn is an action's agent and its version. Both are empty for a person, and for an agent that is named after one.
func AgentIn(known stored.Text[receipts.Particulars]) (name, version string) {
	isPersonal := func(text string) bool { return personal.Find(text) != nil || listed.Slots(text) != nil }
	switch agent := plain.Of(known).Agent; {
	case agent.Human || isPersonal(agent.Name):
		return "", ""
	case isPersonal(agent.Version):
		return agent.Name, "(withheld)" // So that it is not taken for none.
	default:
		return agent.Name, agent.Version
	}
}
