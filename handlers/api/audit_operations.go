package api

import (
	"cmp"
	"net/http"

	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

const auditTag = "Audit and statements"

type findingList struct {
	Items []audit.Tally `json:"items"`
}

func (d *door) auditOperations() []operation {
	return []operation{{
		id: "listFindings", tag: auditTag, method: http.MethodGet, path: "/api/v1/findings",
		summary: "Count the findings", keys: "auditor",
		description: "Each pattern that an auditor looks for, and how often it is found. Export a finding to get its receipts.",
		use:         gives(d.listFindings, "The findings."),
	}, {
		id: "exportReceipts", tag: auditTag, method: http.MethodPost, path: "/api/v1/exports", handle: d.keyed(d.exportReceipts),
		summary: "Export receipts", keys: "auditor",
		description: "Streams the receipts that match every parameter, newest first, with people under pseudonyms. The export is logged.",
		parameters: []parameter{
			{"format", "jsonl, which is the default; csv; or proof, a file for counterfoil verify."}, {"finding", "A finding, such as done_on_acceptance."},
			{"like", "A receipt's id or reference."}, {"same", "What the others share with it: tool, agent_version or authority."},
			{"incident", "An incident's reference."}, {"task", "A task's id."},
			{"from", "Recorded at or after this time."}, {"before", "Recorded before this time."},
			{"since", "With proof: the size of a checkpoint that you saved. The file proves that the log continues it."},
		},
		answers: []answer{{http.StatusOK, "One receipt a line. If the export is cut off, the last line says why.", plainText}},
	}, {
		id: "compareVersions", tag: auditTag, method: http.MethodGet, path: "/api/v1/actions/{id}/comparison",
		summary: "Compare two versions", keys: "owner, staff or auditor",
		description: "What differs between two versions of a receipt, in words, and the events between them.",
		parameters:  []parameter{receiptID, {"from", "By default, the version before the other."}, {"to", "By default, the latest version."}},
		use:         gives(d.compareVersions, "The comparison."),
	}, {
		id: "publishStatement", tag: auditTag, method: http.MethodPost, path: "/api/v1/statements",
		summary: "Publish a statement", keys: "owner or staff",
		description: "Puts a claim at /p/SLUG/statements/REFERENCE, if every receipt behind it is verified. Sending it twice makes one.",
		use:         takes(d.publishStatement, http.StatusCreated, "The statement as the public sees it."),
	}}
}

func (d *door) listFindings(c *call) (findingList, error) {
	tallies, err := d.Audit.Findings(c.ctx, c.caller)
	return findingList{tallies}, err
}

func (d *door) exportReceipts(c *call) error {
	query := queryReader{call: c}
	selection := audit.Selection{
		Finding: receipts.Code(audit.Finding(c.QueryParam("finding"))), Like: c.QueryParam("like"),
		Trait: receipts.Code(search.Field(c.QueryParam("same"))), Incident: c.QueryParam("incident"), Task: c.QueryParam("task"),
		From: query.time("from"), Before: query.time("before"),
	}
	format := cmp.Or(receipts.Code(audit.Format(c.QueryParam("format"))), audit.JSONLines)
	if format != audit.CSV && format != audit.JSONLines && format != audit.Proofs {
		query.Add("format", "must be jsonl, csv or proof")
	}
	since := query.number("since")
	if err := query.Err(); err != nil {
		return err
	}
	if format == audit.Proofs {
		return d.Audit.ExportProofs(c.ctx, c.caller, selection, int64(since), respond.Lines(c, c.caller.Tenant.Slug+"-proofs.jsonl"))
	}
	export, err := d.Audit.BeginExport(c.ctx, c.caller, selection, format)
	if err != nil {
		return err
	}
	name := c.caller.Tenant.Slug + "-receipts." + string(format)
	if format == audit.CSV {
		return export.WriteCSV(c.ctx, respond.Table(c, name))
	}
	return export.WriteLines(c.ctx, respond.Lines(c, name))
}

func (d *door) compareVersions(c *call) (audit.Comparison, error) {
	query := queryReader{call: c}
	first, second := query.number("from"), query.number("to")
	if err := query.Err(); err != nil {
		return audit.Comparison{}, err
	}
	return d.Audit.Compare(c.ctx, c.caller, c.Param("id"), first, second)
}

func (d *door) publishStatement(c *call, draft *statements.Draft) (statements.Statement, error) {
	reference, err := d.Statements.Publish(c.ctx, c.caller, *draft)
	if err != nil {
		return statements.Statement{}, err
	}
	return d.Statements.Public(c.ctx, c.caller.Tenant, string(reference))
}
