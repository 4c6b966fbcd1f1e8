package console

import (
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func retentionPanel(p *panel) error {
	timer, err := retention.TimerOn(p.ctx, p.sheet)
	var waiting []retention.Redaction
	if err == nil && p.reader.Roles.Can(role.Redact) {
		waiting, err = retention.WaitingOn(p.ctx, p.sheet)
	}
	p.page.Retention = pages.RetentionCards(p.page, &timer, waiting)
	return err
}
