package console

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/counterfoil-app/counterfoil/receipts/cases"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) caseQueue(v *visit) error {
	shelf := cmp.Or(cases.Shelf(v.QueryParam("show")), cases.AllOpen)
	page, err := d.Cases.Queue(v.ctx, v.reader, shelf, v.QueryParam("cursor"))
	if err != nil {
		return err
	}
	return v.show(pages.CaseQueue(v.frame, shelf, page))
}

func (d *door) caseCount(v *visit) error {
	waiting, err := d.Cases.CountWaiting(v.ctx, v.reader)
	switch {
	case err != nil:
		return err
	case waiting == cases.MostCounted:
		return v.String(http.StatusOK, strconv.Itoa(cases.MostCounted-1)+"+")
	default:
		return v.showCount(waiting)
	}
}
