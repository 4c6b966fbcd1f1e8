package console

import (
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/view"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) receiptShow(v *visit, layer pages.Layer) error {
	name := v.Param("id")
	if number, ok := id.ParseReference(id.ReceiptPrefix, name); !ok || string(id.NewReference(id.ReceiptPrefix, number)) != name {
		return d.redirectToReference(v, name, layer)
	}
	version, err := queryNumber(v, "version")
	if err != nil {
		return err
	}
	page := &pages.ReceiptPage{Frame: v.frame, Layer: layer, List: v.QueryParam("list")}
	if page.Skip, err = queryNumber(v, "skip"); err != nil {
		return err
	}
	options := view.Options{Version: version, OpenAppendix: layer == pages.AppendixLayer}
	if err := d.Browse.Open(v.ctx, v.reader, name, options, func(sheet *browse.Sheet) error { return d.fill(v, page, sheet) }); err != nil {
		return err
	}
	return v.show(pages.ReceiptShow(page))
}

// redirectToReference gives each receipt one address, however it was named.
func (d *door) redirectToReference(v *visit, name string, layer pages.Layer) error {
	found, err := d.Browse.Named(v.ctx, v.reader, name)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return ledger.ErrNoSuchReceipt
	}
	address := v.frame.URL(pages.Receipts, string(found[0].Reference)) + string(layer)
	if query := v.QueryParams().Encode(); query != "" {
		address += "?" + query
	}
	return respond.Redirect(v, address)
}

// routeReceipt is the receipt that the route names, and the address of its page.
func (d *door) routeReceipt(v *visit) (view.Receipt, string, error) {
	receipt, err := d.Browse.Get(v.ctx, v.reader, v.Param("id"), view.Options{})
	return receipt, v.frame.URL(pages.Receipts, string(receipt.Reference)), err
}
