package console

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/handlers/respond"
)

// oidcStart is reached by a link. From a form, the policy's form-action would stop the redirect to the provider.
func (d *door) oidcStart(v *visit) error {
	departure, err := d.Access.BeginOIDC(v.ctx, v.tenant, v.RealIP())
	if err != nil {
		return err
	}
	if hint := v.QueryParam("login_hint"); hint != "" {
		departure.URL += "&login_hint=" + url.QueryEscape(hint)
	}
	if next := v.ownPage(v.QueryParam("next")); next != "" {
		v.jar.Set(respond.ReturnCookie, next)
	}
	v.jar.Set(flowCookie, departure.Flow)
	return respond.Redirect(v, departure.URL)
}

func (d *door) oidcCallback(v *visit) error {
	if v.Request().Method == http.MethodHead {
		return echo.ErrMethodNotAllowed // It would spend the provider's code.
	}
	session, err := d.Access.FinishOIDC(v.ctx, v.tenant, v.jar.Take(flowCookie), v.QueryParams(), v.RealIP())
	if err != nil {
		return err
	}
	return d.admit(v, session)
}
