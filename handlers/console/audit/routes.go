// Package audit serves the console's pages for the audit workspace.
package audit

import (
	"errors"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	pages "github.com/counterfoil-app/counterfoil/web/console/audit"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	t.GET("/audit", d.Member(visit.AlsoInUTC(d.findingList)))
	t.GET("/audit/receipts", d.Member(visit.AlsoInUTC(d.selectionShow)))
	t.POST("/audit/export", d.Member(visit.AlsoInUTC(d.selectionExport)))
	t.GET("/audit/exports", d.Member(visit.AlsoInUTC(d.exportList)))
	t.GET("/audit/reconstruct", d.Permitted(role.BrowseReceipts, visit.AlsoInUTC(d.reconstruct)))
	t.GET("/receipts/:id/compare", d.Member(visit.AlsoInUTC(d.compare)))

	t.GET("/audit/incidents", d.Member(visit.AlsoInUTC(d.incidentList)))
	t.GET("/audit/incidents/new", d.Permitted(role.BrowseReceipts, visit.AlsoInUTC(d.incidentNew)))
	t.POST("/audit/incidents/new", d.Permitted(role.BrowseReceipts, visit.AlsoInUTC(d.incidentOpen)))
	t.GET("/audit/incidents/:id", d.Member(visit.AlsoInUTC(d.incidentShow)))
	t.POST("/audit/incidents/:id", d.Permitted(role.BrowseReceipts, visit.AlsoInUTC(d.incidentChange)))
}

func (d *door) findingList(v *visit.Visit) error {
	tallies, err := d.Audit.Findings(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.Show(pages.FindingList(v.Frame, tallies))
}

func (d *door) exportList(v *visit.Visit) error {
	before, _ := strconv.ParseInt(v.QueryParam("before"), 10, 64) // Zero is the first page.
	page, err := d.Audit.PastExports(v.Ctx, v.Reader, before)
	if err != nil {
		return err
	}
	return v.Show(pages.ExportList(v.Frame, page))
}

// readAuditSelection reads what lives in the URL of a list, and of its export.
func readAuditSelection(v *visit.Visit) (audit.Selection, error) {
	var wrong fault.Fields
	typed := func(name string) string { return strings.TrimSpace(v.QueryParam(name)) }
	selection := audit.Selection{
		Finding: receipts.Code(audit.Finding(typed("finding"))), Like: typed("like"), Trait: receipts.Code(search.Field(typed("same"))),
		Incident: typed("incident"), Task: typed("task"),
	}
	selection.From, selection.Before = v.Dates().Days(&wrong, typed("from"), typed("to"))
	if err := v.Reader.Require(role.Audit); err != nil {
		return selection, err
	}
	return selection, wrong.Err()
}

func (d *door) selectionShow(v *visit.Visit) (err error) {
	page := &pages.SelectionPage{Frame: v.Frame, Query: v.QueryParams()}
	if page.Selection, err = readAuditSelection(v); err == nil {
		page.Found, err = d.Audit.Select(v.Ctx, v.Reader, page.Selection, v.QueryParam("cursor"))
	}
	switch {
	case fault.Is(err, fault.Invalid):
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.SelectionShow(page, problems) })
	case err != nil:
		return err
	default:
		return v.Show(pages.SelectionShow(page, nil))
	}
}

func (d *door) selectionExport(v *visit.Visit) error {
	selection, err := readAuditSelection(v)
	if err != nil {
		return err
	}
	format := audit.Format(v.FormValue("format"))
	if format == audit.Proofs {
		since, err := proofs.ReadSince(v.FormValue("since"))
		if err != nil {
			return err
		}
		return d.Audit.ExportProofs(v.Ctx, v.Reader, selection, since, respond.Lines(v, v.Tenant.Slug+"-proofs.jsonl"))
	}
	export, err := d.Audit.BeginExport(v.Ctx, v.Reader, selection, format)
	if err != nil {
		return err
	}
	switch name := v.Tenant.Slug + "-receipts." + string(format); format {
	case audit.CSV:
		return export.WriteCSV(v.Ctx, respond.Table(v, name))
	case audit.JSONLines:
		return export.WriteLines(v.Ctx, respond.Lines(v, name))
	default:
		return d.report(v, selection, export)
	}
}

func (d *door) report(v *visit.Visit, selection audit.Selection, export *audit.Export) (err error) {
	var incident *audit.Incident
	if selection.Incident != "" {
		if incident, err = d.Audit.Incident(v.Ctx, v.Reader, selection.Incident); err != nil {
			return err
		}
	}
	err = respond.LongPage(v, pages.Report(&pages.SelectionPage{Frame: v.Frame, Selection: selection}, incident, export))
	return errors.Join(err, export.Err)
}
