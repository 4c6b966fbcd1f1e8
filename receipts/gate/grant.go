package gate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// Grant is what an authority allows.
type Grant struct {
	OperationID string `json:"operation_id,omitzero" longest:"500" doc:"Your id for this grant. Sent again, it gives the same authority."`

	Purpose   string   `json:"purpose,omitzero" longest:"500" doc:"What it is for, in a line."`
	Agent     string   `json:"agent" required:"true" longest:"500" doc:"The name of the agent's key."`
	SubAgents []string `json:"sub_agents,omitzero" longest:"500" most:"items" doc:"The names of other keys, which spend the same allowance."`
	Details   []Detail `json:"authorization_details" required:"true" most:"items" doc:"As in RFC 9396. An action must fit one of them."`

	NotBefore receipts.Instant `json:"not_before,omitzero"`
	ExpiresAt receipts.Instant `json:"expires_at" required:"true"`

	Standing    bool           `json:"standing,omitzero" doc:"It is for many actions. ask_above, or a daily or total limit, implies this."`
	MaxEffects  *int           `json:"max_effects,omitzero" minimum:"1" doc:"By default 1, or no limit for a standing authority."`
	MaxAttempts *int           `json:"max_attempts,omitzero" minimum:"1" doc:"Of all its actions together. By default, no limit."`
	DailyLimit  receipts.Money `json:"daily_limit,omitzero" doc:"For each calendar day in time_zone."`
	TimeZone    say.Zone       `json:"time_zone,omitzero" doc:"Whose days the daily limit counts, such as Europe/Berlin. By default, UTC."`
	TotalLimit  receipts.Money `json:"total_limit,omitzero"`

	WaiveReview bool `json:"waive_review,omitzero" doc:"For a standing authority: a draft needs no checklist and no reviewer."`

	Approver receipts.Colleague `json:"approver,omitzero" is:"mailbox" doc:"The email address of the owner who is asked for approvals. By default, the granter."`
}

// Detail is one kind of action that an authority allows or forbids.
type Detail struct {
	Type          string         `json:"type" required:"true" is:"code" doc:"A type of action from the catalogue."`
	Tool          string         `json:"tool,omitzero" longest:"500" doc:"The only tool that may be used."`
	Target        string         `json:"target,omitzero" longest:"500" doc:"The action's target.id. With neither this nor targets, any."`
	Targets       []string       `json:"targets,omitzero" longest:"500" most:"items"`
	Request       doc.JSON       `json:"request,omitzero" is:"exact" doc:"The exact request. Key order and white space do not count."`
	MaxAmount     receipts.Money `json:"max_amount,omitzero" doc:"For each action."`
	AskAbove      receipts.Money `json:"ask_above,omitzero" doc:"Up to this, a permit is given at once. Above it, or in another currency, a person is asked."`
	SideEffects   []string       `json:"side_effects,omitzero" longest:"500" most:"items" doc:"Those that are allowed. Any other needs approval."`
	NeedsApproval bool           `json:"needs_approval,omitzero"`
	NeedsConsent  bool           `json:"needs_consent,omitzero" doc:"Each affected person must have a consent on record."`
	Forbidden     bool           `json:"forbidden,omitzero" doc:"This type, on these targets if any, is not allowed even with approval."`
}

// AllTargets is Target and Targets together.
func (d *Detail) AllTargets() []string {
	if d.Target == "" {
		return d.Targets
	}
	return append([]string{d.Target}, d.Targets...)
}

// checked returns a tidy copy of the grant, or names everything that is wrong with it.
func (g Grant) checked(catalogue *receipts.Catalogue, agents []string, now time.Time) (Grant, error) {
	var c input.Checker
	g.Details = slices.Clone(g.Details)
	c.Check(&g)
	checkAgents(&c, "agent", agents, g.Agent)
	checkAgents(&c, "sub_agents", agents, g.SubAgents...)
	switch {
	case g.ExpiresAt.IsZero():
	case !g.ExpiresAt.After(now):
		c.Add("expires_at", "must be in the future")
	case !g.ExpiresAt.After(g.NotBefore.Time):
		c.Add("not_before", "must be before expires_at")
	}
	if !c.Faults("authorization_details") {
		for i := range g.Details {
			checkTypes(&c, input.Item("authorization_details", i)+".type", catalogue, g.Details[i].Type)
		}
	}
	return g, c.Err()
}

// Refine settles whether it is a standing authority, and what follows from that.
func (g *Grant) Refine(c *input.Checker) {
	checkLimit(c, "daily_limit", g.DailyLimit)
	checkLimit(c, "total_limit", g.TotalLimit)
	zone, known := say.ParseZone(string(g.TimeZone))
	if g.TimeZone = zone; !known {
		c.Add("time_zone", "must be a region and city, such as Europe/Berlin")
	}
	hasThreshold := slices.ContainsFunc(g.Details, func(d Detail) bool { return !d.AskAbove.IsZero() })
	if g.Standing = g.Standing || g.hasSumLimit() || hasThreshold; !g.Standing && g.MaxEffects == nil {
		g.MaxEffects = new(1)
	}
	if g.WaiveReview && !g.Standing {
		c.Add("waive_review", "applies only to a standing authority")
	}
}

// Refine holds the fields against each other.
func (d *Detail) Refine(c *input.Checker) {
	checkLimit(c, "max_amount", d.MaxAmount)
	checkLimit(c, "ask_above", d.AskAbove)
	switch ask, most := d.AskAbove, d.MaxAmount; {
	case ask.IsZero():
	case d.NeedsApproval:
		c.Add("ask_above", "does not go with asking for approval each time")
	case !most.IsZero() && (most.Currency != ask.Currency || valueOf(ask).GreaterThan(valueOf(most))):
		c.Add("ask_above", "must be no more than the most for each action, and in the same currency")
	}
	allows := d.Tool != "" || d.Request != nil || d.limitsAmount() || d.SideEffects != nil || d.NeedsApproval || d.NeedsConsent
	if d.Forbidden && allows {
		c.Add("forbidden", "goes only with a type and targets")
	}
}

func (g *Grant) names(key receipts.KeyName) bool {
	return key != "" && slices.ContainsFunc(append([]string{g.Agent}, g.SubAgents...), func(name string) bool {
		return receipts.Lower(name) == string(key)
	})
}

func (g *Grant) speaksOf(actionType string) bool {
	return slices.ContainsFunc(g.Details, func(d Detail) bool { return d.Type == actionType })
}

func (d *Detail) limitsAmount() bool { return !d.MaxAmount.IsZero() || !d.AskAbove.IsZero() }

// yields reports whether a detail's threshold is for another currency, while a second detail has one for that of the terms.
func (g *Grant) yields(detail *Detail, terms *receipts.Terms) bool {
	isFor := func(d Detail) bool {
		return d.Type == terms.Type && !d.AskAbove.IsZero() && d.AskAbove.Currency == terms.Amount.Currency
	}
	return !detail.AskAbove.IsZero() && !isFor(*detail) && slices.ContainsFunc(g.Details, isFor)
}

// fit is how terms stand to a grant, whatever the time and whatever has been spent.
type fit struct {
	detail  Detail  // The nearest.
	reasons Reasons // Against it.
}

func (f *fit) isExact() bool { return f.detail.Request != nil && !f.reasons.has(OtherRequest) }

// fit judges terms by the detail that has least against them. The agent's own name for the type can forbid, and never allow.
func (g *Grant) fit(terms *receipts.Terms, statedType string) fit {
	nearest := fit{reasons: Reasons{because(OtherType)}}
	found := false
	for _, detail := range g.Details {
		isOfType := detail.Type == terms.Type || detail.Type == statedType
		switch {
		case detail.Forbidden && isOfType && (terms.Target == "" || detail.reaches(terms.Target)):
			return fit{reasons: Reasons{because(Forbidden)}}
		case detail.Forbidden || detail.Type != terms.Type || g.yields(&detail, terms):
		case !found || detail.objections(terms).weight() < nearest.reasons.weight():
			nearest, found = fit{detail, detail.objections(terms)}, true
		}
	}
	for _, limit := range []receipts.Money{g.DailyLimit, g.TotalLimit} {
		if !limit.IsZero() && !terms.Amount.IsZero() && terms.Amount.Currency != limit.Currency {
			nearest.reasons.add(OtherCurrency)
		}
	}
	return nearest
}

func (d *Detail) reaches(target string) bool {
	targets := d.AllTargets()
	return targets == nil || slices.ContainsFunc(targets, func(named string) bool {
		return named == target || strings.Contains(named, "@") && strings.EqualFold(named, target)
	})
}

func (d *Detail) objections(terms *receipts.Terms) (against Reasons) {
	against.addIf(OtherTool, d.Tool != "" && receipts.Lower(d.Tool) != receipts.Lower(terms.Tool))
	against.addIf(OtherTarget, !d.reaches(terms.Target))
	against.addIf(OtherRequest, d.Request != nil && !sameJSON(d.Request, terms.Request))
	switch most := d.MaxAmount; {
	case most.IsZero() || terms.Amount.IsZero():
	case terms.Amount.Currency != most.Currency:
		against.add(OtherCurrency)
	case valueOf(terms.Amount).Abs().GreaterThan(valueOf(most)):
		against.explain(OverAmount, "The most is %s.", most)
	}
	switch threshold := d.AskAbove; {
	case threshold.IsZero() || terms.Amount.IsZero():
	case terms.Amount.Currency != threshold.Currency:
		against.add(NoThreshold)
	case valueOf(terms.Amount).Abs().GreaterThan(valueOf(threshold)):
		against.explain(AboveThreshold, "It may move %s.", threshold)
	}
	against.addIf(NoAmount, d.limitsAmount() && terms.Amount.IsZero())
	beyond := slices.DeleteFunc(slices.Clone(terms.SideEffects), func(effect string) bool { return receipts.Lists(d.SideEffects, effect) })
	if len(beyond) > 0 {
		against.explain(SideEffects, "They are: %s.", strings.Join(beyond, "; "))
	}
	against.addIf(NeedsApproval, d.NeedsApproval)
	return against
}

func sameJSON(a, b doc.JSON) bool { return slices.Equal(a.Canonical(), b.Canonical()) }

func (g *Grant) hasSumLimit() bool { return !cmp.Or(g.DailyLimit, g.TotalLimit).IsZero() }
