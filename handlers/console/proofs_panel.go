package console

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

func proofsPanel(p *panel) error {
	p.buttons = append(p.buttons, ui.LinkButton(ui.Secondary, "Download proof", p.frame.URL(pages.Receipts, string(p.page.Reference), "proof")))
	return nil
}

func (d *door) proofDownload(v *visit) error {
	since, err := queryNumber(v, "since")
	if err != nil {
		return err
	}
	bundle, err := d.Audit.Bundle(v.ctx, v.reader, v.Param("id"), int64(since))
	if err != nil {
		return err
	}
	respond.Attach(v, v.Param("id")+"-proof.json")
	return respond.JSON(v, http.StatusOK, bundle)
}
