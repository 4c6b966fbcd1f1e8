package commitments_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// accepted is an order by mail that the counterparty has accepted.
func accepted(f *firm, price int) side {
	f.t.Helper()
	s := f.draft(f.terms(price)).do("propose").do("reserve", ofBudget).do("authorize", under(f.authority)).do("send")
	f.Client().Get(f.link()).Submit("Send my answer", answer(deal.Accept))
	return s.is(deal.Accepted)
}

func TestAnAmendmentKeepsTheReservationAndNeedsOnlyTheDifference(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	f.authority = f.grant(gate.Detail{}, time.Hour)
	lower := accepted(f, 6000).amendment(5500).do("propose").do("authorize", under(f.authority)).do("send")
	f.free("4000")
	f.Client().Get(f.link()).Submit("Send my answer", answer(deal.Accept))
	lower.is(deal.Accepted).free("4500")

	higher := lower.amendment(10001).do("propose")
	higher.try("authorize", under(f.authority)).Want(http.StatusConflict, "4500 EUR free, and this needs 4501")
	higher.do("amend", f.terms(9000)).do("propose").ready().do("reserve", ofBudget).free("1000")
	higher.do("request_cancellation").free("4500")
}

func TestAnAmendmentCanMoveWithinItsOwnTimeSlot(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	must(t, f.Commitments.SaveResource(t.Context(), f.owner, commitments.Resource{Name: "A van", Kind: "slots", Capacity: "1", Unit: "vans"}))
	s := f.draft(f.terms(10)).do("propose").do("reserve", `"resource":"A van"`).ready().do("send")
	f.Database.Clock.Advance(30 * time.Minute)
	later := s.amendment(11).do("propose").do("authorize", under(f.authority))
	if f.free("0"); len(later.read().Holds) != 2 {
		t.Errorf("the amendment holds %v", later.read().Holds)
	}
}

func TestCancellingAnOrderEndsItsAmendment(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	order := accepted(f, 4000)
	amendment := order.amendment(4500).do("propose").ready().do("send")
	opened := f.Client().Get(f.link())
	order.do("request_cancellation")
	f.Client().Get(f.link()).Submit("Send my answer", answer(deal.Cancel))
	opened.Submit("Send my answer", answer(deal.Accept)).Want(http.StatusConflict, "cancelled")
	amendment.is(deal.Cancelled).free("10000")
}

func TestAnOfferIsWithdrawnAtOnce(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	mailed := f.draft(f.terms(4000)).do("propose").ready().do("send")
	opened := f.Client().Get(f.link())
	mailed.do("request_cancellation").is(deal.Cancelled).free("10000")
	opened.Submit("Send my answer", answer(deal.Accept)).Want(http.StatusConflict, "cancelled")

	buyer, seller := pair(t)
	seller.fault.Store(new(func(c echo.Context, _ echo.HandlerFunc) error { return c.NoContent(http.StatusBadGateway) }))
	lost := buyer.draft(buyer.terms(4000)).do("propose").ready().do("send").is(deal.Unresolved)
	lost.do("request_cancellation").is(deal.Cancelled).agrees().free("10000")
}

func TestAnOwnersCancellationIsNotTheStoppedAgents(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	s := accepted(f, 4000)
	_, err := f.Gate.Stop(t.Context(), f.owner, gate.StopOrder{Scope: gate.AgentScope, Name: "dealer"})
	must(t, err)
	s.page().Follow("Request cancellation").Submit("Request cancellation", nil).Want(http.StatusOK)
	f.settle()
	history := s.read().History
	notice, err := f.Browse.Get(t.Context(), f.owner, history[len(history)-1].Receipt.String(), view.Options{})
	if must(t, err); len(notice.Flags) > 0 || notice.Operational.Agent.Name != "An owner" {
		t.Errorf("the notice is by %+v, and flagged %v", notice.Operational.Agent, notice.Flags)
	}
}

func TestAnAuthorityThatNeedsConsentTakesThatOfThePeopleWhomItIsFor(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	careful := f.grant(gate.Detail{NeedsConsent: true}, time.Hour)
	s := f.draft(`"affected":[{"email":"mia@people.example"}],` + f.terms(100)).do("propose")
	s.try("authorize", under(careful)).Want(http.StatusForbidden, "consent")
	_, err := f.Gate.RecordConsent(t.Context(), f.owner, gate.Agreement{Email: "mia@people.example", Types: []string{"commitment"}, Purpose: "Order desks"})
	must(t, err)
	s.do("authorize", under(careful)).do("send").is(deal.Sent).clean()
}

func TestADeclinedApprovalShows(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	s := f.draft(f.terms(9000)).do("propose").do("ask_approval", under(f.authority))
	s.page().Follow("An owner was asked to approve these terms").Submit("Decline", nil)
	f.agent.Get(path+"/"+s.id).Want(http.StatusOK, `"approval_state":"declined"`).Lacks(`{"step":"authorize"}`)
	s.page().Want(http.StatusOK, "They declined").Lacks(askApproval)
}

func TestAddingDoesNotOverwriteANamesake(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	f.console("/commitments/resource").Submit("Save", url.Values{"name": {"budget"}, "kind": {"budget"}, "capacity": {"5"}, "unit": {"EUR"}}).
		Want(http.StatusUnprocessableEntity, "is taken by one of 10000 EUR")
	f.free("10000")
	f.console("/commitments/counterparty").Submit("Save", url.Values{"name": {"partner"}, "email": {"other@partner.example"}}).
		Want(http.StatusUnprocessableEntity, "is registered already")
}

func TestAnOrderThroughTheAgentsOwnToolFollowsItsReceipt(t *testing.T) {
	t.Parallel()
	f := byMail(t)
	order := func(price int) (side, func(reply string)) {
		s := f.draft(f.terms(price)).do("propose").ready()
		receipt := apptest.API{Client: f.agent}.Record(apptest.Action(s.id, commitments.DefaultType, under(f.authority),
			fmt.Sprintf(`"task":{"id":%q},"target":{"id":"Partner"},"amount":{"value":%d,"currency":"EUR"}`, s.id, price))).Path()
		attempt := 0
		return s, func(reply string) {
			attempt++
			f.agent.Do(http.MethodPost, receipt+"/permit", "{}").Want(http.StatusOK)
			f.agent.Do(http.MethodPost, receipt+"/events", fmt.Sprintf(`{"kind":"reply","attempt":%d,"reply":%s}`, attempt, reply)).Want(http.StatusCreated)
		}
	}
	const refusal = `{"http_status":422,"body":{"error":"out of stock"}}`
	placed, place := order(1000)
	place(refusal)
	place(`{"http_status":201,"body":{"status":"completed"}}`)
	queued, place := order(2000)
	place(`{"http_status":202,"body":{"status":"queued"}}`)
	unknown, place := order(3000)
	place(`{"error":"timeout"}`)
	refused, place := order(400)
	place(refusal)

	f.pass(4 * 24 * time.Hour)
	queued.is(deal.Acknowledged)
	unknown.is(deal.Unresolved)
	refused.is(deal.Expired).free("4000")
	for _, step := range placed.is(deal.Accepted).read().History {
		if step.Step == deal.Accept { // The agent's own report must not come back as the counterparty's word.
			f.agent.Get(apptest.Actions+"/"+step.Receipt.String()).Want(http.StatusOK, `"status":"EXTERNAL_CONFIRMATION_PENDING"`)
		}
	}
}
