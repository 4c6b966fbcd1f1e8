package api

import (
	"context"
	"net/http"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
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

func describeHold(h retention.Hold) legalHold {
	return legalHold{h.Reference, h.Reason, h.Everything, h.Receipts, h.PlacedBy, h.PlacedAt.UTC()}
}

type erasureRequestList struct {
	Items []retention.Deferred `json:"items"`
}

func (d *door) retentionOperations() []operation {
	holdID := parameter{"id", "The hold's reference."}
	operations := []operation{{
		id: "readRetention", method: http.MethodGet, path: "/api/v1/actions/{id}/retention",
		summary: "Read when a receipt is erased", keys: "owner, staff or auditor",
		description: "When each layer goes or went, and what stops the timer.",
		parameters:  []parameter{receiptID}, use: reads(d.Retention.Timer, "The timer."),
	}, {
		id: "listHolds", method: http.MethodGet, path: holdsPath, summary: "List legal holds", keys: holderKeys,
		description: "Those in force, newest first.", parameters: []parameter{pageCursor}, use: lists(d.listHolds),
	}, {
		id: "placeHold", method: http.MethodPost, path: holdsPath, summary: "Place a legal hold", keys: holderKeys,
		description: "Stops the timers of receipts, and defers every request to erase from them.", use: takes(d.placeHold, http.StatusCreated, "The hold."),
	}, {
		id: "readHold", method: http.MethodGet, path: holdsPath + "/{id}",
		summary: "Read a legal hold", keys: holderKeys, description: "A hold that was released is no longer found.",
		parameters: []parameter{holdID}, use: reads(d.readHold, "The hold."),
	}, {
		id: "releaseHold", method: http.MethodPost, path: holdsPath + "/{id}/release",
		summary: "Release a legal hold", keys: holderKeys,
		description: "Whatever it alone has kept is then erased. A hold that is not in force answers 409.",
		parameters:  []parameter{holdID}, use: ends(d.Retention.ReleaseHold, "It is released."),
	}, {
		id: "listErasures", method: http.MethodGet, path: "/api/v1/erasures",
		summary: "List erasures", keys: holderKeys, description: "The receipt of each erasure, newest first. Backups are not covered by any.",
		parameters: []parameter{pageCursor}, use: lists(d.listErasures).needing(role.PlaceHolds),
	}, {
		id: "readErasure", method: http.MethodGet, path: "/api/v1/erasures/{id}",
		summary: "Read an erasure's receipt", keys: holderKeys, description: "What went, and what was kept and why. It holds nothing personal.",
		parameters: []parameter{{"id", "The erasure's reference."}}, use: reads(d.Retention.Erasure, "The erasure."),
	}, {
		id: "listErasureRequests", method: http.MethodGet, path: "/api/v1/erasure-requests",
		summary: "List requests that wait", keys: "staff",
		description: "The first 100 upheld requests that are not wholly carried out. To make one, open a case of kind erasure and uphold it.",
		use:         gives(d.listErasureRequests, "The requests."),
	}}
	for i := range operations {
		operations[i].tag = retentionTag
	}
	return operations
}

func (d *door) listHolds(ctx context.Context, p access.Principal, cursor string) (paging.Page[legalHold], error) {
	page, err := d.Retention.Holds(ctx, p, cursor)
	list := paging.Page[legalHold]{NextCursor: page.NextCursor}
	for _, hold := range page.Items {
		list.Items = append(list.Items, describeHold(hold))
	}
	return list, err
}

func (d *door) placeHold(c *call, order *retention.HoldOrder) (legalHold, error) {
	reference, err := d.Retention.PlaceHold(c.ctx, c.caller, *order)
	if err != nil {
		return legalHold{}, err
	}
	return d.readHold(c.ctx, c.caller, string(reference))
}

func (d *door) readHold(ctx context.Context, p access.Principal, reference string) (legalHold, error) {
	hold, err := d.Retention.Hold(ctx, p, reference)
	return describeHold(hold), err
}

func (d *door) listErasures(ctx context.Context, p access.Principal, cursor string) (paging.Page[retention.ErasureReceipt], error) {
	overview, err := d.Retention.Overview(ctx, p, cursor)
	return overview.Erasures, err
}

func (d *door) listErasureRequests(c *call) (erasureRequestList, error) {
	unfinished, err := d.Retention.Unfinished(c.ctx, c.caller)
	return erasureRequestList{unfinished}, err
}
