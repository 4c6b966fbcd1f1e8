package commitments_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
)

func TestTwoInstancesTakeAPurchaseFromDraftToFulfilled(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t)
	buyer.free("6000")
	seller.do("amend", seller.terms(4500)).is(deal.Draft).free("10000")
	buyer.agrees() // A draft is nobody else's business.
	seller.do("propose").ready().do("send").is(deal.Acknowledged)
	buyer.is(deal.Proposed).try("send").Want(http.StatusConflict, "authorize")
	buyer.ready().do("send").is(deal.Accepted)
	seller.is(deal.Accepted).do("report_fulfilment", seen).is(deal.Accepted)
	buyer.do("report_fulfilment", seen).is(deal.Fulfilled).agrees().free("5500")
	seller.is(deal.Fulfilled).agrees()

	for _, s := range []side{buyer, seller} {
		if s.clean(); s.receipt().Status != receipts.IndependentlyVerified {
			t.Errorf("the receipt of %s is %s", s.tenant.Slug, s.receipt().Status)
		}
		must(t, s.tenant.CheckLog())
	}
	buyer.page().Want(http.StatusOK, "A valid signature by their registered key", "granted by a person", "Yes, on the state and the terms",
		"€4,000.00", "€4,500.00", "(changed)").Lacks("Not recorded")
}

// loseReply lets a message through, and answers as a gateway that has given up.
func loseReply(c echo.Context, next echo.HandlerFunc) error {
	wire := c.Response().Writer
	c.Response().Writer = httptest.NewRecorder()
	defer wire.WriteHeader(http.StatusGatewayTimeout)
	return next(c)
}

func TestALostReplyIsUnresolvedUntilTheRecordsAreCompared(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t)
	buyer.fault.Store(new(loseReply))
	seller.do("send").is(deal.Unresolved).inbox().Want(http.StatusOK, "No answer came from Partner")
	buyer.is(deal.Accepted).do("reconcile").inbox().Want(http.StatusOK, "We have it as accepted, and they have it as unresolved")
	buyer.page().Want(http.StatusOK, "The two sides differ")

	buyer.Database.Clock.Advance(90 * time.Minute)
	seller.pass(90 * time.Minute) // Past the expiry, which must not end what they may have accepted.
	seller.is(deal.Accepted).agrees().free("6000")
	seller.inbox().Lacks("No answer came")
	buyer.agrees().inbox().Lacks("We have it as")
}

func TestALostOfferIsAVisibleDifferenceAndCanBeSentAgain(t *testing.T) {
	t.Parallel()
	buyer, seller := pair(t)
	seller.fault.Store(new(func(c echo.Context, _ echo.HandlerFunc) error { return c.NoContent(http.StatusBadGateway) }))
	s := buyer.draft(buyer.terms(4000)).do("propose").ready().do("send").is(deal.Unresolved)
	s.do("reconcile").is(deal.Unresolved).inbox().Want(http.StatusOK, "They have no record")
	s.do("send").is(deal.Acknowledged).agrees().clean()
	side{seller, s.id}.do("decline").is(deal.Declined)
	s.is(deal.Declined).free("10000")
}

func TestARepeatedMessageChangesNothing(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t)
	var header http.Header
	var body []byte
	buyer.fault.Store(new(func(c echo.Context, next echo.HandlerFunc) error {
		header = c.Request().Header.Clone()
		body, _ = io.ReadAll(c.Request().Body)
		c.Request().Body = io.NopCloser(bytes.NewReader(body))
		return loseReply(c, next)
	}))
	seller.do("send").is(deal.Unresolved)
	steps := len(buyer.is(deal.Accepted).read().History)

	again := buyer.Client()
	for _, name := range []string{"Content-Type", "Content-Digest", "Signature", "Signature-Input"} {
		again = again.With(name, header.Get(name))
	}
	again.Do(http.MethodPost, "/api/v1/peers/buyer", string(body)).Want(http.StatusConflict, "used before")
	again.Do(http.MethodPost, "/api/v1/peers/buyer", strings.Replace(string(body), "accept", "decline", 1)).Want(http.StatusUnauthorized)
	buyer.Tenant("other")
	again.Do(http.MethodPost, "/api/v1/peers/other", string(body)).Want(http.StatusUnauthorized)

	seller.do("send").is(deal.Accepted).agrees() // The same message, signed afresh.
	if got := len(buyer.read().History); got != steps {
		t.Errorf("the repeats made %d steps into %d", steps, got)
	}
	buyer.Database.Clock.Advance(time.Hour)
	again.Do(http.MethodPost, "/api/v1/peers/buyer", string(body)).Want(http.StatusUnauthorized, "five minutes")
}

func TestAnAcceptanceThatCrossesTheExpiryBindsNobody(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t)
	seller.Database.Clock.Advance(59 * time.Minute)
	buyer.Database.Clock.Advance(61 * time.Minute)
	seller.do("send").is(deal.Expired).agrees().free("10000")
	buyer.is(deal.Expired).free("10000")
	buyer.inbox().Want(http.StatusOK, "An acceptance came, and the commitment is expired")
}

func TestChangedTermsNeedTheirOwnAuthority(t *testing.T) {
	t.Parallel()
	buyer, seller := pair(t)
	s := buyer.draft(buyer.terms(4000)).do("propose")
	first := s.read()
	exact := buyer.grant(gate.Detail{Request: first.Offer.Canonical()}, time.Hour)
	s.do("authorize", under(exact)).do("amend", buyer.terms(4001)).do("propose")
	s.try("send").Want(http.StatusConflict)
	s.try("authorize", under(exact)).Want(http.StatusForbidden, "not the one that the authority names")
	s.agent.Do(http.MethodPost, path+"/"+s.id+"/steps", `{"step":"authorize","terms_hash":"`+string(first.TermsHash)+`"}`).
		Want(http.StatusConflict, "terms have changed")
	seller.agent.Get(path + "/" + s.id).Want(http.StatusNotFound)

	s.approved(exact).do("authorize").do("send").is(deal.Acknowledged).agrees().clean()
	s.page().Want(http.StatusOK, "An owner approved exactly these terms")
	s.do("request_cancellation").is(deal.Cancelled).agrees()
}

func TestAuthorityThatLapsesAfterTheReservationSendsNothing(t *testing.T) {
	t.Parallel()
	buyer, seller := pair(t)
	brief := buyer.grant(gate.Detail{}, 10*time.Minute)
	s := buyer.draft(buyer.terms(4000)).do("propose").do("reserve", ofBudget).do("authorize", under(brief))
	buyer.pass(11 * time.Minute)
	s.try("send").Want(http.StatusForbidden, "authority has expired")
	s.is(deal.Reserved).free("6000")
	s.inbox().Want(http.StatusOK, "the authority no longer held")
	buyer.pass(time.Hour)
	s.is(deal.Expired).free("10000")
	seller.agent.Get(path + "/" + s.id).Want(http.StatusNotFound)
}

func TestAFailureToFulfilOpensARemedyOnBothSides(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t, bespoke)
	seller.try("send").Want(http.StatusUnprocessableEntity, "cut to size")
	seller.do("send", understood).is(deal.Accepted)
	seller.Database.Clock.Advance(5 * time.Hour)
	buyer.pass(5 * time.Hour)
	buyer.inbox().Want(http.StatusOK, "The due date passed")
	buyer.do("report_failure", `"text":"Nothing came"`).is(deal.Accepted).agrees()
	for _, s := range []side{buyer, seller} {
		if got := s.receipt().Status; got != receipts.CompensationRequired || !s.read().Failed {
			t.Errorf("the receipt of %s is %s", s.tenant.Slug, got)
		}
	}

	buyer.try("request_cancellation").Want(http.StatusUnprocessableEntity, "cut to size")
	buyer.do("request_cancellation", understood).is(deal.Accepted)
	seller.inbox().Want(http.StatusOK, "asks to cancel")
	seller.do("refuse_cancellation")
	buyer.do("request_cancellation", understood)
	seller.do("confirm_cancellation", understood).is(deal.Cancelled)
	buyer.is(deal.Cancelled).agrees().free("10000")
	buyer.console("/commitments/owed").Want(http.StatusOK, "Forty desks", "An obligation remains")
}
