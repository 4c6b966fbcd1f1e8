package keys

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console/keys"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

func (d *door) keyNew(v *visit.Visit) error {
	return v.Show(pages.New(v.Frame, kit.Form{Typed: url.Values{"role": {string(role.Agent)}}}))
}

// keyCreate answers with the key itself. A redirect would have to keep it somewhere.
func (d *door) keyCreate(v *visit.Visit) error {
	key, token, err := d.Access.CreateKey(v.Ctx, v.Reader, v.FormValue("name"), role.Role(v.FormValue("role")))
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.New(v.Frame, v.Form(problems)) })
	}
	return ShowKey(v, key, pages.Created(v.Frame, key, token))
}

// ShowKey answers with the one page that shows a new key.
func ShowKey(v *visit.Visit, key access.Key, content templ.Component) error {
	return respond.ShownOnce(v, content, v.Frame.URL(kit.Keys),
		"The key "+key.Name+", which ends in "+key.Hint+", was shown once. If you did not copy it, revoke it and make another.")
}
