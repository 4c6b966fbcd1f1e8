package console

import (
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func casesPanel(p *panel) error {
	if !p.reader.Roles.Can(role.HandleCases) {
		return nil
	}
	lines, err := cases.OnReceipt(p.ctx, p.sheet)
	if len(lines) > 0 {
		p.cards = append(p.cards, pages.CasesOnReceipt(p.frame, lines))
	}
	return err
}
