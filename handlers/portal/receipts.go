package portal

import (
	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/portal"
)

func (d *door) receiptList(v *visit) error {
	found, err := d.People.List(v.ctx, v.visitor, v.QueryParam("before"))
	if err != nil {
		return err
	}
	return v.show(pages.ReceiptList(v.frame, found))
}

func (d *door) receiptPage(layer func(pages.Frame, *view.PersonReceipt, *gate.OwnDecisions) templ.Component) page {
	return func(v *visit) error {
		receipt, err := d.Retention.OwnReceipt(v.ctx, v.visitor, v.Param("ref"))
		if err != nil {
			return err
		}
		decisions, err := d.Gate.OwnDecisions(v.ctx, v.visitor, v.Param("ref"))
		if err != nil {
			return err
		}
		return v.show(layer(v.frame, &receipt, &decisions))
	}
}

func (d *door) receiptReached(v *visit) error {
	receipt, err := d.People.Receipt(v.ctx, v.visitor, v.Param("ref"))
	if err != nil {
		return err
	}
	answer := v.FormValue("reached")
	if !receipt.Affected || (answer != "yes" && answer != "no") {
		return v.language.Refuse(fault.Invalid, "reached.refused")
	}
	if err := d.People.SayReached(v.ctx, v.visitor, v.Param("ref"), answer == "yes"); err != nil {
		return err
	}
	return respond.Redirect(v, v.frame.Receipt(receipt.Reference, "#reached"))
}

func (d *door) receiptDownload(v *visit) error {
	receipt, err := d.Retention.OwnReceipt(v.ctx, v.visitor, v.Param("ref"))
	if err != nil {
		return err
	}
	download, err := d.Proofs.Download(v.ctx, v.tenant, v.language, receipt)
	if err != nil {
		return err
	}
	content, err := json.Marshal(download, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return respond.Download(v, files.File{Name: string(receipt.Reference) + ".json", Content: content})
}
