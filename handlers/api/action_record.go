package api

import (
	"fmt"
	"net/http"

	"golang.org/x/net/http/httpguts"

	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

var effectStatuses = map[ledger.Effect]int{
	ledger.Appended: http.StatusCreated, ledger.Repeated: http.StatusOK, ledger.Conflicted: http.StatusConflict,
}

func (d *door) recordAction(c *call, action *receipts.Action) error {
	if err := admitAction(c, action); err != nil {
		return err
	}
	results, err := d.Ledger.Record(c.ctx, c.caller, action)
	if err != nil {
		return err
	}
	return d.answerWrite(c, &results[0])
}

// admitAction waits until there is room to work on an action that has been decoded.
func admitAction(c *call, action *receipts.Action) error {
	if more := comparing(action); more > 0 {
		return bodies.Of(c).Admit(bodies.WorkOn(bodies.Of(c).Bytes) + more)
	}
	return nil
}

// comparing is the work on an action that its size does not show. A field of expected takes at least five bytes.
func comparing(action *receipts.Action) bodies.Work {
	return bodies.WorkOnValues(min(action.Compared(), receipts.MostCompared) / 5)
}

func (d *door) reportEvent(c *call, event *receipts.Event) error {
	result, err := d.Ledger.Report(c.ctx, c.caller, c.Param("id"), event)
	if err != nil {
		return err
	}
	return d.answerWrite(c, &result)
}

func (d *door) answerWrite(c *call, result *ledger.Result) error {
	if result.Err != nil {
		return result.Err
	}
	c.Response().Header().Set("Location", "/api/v1/actions/"+result.Record.ID.String())
	if result.Effect == ledger.Conflicted {
		return conflict(&result.Record).Send(c)
	}
	if prefersMinimal(c.Request().Header) {
		c.Response().Header().Set("Preference-Applied", minimal)
		return respond.JSON(c, effectStatuses[result.Effect], new(view.StatusLineOf(&result.Record)))
	}
	receipt, err := d.Browse.Show(c.ctx, c.caller, &result.Record, view.Options{OpenAppendix: true, Abridge: true})
	if err != nil {
		return err
	}
	return respond.JSON(c, effectStatuses[result.Effect], &receipt)
}

func conflict(record *receipts.Record) *respond.Problem {
	detail := fmt.Sprintf("Receipt %s (%s) has this operation_id with other content. This report is kept there, and flagged. "+
		"To add to that receipt, post an event to it.", record.State.Opening.Reference, record.ID)
	problem := respond.Failure{Status: http.StatusConflict, Detail: detail}.Problem()
	problem.ReceiptID = record.ID
	return problem
}

// minimal is RFC 7240's preference for a short answer. Here that is the receipt's status without its layers.
const minimal = "return=minimal"

func prefersMinimal(header http.Header) bool {
	return httpguts.HeaderValuesContainsToken(header.Values("Prefer"), minimal)
}
