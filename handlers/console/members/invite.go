package members

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/members"
)

func (d *door) memberNew(v *visit.Visit) error {
	return v.Show(pages.Invite(v.Frame, kit.Form{}))
}

func (d *door) memberInvite(v *visit.Visit) error {
	again := func(problems fault.Fields) templ.Component { return pages.Invite(v.Frame, v.Form(problems)) }
	var wrong fault.Fields
	expires := v.Dates().LastDay(&wrong, "expires", v.FormValue("expires"))
	if err := wrong.Err(); err != nil {
		return respond.Form(v, err, again)
	}
	invitation := access.Invitation{Email: v.FormValue("email"), Name: v.FormValue("name"), Roles: pages.ChosenRoles(v.Form(nil)), Expires: expires}
	member, err := d.Access.Invite(v.Ctx, v.Reader, invitation)
	if err != nil {
		return respond.Form(v, err, again)
	}
	if !d.Access.CanMail() {
		return v.Done(v.Frame.URL(kit.Members), member.Label()+" is now a member. This server sends no mail, so tell them yourself. "+
			"Unless they sign in through your provider, its operator must make them a link with “counterfoil login-link”.")
	}
	return v.Done(v.Frame.URL(kit.Members), member.Label()+" is now a member, and will be told by email.")
}
