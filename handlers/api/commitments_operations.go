package api

import (
	"net/http"
	"reflect"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

const (
	commitmentsTag    = "Commitments"
	commitmentReaders = "agent, owner, staff or auditor"
)

type resourceList struct {
	Items []commitments.ResourceUse `json:"items"`
}

func (d *door) commitmentsOperations() []operation {
	const path = "/api/v1/commitments"
	named := []parameter{{"id", "The commitment's id."}}
	return append([]operation{{
		id: "draftCommitment", tag: commitmentsTag, method: http.MethodPost, path: path,
		summary: "Draft a commitment", keys: "agent or owner",
		description: "A draft binds nobody, and the counterparty learns nothing of it.",
		use:         takes(d.draftCommitment, http.StatusCreated, "It is recorded."),
	}, {
		id: "listCommitments", tag: commitmentsTag, method: http.MethodGet, path: path,
		summary: "List commitments", keys: commitmentReaders, description: "Newest first, 50 at a time. An agent sees those that it handles.",
		parameters: []parameter{{"state", "live, ended, owed, or one state."}, pageCursor}, use: gives(d.listCommitments, onePage),
	}, {
		id: "readCommitment", tag: commitmentsTag, method: http.MethodGet, path: path + "/{id}",
		summary: "Read a commitment", keys: commitmentReaders, description: "With every transition, and the steps that you can take now.",
		parameters: named, use: gives(d.readCommitment, "The commitment."),
	}, {
		id: "moveCommitment", tag: commitmentsTag, method: http.MethodPost, path: path + "/{id}/steps",
		summary: "Take a step", keys: "agent or owner", parameters: named,
		description: "Messages leave after the answer, so read the commitment again to see what came of send and reconcile. " +
			"Amending terms that are out or accepted answers with a new commitment, which replaces this one if it is accepted.",
		answers: []answer{
			{http.StatusForbidden, "No authority allows these terms now.", problem},
			{http.StatusConflict, "The terms have changed, the state does not allow it, or too little is free.", problem},
		},
		use: takes(d.moveCommitment, http.StatusOK, "It is recorded."),
	}, {
		id: "receivePeerMessage", tag: commitmentsTag, method: http.MethodPost, path: "/api/v1/peers/{slug}",
		handle:  d.signed(commitments.MostMessageBytes, errMessageTooLarge, d.receivePeerMessage),
		summary: "Take a counterparty's signed message", body: reflect.TypeFor[deal.Message](),
		description: "For counterparties, which sign with RFC 9421 in place of a key. The answer is signed too.",
		parameters:  []parameter{{"slug", "The organisation's name in addresses."}},
		answers: []answer{
			{http.StatusOK, "Where we stand after it.", reflect.TypeFor[deal.Response]()},
			{http.StatusUnauthorized, "The signature is wrong or too old.", problem}, {http.StatusConflict, "It is a replay.", problem},
		},
	}}, d.commitmentSettings()...)
}

func (d *door) commitmentSettings() []operation {
	const parties, resources = "/api/v1/counterparties", "/api/v1/resources"
	return []operation{{
		id: "registerCounterparty", tag: commitmentsTag, method: http.MethodPost, path: parties,
		summary: "Register a counterparty", keys: "owner",
		description: "The same name again replaces its details, which is how a key is rotated.", use: saves(d.Commitments.Register),
	}, {
		id: "listCounterparties", tag: commitmentsTag, method: http.MethodGet, path: parties,
		summary: "List counterparties", keys: commitmentReaders, description: "With our own address and public key, for them to register.",
		parameters: []parameter{pageCursor}, use: lists(d.Commitments.Counterparties),
	}, {
		id: "saveResource", tag: commitmentsTag, method: http.MethodPost, path: resources,
		summary: "Add a budget, stock or set of time slots", keys: "owner",
		description: "The same name again changes its capacity.", use: saves(d.Commitments.SaveResource),
	}, {
		id: "listResources", tag: commitmentsTag, method: http.MethodGet, path: resources,
		summary: "List what can be reserved", keys: commitmentReaders, description: "With how much of each is reserved, used and free.",
		use: gives(d.listResources, "All of them."),
	}}
}

func commitmentID(c *call) uuid.UUID {
	commitment, _ := uuid.Parse(c.Param("id")) // One that is malformed names nothing.
	return commitment
}

func (d *door) draftCommitment(c *call, body *commitments.NewCommitment) (commitments.Commitment, error) {
	commitment, err := d.Commitments.Draft(c.ctx, c.caller, body)
	if err != nil {
		return commitments.Commitment{}, err
	}
	c.Response().Header().Set("Location", "/api/v1/commitments/"+commitment.String())
	return d.Commitments.Get(c.ctx, c.caller, commitment)
}

func (d *door) readCommitment(c *call) (commitments.Commitment, error) {
	return d.Commitments.Get(c.ctx, c.caller, commitmentID(c))
}

func (d *door) listCommitments(c *call) (paging.Page[commitments.CommitmentLine], error) {
	return d.Commitments.List(c.ctx, c.caller, c.QueryParam("state"), c.QueryParam("cursor"))
}

func (d *door) moveCommitment(c *call, body *commitments.CommitmentMove) (commitments.Commitment, error) {
	next, err := d.Commitments.Move(c.ctx, c.caller, commitmentID(c), body)
	if err != nil {
		return commitments.Commitment{}, err
	}
	return d.Commitments.Get(c.ctx, c.caller, next)
}

var errMessageTooLarge = fault.New(fault.TooLarge, "The message is larger than the limit of %d KB.", commitments.MostMessageBytes>>10)

func (d *door) receivePeerMessage(c echo.Context, body []byte) error {
	request := c.Request()
	signed, err := d.Commitments.Receive(request.Context(), c.Param("slug"), request.Header, body, c.Response().Header())
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, echo.MIMEApplicationJSON, signed)
}

func (d *door) listResources(c *call) (resourceList, error) {
	items, err := d.Commitments.Resources(c.ctx, c.caller)
	return resourceList{items}, err
}
