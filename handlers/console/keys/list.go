package keys

import (
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	pages "github.com/counterfoil-app/counterfoil/web/console/keys"
)

func (d *door) keyList(v *visit.Visit) error {
	page, err := visit.QueryNumber(v, "page")
	if err != nil {
		return err
	}
	keys, err := d.Access.PageOfKeys(v.Ctx, v.Reader, page)
	if err != nil {
		return err
	}
	notes, err := d.Imports.KeysWithoutCalls(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.Show(pages.List(v.Frame, d.PublicURL, keys, notes))
}
