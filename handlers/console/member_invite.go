package console

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) memberNew(v *visit) error {
	return v.show(pages.MemberInvite(v.frame, pages.MemberForm{}, nil))
}

func (d *door) memberInvite(v *visit) error {
	form := readMemberForm(v)
	again := func(problems fault.Fields) templ.Component { return pages.MemberInvite(v.frame, form, problems) }
	var wrong fault.Fields
	expires := readLastDay(&wrong, "expires", form.LastDay)
	if err := wrong.Err(); err != nil {
		return respond.Form(v, err, again)
	}
	member, err := d.Access.Invite(v.ctx, v.reader, access.Invitation{Email: form.Email, Name: form.Name, Roles: form.Roles, Expires: expires})
	if err != nil {
		return respond.Form(v, err, again)
	}
	if !d.Access.CanMail() {
		return v.done(v.frame.URL(pages.Members), member.Label()+" is now a member. This server sends no mail, so tell them yourself. "+
			"Unless they sign in through your provider, its operator must make them a link with “counterfoil login-link”.")
	}
	return v.done(v.frame.URL(pages.Members), member.Label()+" is now a member, and will be told by email.")
}

func readMemberForm(v *visit) pages.MemberForm {
	form := pages.MemberForm{Email: v.FormValue("email"), Name: v.FormValue("name"), LastDay: v.FormValue("expires")}
	for _, name := range v.formValues("roles") {
		form.Roles = append(form.Roles, role.Role(name))
	}
	return form
}
