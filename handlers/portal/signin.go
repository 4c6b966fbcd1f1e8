package portal

import (
	"cmp"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/portal"
)

func (d *door) start(v *visit) error {
	if v.frame.SignedIn {
		return respond.Redirect(v, v.url("/receipts"))
	}
	return signInShow(v)
}

func signInShow(v *visit) error {
	return v.show(pages.SignInPage(v.frame, v.address(), nil))
}

func (d *door) signInSend(v *visit) error {
	return v.codeSent("/sign-in", pages.SignInPage, d.People.SendCode(v.ctx, v.caller(), v.FormValue("email")))
}

func (d *door) signInSpend(v *visit) error {
	session, err := d.People.SignInWithCode(v.ctx, v.caller(), v.FormValue("email"), v.FormValue("code"))
	if err != nil {
		return v.codeRefused("/sign-in", err)
	}
	return d.admit(v, session, "")
}

func contactShow(v *visit) error {
	return v.show(pages.ContactPage(v.frame, v.address(), nil))
}

func (d *door) contactSend(v *visit) error {
	return v.codeSent("/contact", pages.ContactPage, d.People.SendContactCode(v.ctx, v.visitor, v.FormValue("email"), v.RealIP()))
}

func (d *door) contactSpend(v *visit) error {
	if err := d.People.VerifyContact(v.ctx, v.visitor, v.FormValue("email"), v.FormValue("code"), v.RealIP()); err != nil {
		return v.codeRefused("/contact", err)
	}
	return v.carryOn("")
}

// address is the one that the visitor is typing, or last asked for a code at.
func (v *visit) address() string {
	return cmp.Or(strings.TrimSpace(v.typed("email")), v.jar.Get(respond.AddressCookie))
}

// codeSent goes on from the page at path to its code, or shows it again with the refusal.
func (v *visit) codeSent(path string, ask func(pages.Frame, string, fault.Fields) templ.Component, refusal error) error {
	email := strings.TrimSpace(v.FormValue("email"))
	if refusal != nil {
		return v.refuse(refusal, func(problems fault.Fields) templ.Component { return ask(v.frame, email, problems) })
	}
	v.jar.Set(respond.AddressCookie, email)
	if v.frame.Draft.Page != "" { // A redirect would drop it.
		return codeShow(path)(v)
	}
	return respond.Redirect(v, v.url(path+"/code"))
}

func codeShow(path string) page {
	return func(v *visit) error {
		email := v.address()
		if email == "" {
			return respond.Redirect(v, v.url(path))
		}
		return v.show(pages.CodePage(v.frame, path, email, v.typed("code"), nil))
	}
}

func (v *visit) codeRefused(path string, refusal error) error {
	email, code := v.FormValue("email"), v.FormValue("code")
	return v.refuse(refusal, func(problems fault.Fields) templ.Component {
		return pages.CodePage(v.frame, path, email, code, problems)
	})
}
