package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// The gate's pages that have no entry of their own in the sidebar.
const (
	Reviews       kit.Section = "/reviews"
	Stops         kit.Section = "/stops"
	Policies      kit.Section = "/policies"
	Consents      kit.Section = "/consents"
	RepairedTools kit.Section = "/settings/repaired-tools"
)

var (
	approvalLabels = map[receipts.ApprovalState]view.Label{
		receipts.ApprovalWaiting:  {Text: "Waiting", Tone: view.Waiting},
		receipts.ApprovalGiven:    {Text: "Approved"},
		receipts.ApprovalDeclined: {Text: "Declined", Tone: view.Bad},
		receipts.ApprovalExpired:  {Text: "Expired"},
		receipts.ApprovalVoid:     {Text: "Void: a term changed", Tone: view.Bad},
		receipts.ApprovalBypassed: {Text: "It ran before anyone decided", Tone: view.Bad},
		receipts.ApprovalStruck:   {Text: "Struck out by a correction", Tone: view.Bad},
	}
	authorityLabels = map[gate.AuthorityState]view.Label{
		gate.AuthorityActive:  {Text: "In force"},
		gate.AuthorityNotYet:  {Text: "Not yet valid", Tone: view.Waiting},
		gate.AuthorityStopped: {Text: "Stopped", Tone: view.Bad},
		gate.AuthoritySpent:   {Text: "Used up"},
		gate.AuthorityExpired: {Text: "Expired"},
		gate.AuthorityRevoked: {Text: "Revoked", Tone: view.Bad},
	}
	consentLabels = map[gate.ConsentState]view.Label{
		gate.ConsentInForce:      {Text: "In force"},
		gate.ConsentIsExpired:    {Text: "Expired"},
		gate.ConsentIsOutweighed: {Text: "Ended by a later withdrawal", Tone: view.Bad},
		gate.ConsentIsWithdrawn:  {Text: "Withdrawn", Tone: view.Bad},
	}
	proofLabels = map[gate.StepState]view.Label{
		gate.StepOpen:      {Text: "Open", Tone: view.Waiting},
		gate.StepDone:      {Text: "Done"},
		gate.StepFailed:    {Text: "Failed", Tone: view.Bad},
		gate.StepWaived:    {Text: "Waived"},
		gate.StepNotNeeded: {Text: "Not needed"},
	}
)

func gateTabs(frame kit.Frame, current kit.Section) (tabs []ui.Tab) {
	for _, section := range []kit.Section{kit.Authorities, Stops, Policies, Consents} {
		if section == Stops || frame.Reader.Roles.Can(role.BrowseReceipts) {
			tabs = append(tabs, ui.Tab{Label: view.Humane(string(section[1:])), URL: frame.URL(section), Current: section == current})
		}
	}
	return tabs
}

func approvalTitle(a *gate.Approval) string {
	return cmp.Or(a.Description, kit.Joined(" of ", view.Humane(a.Terms.Type), kit.MoneyWords(a.Terms.Amount)), "Approval "+string(a.Reference))
}

// termsTitle does not promise that something will run which has, or never will.
func termsTitle(a *gate.Approval) string {
	if a.State == receipts.ApprovalWaiting {
		return "What will run"
	}
	return "What was asked"
}

func approvalSubjectURL(frame kit.Frame, a *gate.Approval) string {
	return cmp.Or(kit.TextIf(a.Path != "", kit.Root(frame.Reader.Tenant.Slug)+string(a.Path)), frame.URL(kit.Receipts, string(a.About)))
}

func undoVerdict(undo receipts.Undo) (ui.Tone, string) {
	switch {
	case undo.Possible == nil:
		return ui.Waiting, "The agent did not say whether it can be undone. Assume that it cannot."
	case *undo.Possible:
		return ui.Info, "The agent says that it can be undone."
	default:
		return ui.Bad, "It cannot be undone."
	}
}

func authorityTitle(a *gate.Authority) string {
	return cmp.Or(a.Purpose, "Authority "+string(a.Reference))
}

func granterWords(a *gate.Authority) string {
	if a.ByPerson {
		return kit.Joined(": ", "Granted by a person", a.GrantedBy)
	}
	return kit.Joined(": ", "Granted through an API key, not by a person’s own act", a.GrantedBy)
}

// spentWords says how much of each limit has gone.
func spentWords(a *gate.Authority) []string {
	lines := []string{"Effects: " + countOf(a.Used.Effects, a.MaxEffects), "Attempts: " + countOf(a.Used.Attempts, a.MaxAttempts)}
	if today := sumOf(a.Used.Today, a.DailyLimit); today != "" {
		lines = append(lines, "Today ("+a.TimeZone.String()+"): "+today)
	}
	if total := sumOf(a.Used.Total, a.TotalLimit); total != "" {
		lines = append(lines, "In all: "+total)
	}
	return lines
}

func countOf(used int, most *int) string {
	if most == nil {
		return ui.Grouped(used)
	}
	return ui.Grouped(used) + " of " + ui.Grouped(*most)
}

func sumOf(sums []receipts.Money, limit receipts.Money) string {
	if len(sums) == 0 && !limit.IsZero() {
		sums = []receipts.Money{{Value: "0", Currency: limit.Currency}}
	}
	var words []string
	for _, sum := range sums {
		words = append(words, sum.String())
	}
	return kit.Joined(" of ", strings.Join(words, " and "), kit.MoneyWords(limit))
}

func detailWords(d *gate.Detail) []string {
	targets := cmp.Or(strings.Join(d.AllTargets(), ", "), "any")
	if d.Forbidden {
		return []string{"Targets: " + targets, "No approval can allow it."}
	}
	return slices.DeleteFunc([]string{
		kit.TextIf(!d.AskAbove.IsZero() && d.AskAbove != d.MaxAmount, "A person is asked above "+kit.MoneyWords(d.AskAbove)),
		kit.TextIf(!d.MaxAmount.IsZero(), "Up to "+kit.MoneyWords(d.MaxAmount)+" each"), "Targets: " + targets, "Tool: " + cmp.Or(d.Tool, "any"),
		"Side effects allowed: " + cmp.Or(strings.Join(d.SideEffects, "; "), "none"),
		kit.TextIf(d.NeedsConsent, "Each affected person must have consented."),
	}, func(line string) bool { return line == "" })
}

func detailLabel(d *gate.Detail) view.Label {
	switch {
	case d.Forbidden:
		return view.Label{Text: "Forbidden", Tone: view.Bad}
	case d.NeedsApproval:
		return view.Label{Text: "Needs approval each time", Tone: view.Waiting}
	default:
		return view.Label{Text: "Allowed"}
	}
}

func stopTitle(stop *gate.Stop) string {
	if stop.Scope == gate.TenantScope {
		return "Stop of every agent"
	}
	return kit.Joined(" ", "Stop of the", string(stop.Scope), stop.Name)
}

func stopLabel(stop *gate.Stop) view.Label {
	if stop.LiftedAt.IsZero() {
		return view.Label{Text: "In force", Tone: view.Bad}
	}
	return view.Label{Text: "Lifted"}
}

func typeWords(types []string) string {
	var words []string
	for _, name := range types {
		words = append(words, view.Humane(name))
	}
	return cmp.Or(strings.Join(words, ", "), "Every type of action")
}
