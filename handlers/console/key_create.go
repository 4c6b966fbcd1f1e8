package console

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) keyNew(v *visit) error {
	return v.show(pages.KeyNew(v.frame, pages.KeyForm{ID: id.New[id.Key](), Role: role.Agent}, nil))
}

// keyCreate answers with the key itself. A redirect would have to keep it somewhere.
func (d *door) keyCreate(v *visit) error {
	form := pages.KeyForm{ID: v.keyToMake(), Name: v.FormValue("name"), Role: role.Role(v.FormValue("role"))}
	key, token, err := d.Access.CreateKeyOnce(v.ctx, v.reader, form.ID, form.Name, form.Role)
	if err != nil {
		form.ID = id.New[id.Key]() // The refusal may be that the old one is spent.
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.KeyNew(v.frame, form, problems) })
	}
	return respond.Page(v, http.StatusCreated, pages.KeyCreated(v.frame, key, token))
}

// keyToMake is the id that the form was drawn with, so that sending it again makes no second key.
func (v *visit) keyToMake() id.Key {
	if drawn, err := id.Parse[id.Key](v.FormValue("id")); err == nil && !drawn.IsZero() {
		return drawn
	}
	return id.New[id.Key]()
}
