package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Aspect is one side of a receipt, in words. It has no lines if nothing was recorded.
type Aspect struct {
	What  string
	Lines []string
}

// Describe puts a view into the same aspects every time, for a comparison or a report.
func Describe(r *view.Receipt) []Aspect {
	o := r.Operational
	aspect := func(what string, lines ...string) Aspect {
		return Aspect{what, slices.DeleteFunc(lines, func(line string) bool { return line == "" })}
	}
	return []Aspect{
		aspect("Status", statusWords(r.Status)),
		aspect("Outcome", r.Summary.Text),
		aspect("Flags", each(r.Flags, func(flag receipts.Flag) string { return view.FlagLabel(flag, say.English).Text })...),
		aspect("Task", joined(o.Task.ID, o.Task.Purpose)),
		aspect("Agent", joined(o.Agent.Name, o.Agent.Version)),
		aspect("Tool", joined(o.Tool.Provider, o.Tool.Name)),
		aspect("Authority on record", o.Granted, only(o.Approved, "The approver has confirmed the approval")),
		aspect("Authority stated", o.Authority.Basis, o.Authority.ApprovedBy, o.Authority.Consent, o.Authority.EmergencyRule),
		aspect("Target", joined(o.Target.Kind, o.Target.ID)),
		aspect("Amount", r.Summary.Amount),
		aspect("Owner", o.Owner),
		aspect("Expected", each(o.ExpectedFields(), func(f view.Field) string { return f.Name + ": " + f.Value })...),
		aspect("The agent said", claimWords(r.Summary.Said)),
		aspect("Replies", each(o.Replies, func(reply view.Reply) string {
			return joined(fmt.Sprintf("Attempt %d", reply.Attempt), reply.Label.Text, string(reply.Reason), only(reply.Struck, "struck out"))
		})...),
		aspect("Evidence", each(o.Evidence, func(e view.Evidence) string {
			return joined(e.Source, e.Label.Text, only(e.Independence != receipts.Independent, "not independent"), only(e.Replaced, "no longer counts"))
		})...),
		aspect("Steps", each(o.Progress, func(step view.Step) string {
			return joined(step.Name, cmp.Or(statusWords(step.Status), "Not begun"))
		})...),
		aspect("People", peopleLines(o.Affected)...),
		aspect("Side effects", each(o.Observed, func(e view.SideEffect) string { return joined(e.Text, only(!e.Foreseen, "unforeseen")) })...),
		aspect("Remedies", each(o.Remedies, func(r view.Remedy) string { return joined(r.Name, r.Label.Text, r.Text, r.Remains) })...),
		aspect("Corrections", each(o.Corrections, func(c view.Correction) string { return joined(string(c.Reference), c.What, c.Reason) })...),
		aspect("Still open", each(o.Open, func(open view.Uncertainty) string { return open.Question })...),
	}
}

func statusWords(status receipts.Status) string { return view.StatusLabel(status, say.English).Text }

func personWords(person view.Person) string { return joined(person.Name, person.Email, person.Ref) }

// peopleLines gives each person a line, except that bare pseudonyms share one.
func peopleLines(people []view.Person) (lines []string) {
	var pseudonyms []string
	for _, person := range people {
		if person.Withheld && person.Effect == "" {
			pseudonyms = append(pseudonyms, personWords(person))
		} else {
			lines = append(lines, joined(personWords(person), person.Effect))
		}
	}
	return append(lines, only(pseudonyms != nil, fmt.Sprintf("Details withheld for %d: %s", len(pseudonyms), strings.Join(pseudonyms, ", "))))
}

func claimWords(claim *view.Claim) string {
	if claim == nil {
		return ""
	}
	return joined(cmp.Or(only(claim.Done, "Done"), "Not done"), only(claim.Quote != "", "“"+claim.Quote+"”"))
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func only(condition bool, words string) string {
	if condition {
		return words
	}
	return ""
}
