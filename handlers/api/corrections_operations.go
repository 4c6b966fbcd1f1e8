package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

type correctionRequest struct {
	Version int  `json:"version" required:"true" doc:"The version of the receipt that you read. If it has moved on, the answer is 409."`
	Preview bool `json:"preview,omitzero" doc:"Returns the before and after, and changes nothing."`
	receipts.Correction
}

type remedyRequest struct {
	Version int `json:"version" required:"true" doc:"The version of the receipt that you read. If it has moved on, the answer is 409."`
	receipts.Remedy
}

type correctionConfirmation struct {
	Version int `json:"version" required:"true" doc:"The receipt's version when you read the correction."`
}

func (d *door) correctionsOperations() []operation {
	const tag, list = "Corrections and remedies", "/api/v1/corrections"
	detail, reference := reflect.TypeFor[corrections.CorrectionDetail](), []parameter{{"id", "The correction's reference."}}
	stale := answer{http.StatusConflict, "The receipt has changed since that version.", problem}
	return []operation{{
		id: "correctAction", tag: tag, method: http.MethodPost, path: "/api/v1/actions/{id}/corrections",
		summary: "Correct a receipt", keys: "staff", parameters: []parameter{receiptID},
		description: "Makes a new version, from which the status is derived again, and tells the affected people.",
		answers: []answer{
			{http.StatusCreated, "It is made.", detail}, {http.StatusOK, "The preview.", detail},
			{http.StatusAccepted, "It would make the receipt done, so it waits for a second person.", detail}, stale,
		},
		use: decodes(d.correctAction),
	}, {
		id: "listCorrections", tag: tag, method: http.MethodGet, path: list,
		summary: "List corrections", keys: "staff", description: "Lists those in one state, 50 at a time.",
		parameters: []parameter{{"state", "waiting, made or declined. By default, waiting."}, pageCursor}, use: gives(d.listCorrections, onePage),
	}, {
		id: "readCorrection", tag: tag, method: http.MethodGet, path: list + "/{id}",
		summary: "Read a correction", keys: "staff", description: "One that waits is previewed on the receipt as it now stands.",
		parameters: reference, use: reads(d.Corrections.Get, "The correction."),
	}, {
		id: "confirmCorrection", tag: tag, method: http.MethodPost, path: list + "/{id}/confirm",
		summary: "Confirm a correction", keys: "staff", description: "The key's maker must be neither the proposer nor the actor.",
		parameters: reference, use: changes(d.confirmCorrection, d.Corrections.Get, "It is made."), answers: []answer{stale},
	}, {
		id: "declineCorrection", tag: tag, method: http.MethodPost, path: list + "/{id}/decline",
		summary: "Decline a correction", keys: "staff", description: "The receipt stays as it is.",
		parameters: reference, use: changes(d.Corrections.Decline, d.Corrections.Get, "It is declined."),
	}, {
		id: "moveRemedy", tag: tag, method: http.MethodPost, path: "/api/v1/actions/{id}/remedies",
		summary: "Start or move a remedy", keys: "owner or staff", parameters: []parameter{receiptID},
		description: "A receipt has one remedy of each kind. Once linked to an action, it is done while that action may be claimed done.",
		answers:     []answer{{http.StatusCreated, "It is recorded.", reflect.TypeFor[view.Receipt]()}, stale}, use: decodes(d.moveRemedy),
	}}
}

func (d *door) correctAction(c *call, body *correctionRequest) error {
	seen := corrections.Seen{Receipt: c.Param("id"), Version: body.Version}
	if body.Preview {
		preview, err := d.Corrections.Preview(c.ctx, c.caller, seen, &body.Correction)
		if err != nil {
			return err
		}
		return respond.JSON(c, http.StatusOK, &preview)
	}
	result, err := d.Corrections.Correct(c.ctx, c.caller, seen, &body.Correction)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/api/v1/corrections/"+string(result.Reference))
	detail, err := d.Corrections.Get(c.ctx, c.caller, string(result.Reference))
	if err != nil {
		return err
	}
	if result.State == corrections.Waiting {
		return respond.JSON(c, http.StatusAccepted, &detail)
	}
	return respond.JSON(c, http.StatusCreated, &detail)
}

func (d *door) listCorrections(c *call) (paging.Page[corrections.CorrectionLine], error) {
	return d.Corrections.List(c.ctx, c.caller, cmp.Or(corrections.State(c.QueryParam("state")), corrections.Waiting), c.QueryParam("cursor"))
}

func (d *door) confirmCorrection(ctx context.Context, p access.Principal, name string, body correctionConfirmation) error {
	return d.Corrections.Confirm(ctx, p, name, body.Version)
}

func (d *door) moveRemedy(c *call, body *remedyRequest) error {
	record, err := d.Corrections.Remedy(c.ctx, c.caller, corrections.Seen{Receipt: c.Param("id"), Version: body.Version}, &body.Remedy)
	return d.answerWrite(c, &ledger.Result{Effect: ledger.Appended, Record: record, Err: err})
}
