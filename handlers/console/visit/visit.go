// Package visit is what the console's features share: who is let in to a page, and how its form is read and answered.
package visit

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Visit is one request to one tenant's console.
type Visit struct {
	echo.Context
	Ctx    context.Context
	Jar    respond.Jar
	Tenant access.Tenant
	Reader access.Principal // Zero on the pages that anyone may open.
	Frame  kit.Frame        // Likewise.
}

// Page answers a visit.
type Page func(*Visit) error

// Door lets visitors in to pages, and gives those the use cases.
type Door struct{ *app.Services }

func (d *Door) arrive(c echo.Context) *Visit {
	jar := respond.Jar{Context: c, Root: kit.Root(c.Param("slug")), HTTPS: d.HTTPS()}
	return &Visit{Context: c, Ctx: c.Request().Context(), Jar: jar}
}

// Anyone finds the tenant for a page that needs no session.
func (d *Door) Anyone(handle Page) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		v := d.arrive(c)
		if v.Tenant, err = d.Access.TenantBySlug(v.Ctx, c.Param("slug")); err != nil {
			return err
		}
		// Browsers match a cookie's path by its exact spelling.
		if c.Param("slug") != v.Tenant.Slug {
			rest := strings.TrimPrefix(c.Request().URL.RequestURI(), "/t/"+c.Param("slug"))
			return c.Redirect(http.StatusTemporaryRedirect, v.URL(rest))
		}
		v.setClock(ui.Clock{Zone: v.Tenant.Zone})
		return v.explain(handle(v))
	}
}

// AnyoneOnce is anyone for a form: for the page that shows it, and for its sending.
func (d *Door) AnyoneOnce(handle Page) echo.HandlerFunc {
	return d.Anyone(func(v *Visit) error { return d.once(v, "", handle) })
}

// once carries a form out once, however often it is sent.
func (d *Door) once(v *Visit, sender string, handle Page) error {
	return respond.Once{DB: d.DB, Keys: d.Keys, Logger: d.Logger, Tenant: v.Tenant.ID, Jar: v.Jar, Sender: sender}.Run(func(ctx context.Context) error {
		v.Ctx = ctx
		return handle(v)
	})
}

// Member sends a visitor without a session to sign in first.
func (d *Door) Member(handle Page) echo.HandlerFunc {
	signIn := d.Anyone((*Visit).sendToSignIn)
	return func(c echo.Context) (err error) {
		v := d.arrive(c)
		v.Reader, err = d.Access.AuthenticateSession(v.Ctx, c.Param("slug"), v.Jar.Get(SessionCookie))
		if fault.Is(err, fault.Unauthenticated) {
			return signIn(c)
		}
		if err != nil {
			return err
		}
		v.Tenant, v.Frame = v.Reader.Tenant, kit.Frame{Reader: v.Reader, Now: d.DB.Now(), Notice: v.TakeNotice()}
		if !respond.IsHTMX(v) { // A part of a page has no sidebar.
			if v.Frame.InUse, err = d.Operating.InUse(v.Ctx, v.Reader); err != nil {
				return err
			}
		}
		v.setClock(ui.Clock{Zone: v.Reader.Zone()})
		return v.explain(d.once(v, v.Reader.Member.String(), handle))
	}
}

// Permitted keeps a form from someone who could never send it. The use cases check for themselves.
func (d *Door) Permitted(permission role.Permission, handle Page) echo.HandlerFunc {
	return d.Member(func(v *Visit) error {
		if err := v.Reader.Require(permission); err != nil {
			return err
		}
		return handle(v)
	})
}

// explain shows a refusal within the tenant's pages. An error of ours goes on up, to be logged.
func (v *Visit) explain(err error) error {
	if err == nil {
		return nil
	}
	failure := respond.Explain(err)
	if failure.Ours() {
		return err
	}
	failure.SetHeaders(v.Response().Header())
	if v.Reader.Member.IsZero() {
		return respond.Page(v, failure.Status, ui.ErrorPage(failure.Title(), failure.Detail, v.URL("")))
	}
	return respond.Page(v, failure.Status, kit.ErrorPage(v.Frame, failure.Title(), failure.Detail))
}

// URL is a path under the tenant's console.
func (v *Visit) URL(path string) string { return kit.Root(v.Tenant.Slug) + path }

// Show answers with a page.
func (v *Visit) Show(content templ.Component) error { return respond.Page(v, http.StatusOK, content) }

// Done ends a form: it goes to url, which shows the notice once.
func (v *Visit) Done(url, notice string) error {
	v.Jar.Set(respond.NoticeCookie, notice)
	return respond.Redirect(v, url)
}

// TakeNotice is what the reader's last form did, and is given once.
func (v *Visit) TakeNotice() string {
	if v.Request().Method != http.MethodGet || respond.IsHTMX(v) {
		return ""
	}
	return v.Jar.Take(respond.NoticeCookie)
}

// PathID reads the route's :id. One that is malformed names nothing.
func PathID[ID ~[16]byte](v *Visit) (ID, error) {
	parsed, err := id.Parse[ID](v.Param("id"))
	if err != nil {
		return parsed, echo.ErrNotFound
	}
	return parsed, nil
}

// Pick finds the record that the route's :id names, among those that the reader may list.
func Pick[Record any, ID ~[16]byte](
	v *Visit, list func(context.Context, access.Principal) ([]Record, error), idOf func(Record) ID,
) (none Record, err error) {
	wanted, err := PathID[ID](v)
	if err != nil {
		return none, err
	}
	records, err := list(v.Ctx, v.Reader)
	if err != nil {
		return none, err
	}
	i := slices.IndexFunc(records, func(record Record) bool { return idOf(record) == wanted })
	if i < 0 {
		return none, echo.ErrNotFound
	}
	return records[i], nil
}

// ShowOrRefuse shows a form, with the problems of its refusal if there was one.
func (v *Visit) ShowOrRefuse(refusal error, form func(fault.Fields) templ.Component) error {
	if refusal != nil {
		return respond.Form(v, refusal, form)
	}
	return v.Show(form(nil))
}

// ShowCount answers the sidebar, which shows nothing beside a section where nothing waits.
func (v *Visit) ShowCount(waiting int64) error {
	if waiting == 0 {
		return v.String(http.StatusOK, "")
	}
	return v.String(http.StatusOK, strconv.FormatInt(waiting, 10))
}

// RouteReceipt is the receipt that the route names, and the address of its page.
func (d *Door) RouteReceipt(v *Visit) (view.Receipt, string, error) {
	receipt, err := d.Browse.Get(v.Ctx, v.Reader, v.Param("id"), view.Options{})
	return receipt, v.Frame.URL(kit.Receipts, string(receipt.Reference)), err
}
