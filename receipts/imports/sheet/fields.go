package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/calls"
)

// Field is something that a column can hold.
type Field string

// The fields.
const (
	Date        Field = "date"
	Time        Field = "time"
	Description Field = "description"
	Type        Field = "type"
	Tool        Field = "tool"
	Provider    Field = "provider"
	Outcome     Field = "outcome"
	Target      Field = "target"
	Amount      Field = "amount"
	Currency    Field = "currency"
	Email       Field = "email"
	Name        Field = "name"
	Ref         Field = "ref"
	Agent       Field = "agent"
	Owner       Field = "owner"
	Task        Field = "task"
	Purpose     Field = "purpose"
	OperationID Field = "id"
	ExternalID  Field = "external_id"
)

// Guide describes a field.
type Guide struct {
	Field    Field
	Label    string
	CanFix   bool   // One value may stand for all rows.
	headings string // Those that suggest it, the surest first.
}

// Guides lists the fields in the order in which they are asked.
var Guides = []Guide{
	{Date, "Date", false, "occurred_at date_time datetime timestamp date when created_at created executed_at payment_date transaction_date day"},
	{Time, "Time, if it has its own column", false, "time time_of_day"},
	{Description, "Description", false, "description summary title details what memo note notes"},
	{Type, "Type of action", true, "type action_type kind"},
	{Tool, "Tool", false, "tool tool_name function action operation"},
	{Provider, "Provider", true, "provider tool_provider service system"},
	{Outcome, "Outcome, as the provider gave it", true, "outcome status result state"},
	{Target, "Target", false, "target target_id order_id order_number order invoice_id invoice_number invoice record_id"},
	{Amount, "Amount", false, "amount amount_value sum total price"},
	{Currency, "Currency", true, "currency amount_currency currency_code ccy"},
	{Email, "The affected person’s email", false, "affected_email customer_email email email_address e_mail recipient_email"},
	{Name, "Their name", false, "affected_name customer_name full_name customer payee name"},
	{Ref, "Their ID", false, "affected_ref customer_id customer_ref customer_number user_id"},
	{Agent, "Agent", true, "agent agent_name bot actor"},
	{Owner, "The owner’s email", true, "owner owner_email"},
	{Task, "Task ID", false, "task task_id conversation_id session_id"},
	{Purpose, "Purpose", true, "purpose task_purpose reason"},
	{OperationID, "The row’s own ID", false, "operation_id action_id id"},
	{ExternalID, "The provider’s ID for it", false, "external_id transaction_id payment_id provider_id"},
}

// aside is the end of a heading such as "Amount (EUR)" or "Date [UTC]".
var aside = regexp.MustCompile(`\s*[(\[]\s*([^)\]]*?)\s*[)\]]$`)

func asideOf(heading string) string {
	if found := aside.FindStringSubmatch(heading); found != nil {
		return found[1]
	}
	return ""
}

func spelling(heading string) string { return strings.Join(calls.Words(heading), "_") }

// suggests is lower for a heading that more surely names the field, and negative for one that does not.
func (g *Guide) suggests(heading string) int {
	return slices.Index(strings.Fields(g.headings), spelling(aside.ReplaceAllString(heading, "")))
}

func countKnown(headings []string) (known int) {
	headings = headings[:min(len(headings), mostColumns)]
	for i := range Guides {
		if slices.ContainsFunc(headings, func(heading string) bool { return Guides[i].suggests(heading) >= 0 }) {
			known++
		}
	}
	return known
}

// mapColumns takes the columns that were chosen, and gives each other field the free column that best suggests it.
func (s *Sheet) mapColumns() {
	s.Columns, s.places = map[Field]string{}, map[Field]int{}
	taken := map[int]bool{}
	use := func(field Field, at int) { s.Columns[field], s.places[field], taken[at] = s.Headings[at], at, true }
	for _, guide := range Guides {
		chosen := strings.TrimSpace(s.choices.Columns[guide.Field])
		at := slices.Index(s.Headings, chosen)
		if at < 0 {
			at = slices.IndexFunc(s.Headings, func(heading string) bool { return strings.EqualFold(heading, chosen) })
		}
		if at >= 0 {
			use(guide.Field, at)
		} else if chosen != "" {
			s.Problems.Add(guide.Field.ColumnName(), "There is no column “%.60s”. The headings are: %.600s.", chosen, strings.Join(s.Headings, ", "))
		}
	}
	for _, guide := range Guides {
		if _, isChosen := s.choices.Columns[guide.Field]; isChosen {
			continue
		}
		best := -1
		for at, heading := range s.Headings {
			if rank := guide.suggests(heading); rank >= 0 && !taken[at] && (best < 0 || rank < guide.suggests(s.Headings[best])) {
				best = at
			}
		}
		if best >= 0 {
			use(guide.Field, best)
		}
	}
	if at, hasTime := s.places[Time]; hasTime && !s.has(Date) { // A lone "Time" holds the date too.
		delete(s.Columns, Time)
		delete(s.places, Time)
		use(Date, at)
	}
}

// ColumnName names the choice of a field's column, in a problem and in a form.
func (f Field) ColumnName() string { return "column_" + string(f) }

// FixedName names the choice of a field's value for all rows.
func (f Field) FixedName() string { return "fixed_" + string(f) }

func (s *Sheet) has(field Field) bool {
	_, mapped := s.places[field]
	return mapped || strings.TrimSpace(s.choices.Fixed[field]) != ""
}

// checkFixed asks for what the table lacks, and no receipt can do without.
func (s *Sheet) checkFixed() {
	if _, declined := s.choices.Columns[Date]; !s.has(Date) && !declined {
		s.Problems.Add(Date.ColumnName(), "No column seems to hold the date. Say which does, or that none does.")
	}
	if !s.has(Type) && !s.has(Tool) {
		s.Problems.Add(Type.FixedName(), "No column says what kind of action these are. Give a type for all rows, such as refund or record_update.")
	}
	if !s.has(Outcome) {
		s.Problems.Add(Outcome.FixedName(), "No column says how these ended. Give an outcome for all rows, such as completed or %s.", noOutcome)
	}
	if _, mapped := s.places[Amount]; !mapped || s.has(Currency) {
		return
	}
	for row := range s.records() {
		cell := s.cell(&row, Amount)
		if s.currencyIn(cell) != "" || len(numberWays.meanings(numberWays.options, cell)) == 0 {
			continue
		}
		if !s.has(Date) || len(dateWays.meanings(dateWays.options, s.cell(&row, Date))) > 0 { // A total is refused anyway.
			s.Problems.Add(Currency.FixedName(), "Row %d does not say which currency “%.40s” is in. Give its code, such as USD.", row.number, cell)
			return
		}
	}
}
