// Package inbox is the page on which owners clear open uncertainties.
package inbox

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Verb is a decision, named by its path under the inbox.
type Verb string

// The decisions.
const (
	CheckVerb    Verb = "check"
	EvidenceVerb Verb = "evidence"
	AssignVerb   Verb = "assign"
	SnoozeVerb   Verb = "snooze"
	RemedyVerb   Verb = "remedy"
	DismissVerb  Verb = "dismiss"
	AcceptVerb   Verb = "accept"
	ResumeVerb   Verb = "resume"
)

var verbWords = map[Verb]struct{ label, key, about string }{
	CheckVerb:    {"Check now", "c", ""},
	EvidenceVerb: {"Add evidence", "e", "Say what you saw for yourself. It goes on each receipt under your name."},
	AssignVerb:   {"Assign", "a", "The member whom you choose answers for it from now on."},
	SnoozeVerb:   {"Snooze", "s", "It comes back on that day, or sooner if there is news."},
	RemedyVerb:   {"Start a remedy", "r", "The remedy is yours, and stays in the inbox until it is carried out."},
	DismissVerb:  {"Dismiss", "x", "This changes no outcome and unblocks nothing. It comes back if there is news."},
	AcceptVerb:   {"Accept for now", "u", "These, and any more with the same cause and tool, stay under Snoozed until that day."},
	ResumeVerb:   {"Bring back", "b", ""},
}

// Place is a page that lists groups, to which a decision returns.
type Place struct {
	Frame kit.Frame
	Path  string
	Query url.Values
	Skip  int
	// Focus names the rows that should have the focus: the first that is still listed does. Rows come and go while a
	// decision is made, so the place of a row, At, counts only when none of them is left.
	Focus []string
	At    int
}

func (p Place) with(name string, value int, focus ...string) string {
	query := url.Values{}
	maps.Copy(query, p.Query)
	query.Del("at")
	query.Set(name, strconv.Itoa(value))
	query["focus"] = focus
	return kit.WithQuery(p.Path, query)
}

func rowName(group *inbox.Group) string { return strconv.FormatInt(group.Group, 36) + group.Only }

// focused is the place of the row that has the focus, among rows that follow so many alerts.
func (p Place) focused(groups []inbox.Group, alerts int) int {
	for _, name := range p.Focus {
		if i := slices.IndexFunc(groups, func(group inbox.Group) bool { return rowName(&group) == name }); i >= 0 {
			return alerts + i
		}
	}
	return min(p.At, alerts+len(groups)-1)
}

// spot is where a row is in a list.
type spot struct {
	at   int
	next []inbox.Group
}

func (p Place) decisionURL(verb Verb, group *inbox.Group, row spot) string {
	const named = 3
	var focus []string
	for i := range row.next[:min(len(row.next), named)] {
		focus = append(focus, rowName(&row.next[i]))
	}
	if verb == CheckVerb { // The row stays until the provider answers, which may be before the list is shown again.
		focus = append(focus, rowName(group))
	} else {
		focus = slices.Insert(focus, 0, rowName(group))
	}
	return kit.WithQuery(p.Frame.URL(kit.Inbox, string(verb)), url.Values{
		"group": {strconv.FormatInt(group.Group, 36)}, "state": {string(group.State)}, "size": {strconv.Itoa(group.Size)},
		"seen": {strconv.FormatInt(group.Seen, 10)}, "only": {group.Only}, "back": {p.with("at", row.at, focus...)},
	})
}

func verbsFor(frame kit.Frame, group *inbox.Group) []Verb {
	switch {
	case !frame.Reader.Roles.Can(role.ManageOutcomes) || group.State == inbox.Waiting:
		return nil
	case group.State == inbox.Snoozed:
		return []Verb{ResumeVerb, AssignVerb, DismissVerb}
	case group.Cause == receipts.CauseQuestion || group.Cause == receipts.CauseRemedy:
		return []Verb{AssignVerb, SnoozeVerb, DismissVerb}
	case group.Urgent || group.Only != "":
		return []Verb{CheckVerb, EvidenceVerb, AssignVerb, SnoozeVerb, RemedyVerb, DismissVerb}
	default:
		return []Verb{CheckVerb, EvidenceVerb, AssignVerb, SnoozeVerb, RemedyVerb, DismissVerb, AcceptVerb}
	}
}

// shortcutFor is a link that settles this cause in particular, if the reader has one.
func shortcutFor(frame kit.Frame, group *inbox.Group) (label, address string) {
	isAdmin, reference := frame.Reader.Roles.Can(role.ManageSettings), string(group.Reference)
	switch {
	case group.Cause == receipts.CauseQuestion && group.Size == 1 && frame.Reader.Roles.Can(role.ManageOutcomes):
		return "Answer", frame.URL(kit.Receipts, reference, "answer") + "?question=" + strconv.Itoa(group.Open[0].Version)
	case group.Cause == receipts.CauseNotUnderstood && isAdmin:
		return "Write a rule", frame.URL(kit.Receipts, reference, "rule")
	case group.Cause == receipts.CauseUnclassified && isAdmin:
		return "Confirm the tool", frame.URL(kit.Tools)
	case group.Cause == receipts.Cause(receipts.Orphan) && group.Key != "" && isAdmin:
		return "Give the key an owner", frame.URL(kit.Tools)
	case group.Cause == receipts.CauseStep || group.Cause == receipts.CauseOutOfOrder:
		return "See the steps", frame.URL(kit.Tasks, reference)
	default:
		return "", ""
	}
}

func groupURL(frame kit.Frame, group *inbox.Group) string {
	if group.Size == 1 {
		return frame.URL(kit.Receipts, string(group.Reference))
	}
	return kit.WithQuery(frame.URL(kit.Inbox, "items"), url.Values{"group": {strconv.FormatInt(group.Group, 36)}, "state": {string(group.State)}})
}

func groupTitle(group *inbox.Group) string {
	if group.Size > 1 && group.Cause == receipts.Cause(receipts.Orphan) {
		if group.Key == "" {
			return ui.Grouped(group.Size) + " imported receipts"
		}
		return ui.Grouped(group.Size) + " receipts from the key " + string(group.Key)
	}
	if group.Size > 1 {
		return cmp.Or(kit.ToolWords(group.Tool), group.Summary.Title) + ", " + ui.Grouped(group.Size) + " times"
	}
	return kit.Joined(", ", group.Summary.Title, kit.ConcernWords(group.Summary))
}

func groupTone(group *inbox.Group) ui.Tone {
	if tone := ui.ToneOf(view.CauseLabel(group.Cause).Tone); tone != ui.Neutral {
		return tone
	}
	return ui.Info
}

func dueWords(clock ui.Clock, group *inbox.Group, now time.Time) string {
	const onDay = "2 Jan, 15:04"
	switch late := now.Sub(group.Due); {
	case group.State == inbox.Waiting:
		return "Asked about from " + clock.Format(group.Wakes, onDay)
	case group.State == inbox.Snoozed:
		return "Back " + clock.Format(group.Wakes, onDay)
	case late >= 48*time.Hour:
		return ui.FormatDuration(late.Truncate(24*time.Hour)) + " overdue"
	case late >= time.Hour:
		return ui.FormatDuration(late.Truncate(time.Hour)) + " overdue"
	case late >= 0:
		return "Just overdue"
	default:
		return "Due " + clock.Format(group.Due, onDay)
	}
}

func inboxLine(open *inbox.Inbox, tab inbox.Tab) string {
	items, causes := open.AllItems, open.AllGroups+len(open.Alerts)
	for _, alerts := range open.Alerts {
		items += alerts.Total
	}
	if causes == 0 {
		return "What is still uncertain, and needs a person."
	}
	state := cmp.Or(kit.TextIf(tab == inbox.SnoozedTab, "snoozed"), "open")
	return ui.Count(items, state+" uncertainty", state+" uncertainties") + ", from " + ui.Count(causes, "cause", "causes")
}

func inboxURL(frame kit.Frame, tab inbox.Tab, cause receipts.Cause) string {
	return frame.URL(kit.Inbox) + "?tab=" + string(tab) + kit.TextIf(cause != "", "&cause="+url.QueryEscape(string(cause)))
}

func inboxTabs(frame kit.Frame, filter inbox.Filter) []ui.Tab {
	tab := func(tab inbox.Tab, label string) ui.Tab {
		return ui.Tab{Label: label, URL: inboxURL(frame, tab, filter.Cause), Current: tab == filter.Tab}
	}
	return []ui.Tab{
		tab(inbox.Mine, "Mine"), tab(inbox.Unassigned, "Unassigned"), tab(inbox.Everyones, "Everyone’s"), tab(inbox.SnoozedTab, "Snoozed"),
	}
}

func causeOptions() []ui.Option {
	options := []ui.Option{{Label: "Any cause"}}
	for _, cause := range slices.Backward(inbox.Causes) {
		options = append(options, ui.Option{Value: string(cause), Label: view.CauseLabel(cause).Text})
	}
	return options
}

func verifiedTodayURL(frame kit.Frame) string {
	verified := string(receipts.Code(receipts.IndependentlyVerified))
	return frame.SearchURL(frame.InUTC(kit.ReceiptSearch{Status: verified, FirstDay: frame.Now.Format(time.DateOnly)}))
}

var alertWords = map[checks.AlertKind]struct{ label, question, why, next string }{
	checks.NoReceipt: {
		"No receipt", "Who made these refunds?", "The provider shows them, and no agent reported them.",
		"Find out who made each. It closes by itself when its receipt arrives.",
	},
	checks.BrokenConnector: {
		"Connector not working", "Who can mend the connector?", "It cannot ask its provider, so nothing there is being checked.",
		"Have an admin look at it under Settings. It closes by itself when the provider answers.",
	},
	checks.SilentKey: {
		"Silent agent", "Is the agent still acting?", "Its key used to report and has stopped, so its actions may be going unrecorded.",
		"Make sure that it has stopped, or mend its reporting.",
	},
}

func alertTitle(alert *checks.Alert) string {
	if alert.Kind == checks.BrokenConnector {
		return "The connector " + alert.Source + " is not working. " + alert.ExternalID
	}
	if alert.Kind == checks.SilentKey {
		return "The key " + alert.Source + " has gone silent"
	}
	return alert.Source + " shows " + alert.ExternalID + kit.TextIf(!alert.Amount.IsZero(), ", for "+alert.Amount.String())
}

func alertsURL(frame kit.Frame, kind checks.AlertKind) string {
	return frame.URL(kit.Inbox, "alerts") + "?kind=" + string(kind)
}
