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
	form := pages.KeyForm{Name: v.FormValue("name"), Role: role.Role(v.FormValue("role"))}
	var err error
	if form.ID, err = id.Parse[id.Key](v.FormValue("id")); err != nil || form.ID.IsZero() {
		form.ID = id.New[id.Key]()
	}
	key, token, err := d.Access.CreateKeyOnce(v.ctx, v.reader, form.ID, form.Name, form.Role)
	if err != nil {
		form.ID = id.New[id.Key]() // The refusal may be that the old one is spent.
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.KeyNew(v.frame, form, problems) })
	}
	return respond.Page(v, http.StatusCreated, pages.KeyCreated(v.frame, key, token))
}
