package receipts

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/counterfoil-app/counterfoil/access/role"
	keyhandlers "github.com/counterfoil-app/counterfoil/handlers/console/keys"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	keypages "github.com/counterfoil-app/counterfoil/web/console/keys"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/receipts"
)

// receiptGuide stands in for an empty list.
func (d *door) receiptGuide(v *visit.Visit) error {
	notes, err := d.Imports.KeysWithoutCalls(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.Show(pages.First(v.Frame, d.PublicURL, "", notes))
}

// receiptFirst is what an empty list polls.
func (d *door) receiptFirst(v *visit.Visit) error {
	if !respond.IsHTMX(v) {
		return respond.Redirect(v, v.Frame.URL(kit.Receipts))
	}
	found, err := d.Browse.List(v.Ctx, v.Reader, browse.Filter{Limit: 1})
	if err != nil {
		return err
	}
	if len(found.Items) > 0 {
		return v.Show(pages.Arrived(v.Frame, &found.Items[0]))
	}
	notes, err := d.Imports.KeysWithoutCalls(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	if shown := cmp.Or(v.QueryParam("spans"), "0"); shown == strconv.FormatInt(keypages.SpansIn(notes), 10) {
		return v.NoContent(http.StatusNoContent)
	}
	return v.Show(pages.Awaited(v.Frame, notes))
}

// receiptFirstKey answers with the key itself, as keyCreate does.
func (d *door) receiptFirstKey(v *visit.Visit) error {
	key, token, err := d.Access.CreateKey(v.Ctx, v.Reader, pages.FirstKeyName, role.Agent)
	if err != nil {
		return err
	}
	return keyhandlers.ShowKey(v, key, pages.First(v.Frame, d.PublicURL, token, nil))
}
