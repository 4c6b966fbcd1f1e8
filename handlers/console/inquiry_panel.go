package console

import (
	"github.com/counterfoil-app/counterfoil/receipts/inquiry"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func inquiryPanel(p *panel) error {
	incidents, err := inquiry.IncidentsOn(p.ctx, p.sheet)
	if err != nil {
		return err
	}
	published, err := statements.RestingOn(p.ctx, p.sheet)
	p.page.Audit = pages.AuditPanel(p.frame, &p.page.Receipt, incidents, published)
	return err
}
