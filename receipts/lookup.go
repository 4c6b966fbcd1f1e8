package receipts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// ConnectorName is the name of a connector, in its one spelling.
type ConnectorName string

// Lookup says where an action can be checked. It has no place for an address: only an admin gives one.
type Lookup struct {
	Connector string `json:"connector,omitzero" is:"name" doc:"The name of a connector that an admin has set up. By default, the tool's."`
	ID        string `json:"id,omitzero" is:"name" doc:"The provider's id for the record to look at. By default, the one in the reply."`
}

// Refine refuses an address.
func (l *Lookup) Refine(c *input.Checker) {
	if strings.ContainsAny(l.Connector, ":/") {
		c.Add("connector", "must be the name of a connector, and cannot be an address")
	}
	if strings.Contains(l.ID, "://") {
		c.Add("id", "must be the provider's id for a record, and cannot be an address")
	}
}

// ConnectorFor names the connector that checks a tool's calls, if any does.
func (c *Catalogue) ConnectorFor(d *Details) ConnectorName {
	return c.connectorBy(new(c.Tool(d.Tool.Provider, d.Tool.Name)), d)
}

// ConnectorOf names the connector that checks a recorded action, if any does.
func (c *Catalogue) ConnectorOf(record *Record) ConnectorName {
	opening := record.Versions[0].content.Operational
	if opening == nil || opening.Details == nil || record.State.Opening.IsLookup() {
		return ""
	}
	tool := c.ToolOf(record)
	if tool.Selects() && !tool.SaysHowItIsChecked() { // It goes by the answer for the whole tool.
		return c.ConnectorFor(opening.Details)
	}
	return c.connectorBy(&tool, opening.Details)
}

// connectorBy lets the admin's choice for a tool outrank the agent's, and both outrank a connector that only has the provider's name.
func (c *Catalogue) connectorBy(tool *ToolProfile, d *Details) ConnectorName {
	if tool.PersonLooks {
		return ""
	}
	namesake := ConnectorName("")
	if len(c.Namesakes) > 0 && !tool.TakesWord && slices.Contains(c.Namesakes, ConnectorName(Code(d.Tool.Provider))) {
		namesake = ConnectorName(Code(d.Tool.Provider))
	}
	return cmp.Or(tool.Connector, ConnectorName(Code(d.Lookup.Connector)), namesake)
}
