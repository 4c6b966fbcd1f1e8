package receipts

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/receipts"
)

func (d *door) receiptShow(v *visit.Visit, layer pages.Layer) error {
	name := v.Param("id")
	if number, ok := id.ParseReference(id.ReceiptPrefix, name); !ok || string(id.NewReference(id.ReceiptPrefix, number)) != name {
		return d.redirectToReference(v, name, layer)
	}
	version, err := visit.QueryNumber(v, "version")
	if err != nil {
		return err
	}
	page := &pages.Page{Frame: v.Frame, Layer: layer, List: v.QueryParam("list")}
	if page.Skip, err = visit.QueryNumber(v, "skip"); err != nil {
		return err
	}
	options := view.Options{Version: version, OpenAppendix: layer == pages.AppendixLayer, Language: say.English.In(v.Reader.Zone())}
	if err := d.Browse.Open(v.Ctx, v.Reader, name, options, func(shown *browse.OpenReceipt) error { return d.fill(v, page, shown) }); err != nil {
		return err
	}
	return v.Show(pages.Show(page))
}

// redirectToReference gives each receipt one address, however it was named.
func (d *door) redirectToReference(v *visit.Visit, name string, layer pages.Layer) error {
	found, err := d.Browse.Named(v.Ctx, v.Reader, name)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return ledger.ErrNoSuchReceipt
	}
	address := v.Frame.URL(kit.Receipts, string(found[0].Reference)) + string(layer)
	if query := v.QueryParams().Encode(); query != "" {
		address += "?" + query
	}
	return respond.Redirect(v, address)
}
