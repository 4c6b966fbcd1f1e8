// Package inbox serves the console's pages for the inbox.
package inbox

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/inbox"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/console/inbox"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	owner := func(handle visit.Page) echo.HandlerFunc { return d.Permitted(role.ManageOutcomes, handle) }
	t.GET("/inbox", owner(d.inboxList))
	t.GET("/inbox/count", owner(d.inboxCount))
	t.GET("/inbox/items", owner(d.inboxItems))
	t.GET("/inbox/alerts", owner(func(v *visit.Visit) error { return d.inboxAlerts(v, nil) }))
	t.POST("/inbox/alerts", owner(d.inboxDismissAlert))
	t.POST("/inbox/check", owner(d.inboxCheck))
	t.POST("/inbox/resume", owner(d.inboxResume))
	for _, decision := range d.inboxDecisions() {
		t.GET("/inbox/"+string(decision.verb), owner(decision.show))
		t.POST("/inbox/"+string(decision.verb), owner(decision.take))
	}

	t.GET("/receipts/:id/question", owner(func(v *visit.Visit) error { return d.questionForm(v, nil) }))
	t.POST("/receipts/:id/question", owner(d.questionAsk))
	t.GET("/receipts/:id/answer", owner(func(v *visit.Visit) error { return d.questionAnswerForm(v, nil) }))
	t.POST("/receipts/:id/answer", owner(d.questionAnswer))
	t.GET("/receipts/:id/rule", d.Member(d.ruleFromReply))
	t.POST("/receipts/:id/rule", d.Member(d.ruleFromReply))

}

func (d *door) inboxCount(v *visit.Visit) error {
	count, err := d.Inbox.Count(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.ShowCount(count)
}

// ReadPlace reads where in a list of open items the reader is.
func ReadPlace(v *visit.Visit) (place pages.Place, err error) {
	place = pages.Place{Frame: v.Frame, Path: v.Request().URL.Path, Query: v.QueryParams(), Focus: v.QueryParams()["focus"]}
	if place.Skip, err = visit.QueryNumber(v, "skip"); err == nil {
		place.At, err = visit.QueryNumber(v, "at")
	}
	return place, err
}

func (d *door) inboxList(v *visit.Visit) error {
	place, err := ReadPlace(v)
	if err != nil {
		return err
	}
	filter := inbox.Filter{
		Tab:   cmp.Or(receipts.Code(inbox.Tab(v.QueryParam("tab"))), inbox.Mine),
		Cause: receipts.Code(receipts.Cause(v.QueryParam("cause"))), Skip: place.Skip,
	}
	inbox, err := d.Inbox.Inbox(v.Ctx, v.Reader, filter)
	if err != nil {
		return err
	}
	if len(inbox.Groups) == 0 && place.Skip > 0 { // The last row of the last page was decided.
		v.QueryParams().Del("skip")
		return v.Done(place.Path+"?"+v.QueryParams().Encode(), v.Frame.Notice)
	}
	return v.Show(pages.List(place, filter, &inbox))
}

func (d *door) inboxItems(v *visit.Visit) error {
	place, err := ReadPlace(v)
	if err != nil {
		return err
	}
	chosen, title := readSelection(v), "Items with one cause"
	items, err := d.Inbox.InGroup(v.Ctx, v.Reader, chosen.Group, chosen.State, place.Skip)
	if err != nil {
		return err
	}
	if len(items) > 0 {
		title = view.CauseLabel(items[0].Cause).Text + ": " + view.Humane(items[0].Tool.Name)
	}
	return v.Show(pages.Items(place, kit.Inbox, title, items))
}

func (d *door) inboxAlerts(v *visit.Visit, refusal error) (err error) {
	alerts := inbox.Alerts{Kind: cmp.Or(checks.AlertKind(v.QueryParam("kind")), checks.NoReceipt)}
	if !slices.Contains(checks.AlertKinds, alerts.Kind) {
		return echo.ErrNotFound
	}
	after, _ := id.Parse[checks.AlertID](v.QueryParam("after")) // Without one, the list starts at its head.
	if alerts.AlertPage, err = d.Checks.Alerts(v.Ctx, v.Reader, alerts.Kind, after); err != nil {
		return err
	}
	typedFor, _ := id.Parse[checks.AlertID](v.FormValue("alert"))
	return v.ShowOrRefuse(refusal, func(problems fault.Fields) templ.Component {
		return pages.Alerts(v.Frame, alerts, typedFor, v.FormValue("reason"), problems)
	})
}

func (d *door) inboxDismissAlert(v *visit.Visit) error {
	alert, err := id.Parse[checks.AlertID](v.FormValue("alert"))
	if err != nil {
		return d.inboxAlerts(v, fault.New(fault.Invalid, "Choose an alert to dismiss."))
	}
	if err := d.Checks.DismissAlert(v.Ctx, v.Reader, alert, v.FormValue("reason")); err != nil {
		return d.inboxAlerts(v, err)
	}
	return v.Done(v.Request().URL.RequestURI(), "The alert is dismissed.")
}
