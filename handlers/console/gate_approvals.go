package console

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	pages "github.com/counterfoil-app/counterfoil/web/console"
)

func (d *door) approvalList(v *visit) error {
	all := v.QueryParam("all") != ""
	approvals, err := d.Gate.Approvals(v.ctx, v.reader, !all, v.QueryParam("cursor"))
	var reviews gate.Page[gate.ReviewLine]
	if err == nil && !all {
		reviews, err = d.Gate.Reviews(v.ctx, v.reader, v.QueryParam("drafts"))
	}
	if err != nil {
		return err
	}
	return v.show(pages.ApprovalList(v.frame, all, approvals, reviews))
}

func (d *door) approvalCount(v *visit) error {
	waiting, err := d.Gate.CountWaiting(v.ctx, v.reader)
	if err != nil {
		return err
	}
	return v.showCount(int64(waiting.Approvals + waiting.Reviews))
}

func (d *door) approvalPage(v *visit, form pages.GateForm) (templ.Component, error) {
	approval, err := d.Gate.Approval(v.ctx, v.reader, v.Param("id"))
	return pages.ApprovalShow(v.frame, &approval, form), err
}

var approvalNotices = map[string]string{"approve": "You have approved these terms.", "decline": "You have declined these terms."}

func (d *door) approvalDecide(v *visit, form pages.GateForm) error {
	decision := form.Typed.Get("decision")
	notice := approvalNotices[decision]
	if notice == "" {
		return fault.New(fault.Invalid, "Choose Approve or Decline.")
	}
	answer := gate.Decision{Approve: decision == "approve", TermsHash: form.Typed.Get("terms_hash"), Note: form.Typed.Get("note")}
	if err := d.Gate.Decide(v.ctx, v.reader, v.Param("id"), answer); err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Approvals, v.Param("id")), notice)
}

func (d *door) reviewPage(v *visit, form pages.GateForm) (templ.Component, error) {
	review, err := d.Gate.Review(v.ctx, v.reader, v.Param("id"))
	return pages.ReviewShow(v.frame, &review, form), err
}

func (d *door) reviewDecide(v *visit, form pages.GateForm) error {
	opinion := gate.Opinion{Verdict: form.Typed.Get("verdict"), Note: form.Typed.Get("note")}
	if err := d.Gate.GiveVerdict(v.ctx, v.reader, v.Param("id"), opinion); err != nil {
		return err
	}
	return v.done(v.frame.URL(pages.Approvals), "Your verdict is recorded.")
}
