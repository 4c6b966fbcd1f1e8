package view

import (
	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// Link is one action in the chain from an instruction to its effects.
type Link struct {
	StatusLine
	Summary *Summary
	receipts.Details
	Manifest []ManifestStep
	Missing  []receipts.Count // The classes that a check found incomplete.
	Affected []Person
	Open     []Uncertainty
}

// ManifestStep is a step with its place in the order.
type ManifestStep struct {
	Step
	Awaits []string // The earlier steps that are not done.
}

// LinkFor is a record's place on a task's page. Like Line, it never uses an elevation.
func LinkFor(p access.Principal, record *receipts.Record) (Link, bool) {
	s, visible := unelevated(p, record)
	if !visible {
		return Link{}, false
	}
	link := Link{StatusLine: StatusLineOf(record), Details: s.known.Details, Open: s.uncertainties()}
	link.Summary = s.summary(link.Open)
	awaited := s.State.Awaited(receipts.OrderOf(s.known.Steps))
	for i, step := range s.steps() {
		link.Manifest = append(link.Manifest, ManifestStep{step, s.stepNames(awaited[i])})
	}
	if check := link.Summary.Checked; check != nil {
		for _, class := range check.Counts {
			if class.Done < class.Of {
				link.Missing = append(link.Missing, class)
			}
		}
	}
	restore := s.sight.restorer(s.roster, s.Language)
	link = rewrite.All(link, restore)
	link.Affected = s.affected(restore)
	return link, true
}
