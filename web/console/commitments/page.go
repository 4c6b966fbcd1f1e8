// Package commitments is the pages for commitments, counterparties and resources.
package commitments

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

func commitmentTabs(frame kit.Frame, current string) (tabs []ui.Tab) {
	for _, tab := range [][2]string{
		{"Live", ""}, {"Ended", "?state=ended"}, {"Reserved and owed", "/owed"}, {"Counterparties", "/counterparties"},
	} {
		tabs = append(tabs, ui.Tab{Label: tab[0], URL: frame.URL(kit.Commitments) + tab[1], Current: tab[0] == current})
	}
	return tabs
}

var commitmentTones = map[deal.State]ui.Tone{
	deal.Sent: ui.Waiting, deal.Acknowledged: ui.Waiting, deal.Accepted: ui.Info, deal.Unresolved: ui.Bad,
}

// commitmentWarnings are what its state alone does not say.
func commitmentWarnings(c *commitments.CommitmentLine) (warnings []string) {
	add := func(applies bool, warning string) {
		if applies {
			warnings = append(warnings, warning)
		}
	}
	add(c.Damaged, "Damaged")
	add(len(c.Agreement.Differences) > 0, "The two sides differ")
	add(c.Failed && c.State != deal.Fulfilled, "Not fulfilled as agreed")
	add(c.CancelAsked != "", "Cancellation requested")
	add(c.Remains != "", "An obligation remains")
	return warnings
}

func commitmentPrice(c *commitments.CommitmentLine) string {
	if c.Damaged {
		return "Unknown"
	}
	return cmp.Or(kit.MoneyWords(c.Terms.Price), "No price")
}

func commitmentSide(c *commitments.CommitmentLine) string {
	what := "offer"
	if c.Amends != uuid.Nil {
		what = "amendment"
	}
	if c.Offering {
		return "Our " + what + " to " + c.Counterparty.Name
	}
	return "An " + what + " from " + c.Counterparty.Name
}

func resourceAmount(use *commitments.ResourceUse, amount receipts.Decimal) string {
	if use.Kind == commitments.Budget {
		return receipts.Money{Value: amount, Currency: receipts.Currency(use.Unit)}.String()
	}
	return string(amount) + " " + use.Unit
}

func heldAmount(hold *deal.Reservation, terms *deal.Provisions) string {
	if hold.Unit == string(terms.Price.Currency) {
		return receipts.Money{Value: hold.Amount, Currency: terms.Price.Currency}.String()
	}
	return string(hold.Amount) + " " + hold.Unit
}

var resourceKinds = []ui.Option{
	{Value: "budget", Label: "A budget"}, {Value: "stock", Label: "Stock"}, {Value: "slots", Label: "Time slots"},
}

// commitmentStepLabel is the button for one of our steps.
func commitmentStepLabel(c *commitments.Commitment, verb commitments.Verb) string {
	switch {
	case verb == "send" && c.Offering:
		return "Send the offer"
	case verb == "send":
		return "Send our acceptance"
	case verb == "amend" && !c.Offering && c.State != deal.Accepted:
		return "Write a counter-offer"
	case verb == "amend":
		return "Amend the terms"
	case verb == "ask_approval":
		return "Ask for approval"
	case verb == "reconcile":
		return "Compare with their record"
	default:
		return view.Humane(string(verb))
	}
}

var stepDescriptions = map[commitments.Verb]string{
	"propose":              "The terms can then be reserved for and authorized. Nothing is sent.",
	"reserve":              "A reservation is not an acceptance. It is released if the terms change, expire or are cancelled.",
	"authorize":            "An authority or an approval must allow exactly these terms. Nothing is sent yet.",
	"ask_approval":         "An owner is asked to approve exactly these terms. Once they have, authorize them.",
	"send":                 "The authority is checked once more as the message leaves.",
	"amend":                "This makes a new version, which needs its own authority and reservations. Nothing is sent yet.",
	"report_fulfilment":    "It is fulfilled once both sides have reported so.",
	"report_failure":       "This opens a remedy, and they are told.",
	"request_cancellation": "An offer is withdrawn at once. Terms that are accepted, or that we have accepted, stand until they confirm.",
	"reconcile":            "We ask for their state and terms. Any difference goes to the owner’s inbox.",
}

func stepDescription(c *commitments.Commitment, verb commitments.Verb) string {
	if verb == "amend" && deal.Replay(c.History).Can(deal.Amend, deal.Us) {
		return stepDescriptions[verb] + " The present terms stand until the new ones are accepted."
	}
	return stepDescriptions[verb]
}

// stepWeight brings out the step that takes terms towards sending.
func stepWeight(next commitments.NextStep) ui.Weight {
	if next.Leads {
		return ui.Primary
	}
	return ui.Secondary
}

// setupURL is the form for a counterparty or a resource. Without a name, it adds one.
func setupURL(frame kit.Frame, page, name string) string {
	if name == "" {
		return frame.URL(kit.Commitments, page)
	}
	return frame.URL(kit.Commitments, page) + "?" + url.Values{"of": {name}}.Encode()
}

func setupTitle(name, adding string) string {
	if name == "" {
		return adding
	}
	return "Change " + name
}

func counterpartyOptions(parties []commitments.Counterparty) []ui.Option {
	options := []ui.Option{{Label: "Choose one"}}
	for i := range parties {
		options = append(options, ui.Option{Value: parties[i].Name, Label: parties[i].Name})
	}
	return options
}

func resourceOptions(uses []commitments.ResourceUse) (options []ui.Option) {
	for i := range uses {
		use := &uses[i]
		options = append(options, ui.Option{Value: use.Name, Label: use.Name + " (" + resourceAmount(use, use.Free) + " free)"})
	}
	return options
}

// commitmentFact is one of the four facts, each of which needs its own evidence.
type commitmentFact struct {
	name  string
	taken *deal.Transition
}

func commitmentFacts(c *commitments.Commitment) []commitmentFact {
	model := deal.Replay(c.History)
	return []commitmentFact{
		{"Sent", model.Last(deal.Send)}, {"Acknowledged", model.Last(deal.Acknowledge)},
		{"Accepted", model.Last(deal.Accept)}, {"Fulfilled", model.Last(deal.Fulfil)},
	}
}

// comparedVersions are the latest few, so that the table stays legible.
func comparedVersions(c *commitments.Commitment) []deal.Version {
	return c.Versions[max(0, len(c.Versions)-3):]
}

func versionName(v *deal.Version) string {
	if v.By == deal.Us {
		return "Version " + strconv.Itoa(v.Version) + ", ours"
	}
	return "Version " + strconv.Itoa(v.Version) + ", theirs"
}

type clauseRow struct {
	name  string
	texts []string // One for each version.
}

func (r clauseRow) changed(i int) bool { return i > 0 && r.texts[i] != r.texts[i-1] }

func clauseRows(versions []deal.Version) (rows []clauseRow) {
	for line, clause := range commitments.Clauses(say.English, &deal.Provisions{}) {
		row, stated := clauseRow{name: clause.Name}, false
		for i := range versions {
			text := commitments.Clauses(say.English, &versions[i].Terms)[line].Text
			row.texts, stated = append(row.texts, text), stated || text != ""
		}
		if stated {
			rows = append(rows, row)
		}
	}
	return rows
}

func transitionTone(t *deal.Transition) ui.Tone {
	if len(t.Questions) > 0 || t.Step == deal.Fail {
		return ui.Bad
	}
	return ui.Neutral
}

func approvalNews(state receipts.ApprovalState) (ui.Tone, string) {
	switch state {
	case receipts.ApprovalWaiting:
		return ui.Waiting, "They have not decided yet."
	case receipts.ApprovalGiven:
		return ui.Info, "They approved, so the next step is to authorize them."
	case receipts.ApprovalDeclined:
		return ui.Bad, "They declined. Amend the terms, or cancel."
	default:
		return ui.Waiting, "That request has lapsed. Ask again."
	}
}
