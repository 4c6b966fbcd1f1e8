package cases

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access/fault"
	correctionhandlers "github.com/counterfoil-app/counterfoil/handlers/console/corrections"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/corrections"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/console/cases"
	correctionpages "github.com/counterfoil-app/counterfoil/web/console/corrections"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

func (d *door) caseDecisionForm(v *visit.Visit) (form *pages.Decision, err error) {
	form = &pages.Decision{Answers: correctionhandlers.ReadAnswers(v, nil)}
	if form.Cases, err = d.Cases.Named(v.Ctx, v.Reader, v.QueryParams()["case"]); err != nil {
		return nil, err
	}
	shared := form.Cases[0].Receipt
	if shared != "" && !slices.ContainsFunc(form.Cases, func(line cases.Line) bool { return line.Receipt != shared }) {
		receipt, err := d.Browse.Get(v.Ctx, v.Reader, string(shared), view.Options{})
		if err != nil {
			return nil, err
		}
		form.Receipt = &receipt
	}
	form.Saved, err = d.Cases.SavedReplies(v.Ctx, v.Reader)
	return form, err
}

func (d *door) caseDecisionShow(v *visit.Visit) error {
	form, err := d.caseDecisionForm(v)
	if fault.Is(err, fault.Invalid) {
		return v.Done(v.Frame.URL(kit.Cases), respond.Explain(err).Problems()[0].Message)
	}
	if err != nil {
		return err
	}
	insertSavedReply(form.Typed, "reasons", form.Saved)
	form.Problems = filesToChooseAgain(v, "evidence_files")
	return v.Show(pages.Decide(v.Frame, form))
}

func (d *door) caseDecide(v *visit.Visit) error {
	if v.FormValue("insert") != "" {
		return d.caseDecisionShow(v)
	}
	form, err := d.caseDecisionForm(v)
	if err != nil {
		return err
	}
	decision, err := readCaseDecision(v, form.Answers, form.Cases)
	form.Previewed = correctionDigest(form.Typed)
	switch {
	case err != nil:
	case decision.Correction != nil && form.Previewed != v.FormValue("previewed"):
		var preview corrections.CorrectionDetail
		if preview, err = d.Cases.PreviewCorrection(v.Ctx, v.Reader, decision); err == nil {
			form.Preview, form.Problems = &preview, filesToChooseAgain(v, "evidence_files")
			return v.Show(pages.Decide(v.Frame, form))
		}
	default:
		err = d.Cases.Decide(v.Ctx, v.Reader, decision)
	}
	if errors.Is(err, cases.ErrMovedOn) {
		form.Typed.Del("case_version") // They have now been told.
	}
	if part, isPart := errors.AsType[cases.PartError](err); isPart {
		err = correctionhandlers.Reworded(err, string(part.Part)+"_")
	}
	if err != nil {
		return respond.Form(v, err, func(problems fault.Fields) templ.Component {
			form.Problems = problems
			return pages.Decide(v.Frame, form)
		})
	}
	return v.Done(v.Frame.URL(kit.Cases), ui.Count(len(decision.Cases), "case is", "cases are")+" decided.")
}

// correctionDigest changes with any of the correction's fields, or the evidence that comes before it, so that what is made is what was previewed.
func correctionDigest(typed url.Values) string {
	fields := maps.Clone(typed)
	maps.DeleteFunc(fields, func(name string, _ []string) bool { return !strings.HasPrefix(name, "correction_") && name != "seen" })
	return fmt.Sprintf("%x", sha256.Sum256([]byte(fields.Encode())))
}

func readCaseDecision(v *visit.Visit, form correctionpages.Answers, lines []cases.Line) (cases.Decision, error) {
	decision := cases.Decision{
		Version: v.FormNumber("version"), Outcome: cases.Outcome(v.FormValue("outcome")), Reasons: v.FormValue("reasons"),
	}
	versions := v.FormValues("case_version")
	for i, line := range lines {
		if slices.Contains(v.FormValues("leave_out"), string(line.Reference)) {
			continue
		}
		if decision.Cases = append(decision.Cases, string(line.Reference)); i < len(versions) {
			version, _ := strconv.Atoi(versions[i])
			decision.CaseVersions = append(decision.CaseVersions, version)
		}
	}
	evidence, badEvidence := readCaseEvidence(v)
	correction, badCorrection := correctionhandlers.ReadCorrection(v.Dates(), form)
	remedy, badRemedy := correctionhandlers.ReadRemedy(form)
	decision.Evidence = evidence
	// A part that was only half filled in is sent too, so that it is refused and not lost.
	if correction.Aspects() != nil || correction.Reason+correction.Evidence != "" {
		decision.Correction = correction
	}
	if *remedy != (receipts.Remedy{}) {
		decision.Remedy = remedy
	}
	return decision, cmp.Or(badEvidence, badCorrection, badRemedy)
}
