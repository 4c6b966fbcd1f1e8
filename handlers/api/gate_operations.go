package api

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const (
	gateTag    = "Gate"
	readerKeys = "owner, staff or auditor"
)

var (
	gateID   = parameter{"id", "Its id."}
	refusals = []answer{
		{http.StatusForbidden, "It is not allowed.", reflect.TypeFor[permitRefusal]()},
		{http.StatusConflict, "It is spent or unresolved.", reflect.TypeFor[permitRefusal]()},
	}
)

func (d *door) gateOperations() []operation {
	all := slices.Concat(
		d.callOperations(), d.permitOperations(), d.approvalOperations(), d.proofOperations(), d.authorityOperations(), d.stopOperations(), d.consentOperations(),
	)
	for i := range all {
		all[i].tag = gateTag
	}
	return all
}

func (d *door) callOperations() []operation {
	return []operation{{
		id: "askToCall", method: http.MethodPost, path: "/api/v1/calls", handle: d.keyed(d.askToCall),
		summary: "Record a call and ask for its permit, in one step", keys: "agent", body: reflect.TypeFor[receipts.Action](),
		description: "A person is asked where the authority wants one. The same call, sent again by any process under any operation_id, " +
			"goes on with the receipt that waits. With no authority_id and no default for the key, the agent's newest standing authority for the type applies.",
		parameters: []parameter{{"wait", "If a person is asked, answer once they decide, or after this many seconds, up to 60."}},
		answers:    answersWith[gate.CallAnswer](http.StatusOK, "Call the tool only if the decision is call."),
	}, {
		id: "readCall", method: http.MethodGet, path: "/api/v1/calls/{id}", handle: d.keyed(d.readCall),
		summary: "Read what a model may say of a call", keys: "agent", description: "For any of the key's receipts, once its reply is reported.",
		parameters: []parameter{receiptID, {"wait", "If a connector is about to check it, wait for that, up to this many seconds."}},
		answers:    answersWith[gate.CallOutcome](http.StatusOK, "Where it stands."),
	}}
}

func (d *door) approvalOperations() []operation {
	return []operation{{
		id: "listApprovals", method: http.MethodGet, path: "/api/v1/approvals", handle: d.keyed(d.listApprovals),
		summary: "List approvals", keys: readerKeys, description: "Newest first. A key sees the terms of those that it may decide.",
		parameters: []parameter{{"state", "pending, for only those that wait."}, pageCursor},
		answers:    answersWith[paging.Page[gate.Approval]](http.StatusOK, "One page."),
	}, {
		id: "decideApproval", method: http.MethodPost, path: "/api/v1/approvals/{id}/decision", handle: d.keyed(d.decideApproval),
		summary: "Approve or decline", keys: "owner", parameters: []parameter{gateID}, body: reflect.TypeFor[approvalDecision](),
		description: "The key decides as the member who made it. One made on the command line may decide unless the authority names its approver.",
		answers:     answersWith[gate.Approval](http.StatusOK, "The approval, as decided."),
	}}
}

func (d *door) permitOperations() []operation {
	return []operation{{
		id: "askPermit", method: http.MethodPost, path: "/api/v1/actions/{id}/permit", handle: d.keyed(d.askPermit),
		summary: "Ask for a permit", keys: "agent", parameters: []parameter{receiptID}, body: reflect.TypeFor[gate.PermitRequest](),
		description: "Gives one permit, or all the reasons why not. Where the authority demands an approval, a person is asked, " +
			"and the refusal has its approval_id.",
		answers: append(answersWith[gate.Permit](http.StatusOK, "Send the request once, and report the reply."), refusals...),
	}, {
		id: "askApproval", method: http.MethodPost, path: "/api/v1/actions/{id}/approval", handle: d.keyed(d.askApproval),
		summary: "Ask a person to approve an action", keys: "agent", parameters: []parameter{receiptID},
		body:        reflect.TypeFor[gate.ApprovalRequest](),
		description: "For an action that has no authority, or goes beyond it. Asking again for the same terms returns the same approval.",
		answers:     append(answersWith[gate.Approval](http.StatusOK, "The approval."), refusals...),
	}, {
		id: "readApproval", method: http.MethodGet, path: "/api/v1/approvals/{id}", handle: d.keyed(d.readApproval),
		summary: "Read or wait for an approval", keys: "agent, " + readerKeys, description: "An agent reads those that it asked for.",
		parameters: []parameter{gateID, {"wait", "Answer once it is decided, or after this many seconds, up to 60."}},
		answers:    answersWith[gate.Approval](http.StatusOK, "The approval."),
	}, {
		id: "readPassage", method: http.MethodGet, path: "/api/v1/actions/{id}/gate", handle: d.keyed(d.readPassage),
		summary: "Read an action's way through the gate", keys: "agent, " + readerKeys, parameters: []parameter{receiptID},
		description: "Its authority, approvals, permits and refusals, the seven steps, and the policies and stops that bear on it.",
		answers:     answersWith[gate.Passage](http.StatusOK, "All of it that this key may see."),
	}}
}

func (d *door) proofOperations() []operation {
	return []operation{{
		id: "submitDraft", method: http.MethodPost, path: "/api/v1/actions/{id}/draft", handle: d.keyed(d.submitDraft),
		summary: "Submit a draft", keys: "agent", parameters: []parameter{receiptID}, body: reflect.TypeFor[gate.Draft](),
		description: "It is compared with expected and, with its checklist, put to a reviewer. A changed draft starts again.",
		answers:     answersWith[gate.Passage](http.StatusOK, "The comparison is under proof."),
	}, {
		id: "listReviews", method: http.MethodGet, path: "/api/v1/reviews", handle: d.keyed(d.listReviews),
		summary: "List the drafts that wait for review", keys: "reviewer, owner or staff", description: "Newest first.",
		parameters: []parameter{pageCursor}, answers: answersWith[paging.Page[gate.ReviewLine]](http.StatusOK, "One page."),
	}, {
		id: "readReview", method: http.MethodGet, path: "/api/v1/reviews/{id}", handle: d.keyed(d.readReview),
		summary: "Read a draft", keys: "reviewer, owner or staff", description: "Shows only the task, expected, the checklist and the draft.",
		parameters: []parameter{gateID}, answers: answersWith[gate.Review](http.StatusOK, "The draft."),
	}, {
		id: "giveVerdict", method: http.MethodPost, path: "/api/v1/reviews/{id}/verdict", handle: d.keyed(d.giveVerdict),
		summary: "Pass or reject a draft", keys: "reviewer, owner or staff", description: "The key's maker must not be the agent's.",
		parameters: []parameter{gateID}, body: reflect.TypeFor[gate.Opinion](), answers: []answer{{http.StatusNoContent, "It is recorded.", nil}},
	}, {
		id: "goThroughChecklist", method: http.MethodPost, path: "/api/v1/actions/{id}/checklist", handle: d.keyed(d.goThroughChecklist),
		summary: "Go through the checklist", keys: "agent, verifier, owner or staff", parameters: []parameter{receiptID},
		description: "A line that failed stops the task. The agent's own word can do only that.", body: reflect.TypeFor[gate.Checked](),
		answers: answersWith[view.Standing](http.StatusCreated, "Where the receipt now stands."),
	}, {
		id: "resumeTask", method: http.MethodPost, path: "/api/v1/actions/{id}/resume", handle: d.keyed(d.resumeTask),
		summary: "Let a task go on after a mismatch", keys: "owner or staff", description: "The flag stays.",
		parameters: []parameter{receiptID}, body: reflect.TypeFor[gate.Resumption](),
		answers: []answer{{http.StatusNoContent, "It is recorded.", nil}},
	}}
}

func (d *door) authorityOperations() []operation {
	const authorities, policies = "/api/v1/authorities", "/api/v1/policies"
	named := []parameter{{"id", "Its id, or its reference."}}
	return []operation{{
		id: "grantAuthority", method: http.MethodPost, path: authorities, handle: d.keyed(d.grantAuthority),
		summary: "Grant an authority", keys: "owner", body: reflect.TypeFor[gate.Grant](),
		description: "An action cites it as authority_id. Receipts show that it came through a key, and not as a person's approval.",
		answers:     answersWith[gate.Authority](http.StatusCreated, "It is granted."),
	}, {
		id: "listAuthorities", method: http.MethodGet, path: authorities, handle: d.keyed(d.listAuthorities),
		summary: "List authorities", keys: readerKeys, description: "Newest first.", parameters: []parameter{pageCursor},
		answers: answersWith[paging.Page[gate.Authority]](http.StatusOK, "One page."),
	}, {
		id: "readAuthority", method: http.MethodGet, path: authorities + "/{id}", handle: d.keyed(d.readAuthority),
		summary: "Read an authority", keys: "agent, " + readerKeys, description: "With what has been spent. An agent reads those that name it.",
		parameters: named, answers: answersWith[gate.Authority](http.StatusOK, "The authority."),
	}, {
		id: "revokeAuthority", method: http.MethodPost, path: authorities + "/{id}/revoke", handle: d.keyed(d.revokeAuthority),
		summary: "Revoke an authority", keys: "owner", description: "For good.", parameters: named, body: reflect.TypeFor[gate.StatedReason](),
		answers: []answer{{http.StatusNoContent, "It is revoked.", nil}},
	}, {
		id: "publishPolicy", method: http.MethodPost, path: policies, handle: d.keyed(d.publishPolicy),
		summary: "Publish a policy", keys: "owner", description: "It applies to what is recorded from now on.",
		body:    reflect.TypeFor[gate.PolicyText](),
		answers: answersWith[gate.Policy](http.StatusCreated, "Its current version."),
	}, {
		id: "listPolicies", method: http.MethodGet, path: policies, handle: d.keyed(d.listPolicies),
		summary: "List policies", keys: "agent, " + readerKeys, description: "The current version of each.",
		answers: answersWith[paging.Page[gate.PolicyVersion]](http.StatusOK, "All of them."),
	}, {
		id: "readPolicy", method: http.MethodGet, path: policies + "/{id}", handle: d.keyed(d.readPolicy),
		summary: "Read a version of a policy", keys: "agent, " + readerKeys, description: "In full.", parameters: []parameter{gateID},
		answers: answersWith[gate.Policy](http.StatusOK, "The version."),
	}}
}

func (d *door) stopOperations() []operation {
	const stops = "/api/v1/stops"
	return []operation{{
		id: "stop", method: http.MethodPost, path: stops, handle: d.keyed(d.stop),
		summary: "Stop a task, an agent, an authority or everything", keys: "owner or staff", body: reflect.TypeFor[gate.StopOrder](),
		description: "Permits are refused from now on, and what is sent anyway is flagged.",
		answers:     answersWith[gate.Stop](http.StatusCreated, "It is in force."),
	}, {
		id: "listStops", method: http.MethodGet, path: stops, handle: d.keyed(d.listStops),
		summary: "List stops", keys: readerKeys, description: "Newest first, with those that were lifted.", parameters: []parameter{pageCursor},
		answers: answersWith[paging.Page[gate.Stop]](http.StatusOK, "One page."),
	}, {
		id: "readStop", method: http.MethodGet, path: stops + "/{id}", handle: d.keyed(d.readStop),
		summary: "Read a stop", keys: readerKeys, description: "With the outside jobs that are still running.", parameters: []parameter{gateID},
		answers: answersWith[gate.Stop](http.StatusOK, "The stop."),
	}, {
		id: "liftStop", method: http.MethodPost, path: stops + "/{id}/lift", handle: d.keyed(d.liftStop),
		summary: "Lift a stop", keys: "owner or staff", description: "Flags that it caused stay.", parameters: []parameter{gateID},
		body: reflect.TypeFor[gate.StatedReason](), answers: []answer{{http.StatusNoContent, "It is lifted.", nil}},
	}}
}

func (d *door) consentOperations() []operation {
	const consents = "/api/v1/consents"
	return []operation{{
		id: "recordConsent", method: http.MethodPost, path: consents, handle: d.keyed(d.recordConsent),
		summary: "Record a consent", keys: "owner or staff", description: "The person can read it and withdraw it in the portal.",
		body: reflect.TypeFor[gate.Agreement](), answers: answersWith[gate.Consent](http.StatusCreated, "It is recorded."),
	}, {
		id: "listConsents", method: http.MethodGet, path: consents, handle: d.keyed(d.listConsents),
		summary: "List consents", keys: readerKeys, description: "Newest first.",
		parameters: []parameter{{"person", "For a staff key: a ref or an address."}, pageCursor},
		answers:    answersWith[paging.Page[gate.Consent]](http.StatusOK, "One page."),
	}, {
		id: "withdrawConsent", method: http.MethodPost, path: consents + "/{id}/withdraw", handle: d.keyed(d.withdrawConsent),
		summary: "Withdraw a consent", keys: "owner or staff", description: "For a person who has told you by another way than the portal.",
		parameters: []parameter{gateID}, answers: []answer{{http.StatusNoContent, "It is withdrawn.", nil}},
	}}
}
