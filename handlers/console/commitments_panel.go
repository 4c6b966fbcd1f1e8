package console

import (
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/fault"
	pages "github.com/counterfoil-app/counterfoil/web/console"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// commitmentsPanel links to the commitment that a receipt names as its target or its task.
func (d *door) commitmentsPanel(v *visit, page *pages.ReceiptPage) error {
	named := page.Operational.Task.ID
	if target := page.Operational.Target; strings.HasPrefix(target.Kind, "commitment") {
		named, _, _ = strings.Cut(target.ID, "/")
	}
	if uuid.Validate(named) != nil {
		return nil
	}
	commitment, err := d.Commitments.Get(v.ctx, v.reader, uuid.MustParse(named))
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	page.Buttons = append(page.Buttons, ui.LinkButton(ui.Secondary, "See the commitment", v.frame.URL(pages.Commitments, commitment.ID.String())))
	return err
}
