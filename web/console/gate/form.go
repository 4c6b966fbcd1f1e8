// Package gate is the pages for authorities, approvals, consents and stops.
package gate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// mostGrantRows is how many kinds of action the form for an authority takes.
const mostGrantRows = 30

// gateLabels are also what a refusal calls each field.
var gateLabels = map[string]string{
	"purpose": "Purpose", "agent": "Agent", "sub_agents": "Sub-agents", "not_before": "Start", "expires_at": "End",
	"max_effects": "Most effects", "max_attempts": "Most attempts", "daily_limit": "Most money a day", "total_limit": "Most money in all",
	"currency": "Currency", "standing": "Standing authority", "waive_review": "Waiving the review", "approver": "Approver",
	"type": "Type of action", "rule": "Rule", "tool": "Tool", "targets": "Targets", "request": "Exact request",
	"common_rule": "Rule", "common_amount": "Amount", "common_type": "Type of action", "common_agent": "Agent", "common_end": "End",
	"common_side_effects": "Allowed side effects",
	"ask_above":           "Ask a person above", "max_amount": "Most money each", "side_effects": "Allowed side effects", "needs_consent": "Consent",
	"scope": "What to stop", "name": "Name", "reason": "Reason", "note": "Note", "verdict": "The verdict", "text": "Full text",
	"types": "Types of action", "email": "Email address", "ref": "Your id for the person", "source": "Source", "given_at": "Given on",
}

// Row names a field of one kind of action in the form for an authority.
func Row(field string, row int) string { return field + "-" + strconv.Itoa(row) }

func gateLabel(name string) string {
	field, _, _ := strings.Cut(name, "-")
	return gateLabels[field]
}

// Refused returns the form with a refusal's problems. A use case's phrases become sentences.
func Refused(f kit.Form, problems fault.Fields) kit.Form {
	f.Problems = nil
	for _, problem := range problems {
		problem.Name, _, _ = strings.Cut(problem.Name, "[")
		switch label := gateLabel(problem.Name); {
		case strings.HasSuffix(problem.Message, "."):
		case problem.Name == "terms_hash":
			problem = fault.Field{Message: "These are not the terms that you were shown. Read them again."}
		case label == "":
			problem = fault.Field{Message: view.Humane(problem.Name) + " " + problem.Message + "."}
		default:
			problem.Message = label + " " + strings.ReplaceAll(problem.Message, "expires_at", "the end") + "."
		}
		if !slices.Contains(f.Problems, problem) {
			f.Problems = append(f.Problems, problem)
		}
	}
	return f
}

// Rows is how many kinds of action the form for an authority has.
func Rows(f kit.Form) int {
	rows := 1
	for rows < mostGrantRows && f.Typed.Has(Row("type", rows)) {
		rows++
	}
	return rows
}

// labelled gives a field its label, for the methods of a form.
func labelled(name, hint string) (_, label, _ string) { return name, gateLabel(name), hint }

func tick(f kit.Form, name, label, hint string) templ.Component {
	return f.Tick(name, gateLabel(name), ui.Option{Value: "yes", Label: label, Hint: hint})
}

func actionType(f kit.Form, name, hint string) templ.Component {
	field := f.Field(labelled(name, hint))
	field.Suggestions = kit.BuiltInTypes()
	return ui.Input(field, f.Problems)
}

func typesHint() string {
	return "From the catalogue, which starts with: " + strings.Join(kit.BuiltInTypes(), ", ") + "."
}
