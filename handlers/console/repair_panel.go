package console

import (
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/repair"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func repairPanel(p *panel) (err error) {
	var waiting []repair.CorrectionLine
	if p.reader.Roles.Can(role.Correct) {
		waiting, err = repair.WaitingOn(p.ctx, p.sheet)
	}
	p.buttons, p.cards = append(p.buttons, pages.RepairButtons(p.page)), append(p.cards, pages.RepairCards(p.page, waiting))
	return err
}
