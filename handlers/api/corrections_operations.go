package api

import (
	"cmp"
	"net/http"
	"reflect"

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
		id: "correctAction", tag: tag, method: http.MethodPost, path: "/api/v1/actions/{id}/corrections", handle: d.keyed(d.correctAction),
		summary: "Correct a receipt", keys: "staff", parameters: []parameter{receiptID}, body: reflect.TypeFor[correctionRequest](),
		description: "Makes a new version, from which the status is derived again, and tells the affected people.",
		answers: []answer{
			{http.StatusCreated, "It is made.", detail}, {http.StatusOK, "The preview.", detail},
			{http.StatusAccepted, "It would make the receipt done, so it waits for a second person.", detail}, stale,
		},
	}, {
		id: "listCorrections", tag: tag, method: http.MethodGet, path: list, handle: d.keyed(d.listCorrections),
		summary: "List corrections", keys: "staff", description: "Lists those in one state, 50 at a time.",
		parameters: []parameter{{"state", "waiting, made or declined. By default, waiting."}, pageCursor},
		answers:    answersWith[paging.Page[corrections.CorrectionLine]](http.StatusOK, "One page."),
	}, {
		id: "readCorrection", tag: tag, method: http.MethodGet, path: list + "/{id}", handle: d.keyed(d.readCorrection),
		summary: "Read a correction", keys: "staff", description: "One that waits is previewed on the receipt as it now stands.",
		parameters: reference, answers: []answer{{http.StatusOK, "The correction.", detail}},
	}, {
		id: "confirmCorrection", tag: tag, method: http.MethodPost, path: list + "/{id}/confirm", handle: d.keyed(d.confirmCorrection),
		summary: "Confirm a correction", keys: "staff", description: "The key's maker must be neither the proposer nor the actor.",
		parameters: reference, body: reflect.TypeFor[correctionConfirmation](), answers: []answer{{http.StatusOK, "It is made.", detail}, stale},
	}, {
		id: "declineCorrection", tag: tag, method: http.MethodPost, path: list + "/{id}/decline", handle: d.keyed(d.declineCorrection),
		summary: "Decline a correction", keys: "staff", description: "The receipt stays as it is.",
		parameters: reference, body: reflect.TypeFor[corrections.CorrectionObjection](), answers: []answer{{http.StatusOK, "It is declined.", detail}},
	}, {
		id: "moveRemedy", tag: tag, method: http.MethodPost, path: "/api/v1/actions/{id}/remedies", handle: d.keyed(d.moveRemedy),
		summary: "Start or move a remedy", keys: "owner or staff", parameters: []parameter{receiptID}, body: reflect.TypeFor[remedyRequest](),
		description: "A receipt has one remedy of each kind. Once linked to an action, it is done while that action may be claimed done.",
		answers:     []answer{{http.StatusCreated, "It is recorded.", reflect.TypeFor[view.Receipt]()}, stale},
	}}
}

func (d *door) correctAction(c *call) error {
	body, err := readBody[correctionRequest](c)
	if err != nil {
		return err
	}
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
	if result.State == corrections.Waiting {
		return d.answerCorrection(c, http.StatusAccepted, string(result.Reference))
	}
	return d.answerCorrection(c, http.StatusCreated, string(result.Reference))
}

func (d *door) answerCorrection(c *call, status int, name string) error {
	detail, err := d.Corrections.Get(c.ctx, c.caller, name)
	if err != nil {
		return err
	}
	return respond.JSON(c, status, &detail)
}

func (d *door) readCorrection(c *call) error {
	return d.answerCorrection(c, http.StatusOK, c.Param("id"))
}

func (d *door) listCorrections(c *call) error {
	page, err := d.Corrections.List(c.ctx, c.caller, cmp.Or(corrections.State(c.QueryParam("state")), corrections.Waiting), c.QueryParam("cursor"))
	if err != nil {
		return err
	}
	return respond.JSON(c, http.StatusOK, &page)
}

func (d *door) confirmCorrection(c *call) error {
	body, err := readBody[correctionConfirmation](c)
	if err != nil {
		return err
	}
	if err := d.Corrections.Confirm(c.ctx, c.caller, c.Param("id"), body.Version); err != nil {
		return err
	}
	return d.readCorrection(c)
}

func (d *door) declineCorrection(c *call) error {
	body, err := readBody[corrections.CorrectionObjection](c)
	if err != nil {
		return err
	}
	if err := d.Corrections.Decline(c.ctx, c.caller, c.Param("id"), *body); err != nil {
		return err
	}
	return d.readCorrection(c)
}

func (d *door) moveRemedy(c *call) error {
	body, err := readBody[remedyRequest](c)
	if err != nil {
		return err
	}
	record, err := d.Corrections.Remedy(c.ctx, c.caller, corrections.Seen{Receipt: c.Param("id"), Version: body.Version}, &body.Remedy)
	return d.answerWrite(c, &ledger.Result{Effect: ledger.Appended, Record: record, Err: err})
}
