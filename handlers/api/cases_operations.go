package api

import (
	"net/http"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/role"
)

const (
	casesPath = "/api/v1/cases"
	theCase   = "The case as it now stands."
)

var caseID = parameter{"id", "The case's reference."}

func (d *door) casesOperations() []operation {
	operations := slices.Concat(d.caseReadings(), d.caseSteps(), d.caseAnswers())
	for i := range operations {
		operations[i].tag, operations[i].keys = "Cases", "staff"
		if operations[i].use.body != nil {
			operations[i].use = operations[i].use.needing(role.HandleCases)
		}
	}
	return operations
}

func (d *door) caseReadings() []operation {
	return []operation{{
		id: "listCases", method: http.MethodGet, path: casesPath, summary: "List cases",
		description: "Lists open cases with the nearest deadline first, or ended ones with the latest first.",
		parameters:  []parameter{{"show", "One of open (the default), mine, unassigned, overdue and ended."}, pageCursor}, use: gives(d.listCases, onePage),
	}, {
		id: "readCase", method: http.MethodGet, path: casesPath + "/{id}", summary: "Read a case",
		description: "The history includes internal steps, which are marked. Do not pass those on to the person.",
		parameters:  []parameter{caseID}, use: reads(d.Cases.Get, theCase),
	}, {
		id: "readCaseFile", method: http.MethodGet, path: casesPath + "/{id}/file", handle: d.keyed(d.readCaseFile),
		summary:     "Download an attachment",
		description: "Its content is as it was sent, and has not been scanned.",
		parameters:  []parameter{caseID, {"file", "The attachment's id."}}, answers: []answer{{http.StatusOK, "The file.", nil}},
	}}
}

func (d *door) caseSteps() []operation {
	return []operation{{
		id: "openCase", method: http.MethodPost, path: casesPath, summary: "Open a case for someone",
		description: "A contest makes its receipt DISPUTED at once. The same content, sent again while its case is open, gives that case.",
		use:         takes(d.openCase, http.StatusCreated, theCase),
	}, {
		id: "writeInCase", method: http.MethodPost, path: casesPath + "/{id}/messages",
		summary:     "Write in a case",
		description: "Adds a reply, a question or an internal note, or takes down the person's message, withdrawal or appeal.",
		parameters:  []parameter{caseID}, use: changes(d.Cases.Write, d.Cases.Get, theCase),
	}, {
		id: "assignCase", method: http.MethodPost, path: casesPath + "/{id}/assignment",
		summary: "Assign a case", description: "An appeal cannot be assigned to someone who had a part in the case.",
		parameters: []parameter{caseID}, use: changes(d.assignCase, d.Cases.Get, theCase),
	}, {
		id: "extendCase", method: http.MethodPost, path: casesPath + "/{id}/extension",
		summary: "Extend the deadline", description: "Possible only before the deadline, and to three months in all. The person is told.",
		parameters: []parameter{caseID}, use: changes(d.Cases.Extend, d.Cases.Get, theCase),
	}, {
		id: "addCaseEvidence", method: http.MethodPost, path: casesPath + "/{id}/evidence",
		summary: "Add fresh evidence", description: "Evidence that is appended to the receipt itself counts too.",
		parameters: []parameter{caseID}, use: changes(d.Cases.AddEvidence, d.Cases.Get, theCase),
	}}
}

func (d *door) caseAnswers() []operation {
	return []operation{{
		id: "decideCases", method: http.MethodPost, path: casesPath + "/decisions",
		summary: "Decide one or more cases",
		description: "All of it happens, or none. A contest needs fresh evidence. Rejecting any part of one, and deciding an appeal, " +
			"take a key whose maker had no part in the matter.",
		use: takes(d.decideCases, http.StatusOK, "The cases as they now stand."),
	}, {
		id: "previewCaseLink", method: http.MethodGet, path: casesPath + "/{id}/link",
		summary: "Preview a requested receipt", description: "Gives exactly what the person would see, and changes nothing.",
		parameters: []parameter{caseID, {"receipt", "The receipt's id, or its reference."}, {"same_as", "The number of the listed person who is the requester."}},
		use:        gives(d.previewCaseLink, "The preview."),
	}, {
		id: "linkCase", method: http.MethodPost, path: casesPath + "/{id}/link",
		summary: "Answer a request with a receipt", description: "Puts the person on the receipt, and upholds their request.",
		parameters: []parameter{caseID}, use: changes(d.Cases.Link, d.Cases.Get, theCase),
	}}
}
