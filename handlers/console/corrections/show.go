package corrections

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	pages "github.com/counterfoil-app/counterfoil/web/console/corrections"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

func (d *door) correctionList(v *visit.Visit) error {
	asked := corrections.State(v.QueryParam("state"))
	state := cmp.Or(asked, corrections.Waiting)
	list, err := d.Corrections.List(v.Ctx, v.Reader, state, v.QueryParam("cursor"))
	if err == nil && asked == "" && len(list.Items) == 0 {
		state = corrections.Made
		list, err = d.Corrections.List(v.Ctx, v.Reader, state, "")
	}
	if err != nil {
		return err
	}
	return v.Show(pages.List(v.Frame, state, list))
}

func (d *door) correctionShow(v *visit.Visit) error {
	detail, err := d.Corrections.Get(v.Ctx, v.Reader, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Show(pages.CorrectionShow(v.Frame, &detail, "", nil))
}

func (d *door) correctionDecide(v *visit.Visit) error {
	var refusal error
	name, reason := v.Param("id"), v.FormValue("reason")
	if v.FormValue("decision") == "confirm" {
		refusal = d.Corrections.Confirm(v.Ctx, v.Reader, name, seenReceipt(v).Version)
	} else {
		refusal = d.Corrections.Decline(v.Ctx, v.Reader, name, corrections.CorrectionObjection{Reason: reason})
	}
	detail, err := d.Corrections.Get(v.Ctx, v.Reader, name)
	if err != nil {
		return err
	}
	if refusal != nil {
		return respond.Form(v, refusal, func(problems fault.Fields) templ.Component {
			return pages.CorrectionShow(v.Frame, &detail, reason, problems)
		})
	}
	return v.Done(v.Frame.URL(kit.Corrections, string(detail.Reference)), "The correction is "+string(detail.State)+".")
}

func (d *door) correctionFile(v *visit.Visit) error {
	return respond.Attachment(v, v.Reader, d.Corrections.File)
}
