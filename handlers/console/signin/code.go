package signin

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/signin"
)

func (d *door) signInShow(v *visit.Visit) error {
	methods, err := d.Access.SignInMethods(v.Ctx, v.Tenant)
	if err != nil {
		return err
	}
	return v.Show(pages.SignInPage(pages.SignInView{Tenant: v.Tenant, Methods: methods, Notice: v.TakeNotice()}, nil))
}

func (d *door) codeSend(v *visit.Visit) error {
	email := strings.TrimSpace(v.FormValue("email"))
	refusal := d.Access.SendCode(v.Ctx, v.Tenant, email, v.RealIP())
	if refusal != nil {
		methods, err := d.Access.SignInMethods(v.Ctx, v.Tenant)
		if err != nil {
			return err
		}
		view := pages.SignInView{Tenant: v.Tenant, Methods: methods, Email: email}
		return respond.Form(v, refusal, func(problems fault.Fields) templ.Component { return pages.SignInPage(view, problems) })
	}
	v.Jar.Set(respond.AddressCookie, email)
	return respond.Redirect(v, v.URL("/sign-in/code"))
}

func (d *door) codeShow(v *visit.Visit) error {
	email := v.Jar.Get(respond.AddressCookie)
	if email == "" {
		return respond.Redirect(v, v.URL("/sign-in"))
	}
	return v.Show(pages.CodePage(v.Tenant, email, kit.Form{}))
}

func (d *door) codeSpend(v *visit.Visit) error {
	email := v.FormValue("email")
	session, err := d.Access.SignInWithCode(v.Ctx, v.Tenant, email, v.FormValue("code"), v.RealIP())
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.CodePage(v.Tenant, email, v.Form(problems)) })
	}
	return d.admit(v, session)
}
