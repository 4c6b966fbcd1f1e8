package console

import (
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) retentionPanel(v *visit, page *pages.ReceiptPage) error {
	timer, err := d.Retention.Timer(v.ctx, v.reader, page.ID.String())
	var waiting []retention.Redaction
	if err == nil && v.reader.Roles.Can(role.Redact) {
		waiting, err = d.Retention.WaitingOn(v.ctx, v.reader, page.ID)
	}
	page.Cards = append(page.Cards, pages.RetentionCards(page, &timer, waiting))
	return err
}
