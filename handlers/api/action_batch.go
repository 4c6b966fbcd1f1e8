package api

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// batch is generic so that each action can be decoded, and refused, apart from the rest.
type batch[Action any] struct {
	Actions []Action `json:"actions" maxItems:"1000"`
}

type batchAnswer struct {
	Results []batchResult `json:"results" doc:"One for each action, in order."`
}

type batchResult struct {
	HTTPStatus int              `json:"http_status"`
	Receipt    *view.StatusLine `json:"receipt,omitzero"`
	Problem    *respond.Problem `json:"problem,omitzero"`
}

// sliceWork is how much of a batch is held decoded, and recorded, at a time.
const sliceWork = 16 << 20

// batchSlice is some actions of a batch, in order.
type batchSlice struct {
	items []batchItem
	work  bodies.Work
}

// batchItem is one action. Past the first slice it is decoded twice: to be counted, and when its turn comes.
type batchItem struct {
	text   []byte
	action *receipts.Action
	err    error
}

func (d *door) recordBatch(c *call) error {
	if err := c.caller.Require(role.RecordActions); err != nil {
		return err
	}
	body, err := readBody[batch[imports.Batched]](c)
	if err != nil {
		return err
	}
	if len(body.Actions) == 0 {
		return fault.InvalidField("actions", "has 0 items; a batch holds from 1 to the limit of %d", receipts.MostActions)
	}
	parts, err := sliceBatch(body.Actions)
	if err != nil {
		return err
	}
	var heaviest bodies.Work
	for _, part := range parts {
		heaviest = max(heaviest, part.work)
	}
	// Besides one slice, it holds a copy of the text and the results.
	if sent := bodies.Of(c); len(parts) > 1 || heaviest > bodies.WorkOn(sent.Bytes) {
		if err := sent.Admit(heaviest + bodies.Work(3*len(sent.Bytes))); err != nil {
			return err
		}
	}
	var answer batchAnswer
	for _, part := range parts {
		results, err := d.recordSlice(c, part.items)
		if err != nil {
			return err
		}
		answer.Results = append(answer.Results, results...)
		clear(part.items)
	}
	return respond.JSON(c, http.StatusOK, &answer)
}

// sliceBatch refuses a batch as a whole if it lists too many people, as the ledger would if it were given all of it at once.
func sliceBatch(actions []imports.Batched) ([]batchSlice, error) {
	parts, people := make([]batchSlice, 1), 0
	for _, text := range actions {
		if parts[len(parts)-1].work >= sliceWork {
			parts = append(parts, batchSlice{})
		}
		part, item := &parts[len(parts)-1], batchItem{text: text.Value}
		if item.action, item.err = imports.Decode[receipts.Action](item.text); item.err == nil {
			people, part.work = people+item.action.People(), part.work+bodies.WorkOn(item.text)+comparing(item.action)
		}
		if people > receipts.MostAffected {
			return nil, fault.InvalidField("affected", "lists more people than the limit for one request, which is %d", receipts.MostAffected)
		}
		if len(parts) > 1 {
			item.action = nil
		}
		part.items = append(part.items, item)
	}
	return parts, nil
}

func (d *door) recordSlice(c *call, items []batchItem) ([]batchResult, error) {
	answers := make([]batchResult, len(items))
	var actions []*receipts.Action
	var places []*batchResult
	for i, item := range items {
		if item.action == nil && item.err == nil {
			item.action, item.err = imports.Decode[receipts.Action](item.text)
		}
		if item.err != nil {
			answers[i] = d.batchResult(c, &ledger.Result{Err: item.err})
		} else {
			actions, places = append(actions, item.action), append(places, &answers[i])
		}
	}
	results, err := d.Ledger.Record(c.ctx, c.caller, actions...)
	if err != nil {
		return nil, err
	}
	for i := range results {
		*places[i] = d.batchResult(c, &results[i])
	}
	return answers, nil
}

func (d *door) batchResult(c *call, result *ledger.Result) batchResult {
	switch {
	case result.Err != nil:
		failure := respond.Explain(result.Err)
		if failure.Ours() {
			respond.Log(c.ctx, d.Logger, c.Request().Method, c.Path(), result.Err)
		}
		return batchResult{HTTPStatus: failure.Status, Problem: failure.Problem()}
	case result.Effect == ledger.Conflicted:
		return batchResult{HTTPStatus: http.StatusConflict, Problem: conflict(&result.Record)}
	default:
		return batchResult{HTTPStatus: effectStatuses[result.Effect], Receipt: new(view.StatusLineOf(&result.Record))}
	}
}
