package console

import (
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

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

// panel is what one feature adds to the latest version of a receipt.
type panel struct {
	*visit
	page           *pages.ReceiptPage
	sheet          *browse.Sheet
	buttons, cards []templ.Component
}

func (d *door) fill(v *visit, page *pages.ReceiptPage, sheet *browse.Sheet) error {
	page.Receipt = sheet.Receipt
	steps := []func() error{func() (err error) {
		page.Family, err = sheet.Family(v.ctx)
		return err
	}}
	var panels []*panel
	if page.Latest == 0 && page.Layer != pages.AppendixLayer {
		for _, add := range []func(*panel) error{
			probesPanel, d.triagePanel, repairPanel, casesPanel, proofsPanel, d.gatePanel, commitmentsPanel, inquiryPanel, retentionPanel,
		} {
			p := &panel{visit: v, page: page, sheet: sheet}
			panels, steps = append(panels, p), append(steps, func() error { return add(p) })
		}
	}
	if err := sheet.Together(v.ctx, steps...); err != nil {
		return err
	}
	for _, p := range panels {
		page.Buttons, page.Cards = append(page.Buttons, p.buttons...), append(page.Cards, p.cards...)
	}
	page.Corrections = sheet.Corrections()
	return nil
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

// queryNumber reads a number that only our own links set. One that is malformed names nothing.
func queryNumber(v *visit, name string) (int, error) {
	if v.QueryParam(name) == "" {
		return 0, nil
	}
	number, err := strconv.Atoi(v.QueryParam(name))
	if err != nil || number < 0 {
		return 0, echo.ErrNotFound
	}
	return number, nil
}
