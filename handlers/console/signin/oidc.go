package signin

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/ticket"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console/signin"
)

// oidcStart is reached by a link. From a form, the policy's form-action would stop the redirect to the provider.
var (
	flowCookie         = respond.Cookie{Name: "counterfoil_oidc", Lifetime: access.FlowLifetime}
	confirmationCookie = respond.Cookie{Name: "counterfoil_confirmation", Lifetime: ticket.CodeLifetime}
)

func (d *door) oidcStart(v *visit.Visit) error {
	departure, err := d.Access.BeginOIDC(v.Ctx, v.Tenant, v.RealIP())
	if err != nil {
		return err
	}
	if hint := v.QueryParam("login_hint"); hint != "" {
		departure.URL += "&login_hint=" + url.QueryEscape(hint)
	}
	if next := v.OwnPage(v.QueryParam("next")); next != "" {
		v.Jar.Set(respond.ReturnCookie, next)
	}
	v.Jar.Set(flowCookie, departure.Flow)
	return respond.Redirect(v, departure.URL)
}

func (d *door) oidcCallback(v *visit.Visit) error {
	if v.Request().Method == http.MethodHead {
		return echo.ErrMethodNotAllowed // It would spend the provider's code.
	}
	arrival, err := d.Access.FinishOIDC(v.Ctx, v.Tenant, access.Callback{
		Flow: v.Jar.Take(flowCookie), Query: v.QueryParams(), Session: v.Jar.Get(visit.SessionCookie), ClientIP: v.RealIP(),
	})
	if err != nil {
		return err
	}
	if arrival.Confirmation != "" {
		v.Jar.Set(confirmationCookie, arrival.Confirmation)
		return respond.Redirect(v, v.URL("/oidc/confirm"))
	}
	return d.admit(v, arrival.Session)
}

func (d *door) confirmationShow(v *visit.Visit) error { return d.askForConfirmation(v, nil) }

func (d *door) confirmationSpend(v *visit.Visit) error {
	session, err := d.Access.ConfirmAddress(v.Ctx, v.Tenant, v.Jar.Get(confirmationCookie), v.FormValue("code"), v.RealIP())
	if err != nil {
		return d.askForConfirmation(v, err)
	}
	v.Jar.Take(confirmationCookie)
	return d.admit(v, session)
}

func (d *door) askForConfirmation(v *visit.Visit, refusal error) error {
	email, err := d.Access.AddressToConfirm(v.Tenant, v.Jar.Get(confirmationCookie))
	if err != nil {
		return err
	}
	return v.ShowOrRefuse(refusal, func(problems fault.Fields) templ.Component {
		return pages.ConfirmationPage(v.Tenant, email, v.Form(problems))
	})
}
