package console

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) signInShow(v *visit) error {
	methods, err := d.Access.SignInMethods(v.ctx, v.tenant)
	if err != nil {
		return err
	}
	return v.show(pages.SignInPage(pages.SignInView{Tenant: v.tenant, Methods: methods, Notice: v.takeNotice()}, nil))
}

func (d *door) codeSend(v *visit) error {
	email := strings.TrimSpace(v.FormValue("email"))
	refusal := d.Access.SendCode(v.ctx, v.tenant, email, v.RealIP())
	if refusal != nil {
		methods, err := d.Access.SignInMethods(v.ctx, v.tenant)
		if err != nil {
			return err
		}
		view := pages.SignInView{Tenant: v.tenant, Methods: methods, Email: email}
		return respond.Form(v, refusal, func(problems fault.Fields) templ.Component { return pages.SignInPage(view, problems) })
	}
	v.jar.Set(respond.AddressCookie, email)
	return respond.Redirect(v, v.url("/sign-in/code"))
}

func (d *door) codeShow(v *visit) error {
	email := v.jar.Get(respond.AddressCookie)
	if email == "" {
		return respond.Redirect(v, v.url("/sign-in"))
	}
	return v.show(pages.CodePage(v.tenant, pages.CodeForm{Email: email}, nil))
}

func (d *door) codeSpend(v *visit) error {
	form := pages.CodeForm{Email: v.FormValue("email"), Code: v.FormValue("code")}
	session, err := d.Access.SignInWithCode(v.ctx, v.tenant, form.Email, form.Code, v.RealIP())
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.CodePage(v.tenant, form, problems) })
	}
	return d.admit(v, session)
}
