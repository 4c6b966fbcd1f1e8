package receipts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
)

// Impact says how much proof an action needs before it may be called done.
type Impact string

// The impacts.
const (
	None Impact = "none" // Of a look-up.
	Low  Impact = "low"
	High Impact = "high"
)

// RealEffect is what an action does in the world, whatever its tool calls it.
type RealEffect string

// The real effects.
const (
	MovesMoney       RealEffect = "moves_money"
	ChangesContract  RealEffect = "changes_contract"
	Communicates     RealEffect = "communicates"
	DisclosesData    RealEffect = "discloses_data"
	DestroysData     RealEffect = "destroys_data"
	Publishes        RealEffect = "publishes"
	ChangesAccess    RealEffect = "changes_access"
	ChangesBehaviour RealEffect = "changes_behaviour"
	ChangesRecord    RealEffect = "changes_record"
)

// RealEffects lists them all.
var RealEffects = []RealEffect{
	MovesMoney, ChangesContract, Communicates, DisclosesData, DestroysData, Publishes, ChangesAccess, ChangesBehaviour, ChangesRecord,
}

// Catalogue is what a tenant knows of its actions, so that an agent need only report its call.
type Catalogue struct {
	Types []ActionType   `json:"types"`
	Tools []ToolProfile  `json:"tools,omitzero"`
	Keys  []KeyDefaults  `json:"keys,omitzero"`
	Rules []replies.Rule `json:"rules,omitzero"`
	// Namesakes are the connectors that check every tool of the provider whose name they have.
	Namesakes []ConnectorName `json:"namesakes,omitzero"`
}

// The two types that no catalogue lists.
const (
	// ToolCall is what an agent reports when it knows only the tool. The tool's profile then gives the type, or else we guess it.
	ToolCall = "tool_call"
	// LookupType is the type of a call that changes nothing.
	LookupType = "lookup"
)

// ActionType is one type of action.
type ActionType struct {
	Name        string     `json:"name" required:"true" is:"code" missing:"Enter the type as agents report it, such as payment."`
	Impact      Impact     `json:"impact" required:"true" enum:"low,high" missing:"Choose low or high impact."`
	Effect      RealEffect `json:"effect"`
	WaitMinutes int        `json:"wait_minutes"`   // How long an outcome may stay open before a person is asked.
	Rests       bool       `json:"rests,omitzero"` // Routine work, which nobody follows up once it is accepted.
	Binds       bool       `json:"binds,omitzero"` // It binds the organisation, so its permit needs an authorized commitment.
}

// ToolProfile is one tool. It counts as confirmed once it has a type.
type ToolProfile struct {
	Provider    string   `json:"provider,omitzero" is:"name"`
	Name        string   `json:"name" required:"true" is:"name" missing:"Enter the tool's name as agents report it."`
	Title       string   `json:"title,omitzero" is:"name"` // By default, from its name.
	Type        string   `json:"type,omitzero" is:"code"`
	Impact      Impact   `json:"impact,omitzero" enum:"low,high" missing:"Choose high impact, or leave it to the type."`
	SideEffects []string `json:"side_effects,omitzero" is:"name" most:"50"`
	Idempotent  bool     `json:"idempotent,omitzero"`   // The provider acts once on one idempotency key.
	MustCheck   bool     `json:"must_check,omitzero"`   // Each call must state what it expects, and be checked against that.
	TakesWord   bool     `json:"takes_word,omitzero"`   // The provider's word is enough, so nobody is asked to look.
	PersonLooks bool     `json:"person_looks,omitzero"` // A person must look, so no connector checks it.
	ReadsToo    bool     `json:"reads_too,omitzero"`    // A call whose arguments only read, such as a SELECT, is a look-up.

	calls.Places
	ExternalID calls.Path      `json:"external_id,omitzero"`
	Expected   []ExpectedField `json:"expected,omitzero"`
	Connector  ConnectorName   `json:"connector,omitzero" is:"code"` // The one that checks it.
}

// EntryName is the name of a tool's entry. An admin wrote it, so nobody is concealed in it.
type EntryName string

// Selects reports whether the entry is for only some of its tool's calls, as issue_write[method=update] is.
func (t *ToolProfile) Selects() bool { return strings.HasSuffix(t.Name, "]") }

// SaysHowItIsChecked reports whether the entry names a connector, or says that none is wanted.
func (t *ToolProfile) SaysHowItIsChecked() bool {
	return t.Connector != "" || t.TakesWord || t.PersonLooks
}

// ExpectedField is one field that a check should find, and where its value comes from.
type ExpectedField struct {
	Field string     `json:"field"`
	From  calls.Path `json:"from"`
}

// KeyDefaults fill in what an agent key leaves out.
type KeyDefaults struct {
	Key       KeyName `json:"key" required:"true" is:"name" missing:"Enter the name of an agent key."`
	Owner     string  `json:"owner,omitzero" is:"mailbox" most:"500" missing:"Enter one email address, such as name@example.com."`
	Purpose   string  `json:"purpose,omitzero" is:"name"`
	Authority string  `json:"authority,omitzero" is:"name"` // The id or reference of the authority that the key acts under, or words for one.
}

const (
	hour = 60
	day  = 24 * hour
)

// DefaultCatalogue is what a new tenant starts with.
func DefaultCatalogue() Catalogue {
	return Catalogue{Types: []ActionType{
		{Name: "account_creation", Impact: High, Effect: ChangesAccess, WaitMinutes: day},
		{Name: "authorization_change", Impact: High, Effect: ChangesAccess, WaitMinutes: hour},
		{Name: "commitment", Impact: High, Effect: ChangesContract, WaitMinutes: 7 * day, Binds: true},
		{Name: "data_deletion", Impact: High, Effect: DestroysData, WaitMinutes: day},
		{Name: "data_export", Impact: High, Effect: DisclosesData, WaitMinutes: day},
		{Name: "external_message_send", Impact: High, Effect: Communicates, WaitMinutes: day},
		{Name: "file_write", Impact: Low, Effect: ChangesRecord, WaitMinutes: day},
		{Name: "payment", Impact: High, Effect: MovesMoney, WaitMinutes: day},
		{Name: "persistent_memory_write", Impact: High, Effect: ChangesBehaviour, WaitMinutes: day},
		{Name: "public_release", Impact: High, Effect: Publishes, WaitMinutes: hour},
		{Name: "record_update", Impact: Low, Effect: ChangesRecord, WaitMinutes: day},
		{Name: "refund", Impact: High, Effect: MovesMoney, WaitMinutes: 5 * day},
		{Name: "subscription_change", Impact: High, Effect: ChangesContract, WaitMinutes: day},
	}}
}

// Type finds an action type. One that is not listed is high impact.
func (c *Catalogue) Type(name string) ActionType {
	if name == LookupType {
		return ActionType{Name: name, Impact: None}
	}
	return find(c.Types, func(t ActionType) bool { return t.Name == name }, ActionType{Name: name, Impact: High, WaitMinutes: day})
}

// ToolKey is a tool in the one spelling under which the catalogue and the search index know it.
func ToolKey(provider, name string) (_, _ string) {
	return Lower(provider), Lower(calls.ToolName(name))
}

// Tool finds a tool's profile, which is zero if it has none. Traces often give no provider, so such a call finds the only tool of its name.
func (c *Catalogue) Tool(provider, name string) ToolProfile {
	exact := Lower(name)
	provider, name = ToolKey(provider, name)
	var namesake *ToolProfile
	namesakes := 0
	for i := range c.Tools {
		switch tool := &c.Tools[i]; {
		case tool.Name != name && tool.Name != exact:
		case tool.Provider == provider:
			return *tool
		default:
			namesake, namesakes = tool, namesakes+1
		}
	}
	if provider == "" && namesakes == 1 {
		return *namesake
	}
	return ToolProfile{}
}

// ToolFor is Tool for one call. An entry that selects by one of its arguments comes first.
func (c *Catalogue) ToolFor(call *calls.Call) ToolProfile {
	whole := c.Tool(call.Provider, call.Tool)
	provider := cmp.Or(whole.Provider, Lower(call.Provider))
	for i := range c.Tools {
		if tool := &c.Tools[i]; tool.Selects() && tool.Provider == provider && call.IsNamed(tool.Name) {
			return *tool
		}
	}
	return whole
}

// ToolOf is ToolFor for a recorded action. It needs no appendix, since the action keeps the name of an entry that selected it.
func (c *Catalogue) ToolOf(record *Record) ToolProfile {
	opening := &record.Versions[0]
	if opening.content.Operational == nil || opening.content.Operational.Details == nil {
		return ToolProfile{}
	}
	tool := &opening.content.Operational.Details.Tool
	call := &calls.Call{Provider: tool.Provider, Tool: tool.Name}
	if _, argument, value := calls.Selection(string(opening.content.Operational.SelectedBy)); argument != "" {
		call.Request = doc.JSON("{" + string(doc.Text(argument)) + ":" + string(doc.Text(value)) + "}")
	} else if opening.content.Appendix != nil {
		call.Request = opening.content.Appendix.Request
	}
	return c.ToolFor(call)
}

// TypeOf is a recorded action's type as its tool's profile corrects it.
func (c *Catalogue) TypeOf(record *Record) string {
	return cmp.Or(c.ToolOf(record).Type, record.particulars().Type)
}

// Key finds a key's defaults, which are zero if it has none.
func (c *Catalogue) Key(name KeyName) KeyDefaults {
	return find(c.Keys, func(k KeyDefaults) bool { return k.Key == name }, KeyDefaults{})
}

func find[T any](list []T, matches func(T) bool, otherwise T) T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return otherwise
}

// Class is what the catalogue makes of an action: how much it matters, and what counts as proof of it.
type Class struct {
	Impact      Impact     `json:"impact"`
	Effect      RealEffect `json:"effect,omitzero"`
	MustCheck   bool       `json:"must_check,omitzero"` // Its tool's word is never enough, whatever the impact.
	Rests       bool       `json:"rests,omitzero"`      // Nobody is asked about it once it is accepted.
	TakesWord   bool       `json:"takes_word,omitzero"` // Nobody is asked about it once the provider says that it is done.
	WaitMinutes int        `json:"wait_minutes,omitzero"`
	Guessed     bool       `json:"guessed,omitzero"` // Neither its agent nor an admin has said what it is.
}

// IsLookup reports whether the call changes nothing.
func (c *Class) IsLookup() bool { return c.Impact == None }
