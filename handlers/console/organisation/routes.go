// Package organisation serves the console's pages for the organisation.
package organisation

import (
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
)

type door struct{ visit.Door }

// Mount adds the routes.
func Mount(t *echo.Group, shared visit.Door) {
	d := &door{shared}
	admin := func(handle visit.Page) echo.HandlerFunc { return d.Permitted(role.ManageSettings, handle) }
	t.GET("/settings/file", admin(d.settingsExport))
	t.GET("/settings/organisation", admin(d.organisationEdit))
	t.POST("/settings/organisation", admin(d.organisationSave))
}
