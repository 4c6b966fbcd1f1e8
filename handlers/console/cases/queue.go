package cases

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	pages "github.com/counterfoil-app/counterfoil/web/console/cases"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

func (d *door) caseQueue(v *visit.Visit) error {
	if text := strings.TrimSpace(v.QueryParam("q")); text != "" {
		found, err := d.Cases.Search(v.Ctx, v.Reader, text)
		if err != nil {
			return err
		}
		return v.Show(pages.Queue(v.Frame, "", text, paging.Page[cases.Line]{Items: found}))
	}
	tab := cmp.Or(cases.Tab(v.QueryParam("show")), cases.AllOpen)
	page, err := d.Cases.Queue(v.Ctx, v.Reader, tab, v.QueryParam("cursor"))
	if err != nil {
		return err
	}
	return v.Show(pages.Queue(v.Frame, tab, "", page))
}

func (d *door) caseAssignmentForm(v *visit.Visit, refusal error) error {
	ticked := v.QueryParams()["case"]
	if len(ticked) == 0 {
		return v.Done(v.Frame.URL(kit.Cases), "Tick the cases that you want to assign.")
	}
	staff, err := d.Cases.Staff(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.ShowOrRefuse(refusal, func(problems fault.Fields) templ.Component {
		return pages.Assign(v.Frame, ticked, staff, v.Form(problems))
	})
}

func (d *door) caseAssignMany(v *visit.Visit) error {
	ticked := v.QueryParams()["case"]
	if err := d.Cases.Assign(v.Ctx, v.Reader, v.FormValue("assignee"), ticked...); err != nil {
		return d.caseAssignmentForm(v, err)
	}
	return v.Done(v.Frame.URL(kit.Cases), ui.Count(len(ticked), "case is", "cases are")+" assigned.")
}

func (d *door) caseCount(v *visit.Visit) error {
	waiting, err := d.Cases.CountWaiting(v.Ctx, v.Reader)
	switch {
	case err != nil:
		return err
	case waiting == cases.MostCounted:
		return v.String(http.StatusOK, strconv.Itoa(cases.MostCounted-1)+"+")
	default:
		return v.ShowCount(waiting)
	}
}
