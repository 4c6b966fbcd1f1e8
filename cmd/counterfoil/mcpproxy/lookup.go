package mcpproxy

import (
	"bytes"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

func (c *call) classIn(catalogue *receipts.Catalogue) receipts.Class {
	tool := &c.action.Tool
	return recording.ClassOf(catalogue, &calls.Call{Provider: tool.Provider, Tool: tool.Name, ReadOnly: tool.ReadOnly, Request: c.action.Request})
}

// isLookup reports whether the server will take a call for a look-up, as far as we know. It never waits, and may rest on a guess.
func (p *proxy) isLookup(c *call) bool {
	class := c.classIn(&p.forecaster.latest.Load().recorder.Catalogue)
	return class.IsLookup()
}

// onlyReads reports whether somebody vouches that a call is a look-up: an admin, or the MCP server for a tool that no admin has typed.
// It is false with no fresh catalogue, and for arguments that were too large or too deep to be read.
func (c *call) onlyReads(known *snapshot) bool {
	if !known.isFresh() {
		return false
	}
	catalogue, tool := &known.recorder.Catalogue, &c.action.Tool
	class := c.classIn(catalogue)
	hinted := tool.ReadOnly != nil && *tool.ReadOnly && catalogue.Tool(tool.Provider, tool.Name).Type == ""
	return class.IsLookup() && (!class.Guessed || hinted && bytes.Equal(c.action.Request, c.arguments))
}
