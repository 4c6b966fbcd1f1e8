package audit

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/tasks"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/dates"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts/audit"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	pages "github.com/counterfoil-app/counterfoil/web/console/audit"
)

func (d *door) reconstruct(v *visit.Visit) error {
	page := &pages.PastPage{Frame: v.Frame, Name: v.QueryParam("receipt"), At: v.QueryParam("at"), WholeTask: v.QueryParam("whole") != ""}
	if !v.QueryParams().Has("receipt") {
		return v.Show(pages.Reconstruction(page, nil))
	}
	err := d.fillPast(v, page)
	if errors.Is(err, ledger.ErrNoSuchReceipt) {
		err = fault.InvalidField("receipt", "There is no such receipt. Enter a reference, such as R-7K4M-92QD.")
	}
	return v.ShowOrRefuse(err, func(problems fault.Fields) templ.Component { return pages.Reconstruction(page, problems) })
}

func (d *door) fillPast(v *visit.Visit, page *pages.PastPage) error {
	point, err := readPoint(v.Dates(), page.At)
	if err != nil {
		return err
	}
	if page.WholeTask {
		task, err := d.Tasks.Get(v.Ctx, v.Reader, page.Name)
		if err != nil {
			return err
		}
		page.Actions, page.IsCut = actionsOf(append([]tasks.Branch{task.Whole}, task.Others...)), task.IsCut
	}
	page.Scene, err = d.Audit.Reconstruct(v.Ctx, v.Reader, page.Name, point, page.Actions)
	return err
}

func actionsOf(branches []tasks.Branch) (actions []uuid.UUID) {
	for i := range branches {
		actions = append(append(actions, branches[i].ID.UUID()), actionsOf(branches[i].Parts)...)
	}
	return actions
}

var typedVersion = regexp.MustCompile(`^(?:V|VERSION)? ?([1-9]\d{0,5})$`)

// readPoint reads a version or a moment. A moment takes in the whole of the day, minute or second that it names.
func readPoint(reader dates.Reader, typed string) (audit.Point, error) {
	typed = strings.ToUpper(strings.Join(strings.Fields(typed), " "))
	if typed == "" {
		return audit.Point{}, nil
	}
	if match := typedVersion.FindStringSubmatch(typed); match != nil {
		version, err := strconv.Atoi(match[1])
		return audit.Point{Version: version}, err
	}
	if span, err := reader.Parse(typed); err == nil {
		return audit.Point{Before: span.End}, nil
	}
	return audit.Point{}, fault.InvalidField("at", "Enter a version, such as 3, or a moment, such as 2030-03-27 14:05.")
}

func (d *door) compare(v *visit.Visit) error {
	first, err := visit.QueryNumber(v, "from")
	if err != nil {
		return err
	}
	second, err := visit.QueryNumber(v, "to")
	if err != nil {
		return err
	}
	comparison, err := d.Audit.Compare(v.Ctx, v.Reader, v.Param("id"), first, second)
	if err != nil {
		return err
	}
	return v.Show(pages.VersionComparison(v.Frame, &comparison))
}
