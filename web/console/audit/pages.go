// Package audit is the pages of the audit workspace.
package audit

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// The parts of the audit workspace, named by their paths under it.
const (
	findingsTab    = ""
	selectionTab   = "/receipts"
	exportsTab     = "/exports"
	incidentsTab   = "/incidents"
	reconstructTab = "/reconstruct"
)

func auditURL(f kit.Frame, tab string, query url.Values) string {
	return kit.WithQuery(f.URL(kit.Audit)+tab, query)
}

// IncidentURL is the address of an incident.
func IncidentURL(f kit.Frame, reference id.Reference) string {
	return f.URL(kit.Audit, "incidents", string(reference))
}

func receiptAt(f kit.Frame, reference id.Reference, version int) string {
	return f.URL(kit.Receipts, string(reference)) + "?version=" + strconv.Itoa(version)
}

func auditTabs(f kit.Frame, current string) (tabs []ui.Tab) {
	add := func(label, tab string) {
		tabs = append(tabs, ui.Tab{Label: label, URL: auditURL(f, tab, nil), Current: tab == current})
	}
	if f.Reader.Roles.Can(role.Audit) {
		add("Findings", findingsTab)
		add("List and export", selectionTab)
		add("Past exports", exportsTab)
	}
	add("Incidents", incidentsTab)
	add("Reconstruct", reconstructTab)
	return tabs
}

func tallyWords(tally *audit.Tally) string {
	switch {
	case tally.More:
		return "More than 1,000"
	case tally.Finding == audit.OverdueCases:
		return ui.Count(tally.Count, "case", "cases")
	default:
		return ui.Count(tally.Count, "receipt", "receipts")
	}
}

func traitWords(trait search.Field) string { return strings.ToLower(view.Humane(string(trait))) }

// SelectionPage is some receipts that an auditor has chosen.
type SelectionPage struct {
	audit.Found
	Frame     kit.Frame
	Query     url.Values // As it was typed.
	Selection audit.Selection
}

func (p *SelectionPage) title() string {
	switch s := p.Selection; {
	case s.Like != "":
		return "Actions with the same " + traitWords(s.Trait) + " as " + s.Like
	case s.Incident != "":
		return "The receipts of incident " + s.Incident
	default:
		return cmp.Or(s.Finding.Pattern().Title, "Receipts")
	}
}

// scope says all that narrows the selection.
func (p *SelectionPage) scope(ctx context.Context) string {
	s, words := p.Selection, []string{p.title()}
	if s.Finding != "" && s.Like+s.Incident != "" {
		words = append(words, s.Finding.Pattern().Title)
	}
	if s.Task != "" {
		words = append(words, "task "+s.Task)
	}
	if !s.From.IsZero() {
		words = append(words, "from "+ui.FormatTime(ctx, s.From))
	}
	if !s.Before.IsZero() {
		words = append(words, "before "+ui.FormatTime(ctx, s.Before))
	}
	return strings.Join(words, ", ")
}

// at is the same selection under another path, from a cursor on.
func (p *SelectionPage) at(path, cursor string) string {
	query := maps.Clone(p.Query)
	if query.Del("cursor"); cursor != "" {
		query.Set("cursor", cursor)
	}
	return auditURL(p.Frame, path, query)
}

func (p *SelectionPage) incidentURL() string {
	query := url.Values{}
	for i := range p.Items {
		query.Add("receipt", string(p.Items[i].Reference))
	}
	return auditURL(p.Frame, incidentsTab+"/new", query)
}

func findingOptions() []ui.Option {
	options := []ui.Option{{Label: "With or without a finding"}}
	for _, pattern := range audit.Patterns {
		options = append(options, ui.Option{Value: string(pattern.Finding), Label: pattern.Title})
	}
	return options
}

// PastPage is a receipt, or its whole task, as it once stood.
type PastPage struct {
	audit.Scene
	Frame     kit.Frame
	Name, At  string // As they were typed.
	WholeTask bool
	Actions   []uuid.UUID // Those of the task, each before its parts.
	IsCut     bool
}

func versionOptions(latest int) (options []ui.Option) {
	for version := 1; version <= latest; version++ {
		options = append(options, ui.Option{Value: strconv.Itoa(version), Label: "Version " + strconv.Itoa(version)})
	}
	return options
}

// IncidentPage is an incident, with whichever of its forms was refused.
type IncidentPage struct {
	*audit.Incident
	Frame kit.Frame
	kit.Form
}

func (p *IncidentPage) titleField() ui.Field {
	field := p.Field("title", "Title", impersonal)
	field.Value = cmp.Or(field.Value, p.Title)
	return field
}

// stepField offers the first open step, unless a refused form chose another.
func (p *IncidentPage) stepField() ui.Field {
	field := p.Field("step", "Step", "Whoever records a step cannot sign the incident off.")
	if next := slices.IndexFunc(p.Steps, func(s audit.StepProgress) bool { return s.Progress == audit.Open }); next >= 0 {
		field.Value = cmp.Or(field.Value, string(p.Steps[next].Step))
	}
	return field
}

func stepChoices() (options []ui.Option) {
	for _, guide := range audit.Steps {
		options = append(options, ui.Option{Value: string(guide.Step), Label: guide.Title})
	}
	return options
}

var progressChoices = []ui.Option{
	{Value: string(audit.Done), Label: "Done"},
	{Value: string(audit.NotNeeded), Label: "Not needed"},
	{Value: string(audit.Open), Label: "Still open"},
}

var progressTones = map[audit.Progress]ui.Tone{audit.Open: ui.Waiting, audit.Done: ui.Info}

const impersonal = "Name nobody: use roles, and the references of receipts."
