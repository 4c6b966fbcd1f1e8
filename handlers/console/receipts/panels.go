package receipts

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	auditpages "github.com/counterfoil-app/counterfoil/web/console/audit"
	casepages "github.com/counterfoil-app/counterfoil/web/console/cases"
	checkpages "github.com/counterfoil-app/counterfoil/web/console/checks"
	correctionpages "github.com/counterfoil-app/counterfoil/web/console/corrections"
	gatepages "github.com/counterfoil-app/counterfoil/web/console/gate"
	inboxpages "github.com/counterfoil-app/counterfoil/web/console/inbox"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/receipts"
	retentionpages "github.com/counterfoil-app/counterfoil/web/console/retention"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// panel is what one feature adds to the latest version of a receipt.
type panel struct {
	*visit.Visit
	page           *pages.Page
	shown          *browse.OpenReceipt
	buttons, cards []templ.Component
}

func (p *panel) link(label, url string) {
	p.buttons = append(p.buttons, ui.LinkButton(ui.Secondary, label, url))
}

func (d *door) fill(v *visit.Visit, page *pages.Page, shown *browse.OpenReceipt) (err error) {
	page.Receipt, page.Corrections = shown.Receipt, shown.Corrections()
	if page.Family, err = shown.Family(v.Ctx); err != nil || page.Latest != 0 || page.Layer == pages.AppendixLayer {
		return err
	}
	p := &panel{Visit: v, page: page, shown: shown}
	for _, add := range []func(*panel) error{
		checksPanel, d.inboxPanel, correctionsPanel, casesPanel, proofsPanel, d.gatePanel, commitmentsPanel, auditPanel, retentionPanel,
	} {
		if err := add(p); err != nil {
			return err
		}
	}
	page.Buttons, page.Cards = append(page.Buttons, p.buttons...), append(page.Cards, p.cards...)
	return nil
}

func checksPanel(p *panel) error {
	progress, err := checks.ProgressOf(p.Ctx, p.shown)
	if p.Reader.Roles.Can(role.ManageOutcomes) {
		p.buttons = append(p.buttons, checkpages.Buttons(p.page, &progress))
	}
	p.cards = append(p.cards, checkpages.Cards(p.page, &progress))
	return err
}

func (d *door) inboxPanel(p *panel) error {
	reference := string(p.page.Reference)
	if o := p.page.Operational; o.Task.ID != "" || o.Parent.OperationID != "" || len(o.Steps) > 0 {
		p.link("See the task", p.Frame.URL(kit.Tasks, reference))
	}
	if !p.Reader.Roles.Can(role.ManageOutcomes) {
		return nil
	}
	items, err := d.Inbox.OnReceipt(p.shown)
	p.cards = append(p.cards, inboxpages.Card(inboxpages.Place{Frame: p.Frame, Path: p.Frame.URL(kit.Receipts, reference)}, items))
	return err
}

func correctionsPanel(p *panel) (err error) {
	var waiting []corrections.CorrectionLine
	if p.Reader.Roles.Can(role.Correct) {
		waiting, err = corrections.WaitingOn(p.Ctx, p.shown)
	}
	p.buttons, p.cards = append(p.buttons, correctionpages.Buttons(p.page)), append(p.cards, correctionpages.Cards(p.page, waiting))
	return err
}

func casesPanel(p *panel) error {
	if !p.Reader.Roles.Can(role.HandleCases) {
		return nil
	}
	if awaits, err := p.shown.AwaitsRelease(p.Ctx); err != nil {
		return err
	} else if awaits {
		p.cards = append(p.cards, casepages.ReleaseCard(p.page.Path("/release")))
	}
	lines, err := cases.OnReceipt(p.Ctx, p.shown)
	if len(lines) > 0 {
		p.cards = append(p.cards, casepages.OnReceipt(p.Frame, lines))
	}
	return err
}

func proofsPanel(p *panel) error {
	p.link("Download proof", p.Frame.URL(kit.Receipts, string(p.page.Reference), "proof"))
	p.link("Prove against a checkpoint", p.Frame.URL(kit.Receipts, string(p.page.Reference), "proof", "since"))
	return nil
}

func (d *door) gatePanel(p *panel) error {
	decisions, err := d.Gate.DecisionsOn(p.Ctx, p.shown)
	p.page.Warnings, p.page.Grounds = gatepages.Warnings(p.page, &decisions), gatepages.GateCards(p.page, &decisions)
	p.cards = append(p.cards, gatepages.StopCard(p.page, &decisions))
	return err
}

// commitmentsPanel links to the commitment that a receipt names as its target or its task.
func commitmentsPanel(p *panel) error {
	commitment, found, err := commitments.OnReceipt(p.Ctx, p.shown)
	if found {
		p.link("See the commitment", p.Frame.URL(kit.Commitments, commitment.String()))
	}
	return err
}

func auditPanel(p *panel) error {
	incidents, err := audit.IncidentsOn(p.Ctx, p.shown)
	if err != nil {
		return err
	}
	published, err := statements.RestingOn(p.Ctx, p.shown)
	p.page.Audit = auditpages.Panel(p.Frame, &p.page.Receipt, incidents, published)
	return err
}

func retentionPanel(p *panel) error {
	timer, err := retention.TimerOn(p.Ctx, p.shown)
	var waiting []retention.Redaction
	if err == nil && p.Reader.Roles.Can(role.Redact) {
		waiting, err = retention.WaitingOn(p.Ctx, p.shown)
	}
	p.page.Retention = retentionpages.Cards(p.page, &timer, waiting)
	return err
}
