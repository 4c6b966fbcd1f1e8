package api

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/role"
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
	all := slices.Concat(d.permitOperations(), d.approvalOperations(), d.proofOperations(), d.authorityOperations(), d.stopOperations(), d.consentOperations())
	for i := range all {
		all[i].use.serve = withOptionalBody(all[i].use.serve)
	}
	all = append(d.callOperations(), all...)
	for i := range all {
		all[i].tag, all[i].use.serve = gateTag, withReasons(all[i].use.serve)
	}
	return all
}

func (d *door) callOperations() []operation {
	return []operation{{
		id: "askToCall", method: http.MethodPost, path: "/api/v1/calls",
		summary: "Record a call and ask for its permit, in one step", keys: "agent",
		description: "A person is asked where the authority wants one. The same call, sent again by any process under any operation_id, " +
			"goes on with the receipt that waits. With no authority_id and no default for the key, the agent's newest standing authority for the type applies.",
		parameters: []parameter{{"wait", "If a person is asked, answer once they decide, or after this many seconds, up to 60."}},
		use:        takes(d.askToCall, http.StatusOK, "Call the tool only if the decision is call.").needing(role.RecordActions),
	}, {
		id: "readCall", method: http.MethodGet, path: "/api/v1/calls/{id}",
		summary: "Read what a model may say of a call", keys: "agent", description: "For any of the key's receipts, once its reply is reported.",
		parameters: []parameter{receiptID, {"wait", "If a connector is about to check it, wait for that, up to this many seconds."}},
		use:        awaits(d.Gate.OutcomeOfCall, "Where it stands."),
	}}
}

func (d *door) approvalOperations() []operation {
	return []operation{{
		id: "listApprovals", method: http.MethodGet, path: "/api/v1/approvals",
		summary: "List approvals", keys: readerKeys, description: "Newest first. A key sees the terms of those that it may decide.",
		parameters: []parameter{{"state", "pending, for only those that wait."}, pageCursor}, use: gives(d.listApprovals, onePage),
	}, {
		id: "decideApproval", method: http.MethodPost, path: "/api/v1/approvals/{id}/decision",
		summary: "Approve or decline", keys: "owner", parameters: []parameter{gateID},
		description: "The key decides as the member who made it. One made on the command line may decide unless the authority names its approver.",
		use:         acts(d.decideApproval, http.StatusOK, "The approval, as decided."),
	}}
}

func (d *door) permitOperations() []operation {
	return []operation{{
		id: "askPermit", method: http.MethodPost, path: "/api/v1/actions/{id}/permit",
		summary: "Ask for a permit", keys: "agent", parameters: []parameter{receiptID},
		description: "Gives one permit, or all the reasons why not. Where the authority demands an approval, a person is asked, " +
			"and the refusal has its approval_id.",
		use: acts(d.Gate.Permit, http.StatusOK, "Send the request once, and report the reply."), answers: refusals,
	}, {
		id: "askApproval", method: http.MethodPost, path: "/api/v1/actions/{id}/approval",
		summary: "Ask a person to approve an action", keys: "agent", parameters: []parameter{receiptID},
		description: "For an action that has no authority, or goes beyond it. Asking again for the same terms returns the same approval.",
		use:         acts(d.Gate.AskApproval, http.StatusOK, "The approval."), answers: refusals,
	}, {
		id: "readApproval", method: http.MethodGet, path: "/api/v1/approvals/{id}",
		summary: "Read or wait for an approval", keys: "agent, " + readerKeys, description: "An agent reads those that it asked for.",
		parameters: []parameter{gateID, {"wait", "Answer once it is decided, or after this many seconds, up to 60."}},
		use:        awaits(d.Gate.AwaitApproval, "The approval."),
	}, {
		id: "readPassage", method: http.MethodGet, path: "/api/v1/actions/{id}/gate",
		summary: "Read an action's way through the gate", keys: "agent, " + readerKeys, parameters: []parameter{receiptID},
		description: "Its authority, approvals, permits and refusals, the seven steps, and the policies and stops that bear on it.",
		use:         reads(d.Gate.Decisions, "All of it that this key may see."),
	}}
}

func (d *door) proofOperations() []operation {
	return []operation{{
		id: "submitDraft", method: http.MethodPost, path: "/api/v1/actions/{id}/draft",
		summary: "Submit a draft", keys: "agent", parameters: []parameter{receiptID},
		description: "It is compared with expected and, with its checklist, put to a reviewer. A changed draft starts again.",
		use:         acts(d.Gate.SubmitDraft, http.StatusOK, "The comparison is under proof."),
	}, {
		id: "listReviews", method: http.MethodGet, path: "/api/v1/reviews",
		summary: "List the drafts that wait for review", keys: "reviewer, owner or staff", description: "Newest first.",
		parameters: []parameter{pageCursor}, use: lists(d.Gate.Reviews),
	}, {
		id: "readReview", method: http.MethodGet, path: "/api/v1/reviews/{id}",
		summary: "Read a draft", keys: "reviewer, owner or staff", description: "Shows only the task, expected, the checklist and the draft.",
		parameters: []parameter{gateID}, use: reads(d.Gate.Review, "The draft."),
	}, {
		id: "giveVerdict", method: http.MethodPost, path: "/api/v1/reviews/{id}/verdict",
		summary: "Pass or reject a draft", keys: "reviewer, owner or staff", description: "The key's maker must not be the agent's.",
		parameters: []parameter{gateID}, use: records(d.Gate.GiveVerdict, "It is recorded."),
	}, {
		id: "goThroughChecklist", method: http.MethodPost, path: "/api/v1/actions/{id}/checklist",
		summary: "Go through the checklist", keys: "agent, verifier, owner or staff", parameters: []parameter{receiptID},
		description: "A line that failed stops the task. The agent's own word can do only that.",
		use:         acts(d.Gate.GoThroughChecklist, http.StatusCreated, "Where the receipt now stands."),
	}, {
		id: "resumeTask", method: http.MethodPost, path: "/api/v1/actions/{id}/resume",
		summary: "Let a task go on after a mismatch", keys: "owner or staff", description: "The flag stays.",
		parameters: []parameter{receiptID}, use: records(d.resumeTask, "It is recorded."),
	}}
}

func (d *door) authorityOperations() []operation {
	const authorities, policies = "/api/v1/authorities", "/api/v1/policies"
	named := []parameter{{"id", "Its id, or its reference."}}
	return []operation{{
		id: "grantAuthority", method: http.MethodPost, path: authorities,
		summary: "Grant an authority", keys: "owner",
		description: "An action cites it as authority_id. Receipts show that it came through a key, and not as a person's approval.",
		use:         makes(d.Gate.Grant, http.StatusCreated, "It is granted."),
	}, {
		id: "listAuthorities", method: http.MethodGet, path: authorities,
		summary: "List authorities", keys: readerKeys, description: "Newest first.", parameters: []parameter{pageCursor}, use: lists(d.Gate.Authorities),
	}, {
		id: "readAuthority", method: http.MethodGet, path: authorities + "/{id}",
		summary: "Read an authority", keys: "agent, " + readerKeys, description: "With what has been spent. An agent reads those that name it.",
		parameters: named, use: reads(d.Gate.Authority, "The authority."),
	}, {
		id: "revokeAuthority", method: http.MethodPost, path: authorities + "/{id}/revoke",
		summary: "Revoke an authority", keys: "owner", description: "For good.", parameters: named,
		use: records(forReason(d.Gate.Revoke), "It is revoked."),
	}, {
		id: "publishPolicy", method: http.MethodPost, path: policies,
		summary: "Publish a policy", keys: "owner", description: "It applies to what is recorded from now on.",
		use: makes(d.Gate.PublishPolicy, http.StatusCreated, "Its current version."),
	}, {
		id: "listPolicies", method: http.MethodGet, path: policies,
		summary: "List policies", keys: "agent, " + readerKeys, description: "The current version of each.", use: gives(d.listPolicies, "All of them."),
	}, {
		id: "readPolicy", method: http.MethodGet, path: policies + "/{id}",
		summary: "Read a version of a policy", keys: "agent, " + readerKeys, description: "In full.", parameters: []parameter{gateID},
		use: reads(d.Gate.Policy, "The version."),
	}}
}

func (d *door) stopOperations() []operation {
	const stops = "/api/v1/stops"
	return []operation{{
		id: "stop", method: http.MethodPost, path: stops,
		summary: "Stop a task, an agent, an authority or everything", keys: "owner or staff",
		description: "Permits are refused from now on, and what is sent anyway is flagged.", use: makes(d.Gate.Stop, http.StatusCreated, "It is in force."),
	}, {
		id: "listStops", method: http.MethodGet, path: stops,
		summary: "List stops", keys: readerKeys, description: "Newest first, with those that were lifted.", parameters: []parameter{pageCursor},
		use: lists(d.Gate.Stops),
	}, {
		id: "readStop", method: http.MethodGet, path: stops + "/{id}",
		summary: "Read a stop", keys: readerKeys, description: "With the outside jobs that are still running.", parameters: []parameter{gateID},
		use: reads(d.Gate.ReadStop, "The stop."),
	}, {
		id: "liftStop", method: http.MethodPost, path: stops + "/{id}/lift",
		summary: "Lift a stop", keys: "owner or staff", description: "Flags that it caused stay.", parameters: []parameter{gateID},
		use: records(forReason(d.Gate.Lift), "It is lifted."),
	}}
}

func (d *door) consentOperations() []operation {
	const consents = "/api/v1/consents"
	return []operation{{
		id: "recordConsent", method: http.MethodPost, path: consents,
		summary: "Record a consent", keys: "owner or staff", description: "The person can read it and withdraw it in the portal.",
		use: makes(d.Gate.RecordConsent, http.StatusCreated, "It is recorded."),
	}, {
		id: "listConsents", method: http.MethodGet, path: consents,
		summary: "List consents", keys: readerKeys, description: "Newest first.",
		parameters: []parameter{{"person", "For a staff key: a ref or an address."}, pageCursor}, use: gives(d.listConsents, onePage),
	}, {
		id: "withdrawConsent", method: http.MethodPost, path: consents + "/{id}/withdraw",
		summary: "Withdraw a consent", keys: "owner or staff", description: "For a person who has told you by another way than the portal.",
		parameters: []parameter{gateID}, use: ends(d.Gate.WithdrawConsent, "It is withdrawn."),
	}}
}
