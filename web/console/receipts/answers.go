// Package receipts is the list of receipts, and a receipt's three layers.
package receipts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// answer is one field of a receipt. With no lines, it was not recorded.
type answer struct {
	term  string
	lines []answerLine
}

// answerLine is one fact of an answer. With a name and no text, it is a gap.
type answerLine struct {
	name, text, note, url string
	badge                 view.Label
}

func plainLine(text string) answerLine       { return answerLine{text: text} }
func namedLine(name, text string) answerLine { return answerLine{name: name, text: text} }

// optionalLine is for what few actions have, whose absence is no gap.
func optionalLine(name, text string) answerLine {
	if text == "" {
		return answerLine{}
	}
	return namedLine(name, text)
}

func answered(term string, lines ...answerLine) answer { return answer{term, lines} }

func (a answer) recorded() []answerLine {
	return slices.DeleteFunc(slices.Clone(a.lines), func(line answerLine) bool { return line.text == "" })
}

func (a answer) isBlank() bool { return len(a.recorded()) == 0 }

func (a answer) gaps() string {
	var names []string
	for _, line := range a.lines {
		if line.text == "" {
			names = append(names, strings.ToLower(line.name))
		}
	}
	return kit.Joined(", ", names...)
}

func (a answer) anchor() string { return receipts.Code(strings.TrimSuffix(a.term, "?")) }

// reachWords counts the affected people's own words. It is empty until one of them has spoken.
func reachWords(people []view.Person) string {
	said := map[bool]int{}
	for _, person := range people {
		if person.Reached != nil {
			said[*person.Reached]++
		}
	}
	if len(said) == 0 {
		return ""
	}
	silent := len(people) - said[true] - said[false]
	return fmt.Sprintf("In their own words, it reached %d and did not reach %d. Not heard from: %d.", said[true], said[false], silent)
}

func summaryAnswers(ctx context.Context, p *Page) []answer {
	o, people := p.Operational, ""
	if len(o.Affected) > 0 {
		people = ui.Count(len(o.Affected), "person", "people")
	}
	return slices.DeleteFunc([]answer{
		answered("For", plainLine(p.Summary.Purpose)),
		answered("By", plainLine(p.Summary.Agent)),
		answered("Tool", plainLine(view.Humane(p.Summary.Tool))),
		answered("On", plainLine(kit.Joined(", at ", kit.TargetWords(o.Target), p.Summary.Provider))),
		answered("Amount", plainLine(p.Summary.Amount)),
		answered("Affects", answerLine{text: cmp.Or(p.Summary.Person, people), note: reachWords(o.Affected)}),
		answered("Side effects", sideEffectLines(o)...),
		answered("Remedy", remedyLines(o)...),
		answered("Owner", plainLine(o.Owner)),
		answered("Took place", plainLine(kit.TimeWords(ctx, p.OccurredAt))),
		answered(cmp.Or(kit.TextIf(p.Imported, "Imported"), "Recorded"), plainLine(kit.TimeWords(ctx, p.RecordedAt))),
	}, answer.isBlank)
}

// eighteenAnswers gives the fields to show, and those that a low-impact receipt folds away.
func eighteenAnswers(ctx context.Context, p *Page) (shown, folded []answer) {
	for _, a := range slices.Concat(intentAnswers(p), callAnswers(ctx, p), outcomeAnswers(ctx, p)) {
		if p.Impact != receipts.High && a.isBlank() {
			folded = append(folded, a)
		} else {
			shown = append(shown, a)
		}
	}
	return shown, folded
}

func intentAnswers(p *Page) []answer {
	o, actor := p.Operational, "A machine"
	if o.Agent.Human {
		actor = "A person"
	}
	parent := optionalLine("Part of", o.Parent.OperationID)
	if known := p.Family.Parent; known != nil {
		parent = answerLine{name: "Part of", text: known.Summary.Title, url: p.Frame.URL(kit.Receipts, string(known.Reference))}
	}
	return []answer{
		answered("Action", plainLine(string(p.Reference)), namedLine("Operation ID", o.OperationID)),
		answered("Task", answerLine{text: o.Task.ID, url: p.Frame.SearchURL(kit.ReceiptSearch{Task: o.Task.ID})},
			parent, optionalLine("Step", o.Parent.Step)),
		answered("Purpose", plainLine(p.Summary.Purpose), namedLine("Asked by", o.Task.Principal), namedLine("Instruction", o.Task.Instruction)),
		answered("Who acted", answerLine{text: o.Agent.Name, note: actor + reportedHow(p)},
			namedLine("Instance", o.Agent.Instance), optionalLine("Delegated by", o.Agent.DelegatedBy)),
		answered("Versions", namedLine("Agent", o.Agent.Version), namedLine("Model", o.Agent.Model),
			namedLine("Policy", o.Agent.Policy), namedLine("Tool", o.Tool.Version)),
		answered("Authority and consent", authorityLines(o)...),
	}
}

func reportedHow(p *Page) string {
	if p.Imported {
		return ", according to an imported file"
	}
	return kit.TextIf(p.Operational.Key != "", ", reporting with the key "+string(p.Operational.Key))
}

func authorityLines(o *view.Operational) []answerLine {
	lines := []answerLine{
		namedLine("Basis", o.Authority.Basis), namedLine("Approver", o.Authority.ApprovedBy),
		namedLine("Consent", o.Authority.Consent), optionalLine("Emergency rule", o.Authority.EmergencyRule),
	}
	for i := range lines {
		lines[i].badge.Text = "Agent’s word"
		if slices.ContainsFunc(o.Corrections, func(c view.Correction) bool { return correctedTo(&c, lines[i].text) }) {
			lines[i].badge.Text = "Corrected"
		}
	}
	if o.Approved {
		lines[1].badge.Text = "Their own word"
	}
	return append([]answerLine{namedLine("Grant", o.Granted)}, lines...)
}

// correctedTo reports whether a correction brought these words into the authority or the approval.
func correctedTo(c *view.Correction, words string) bool {
	return slices.ContainsFunc(c.Changes, func(change view.Change) bool {
		brought := strings.Contains(change.After, words) && !strings.Contains(change.Before, words)
		return change.Aspect == receipts.TheAuthority && brought || change.Aspect == receipts.TheApproval && change.Who == words
	})
}

func callAnswers(ctx context.Context, p *Page) []answer {
	o, attempts := p.Operational, ""
	if o.Attempts > 0 {
		attempts = strconv.Itoa(o.Attempts)
	}
	impact := view.Humane(string(p.Impact)) + " impact"
	if p.Impact == receipts.None {
		impact = "It changes nothing"
	}
	data := func(name string, kinds []string) answerLine { return optionalLine(name, kit.Joined(", ", kinds...)) }
	return []answer{
		answered("Kind of action", answerLine{text: kit.TypeLabel(o.Type), note: kit.Joined(" · ", kit.TextIf(p.Summary.Guessed, "Guessed"), o.RealEffect, impact)}),
		answered("Target", plainLine(kit.TargetWords(o.Target)), optionalLine("Amount", kit.MoneyWords(o.Amount)), namedLine("Channel", o.Channel),
			optionalLine("Details checked", kit.Joined(", against ", kit.TimeWords(ctx, o.Target.CheckedAt.Time), o.Target.CheckedFrom))),
		answered("Data", data("Read", o.Data.Read), data("Changed", o.Data.Changed), data("Sent out", o.Data.Sent),
			data("Deleted", o.Data.Deleted), data("Remembered", o.Data.Remembered)),
		answered("Tool", plainLine(view.Humane(o.Tool.Name)), namedLine("Provider", o.Tool.Provider),
			optionalLine("Shared account", o.Tool.SharedAccount)),
		answered("Request", plainLine(p.Summary.Title), namedLine("Attempts", attempts)),
		answered("Reply", replyLines(ctx, o)...),
	}
}

var struckOut = view.Label{Text: "Struck out by a correction"}

func replyLines(ctx context.Context, o *view.Operational) (lines []answerLine) {
	for _, reply := range NewestFirst(o.Replies) {
		line := answerLine{text: cmp.Or(string(reply.Reason), reply.Label.Text), badge: reply.Label}
		counts := ""
		if reply.Done+reply.NotDone > 0 {
			counts = fmt.Sprintf("%d done, %d not done", reply.Done, reply.NotDone)
		}
		line.note = kit.Joined(" · ", kit.FieldWords(reply.Fields), counts, fmt.Sprintf("Attempt %d", reply.Attempt), kit.TimeWords(ctx, reply.At))
		if reply.Struck {
			line.badge = struckOut
		}
		lines = append(lines, line)
	}
	return lines
}

func outcomeAnswers(ctx context.Context, p *Page) []answer {
	o, when := p.Operational, func(name string, t time.Time) answerLine { return optionalLine(name, kit.TimeWords(ctx, t)) }
	var observed []view.Field
	if p.Summary.Checked != nil {
		for _, field := range p.Summary.Checked.Compared {
			observed = append(observed, view.Field{Name: field.Field, Value: field.Observed})
		}
	}
	return []answer{
		answered("What happened", plainLine(p.Summary.Headline), namedLine("Before", kit.FieldWords(o.BeforeFields())),
			namedLine("Expected", kit.FieldWords(o.ExpectedFields())), namedLine("Observed", kit.FieldWords(observed))),
		answered("Side effects", sideEffectLines(o)...),
		answered("When", when("Said to have happened", o.History[0].OccurredAt.Time),
			when("Proposed", o.Times.Proposed), when("Authorised", o.Times.Authorized), when("Requested", o.Times.Requested),
			when("Accepted", o.Times.Accepted), when("Executed", o.Times.Executed), namedLine("Confirmed", kit.TimeWords(ctx, o.Times.Confirmed)),
			when("Cancelled", o.Times.Cancelled), when("Reversed", o.Times.RolledBack)),
		answered("Evidence", evidenceLines(ctx, o)...),
		answered("Can it be undone?", append(undoLines(ctx, o.Undo), remedyLines(o)...)...),
		answered("Where it stands", answerLine{text: p.Summary.Label.Text, note: p.Summary.NextStep}, namedLine("Owner", o.Owner),
			namedLine("Technical owner", o.Responsible.Technical), namedLine("Financial owner", o.Responsible.Financial),
			namedLine("Remedy owner", o.Responsible.Remedy), namedLine("Closing auditor", o.Responsible.Auditor)),
	}
}

func sideEffectLines(o *view.Operational) (lines []answerLine) {
	for _, effect := range o.Observed {
		line := answerLine{text: cmp.Or(kit.Joined(" · ", effect.Text, kit.MoneyWords(effect.Amount)), "(erased)"), badge: view.Label{Text: "Foreseen"}}
		if !effect.Foreseen {
			line.badge = view.Label{Text: "Not foreseen", Tone: view.Waiting}
		}
		lines = append(lines, line)
	}
	return append(lines, optionalLine("Foreseen", kit.Joined("; ", o.SideEffects...)))
}

var independence = map[receipts.Independence]string{
	receipts.Independent: "Independent", receipts.Own: "The actor’s own word", receipts.Alone: "Not independently reviewed",
}

func evidenceLines(ctx context.Context, o *view.Operational) (lines []answerLine) {
	for _, evidence := range NewestFirst(o.Evidence) {
		line := answerLine{
			text: cmp.Or(evidence.Source, "(erased)"), badge: evidence.Label,
			note: kit.Joined(" · ", independence[evidence.Independence], evidence.By, kit.TimeWords(ctx, evidence.At)),
		}
		if evidence.Struck {
			line.badge = struckOut
		} else if evidence.Replaced {
			line.badge.Tone, line.note = view.Neutral, line.note+" · Replaced by a later look"
		}
		lines = append(lines, line)
	}
	return lines
}

func undoLines(ctx context.Context, undo receipts.Undo) []answerLine {
	var possible string
	switch {
	case undo.Possible == nil:
	case *undo.Possible:
		possible = "Yes"
	default:
		possible = "No"
	}
	return []answerLine{
		plainLine(kit.Joined(". ", possible, undo.How)),
		optionalLine("Until", kit.TimeWords(ctx, undo.Until.Time)), optionalLine("What remains", undo.Remains),
	}
}

func remedyLines(o *view.Operational) (lines []answerLine) {
	for _, remedy := range o.Remedies {
		lines = append(lines, answerLine{
			text: kit.Joined(" of ", remedy.Name, kit.MoneyWords(remedy.Amount)), badge: remedy.Label, note: kit.Joined(" · ", remedy.Text, remedy.Owner),
		}, optionalLine("Cannot be undone", remedy.Remains))
	}
	return lines
}
