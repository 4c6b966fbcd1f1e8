package gate

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/dates"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	pages "github.com/counterfoil-app/counterfoil/web/console/gate"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

// gateReader turns what was typed into values, and collects what cannot be read.
type gateReader struct {
	kit.Form
	dates dates.Reader
	wrong fault.Fields
	rows  []int // The form's row for each of a grant's details. Empty rows make none.
}

func (r *gateReader) text(name string) string { return strings.TrimSpace(r.Typed.Get(name)) }

func (r *gateReader) lines(name string) (lines []string) {
	for line := range strings.Lines(r.text(name)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func (r *gateReader) count(name string) *int {
	if r.text(name) == "" {
		return nil
	}
	return new(visit.ReadWhole(&r.wrong, name, r.text(name)))
}

func (r *gateReader) money(name string) receipts.Money {
	return visit.ReadMoney(&r.wrong, name, r.text(name), r.text("currency"))
}

// moment reads a time, or the start of a day.
func (r *gateReader) moment(name string) receipts.Instant {
	return receipts.Instant{Time: r.dates.Start(&r.wrong, name, r.text(name))}
}

// end reads a time, or the end of a day.
func (r *gateReader) end(name string) receipts.Instant {
	return receipts.Instant{Time: r.dates.End(&r.wrong, name, r.text(name))}
}

func (r *gateReader) grant() gate.Grant {
	grant := gate.Grant{
		OperationID: r.text("operation_id"),
		Purpose:     r.text("purpose"), Agent: r.text("agent"), SubAgents: r.lines("sub_agents"), Approver: receipts.Colleague(r.text("approver")),
		NotBefore: r.moment("not_before"), ExpiresAt: r.end("expires_at"), Standing: r.text("standing") != "",
		MaxEffects: r.count("max_effects"), MaxAttempts: r.count("max_attempts"),
		DailyLimit: r.money("daily_limit"), TotalLimit: r.money("total_limit"), WaiveReview: r.text("waive_review") != "",
	}
	if !grant.DailyLimit.IsZero() {
		grant.TimeZone = r.dates.Zone
	}
	for row := range pages.Rows(r.Form) {
		if detail, filled := r.detail(row); filled || row == pages.Rows(r.Form)-1 && r.rows == nil {
			grant.Details, r.rows = append(grant.Details, detail), append(r.rows, row)
		}
	}
	return grant
}

func (r *gateReader) detail(row int) (_ gate.Detail, filled bool) {
	at := func(field string) string {
		name := pages.Row(field, row)
		filled = filled || r.text(name) != ""
		return name
	}
	detail := gate.Detail{
		Type: r.text(at("type")), Tool: r.text(at("tool")), Targets: r.lines(at("targets")), MaxAmount: r.money(at("max_amount")),
		AskAbove: r.money(at("ask_above")), SideEffects: r.lines(at("side_effects")), NeedsConsent: r.text(at("needs_consent")) != "",
		NeedsApproval: r.text(at("rule")) == "approval", Forbidden: r.text(at("rule")) == "forbid",
	}
	// A mistyped null must not be read as "any request".
	if request := r.text(at("request")); request != "" && (!gjson.Valid(request) || request == "null") {
		r.wrong.Add(at("request"), "Enter the exact request as valid JSON, or leave it empty.")
	} else if request != "" {
		detail.Request = doc.JSON(request)
	}
	return detail, filled
}

var grantPath = regexp.MustCompile(`^(?:authorization_details\[(\d+)\]\.)?(\w+)`)

// located lays each of a refused grant's problems at the form's own field.
func (r *gateReader) located(err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || len(refusal.Fields) == 0 {
		return err
	}
	problems := fault.Fields(slices.Clone(refusal.Fields))
	for i, problem := range problems {
		switch path := grantPath.FindStringSubmatch(problem.Name); {
		case path == nil:
		case strings.HasSuffix(problem.Name, ".currency"):
			problems[i].Name = "currency"
		case path[1] == "":
			problems[i].Name = path[2]
		default:
			detail, _ := strconv.Atoi(path[1])
			if path[2] == "forbidden" {
				path[2], problems[i].Message = "rule", "To forbid an action, give only its type and any targets."
			}
			problems[i].Name = pages.Row(path[2], r.rows[detail])
		}
	}
	return problems.Err()
}
