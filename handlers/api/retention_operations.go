package api

import (
	"net/http"
	"reflect"
	"time"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
)

const (
	retentionTag = "Retention"
	holdsPath    = "/api/v1/holds"
	holderKeys   = "staff or auditor"
)

type legalHold struct {
	Reference  string         `json:"reference"`
	Reason     string         `json:"reason"`
	Everything bool           `json:"everything,omitzero"`
	Receipts   []id.Reference `json:"receipts,omitzero" doc:"A list of holds leaves them out."`
	PlacedBy   string         `json:"placed_by"`
	PlacedAt   time.Time      `json:"placed_at"`
}

func describeHold(h retention.Hold) *legalHold {
	return &legalHold{h.Reference, h.Reason, h.Everything, h.Receipts, h.PlacedBy, h.PlacedAt.UTC()}
}

type erasureRequestList struct {
	Items []retention.Deferred `json:"items"`
}

func (d *door) retentionOperations() []operation {
	holdID := parameter{"id", "The hold's reference."}
	operations := []operation{{
		id: "readRetention", method: http.MethodGet, path: "/api/v1/actions/{id}/retention", handle: d.keyed(d.readRetention),
		summary: "Read when a receipt is erased", keys: "owner, staff or auditor",
		description: "When each layer goes or went, and what stops the timer.",
		parameters:  []parameter{receiptID}, answers: answersWith[retention.Timer](http.StatusOK, "The timer."),
	}, {
		id: "listHolds", method: http.MethodGet, path: holdsPath, handle: d.keyed(d.listHolds), summary: "List legal holds", keys: holderKeys,
		description: "Those in force, newest first.", parameters: []parameter{pageCursor}, answers: answersWith[paging.Page[legalHold]](http.StatusOK, "One page."),
	}, {
		id: "placeHold", method: http.MethodPost, path: holdsPath, handle: d.keyed(d.placeHold), summary: "Place a legal hold", keys: holderKeys,
		description: "Stops the timers of receipts, and defers every request to erase from them.",
		body:        reflect.TypeFor[retention.HoldOrder](), answers: answersWith[legalHold](http.StatusCreated, "The hold."),
	}, {
		id: "readHold", method: http.MethodGet, path: holdsPath + "/{id}", handle: d.keyed(d.readHold),
		summary: "Read a legal hold", keys: holderKeys, description: "A hold that was released is no longer found.",
		parameters: []parameter{holdID}, answers: answersWith[legalHold](http.StatusOK, "The hold."),
	}, {
		id: "releaseHold", method: http.MethodPost, path: holdsPath + "/{id}/release", handle: d.keyed(d.releaseHold),
		summary: "Release a legal hold", keys: holderKeys,
		description: "Whatever it alone has kept is then erased. A hold that is not in force answers 409.",
		parameters:  []parameter{holdID}, answers: []answer{{http.StatusNoContent, "It is released.", nil}},
	}, {
		id: "listErasures", method: http.MethodGet, path: "/api/v1/erasures", handle: d.keyed(d.listErasures),
		summary: "List erasures", keys: holderKeys, description: "The receipt of each erasure, newest first. Backups are not covered by any.",
		parameters: []parameter{pageCursor},
		answers:    answersWith[paging.Page[retention.ErasureReceipt]](http.StatusOK, "One page."),
	}, {
		id: "readErasure", method: http.MethodGet, path: "/api/v1/erasures/{id}", handle: d.keyed(d.readErasure),
		summary: "Read an erasure's receipt", keys: holderKeys, description: "What went, and what was kept and why. It holds nothing personal.",
		parameters: []parameter{{"id", "The erasure's reference."}},
		answers:    answersWith[retention.ErasureReceipt](http.StatusOK, "The erasure."),
	}, {
		id: "listErasureRequests", method: http.MethodGet, path: "/api/v1/erasure-requests", handle: d.keyed(d.listErasureRequests),
		summary: "List requests that wait", keys: "staff",
		description: "The first 100 upheld requests that are not wholly carried out. To make one, open a case of kind erasure and uphold it.",
		answers:     answersWith[erasureRequestList](http.StatusOK, "The requests."),
	}}
	for i := range operations {
		operations[i].tag = retentionTag
	}
	return operations
}

func (d *door) readRetention(c *call) error {
	timer, err := d.Retention.Timer(c.ctx, c.caller, c.Param("id"))
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &timer)
}

func (d *door) listHolds(c *call) error {
	page, err := d.Retention.Holds(c.ctx, c.caller, c.QueryParam("cursor"))
	if err != nil {
		return err
	}
	list := paging.Page[legalHold]{NextCursor: page.NextCursor}
	for _, hold := range page.Items {
		list.Items = append(list.Items, *describeHold(hold))
	}
	return respond.JSON(c, http.StatusOK, &list)
}

func (d *door) placeHold(c *call) error {
	order, err := readBody[retention.HoldOrder](c)
	if err != nil {
		return err
	}
	reference, err := d.Retention.PlaceHold(c.ctx, c.caller, *order)
	if err != nil {
		return err
	}
	return d.answerHold(c, http.StatusCreated, string(reference))
}

func (d *door) readHold(c *call) error { return d.answerHold(c, http.StatusOK, c.Param("id")) }

func (d *door) answerHold(c *call, status int, reference string) error {
	hold, err := d.Retention.Hold(c.ctx, c.caller, reference)
	if err != nil {
		return err
	}
	return respond.JSON(c, status, describeHold(hold))
}

func (d *door) releaseHold(c *call) error {
	return c.done(d.Retention.ReleaseHold(c.ctx, c.caller, c.Param("id")))
}

func (d *door) listErasures(c *call) error {
	if err := c.caller.Require(role.PlaceHolds); err != nil {
		return err
	}
	overview, err := d.Retention.Overview(c.ctx, c.caller, c.QueryParam("cursor"))
	if err != nil {
		return err
	}
	list := paging.Page[retention.ErasureReceipt]{Items: overview.Erasures}
	if overview.HasOlder {
		list.NextCursor = string(list.Items[len(list.Items)-1].Reference)
	}
	return respond.JSON(c, http.StatusOK, &list)
}

func (d *door) readErasure(c *call) error {
	erasure, err := d.Retention.Erasure(c.ctx, c.caller, c.Param("id"))
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &erasure)
}

func (d *door) listErasureRequests(c *call) error {
	unfinished, err := d.Retention.Unfinished(c.ctx, c.caller)
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &erasureRequestList{unfinished})
}
