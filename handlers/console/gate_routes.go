package console

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) mountGate(t *echo.Group) {
	t.GET("/approvals", d.permitted(role.ReviewDrafts, d.approvalList))
	t.GET("/approvals/count", d.member(d.approvalCount))
	t.GET("/approvals/:id", d.member(filling(d.approvalPage)))
	t.POST("/approvals/:id", d.permitted(role.GrantAuthority, sending(d.approvalPage, d.approvalDecide)))
	d.mountGateForm(t, "/reviews/:id", role.ReviewDrafts, d.reviewPage, d.reviewDecide)

	t.GET("/authorities", d.member(d.authorityList))
	t.GET("/authorities/:id", d.member(d.authorityShow))
	d.mountGateForm(t, "/authorities/new", role.GrantAuthority, blankForm(pages.AuthorityNew), d.authorityGrant)
	d.mountGateForm(t, "/authorities/:id/revoke", role.GrantAuthority, d.revocationPage, d.authorityRevoke)

	t.GET("/stops", d.member(filling(d.stopListPage)))
	t.POST("/stops", d.permitted(role.StopAgents, sending(d.stopListPage, d.stopMake)))
	t.GET("/stops/:id", d.member(filling(d.stopPage)))
	t.POST("/stops/:id", d.permitted(role.StopAgents, sending(d.stopPage, d.stopLift)))

	t.GET("/policies", d.member(d.policyList))
	t.GET("/policies/:id", d.member(d.policyShow))
	d.mountGateForm(t, "/policies/new", role.GrantAuthority, d.policyFormPage, d.policyPublish)

	t.GET("/consents", d.member(d.consentList))
	t.GET("/consents/:id", d.member(d.consentShow))
	t.POST("/consents/:id", d.member(d.consentWithdraw))
	d.mountGateForm(t, "/consents/new", role.ManageOutcomes, blankForm(pages.ConsentNew), d.consentRecord)

	d.mountGateForm(t, "/receipts/:id/checklist", role.AddEvidence, d.checklistPage, d.checklistRecord)
	d.mountGateForm(t, "/receipts/:id/resume", role.ManageOutcomes, d.resumePage, d.taskResume)

	t.GET(string(pages.RepairedTools), d.permitted(role.ManageSettings, d.repairedTools))
	t.POST(string(pages.RepairedTools), d.permitted(role.ManageSettings, d.requireChecks))
}

func (d *door) mountGateForm(t *echo.Group, path string, needs role.Permission, form gatePage, send gateAction) {
	t.GET(path, d.permitted(needs, filling(form)))
	t.POST(path, d.permitted(needs, sending(form, send)))
}

type (
	// gatePage reads what a page with a form needs, and draws it.
	gatePage func(*visit, pages.GateForm) (templ.Component, error)
	// gateAction does what a form asks, and answers. It returns a refusal for the form to show.
	gateAction func(*visit, pages.GateForm) error
)

func filling(form gatePage) page {
	return func(v *visit) error {
		content, err := form(v, pages.GateForm{})
		if err != nil {
			return err
		}
		return v.show(content)
	}
}

// sending shows a refused form again, with what was typed, on the page as it now stands.
func sending(form gatePage, send gateAction) page {
	return func(v *visit) error {
		typed, _ := v.FormParams() // The guard has parsed the form, and refused a broken one.
		sent := pages.GateForm{Typed: typed}
		refusal := send(v, sent)
		if refusal == nil || respond.Explain(refusal).Ours() {
			return refusal
		}
		content, err := form(v, sent.Refused(respond.Explain(refusal).Problems()))
		if err != nil {
			return err
		}
		return respond.Form(v, refusal, func(fault.Fields) templ.Component { return content })
	}
}

// blankForm is a page that needs nothing read.
func blankForm(draw func(pages.Frame, pages.GateForm) templ.Component) gatePage {
	return func(v *visit, form pages.GateForm) (templ.Component, error) { return draw(v.frame, form), nil }
}
