package commitments_test

import (
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
)

// amendment drafts new terms beside those that stand.
func (s side) amendment(price int) side {
	s.t.Helper()
	drafted := apptest.Decode[commitments.Commitment](s.try("amend", s.terms(price)).Want(http.StatusOK))
	if drafted.Amends.String() != s.id || drafted.Version != s.read().Version+1 || drafted.Mandate.TermsHash != "" {
		s.t.Fatalf("the amendment is %+v", drafted)
	}
	return side{s.firm, drafted.ID.String()}
}

func TestAnAmendmentNeedsItsOwnAuthorityAndReplacesOnlyOnAcceptance(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t)
	theirs := func(s side) side {
		return side{map[*firm]*firm{buyer.firm: seller.firm, seller.firm: buyer.firm}[s.firm], s.id}
	}

	// While the offer is out, and they accept it before they decline the amendment.
	cheaper := buyer.amendment(3000).do("propose")
	cheaper.try("send").Want(http.StatusConflict)
	buyer.try("amend", buyer.terms(2000)).Want(http.StatusConflict, "already open")
	cheaper.ready().do("send").is(deal.Acknowledged)
	seller.do("send").is(deal.Accepted)
	theirs(cheaper).do("decline")
	cheaper.is(deal.Declined)
	buyer.is(deal.Accepted).agrees().free("6000")

	// After acceptance. Theirs takes the place of our draft, and a counter-offer still amends the same terms.
	beyond := buyer.amendment(5001).do("propose")
	beyond.try("authorize", under(buyer.authority)).Want(http.StatusForbidden)
	dearer := seller.amendment(4800).do("propose").ready().do("send")
	beyond.is(deal.Cancelled)
	buyer.is(deal.Accepted).page().Want(http.StatusOK, "stand until their amendment is accepted").
		Follow("See the amendment").Want(http.StatusOK, "€4,000.00", "€4,800.00", "(changed)")
	met := theirs(dearer).do("amend", buyer.terms(4400)).do("propose").ready().do("send")
	dearer.ready().do("send").is(deal.Accepted).agrees().free("5600")
	met.is(deal.Accepted).agrees().clean()
	for _, s := range []side{buyer, seller} {
		s.is(deal.Cancelled).agrees().page().Want(http.StatusOK, "Replaced by its amendment")
	}

	// Fulfilment overtakes an amendment that is still open.
	late := met.amendment(4300).do("propose").ready().do("send")
	met.do("report_fulfilment", seen)
	dearer.do("report_fulfilment", seen).is(deal.Fulfilled)
	theirs(late).is(deal.Cancelled)
	late.is(deal.Cancelled).agrees().free("5600")
	must(t, buyer.tenant.CheckLog())
}
