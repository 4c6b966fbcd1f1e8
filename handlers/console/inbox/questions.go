package inbox

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/console/inbox"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

func (d *door) questionPage(v *visit.Visit) (view.Receipt, pages.FormPage, error) {
	receipt, address, err := d.RouteReceipt(v)
	return receipt, inboxForm(v, address), err
}

func (d *door) questionForm(v *visit.Visit, refusal error) error {
	receipt, form, err := d.questionPage(v)
	if err != nil {
		return err
	}
	return v.ShowOrRefuse(refusal, func(problems fault.Fields) templ.Component {
		form.Problems = problems
		return pages.QuestionForm(form, &receipt)
	})
}

func (d *door) questionAsk(v *visit.Visit) error {
	var wrong fault.Fields
	due := v.Dates().LastDay(&wrong, "due", v.FormValue("due"))
	if wrong != nil {
		return d.questionForm(v, wrong.Err())
	}
	if err := d.Inbox.Ask(v.Ctx, v.Reader, v.Param("id"), v.FormValue("text"), v.FormValue("owner"), due); err != nil {
		return d.questionForm(v, err)
	}
	return v.Done(v.Frame.URL(kit.Receipts, v.Param("id")), "The question is on the receipt, and in its owner’s inbox.")
}

func (d *door) questionAnswerForm(v *visit.Visit, refusal error) error {
	receipt, form, err := d.questionPage(v)
	if err != nil {
		return err
	}
	version, err := visit.QueryNumber(v, "question")
	if err != nil {
		return err
	}
	open, question := receipt.Operational.Open, "This question is no longer open."
	isAsked := func(u view.Uncertainty) bool { return u.Cause == receipts.CauseQuestion && u.Version == version }
	if i := slices.IndexFunc(open, isAsked); i >= 0 {
		question = open[i].Question
	} else if refusal == nil {
		return v.Done(form.Back, question)
	}
	return v.ShowOrRefuse(refusal, func(problems fault.Fields) templ.Component {
		form.Problems = problems
		return pages.AnswerForm(form, question)
	})
}

func (d *door) questionAnswer(v *visit.Visit) error {
	version, err := visit.QueryNumber(v, "question")
	if err != nil {
		return err
	}
	if err := d.Inbox.Answer(v.Ctx, v.Reader, v.Param("id"), version, v.FormValue("text")); err != nil {
		return d.questionAnswerForm(v, err)
	}
	return v.Done(v.Frame.URL(kit.Receipts, v.Param("id")), "The answer is recorded.")
}
