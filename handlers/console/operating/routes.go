// Package operating serves the console's page for the server's status.
package operating

import (
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	pages "github.com/counterfoil-app/counterfoil/web/console/operating"
)

type door struct{ visit.Door }

// Mount adds the route.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	t.GET("/settings/server", d.Permitted(role.ManageSettings, d.serverStatus))
}

func (d *door) serverStatus(v *visit.Visit) error {
	status, err := d.Operating.Status(v.Ctx, v.Reader)
	if err != nil {
		return err
	}
	return v.Show(pages.ServerStatus(v.Frame, status))
}
