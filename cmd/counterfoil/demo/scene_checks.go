package demo

import (
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	"github.com/counterfoil-app/counterfoil/receipts/checks/standin"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

const settlesAfter = 7 * time.Second

func checkOutcomes(s *stage) {
	connector := checks.Connector{Name: "stripe", Settings: checks.Settings{Kind: checks.Stripe, Address: s.standIn.URL}}
	_, err := s.Checks.SaveConnector(s.ctx, s.company.operator, connector, checks.Secrets{Credential: standin.Credential})
	s.check(err)

	// The stand-in knows nothing of the story's other refunds, which the reconciler checks.
	const routine = "stripe/create_refund"
	tool, err := s.Catalogue.Tools.Get(s.ctx, s.company.operator, routine)
	s.check(err)
	tool.Connector = ""
	s.check(s.Catalogue.Tools.Save(s.ctx, s.company.operator, routine, tool))

	s.refunder = s.hireAgent(&s.company, receipts.KeyDefaults{
		Key: "credit-agent", Owner: director, Purpose: "Put billing mistakes right", Authority: "Refund policy: up to €100 for a billing mistake",
	})
}

func (s *stage) mountWatch(e *echo.Echo) {
	e.GET(pages.WatchPath, func(c echo.Context) error { return respond.Page(c, http.StatusOK, pages.Watch()) })
	e.POST(pages.WatchPath, func(c echo.Context) error {
		<-s.set
		receipt, err := s.startRefund()
		if err != nil {
			return err
		}
		// Signing in by hand would take longer than the refund does.
		return respond.Redirect(c, firstInRole(role.Owner).enter(receiptPath(receipt)))
	})
}

func (s *stage) startRefund() (receipt view.StatusLine, err error) {
	serial, made := uuid.NewString()[:8], s.clock.now().Unix()
	put := func(status string) string {
		return s.standIn.Stripe("refunds", fmt.Sprintf(
			`{"id":"re_%s","object":"refund","payment_intent":"pi_%[1]s","amount":4900,"currency":"eur","created":%d,"status":%q}`,
			serial, made, status))
	}
	action := &receipts.Action{
		Type: receipts.ToolCall,
		Details: receipts.Details{
			OperationID: "refund-" + serial, Agent: receipts.Agent{Name: "credit-agent", Version: "1.4"},
			Tool: receipts.Tool{Provider: "stripe", Name: "refunds.create"},
		},
		Request: doc.JSON(`{"payment_intent":"pi_` + serial + `","amount":4900}`),
		Events:  []receipts.Event{replied(http.StatusOK, put("pending"))},
	}
	time.AfterFunc(settlesAfter, func() { put("succeeded") })
	err = s.call(s.refunder, "/api/v1/actions", action, &receipt)
	return receipt, err
}
