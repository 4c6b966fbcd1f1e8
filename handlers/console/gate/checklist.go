package gate

import (
	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts/gate"
	pages "github.com/counterfoil-app/counterfoil/web/console/gate"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

func (d *door) checklistOf(v *visit.Visit) ([]gate.ChecklistLine, error) {
	decisions, err := d.Gate.Decisions(v.Ctx, v.Reader, v.Param("id"))
	if err != nil {
		return nil, err
	}
	if decisions.Proof == nil || len(decisions.Proof.Checklist) == 0 {
		return nil, fault.New(fault.Conflict, "This action has no checklist.")
	}
	return decisions.Proof.Checklist, nil
}

func (d *door) checklistPage(v *visit.Visit, form kit.Form) (templ.Component, error) {
	lines, err := d.checklistOf(v)
	return pages.ChecklistForm(v.Frame, v.Param("id"), lines, form), err
}

func (d *door) checklistRecord(v *visit.Visit, form kit.Form) error {
	lines, err := d.checklistOf(v)
	if err != nil {
		return err
	}
	var wrong fault.Fields
	checked := gate.Checked{Note: form.Typed.Get("note")}
	for i := range lines {
		answer := form.Typed.Get(pages.Row("line", i))
		if checked.Passed = append(checked.Passed, answer == "yes"); answer != "yes" && answer != "no" {
			wrong.Add(pages.Row("line", i), "Say whether line %d holds.", i+1)
		}
	}
	if err := wrong.Err(); err != nil {
		return err
	}
	if _, err := d.Gate.GoThroughChecklist(v.Ctx, v.Reader, v.Param("id"), checked); err != nil {
		return err
	}
	return v.Done(v.Frame.URL(kit.Receipts, v.Param("id")), "Your answers are on the receipt.")
}

func (d *door) resumePage(v *visit.Visit, form kit.Form) (templ.Component, error) {
	_, err := d.Gate.Decisions(v.Ctx, v.Reader, v.Param("id"))
	return pages.ResumeForm(v.Frame, v.Param("id"), form), err
}

func (d *door) taskResume(v *visit.Visit, form kit.Form) error {
	if err := d.Gate.Resume(v.Ctx, v.Reader, v.Param("id"), form.Typed.Get("reason")); err != nil {
		return err
	}
	return v.Done(v.Frame.URL(kit.Receipts, v.Param("id")), "This receipt no longer halts its task.")
}
