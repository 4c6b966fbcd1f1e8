package demo

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
)

// signpost sorts the scenes' links by tenant, and has each that leads into a console sign its visitor in on the way.
func signpost(s *stage) {
	var others []pages.Link
	for _, link := range s.front.More {
		switch {
		case strings.HasPrefix(link.URL, kit.Root(companySlug)+"/"):
			who := firstInRole(cmp.Or(link.As, role.Owner))
			link.As, link.URL = who.role, who.enter(link.URL)
			s.front.InCompany = append(s.front.InCompany, link)
		case strings.HasPrefix(link.URL, kit.Root(shopSlug)+"/"):
			link.URL = enterShop(link.URL)
			s.front.InShop = append(s.front.InShop, link)
		default:
			others = append(others, link)
		}
	}
	s.front.More = others
}

// enter signs a visitor in as this person, and goes on to a page.
func (p person) enter(path string) string { return p.signInURL() + "&next=" + url.QueryEscape(path) }

// enterShop does the same as the shop's owner. It takes a POST.
func enterShop(path string) string { return pages.ShopkeeperPath + "?next=" + url.QueryEscape(path) }

func receiptPath(receipt view.StatusLine) string {
	return kit.Root(companySlug) + string(kit.Receipts) + "/" + string(receipt.Reference)
}

// admitShopkeeper makes a link as an operator would, and has the browser post to it.
func (s *stage) admitShopkeeper(c echo.Context) error {
	<-s.set
	link, err := s.Access.LoginLink(c.Request().Context(), s.shop.Tenant, shopkeeper)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusTemporaryRedirect, strings.TrimPrefix(link, s.PublicURL)+"?next="+url.QueryEscape(c.QueryParam("next")))
}
