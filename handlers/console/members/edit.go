package members

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	pages "github.com/counterfoil-app/counterfoil/web/console/members"
)

func (d *door) pickMember(v *visit.Visit) (access.Member, error) {
	return visit.Pick(v, d.Access.ListMembers, func(m access.Member) id.Member { return m.ID })
}

func (d *door) memberEdit(v *visit.Visit) error {
	member, err := d.pickMember(v)
	if err != nil {
		return err
	}
	v.Editing(pages.SavedMember(memberForm(v, member)))
	return v.Show(pages.Edit(v.Frame, member, memberForm(v, member)))
}

func memberForm(v *visit.Visit, member access.Member) kit.Form {
	return kit.Form{Typed: url.Values{"roles": member.Roles.Names(), "expires": {v.Dates().SpellLastDay(member.Expires)}}}
}

func (d *door) memberSave(v *visit.Visit) error {
	member, err := d.pickMember(v)
	if err != nil {
		return err
	}
	roles, lastDay := pages.ChosenRoles(v.Form(nil)), v.FormValue("expires")
	err = v.SaveFresh(pages.SavedMember(memberForm(v, member)), func(admin access.Principal) error {
		var wrong fault.Fields
		expires := member.Expires
		// A day that was left alone must not stretch a membership that ends before its midnight.
		if lastDay != v.Dates().SpellLastDay(expires) {
			expires = v.Dates().LastDay(&wrong, "expires", lastDay)
		}
		if err := wrong.Err(); err != nil {
			return err
		}
		return d.Access.ChangeMember(v.Ctx, admin, member.ID, roles, expires)
	})
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component { return pages.Edit(v.Frame, member, v.Form(problems)) })
	}
	if member.ID == v.Reader.Member && !roles.Can(role.ManageSettings) {
		return v.Done(v.Frame.URL(kit.Elevations), "Your roles have changed.")
	}
	return v.Done(v.Frame.URL(kit.Members), "The changes to "+member.Label()+" are saved.")
}
