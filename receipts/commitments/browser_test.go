//go:build browser

package commitments_test

import (
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/handlers/apptest/browser"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
)

func TestBrowserCommitments(t *testing.T) {
	t.Parallel()
	buyer, seller := offered(t, bespoke)
	seller.do("amend", seller.terms(4500, bespoke)).do("propose").ready().do("send", understood)
	buyer.ready().do("send", understood)
	amendment := buyer.amendment(4700).do("propose")
	b := browser.New(t, buyer.URL)
	b.SignIn(buyer.tenant.Link(buyer.tenant.Admin))
	for name, page := range map[string]string{
		"list": "", "owed": "/owed", "counterparties": "/counterparties", "one": "/" + buyer.id,
		"cancel": "/" + buyer.id + "/step?step=request_cancellation", "new": "/new", "amendment": "/" + amendment.id,
		"reserve": "/" + amendment.id + "/step?step=reserve", "counterparty": "/counterparty?of=Partner", "resource": "/resource",
	} {
		b.Visit("commitments-"+name, buyer.tenant.Path("/commitments"+page))
	}
	b.Visit("commitments-receipt", buyer.tenant.Path("/receipts/"+buyer.read().Receipt.String()))
	must(t, buyer.Commitments.Register(t.Context(), buyer.owner, commitments.Counterparty{Name: "Partner", Email: "sales@partner.example"}))
	buyer.draft(buyer.terms(900, bespoke)).do("propose").ready().do("send", understood)
	link := strings.TrimPrefix(buyer.link(), buyer.URL)
	b.Visit("commitments-portal", link)
	b.Press(`button[name="language"]`)
	b.Visit("commitments-counter", link+"?counter=yes")
}
