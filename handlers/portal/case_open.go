package portal

import (
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	pages "github.com/counterfoil-app/counterfoil/web/portal"
)

// The questions keep nothing on the server. Each page carries all the answers so far: in its address
// while they are only codes, so that Back and a change of language keep them, and in its form once there are words.

func (d *door) caseAsk(v *visit) error {
	form, wrong, err := d.readCaseForm(v)
	if err != nil {
		return err
	}
	answered := pages.CaseQuestion(v.FormValue("answered"))
	if edit := pages.CaseQuestion(v.FormValue("edit")); slices.Contains(form.Questions(), edit) {
		return v.show(pages.CaseAsk(v.frame, form, edit, nil))
	}
	for _, question := range form.Questions() {
		problems := slices.DeleteFunc(slices.Clone(wrong), func(problem fault.Field) bool { return problem.Name != string(question) })
		switch {
		case len(problems) > 0 && (question == answered || form.Has(question)):
			return v.refuse(problems.Err(), func(fault.Fields) templ.Component { return pages.CaseAsk(v.frame, form, question, problems) })
		case len(problems) > 0 || !form.Has(question):
			return v.show(pages.CaseAsk(v.frame, form, question, nil))
		}
	}
	return v.show(pages.CaseCheck(v.frame, form, nil))
}

func (d *door) readCaseForm(v *visit) (form pages.CaseForm, wrong fault.Fields, err error) {
	form.Application = cases.Application{
		Kind: cases.Kind(v.FormValue("kind")), Receipt: v.FormValue("receipt"), Ground: cases.Ground(v.FormValue("ground")),
		Statement: cases.Statement(v.FormValue("statement")), Text: v.Request().PostFormValue("text"),
	}
	form.HasText = v.Request().PostForm.Has("text")
	named, stated := form.Receipt, form.Statement != ""
	wrong = form.Check(v.language)
	if form.Receipt = named; !stated && v.FormValue("answered") != string(pages.AskStatement) {
		form.Statement = ""
	}
	if named == "" {
		return form, wrong, nil
	}
	receipt, err := d.People.Receipt(v.ctx, v.visitor, named)
	if errors.Is(err, ledger.ErrNoSuchReceipt) {
		wrong.Add("receipt", "%s", v.say("case_error.not_your_receipt"))
		return form, wrong, nil
	}
	form.Receipt, form.Title = string(receipt.Reference), receipt.Name()
	return form, wrong, err
}

func (d *door) caseAnswer(v *visit) error {
	if v.FormValue("send") == "" && !respond.FilesDropped(v) {
		return d.caseAsk(v)
	}
	form, _, err := d.readCaseForm(v)
	if err != nil {
		return err
	}
	var opened cases.Progress
	if form.Title == "" && !form.Kind.NeedsReceipt() {
		form.Receipt = "" // It was not shown among their answers.
	}
	if form.Files, err = respond.Uploads(v, "files"); err != nil {
		err = v.explainUploads(err)
	} else {
		opened, err = d.Cases.Open(v.ctx, v.visitor, form.Application)
	}
	if err != nil {
		return v.refuse(err, func(problems fault.Fields) templ.Component { return pages.CaseCheck(v.frame, form, problems) })
	}
	sent := v.url("/cases/" + string(opened.Reference) + "/sent")
	if v.visitor.Address != "" || d.Outbox == nil {
		return respond.Redirect(v, sent)
	}
	// The address is asked for last, so that mail which is down cannot hold up a contest.
	v.jar.Set(respond.ReturnCookie, sent)
	return v.done(v.url("/contact"), v.say("case.opened_notice", say.With("Reference", opened.Reference), say.With("Date", v.language.Day(opened.Due.LastDay()))))
}

func (v *visit) explainUploads(err error) error {
	if !fault.Is(err, fault.Invalid) {
		return err
	}
	return fault.InvalidField("files", "%s", pages.CaseFileLimits(v.ctx))
}
