// Package retention serves the console's pages for retention.
package retention

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/retention"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	t.GET("/retention", d.Member(d.retentionShow))
	t.GET("/retention/erasures/:id", d.Member(d.erasureShow))

	t.GET("/retention/periods", d.Permitted(role.ManageSettings, d.periodsEdit))
	t.POST("/retention/periods", d.Permitted(role.ManageSettings, d.periodsSave))
	t.POST("/retention/undo", d.Permitted(role.ManageSettings, d.periodsUndo))

	t.GET("/retention/holds/new", d.Permitted(role.PlaceHolds, d.holdNew))
	t.POST("/retention/holds", d.Permitted(role.PlaceHolds, d.holdPlace))
	t.GET("/retention/holds/:id", d.Permitted(role.PlaceHolds, d.holdShow))
	t.POST("/retention/holds/:id/release", d.Permitted(role.PlaceHolds, d.holdRelease))

	t.GET("/receipts/:id/redact", d.Permitted(role.Redact, d.redactionNew))
	t.POST("/receipts/:id/redact", d.Permitted(role.Redact, d.redactionPropose))
	t.POST("/retention/redactions/:id/confirm", d.Permitted(role.Redact, d.redactionDecide(true, "It is redacted.")))
	t.POST("/retention/redactions/:id/decline", d.Permitted(role.Redact, d.redactionDecide(false, "The redaction is declined.")))
}

func (d *door) retentionShow(v *visit.Visit) error {
	overview, err := d.Retention.Overview(v.Ctx, v.Reader, v.QueryParam("before"))
	var holds paging.Page[retention.Hold]
	if err == nil && v.Reader.Roles.Can(role.PlaceHolds) {
		holds, err = d.Retention.Holds(v.Ctx, v.Reader, v.QueryParam("holds"))
	}
	if err != nil {
		return err
	}
	return v.Show(pages.Show(v.Frame, &overview, holds))
}

func (d *door) erasureShow(v *visit.Visit) error {
	receipt, err := d.Retention.Erasure(v.Ctx, v.Reader, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Show(pages.ErasureShow(v.Frame, &receipt))
}

func (d *door) periodsEdit(v *visit.Visit) error {
	schedule, types, err := d.Retention.Settings(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	v.Editing(pages.SavedPeriods(&schedule.Current))
	return v.Show(pages.PeriodsEdit(v.Frame, pages.TypedPeriods(&schedule.Current), types, nil))
}

// typedPeriods always reads the rows of both impacts, so that a missing answer is refused like an empty one.
func typedPeriods(v *visit.Visit) (typed []retention.TypedRule) {
	for i := 0; i < 2 || v.FormValues(retention.Field(i, "type")) != nil; i++ {
		row := retention.TypedRule{Type: v.FormValue(retention.Field(i, "type")), Periods: map[receipts.Layer]string{}}
		for _, layer := range receipts.AllLayers {
			row.Periods[layer] = v.FormValue(retention.Field(i, layer))
		}
		typed = append(typed, row)
	}
	return typed
}

func (d *door) periodsSave(v *visit.Visit) error {
	schedule, types, err := d.Retention.Settings(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	typed, previewed := typedPeriods(v), v.FormValue("previewed") == "yes"
	var preview retention.Preview
	saved := pages.SavedPeriods(&schedule.Current)
	if err = v.CheckFresh(saved); err == nil && !previewed {
		if preview, err = d.Retention.Preview(v.Ctx, v.Reader, typed); err == nil && preview.Shortenings != nil {
			return v.Show(pages.PeriodsPreview(v.Frame, typed, &preview))
		}
	}
	if err == nil {
		err = v.SaveFresh(saved, func(admin access.Principal) error { return d.Retention.SetPeriods(v.Ctx, admin, typed, previewed) })
	}
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.PeriodsEdit(v.Frame, typed, types, problems) })
	}
	return v.Done(v.Frame.URL(kit.Retention), "The periods are saved.")
}

func (d *door) periodsUndo(v *visit.Visit) error {
	if err := d.Retention.UndoShortening(v.Ctx, v.Reader); err != nil {
		return err
	}
	return v.Done(v.Frame.URL(kit.Retention), "The change is undone.")
}

func (d *door) holdNew(v *visit.Visit) error {
	return v.Show(pages.HoldNew(v.Frame, &retention.HoldOrder{Receipts: []string{v.QueryParam("receipts")}}, nil))
}

func (d *door) holdPlace(v *visit.Visit) error {
	order := retention.HoldOrder{
		Reason: v.FormValue("reason"), Everything: v.FormValue("covers") == "everything", Receipts: []string{v.FormValue("receipts")},
	}
	reference, err := d.Retention.PlaceHold(v.Ctx, v.Reader, order)
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.HoldNew(v.Frame, &order, problems) })
	}
	return v.Done(v.Frame.URL(kit.Retention, "holds", string(reference)), "The hold is in force.")
}

func (d *door) holdShow(v *visit.Visit) error {
	hold, err := d.Retention.Hold(v.Ctx, v.Reader, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Show(pages.HoldShow(v.Frame, &hold))
}

func (d *door) holdRelease(v *visit.Visit) error {
	if err := d.Retention.ReleaseHold(v.Ctx, v.Reader, v.Param("id")); err != nil {
		return err
	}
	return v.Done(v.Frame.URL(kit.Retention), "The hold is released.")
}

// redactable reads the receipt without using an elevation, since the form shows nothing of its appendix.
func (d *door) redactable(v *visit.Visit) (view.Receipt, retention.Redactable, error) {
	reader := v.Reader
	reader.Elevations = nil
	receipt, err := d.Browse.Get(v.Ctx, reader, v.Param("id"), view.Options{})
	if err != nil {
		return receipt, retention.Redactable{}, err
	}
	left, err := d.Retention.Redactable(v.Ctx, reader, v.Param("id"))
	return receipt, left, err
}

func (d *door) redactionNew(v *visit.Visit) error {
	receipt, left, err := d.redactable(v)
	if err != nil {
		return err
	}
	return v.Show(pages.RedactionNew(v.Frame, &receipt, &left, &retention.RedactionOrder{}, nil))
}

func (d *door) redactionPropose(v *visit.Visit) error {
	receipt, left, err := d.redactable(v)
	if err != nil {
		return err
	}
	order := retention.RedactionOrder{
		Receipt: v.Param("id"), Reason: v.FormValue("reason"), Person: v.FormValue("person"), Wholly: v.FormValue("extent") == "all",
		Files: slices.Contains(v.FormValues("parts"), "files"),
	}
	for _, part := range left.Parts {
		if slices.Contains(v.FormValues("parts"), pages.PartValue(part)) {
			order.Parts = append(order.Parts, part)
		}
	}
	done, err := d.Retention.ProposeRedaction(v.Ctx, v.Reader, order)
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component {
			return pages.RedactionNew(v.Frame, &receipt, &left, &order, problems)
		})
	}
	notice := "The redaction waits for a second person."
	if done {
		notice = "It is redacted, and marked as not independently reviewed."
	}
	return v.Done(v.Frame.URL(kit.Receipts, string(receipt.Reference)), notice)
}

func (d *door) redactionDecide(confirm bool, notice string) visit.Page {
	return func(v *visit.Visit) error {
		redaction, err := visit.PathID[uuid.UUID](v)
		if err != nil {
			return err
		}
		receipt, err := d.Retention.DecideRedaction(v.Ctx, v.Reader, redaction, confirm)
		if err != nil {
			return err
		}
		return v.Done(v.Frame.URL(kit.Receipts, string(receipt)), notice)
	}
}
