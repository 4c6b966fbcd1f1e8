package gate

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// CommonRule is an authority that takes one sentence.
type CommonRule string

// The common rules.
const (
	AskAbove    CommonRule = "ask_above"
	RefuseAbove CommonRule = "refuse_above"
	AskAlways   CommonRule = "ask_always"
	NeverAllow  CommonRule = "never"
)

var commonRules = []ui.Option{
	{Value: string(AskAbove), Label: "Ask a person above an amount", Hint: "Up to it, the agent goes ahead."},
	{Value: string(RefuseAbove), Label: "Refuse anything above an amount", Hint: "Up to it, the agent goes ahead."},
	{Value: string(AskAlways), Label: "Ask a person every time"},
	{Value: string(NeverAllow), Label: "Never allow it"},
}

// IsCommonRule tells which of the page's two forms was sent.
func IsCommonRule(f kit.Form) bool { return f.Typed.Has("common_agent") }

// commonForm starts with the likeliest answers.
func commonForm(frame kit.Frame, f kit.Form) kit.Form {
	if IsCommonRule(f) {
		return f
	}
	typed := url.Values{"common_rule": {string(AskAbove)}, "common_type": {"refund"}, "common_end": {frame.Now.AddDate(1, 0, 0).Format(time.DateOnly)}}
	return kit.Form{Typed: typed}
}

func agentName(f kit.Form, name string) templ.Component {
	return f.Line(labelled(name, "The name of its API key, as its receipts show it. An admin makes one under Keys."))
}

// ruleSentence says what one of a grant's details does.
func ruleSentence(agent string, d *gate.Detail) string {
	kind := view.Humane(d.Type) + ": "
	switch {
	case d.Forbidden:
		return kind + agent + " is always refused."
	case d.NeedsApproval:
		return kind + "a person is asked each time."
	case d.AskAbove.IsZero():
		return kind + agent + " is allowed" + kit.TextIf(!d.MaxAmount.IsZero(), " up to "+d.MaxAmount.String()+", and refused above that") + "."
	}
	ahead := kind + agent + " goes ahead up to " + d.AskAbove.String()
	switch d.MaxAmount {
	case d.AskAbove:
		return ahead + ", and is refused above that."
	case receipts.Money{}:
		return ahead + ". Above that, a person is asked."
	default:
		return ahead + ". Above that a person is asked, and above " + d.MaxAmount.String() + " it is refused."
	}
}

// sideEffectsSentence is empty where no call goes ahead by itself.
func sideEffectsSentence(details []gate.Detail) string {
	var allowed []string
	details = slices.DeleteFunc(slices.Clone(details), func(d gate.Detail) bool { return d.Forbidden || d.NeedsApproval })
	for _, detail := range details {
		allowed = append(allowed, detail.SideEffects...)
	}
	slices.Sort(allowed)
	switch {
	case len(details) == 0:
		return ""
	case allowed == nil:
		return "A call with any side effect waits for a person, whatever its amount."
	default:
		return "These side effects are allowed: " + strings.Join(slices.Compact(allowed), "; ") + ". A call with any other waits for a person."
	}
}

var fateLabels = map[gate.Fate]view.Label{
	gate.WouldPass:   {Text: "Goes ahead"},
	gate.WouldAsk:    {Text: "A person is asked", Tone: view.Waiting},
	gate.WouldRefuse: {Text: "Refused", Tone: view.Bad},
}

const mostTriedShown = 20

func trialSummary(calls []gate.TriedCall) string {
	count := map[gate.Fate]int{}
	for _, call := range calls {
		count[call.Fate]++
	}
	return fmt.Sprintf("Of %s, %d would have gone ahead, %d would have waited for a person, and %d would have been refused.",
		ui.Count(len(calls), "recent call", "recent calls"), count[gate.WouldPass], count[gate.WouldAsk], count[gate.WouldRefuse])
}

// carriedFields are the answers that a trial sends on.
func carriedFields(f kit.Form) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Typed)), func(name string) bool { return name != "operation_id" && gateLabel(name) == "" })
}
