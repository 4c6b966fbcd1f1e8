package console

import (
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	pages "github.com/counterfoil-app/counterfoil/web/console"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// commitmentsPanel links to the commitment that a receipt names as its target or its task.
func commitmentsPanel(p *panel) error {
	commitment, found, err := commitments.OnReceipt(p.ctx, p.sheet)
	if found {
		p.buttons = append(p.buttons, ui.LinkButton(ui.Secondary, "See the commitment", p.frame.URL(pages.Commitments, commitment.String())))
	}
	return err
}
