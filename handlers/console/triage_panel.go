package console

import (
	"github.com/counterfoil-app/counterfoil/access/role"
	pages "github.com/counterfoil-app/counterfoil/web/console"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

func (d *door) triagePanel(p *panel) error {
	reference := string(p.page.Reference)
	if o := p.page.Operational; o.Task.ID != "" || o.Parent.OperationID != "" || len(o.Steps) > 0 {
		p.buttons = append(p.buttons, ui.LinkButton(ui.Secondary, "See the task", p.frame.URL(pages.Tasks, reference)))
	}
	if !p.reader.Roles.Can(role.ManageOutcomes) {
		return nil
	}
	items, err := d.Triage.OnReceipt(p.ctx, p.sheet)
	p.cards = append(p.cards, pages.InboxCard(pages.InboxPlace{Frame: p.frame, Path: p.frame.URL(pages.Receipts, reference)}, items))
	return err
}
