// Package corrections is the pages for corrections and remedies.
package corrections

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Answers is what was typed into CorrectionFields or RemedyFields. Their
// names start with "correction_" and "remedy_", so that they fit into any form.
type Answers struct {
	kit.Form
	Receipt *view.Receipt // Nil leaves out the questions that depend on one receipt.
}

// fieldLabels are also what a refusal calls each field.
var fieldLabels = map[string]string{
	"correction_change": "A change", "correction_reason": "The reason", "correction_evidence": "The evidence",
	"correction_target_id": "The right target’s ID", "correction_target_kind": "The kind of target",
	"correction_occurred_at": "The right time", "correction_time_of": "The event",
	"correction_basis": "The right basis", "correction_consent": "The consent that was given", "correction_void": "Striking out the approval",
	"correction_add": "The list of people to add", "correction_remove": "The list of people to remove",
	"correction_side_effect": "The side effect", "correction_strike": "What to strike out",
	"correction_found_source": "Where you looked", "correction_found_seen": "What you found", "correction_found_observed": "What you found",
	"remedy_kind": "The kind of remedy", "remedy_state": "The state", "remedy_owner": "The owner", "remedy_text": "What is to be done",
	"remedy_amount_value": "The amount", "remedy_amount_currency": "The currency", "remedy_due": "Due on (UTC)",
	"remedy_remains": "What cannot be undone", "remedy_messages": "The counts of messages",
	"remedy_action": "The receipt that carries it out", "remedy_by_hand": "What you did by hand",
}

// Problem words a use case's refusal of one field for the form whose names start with prefix.
func Problem(prefix string, problem fault.Field) fault.Field {
	path, item, listed := strings.Cut(problem.Name, "[")
	name := prefix + strings.ReplaceAll(path, ".", "_")
	if name == "correction_strike_approval" {
		name = "correction_void"
	}
	label, known := fieldLabels[name]
	if !known {
		return problem
	}
	if index, err := strconv.Atoi(strings.Split(item, "]")[0]); listed && err == nil {
		label = fmt.Sprintf("%s: number %d", label, index+1)
	}
	if name == "correction_found_observed" {
		return fault.Field{Name: "correction_found_seen", Message: "Say what you found."}
	}
	return fault.Field{Name: name, Message: label + " " + problem.Message + "."}
}

// labelled gives a field its label, for the methods of a form.
func labelled(name, hint string) (_, label, _ string) { return name, fieldLabels[name], hint }

func (f Answers) option(name, value, label, hint string) ui.Option {
	return ui.Option{Value: value, Label: label, Hint: hint, Chosen: slices.Contains(f.Typed[name], value)}
}

func (f Answers) strikeOptions(ctx context.Context) (options []ui.Option) {
	o := f.Receipt.Operational
	add := func(version int, label, hint string) {
		options = append(options, f.option("correction_strike", strconv.Itoa(version), label, fmt.Sprintf("Version %d · %s", version, hint)))
	}
	for _, reply := range o.Replies {
		if !reply.Struck {
			add(reply.Version, "The provider’s reply: "+strings.ToLower(reply.Label.Text), kit.TimeWords(ctx, reply.At))
		}
	}
	for _, evidence := range o.Evidence {
		if !evidence.Struck {
			add(evidence.Version, "Evidence from "+evidence.Source+": "+strings.ToLower(evidence.Label.Text), kit.TimeWords(ctx, evidence.At))
		}
	}
	return options
}

func (f Answers) eventOptions() []ui.Option {
	options := []ui.Option{{Label: "The action itself"}}
	for _, moment := range f.Receipt.Operational.History[1:] {
		options = append(options, ui.Option{Value: strconv.Itoa(moment.Version), Label: fmt.Sprintf("%d. %s", moment.Version, moment.Text)})
	}
	return options
}

// ExpectedLeaf is one field that a check should find, with the name of the input that asks what was found.
type ExpectedLeaf struct {
	Input string
	Path  []string
	Value gjson.Result
}

// ExpectedLeaves lists a receipt's expected fields, however deep they lie.
func ExpectedLeaves(receipt *view.Receipt) (leaves []ExpectedLeaf) {
	var walk func(path []string, value gjson.Result)
	walk = func(path []string, value gjson.Result) {
		if !value.IsObject() {
			leaves = append(leaves, ExpectedLeaf{"correction_found_" + strconv.Itoa(len(leaves)), path, value})
			return
		}
		for key, member := range value.ForEach {
			walk(append(slices.Clip(path), key.Str), member)
		}
	}
	if receipt != nil && !receipt.Operational.Expected.IsZero() {
		walk(nil, receipt.Operational.Expected.Parse())
	}
	return leaves
}

// SeenAnswers are what somebody who looked can have found.
var SeenAnswers = []ui.Option{
	{Label: "Nothing to add"},
	{Value: "finished", Label: "It finished"},
	{Value: "partial", Label: "It ended with only a part done"},
	{Value: "pending", Label: "It is still under way"},
	{Value: "failed", Label: "It did not happen"},
}

var remedyKindAnswers = []ui.Option{
	{Value: "stop", Label: "Stop", Hint: "Nothing more is to happen."},
	{Value: "reversal", Label: "Reversal", Hint: "What happened is taken back."},
	{Value: "compensation", Label: "Compensation", Hint: "It is made good, with money or a corrective message."},
}

var remedyStateAnswers = []ui.Option{
	{Label: "As its action stands"},
	{Value: "open", Label: "Open again"},
	{Value: "impossible", Label: "Not fully possible"},
	{Value: "dropped", Label: "Dropped"},
}
