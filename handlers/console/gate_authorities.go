package console

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) authorityList(v *visit) error {
	if roles := v.reader.Roles; !roles.Can(role.BrowseReceipts) && roles.Can(role.StopAgents) {
		return respond.Redirect(v, v.frame.URL(pages.Stops))
	}
	list, err := d.Gate.Authorities(v.ctx, v.reader, v.QueryParam("cursor"))
	if err != nil {
		return err
	}
	stops, err := d.Gate.StopsInForce(v.ctx, v.reader)
	if err != nil {
		return err
	}
	return v.show(pages.AuthorityList(v.frame, list, stops))
}

func (d *door) authorityShow(v *visit) error {
	authority, err := d.Gate.Authority(v.ctx, v.reader, v.Param("id"))
	if err != nil {
		return err
	}
	uses, err := d.Gate.Uses(v.ctx, v.reader, authority.ID)
	if err != nil {
		return err
	}
	return v.show(pages.AuthorityShow(v.frame, &authority, uses))
}

func (d *door) authorityGrant(v *visit, form pages.GateForm) error {
	if form.Typed.Get("step") == "add" {
		form.Typed.Set(pages.GateRow("type", form.Rows()), "")
		return v.show(pages.AuthorityNew(v.frame, form))
	}
	typed := gateReader{GateForm: form}
	grant := typed.grant()
	if err := typed.wrong.Err(); err != nil {
		return err
	}
	made, err := d.Gate.Grant(v.ctx, v.reader, grant)
	if fault.Is(err, fault.Conflict) {
		return fault.New(fault.Conflict, "%s To grant a second authority beside it, send the form again.", err)
	}
	if err != nil {
		return typed.located(err)
	}
	return v.done(v.frame.URL(pages.Authorities, string(made.Reference)), "You have granted this authority.")
}

func (d *door) revocationPage(v *visit, form pages.GateForm) (templ.Component, error) {
	authority, err := d.Gate.Authority(v.ctx, v.reader, v.Param("id"))
	return pages.AuthorityRevocation(v.frame, &authority, form), err
}

func (d *door) authorityRevoke(v *visit, form pages.GateForm) error {
	if err := d.Gate.Revoke(v.ctx, v.reader, v.Param("id"), form.Typed.Get("reason")); err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Authorities, v.Param("id")), "The authority is revoked.")
}

func (d *door) stopListPage(v *visit, form pages.GateForm) (templ.Component, error) {
	list, err := d.Gate.Stops(v.ctx, v.reader, v.QueryParam("cursor"))
	return pages.StopList(v.frame, list, form), err
}

func (d *door) stopMake(v *visit, form pages.GateForm) error {
	order := gate.StopOrder{Scope: gate.Scope(form.Typed.Get("scope")), Name: form.Typed.Get("name"), Reason: form.Typed.Get("reason")}
	stop, err := d.Gate.Stop(v.ctx, v.reader, order)
	if err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Stops, stop.ID.String()), "Stopped. Permits are refused from now on.")
}

func (d *door) stopPage(v *visit, form pages.GateForm) (templ.Component, error) {
	stop, err := d.Gate.ReadStop(v.ctx, v.reader, v.Param("id"))
	return pages.StopShow(v.frame, &stop, form), err
}

func (d *door) stopLift(v *visit, form pages.GateForm) error {
	if err := d.Gate.Lift(v.ctx, v.reader, v.Param("id"), form.Typed.Get("reason")); err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Stops, v.Param("id")), "The stop is lifted.")
}
