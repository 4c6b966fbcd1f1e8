package receipts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// The limits on what is reported.
const (
	MostActions  = 1_000            // In a batch.
	MostAffected = input.MostPeople // In a request.
	MostEvents   = input.MostItems  // Sent with an action.
	MostVersions = 50_000           // Of one receipt, past which callers can add no event and no child.
	MostSteps    = input.MostItems
	MostAttempts = 1_000
	MostDepth    = input.MostDepth
	MostDigits   = 24 // On each side of an amount's point.
	MostName     = input.MostName
	MostText     = input.MostText
	MostReply    = 1 << 18 // Bytes of a reply that are kept. All of it is read.
)

// Each piece of evidence is compared with expected and keeps its own copy, and each reply is read beside the request.
// So those have limits, in bytes, that count them once for each such event that is sent with the action.
// Later evidence that passes MostCompared keeps only a few of its comparisons.
const (
	MostCompared = 1 << 20
	mostReread   = 100 << 20
)

// Check tidies the action, and names everything that is wrong with it.
func (a *Action) Check() error { return input.Check(a) }

// Refine holds the steps against each other, and bounds the work that the events would make.
func (a *Action) Refine(c *input.Checker) {
	if len(a.Steps) <= MostSteps {
		checkOrder(c, a.Steps)
	}
	if a.Compared() > MostCompared {
		c.Add("events", "has too much evidence: its count times the size of expected is over the limit of %d MB", MostCompared>>20)
	}
	if len(a.Request)*a.count(KindReply) > mostReread {
		c.Add("events", "has too many replies: their count times the size of the request is over the limit of %d MB", mostReread>>20)
	}
}

// Compared is the size of the action's longest expected, times the pieces of evidence that are compared with it.
func (a *Action) Compared() int {
	size := len(a.Expected)
	for i := range a.Events {
		size = max(size, len(a.Events[i].Expected))
	}
	return size * a.count(KindEvidence)
}

func (a *Action) count(kind Kind) (events int) {
	for i := range a.Events {
		if Code(a.Events[i].Kind) == kind {
			events++
		}
	}
	return events
}

// People counts the affected people that the action and its events list.
func (a *Action) People() int {
	people := len(a.Affected)
	for i := range a.Events {
		people += len(a.Events[i].Affected)
	}
	return people
}

func checkOrder(c *input.Checker, steps []Step) {
	named := make(map[string]bool, len(steps))
	for i, step := range steps {
		if named[Lower(step.Name)] {
			c.Add(input.Item("steps", i)+".name", "is the name of an earlier step")
		}
		if slices.ContainsFunc(step.After, func(earlier string) bool { return !named[Lower(earlier)] }) {
			c.Add(input.Item("steps", i)+".after", "must name only steps that come earlier in the list")
		}
		named[Lower(step.Name)] = true
	}
}

// Refine makes a step required, unless it says otherwise.
func (s *Step) Refine(*input.Checker) { s.Requirement = cmp.Or(s.Requirement, Required) }

// Refine gives the currency its one spelling, and bounds the digits.
func (m *Money) Refine(c *input.Checker) {
	code := strings.ToUpper(strings.TrimSpace(string(m.Currency)))
	if m.Currency != "" && (len(code) != 3 || strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "") {
		c.Add("currency", "must be a three-letter code, such as EUR")
	}
	m.Currency = Currency(code)
	if whole, fraction, _ := strings.Cut(strings.TrimPrefix(string(m.Value), "-"), "."); max(len(whole), len(fraction)) > MostDigits {
		c.Add("value", "has more than the limit of %d digits on one side of its point", MostDigits)
	}
}
