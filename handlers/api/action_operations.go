package api

import (
	"net/http"
	"reflect"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

var receiptID = parameter{"id", "The receipt's id, or its reference."}

func (d *door) actionOperations() []operation {
	const tag = "Actions"
	receipt := reflect.TypeFor[view.Receipt]()
	return []operation{{
		id: "recordAction", tag: tag, method: http.MethodPost, path: "/api/v1/actions",
		summary: "Record an action", keys: "agent",
		description: "Reports an action with what has happened so far. An answer of 2xx means that it is committed. " +
			"The status is derived from the facts: no caller can set one. With the header Prefer: return=minimal, the answer leaves out the layers.",
		answers: []answer{
			{http.StatusCreated, "It is recorded.", receipt},
			{http.StatusOK, "The same content was already recorded under this operation id.", receipt},
			{http.StatusConflict, "The operation id was used with other content. This report is kept on that receipt, and flagged.", problem},
		},
		use: decodes(d.recordAction).needing(role.RecordActions), admit: d.recording,
	}, {
		id: "recordBatch", tag: tag, method: http.MethodPost, path: "/api/v1/actions/batch", handle: d.recording(d.recordBatch),
		summary: "Record up to 1,000 actions", keys: "agent",
		description: "Each action is recorded or refused apart from the others, in order.",
		body:        reflect.TypeFor[batch[receipts.Action]](),
		answers:     answersWith[batchAnswer](http.StatusOK, "A result for each action."),
	}, {
		id: "reportEvent", tag: tag, method: http.MethodPost, path: "/api/v1/actions/{id}/events",
		summary: "Append an event", keys: "agent, verifier, owner, staff or auditor",
		description: "The agent reports progress, replies, claims and expectations. Agents, verifiers, owners and staff report " +
			"evidence and side effects. Owners and staff report questions, answers and remedies. An auditor signs off.",
		parameters: []parameter{receiptID},
		answers: []answer{
			{http.StatusCreated, "It is appended.", receipt},
			{http.StatusOK, "An event with this id and content was already appended.", receipt},
		},
		use: decodes(d.reportEvent), admit: d.recording,
	}, {
		id: "listActions", tag: tag, method: http.MethodGet, path: "/api/v1/actions",
		summary: "List and search receipts", keys: "agent, verifier, owner, staff or auditor",
		description: "Lists the receipts that this key may see, newest first.",
		parameters: []parameter{
			{"q", "A reference, an operation id, an external id, a target, a person, or words."},
			{"status", "Any of these statuses, separated by commas."},
			{"flag", "All of these flags, separated by commas."},
			{"type", "An action type."},
			{"agent", "An agent's name."},
			{"task", "A task's id."},
			{"owner", "An owner's email address."},
			{"from", "Recorded at or after this time or date."},
			{"before", "Recorded before this time or date."},
			{"limit", "From 1 to 200. By default, 50."},
			pageCursor,
		},
		use: gives(d.listActions, onePage),
	}, {
		id: "readAction", tag: tag, method: http.MethodGet, path: "/api/v1/actions/{id}",
		summary: "Read a receipt", keys: "agent, verifier, owner, staff or auditor",
		description: "Returns the layers that this key may see. A receipt that it may not see is a 404.",
		parameters:  []parameter{receiptID, {"version", "An earlier version."}}, use: gives(d.readAction, "The receipt."),
	}}
}
