package checks

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks"
	pages "github.com/counterfoil-app/counterfoil/web/console/checks"
)

func (d *door) evidenceNew(v *visit.Visit) error {
	receipt, _, err := d.RouteReceipt(v)
	if err != nil {
		return err
	}
	return v.Show(pages.EvidenceForm(v.Frame, &receipt, checks.Attestation{}, nil))
}

func (d *door) evidenceAdd(v *visit.Visit) error {
	receipt, address, err := d.RouteReceipt(v)
	if err != nil {
		return err
	}
	said := checks.Attestation{Found: checks.Sighting(v.FormValue("found")), Note: v.FormValue("note"), Version: v.FormNumber("version")}
	if said.Files, err = respond.Uploads(v, "files"); err == nil {
		err = d.Checks.Attest(v.Ctx, v.Reader, receipt.ID, said)
	}
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component {
			return pages.EvidenceForm(v.Frame, &receipt, said, problems)
		})
	}
	after, _, err := d.RouteReceipt(v)
	if err != nil {
		return err
	}
	if all := after.Operational.Evidence; len(all) > 0 && all[len(all)-1].Independence == receipts.Own {
		return v.Done(address, "Your evidence is on the receipt, as your own word. "+checks.OwnWord)
	}
	return v.Done(address, "Your evidence is on the receipt.")
}

func (d *door) evidenceFile(v *visit.Visit) error {
	return respond.Attachment(v, v.Reader, d.Checks.File)
}
