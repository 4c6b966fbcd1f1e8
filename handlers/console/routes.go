// Package console is the members' door, at /t/SLUG. Each feature has a package under it, and visit has what they share.
package console

import (
	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/handlers/console/account"

	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/console/audit"
	"github.com/counterfoil-app/counterfoil/handlers/console/cases"
	"github.com/counterfoil-app/counterfoil/handlers/console/catalogue"
	"github.com/counterfoil-app/counterfoil/handlers/console/checks"
	"github.com/counterfoil-app/counterfoil/handlers/console/commitments"
	"github.com/counterfoil-app/counterfoil/handlers/console/corrections"
	"github.com/counterfoil-app/counterfoil/handlers/console/elevations"
	"github.com/counterfoil-app/counterfoil/handlers/console/gate"
	"github.com/counterfoil-app/counterfoil/handlers/console/imports"
	"github.com/counterfoil-app/counterfoil/handlers/console/inbox"
	"github.com/counterfoil-app/counterfoil/handlers/console/keys"
	"github.com/counterfoil-app/counterfoil/handlers/console/members"
	"github.com/counterfoil-app/counterfoil/handlers/console/operating"
	"github.com/counterfoil-app/counterfoil/handlers/console/organisation"
	"github.com/counterfoil-app/counterfoil/handlers/console/overview"
	"github.com/counterfoil-app/counterfoil/handlers/console/portal"
	"github.com/counterfoil-app/counterfoil/handlers/console/proofs"
	"github.com/counterfoil-app/counterfoil/handlers/console/receipts"
	"github.com/counterfoil-app/counterfoil/handlers/console/retention"
	"github.com/counterfoil-app/counterfoil/handlers/console/signin"
	"github.com/counterfoil-app/counterfoil/handlers/console/statements"
	"github.com/counterfoil-app/counterfoil/handlers/console/tasks"
	"github.com/counterfoil-app/counterfoil/handlers/console/tools"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/console/webhooks"
)

type door struct{ visit.Door }

// Mount adds the console's routes. A form posts to the address that shows it, so that a refused one can be reloaded.
func Mount(e *echo.Echo, services *app.Services) {
	d := door{visit.Door{Services: services}}
	t := e.Group("/t/:slug")
	t.GET("", d.Member(d.start))
	t.GET("/", d.Member(d.start))

	signin.Mount(e, t, d.Door)
	account.Mount(t, d.Door)
	inbox.Mount(t, d.Door)
	receipts.Mount(t, d.Door)
	tasks.Mount(t, d.Door)
	tools.Mount(t, d.Door)
	gate.Mount(t, d.Door)
	commitments.Mount(t, d.Door)
	cases.Mount(t, d.Door)
	corrections.Mount(t, d.Door)
	overview.Mount(t, d.Door)
	audit.Mount(t, d.Door)
	statements.Mount(t, d.Door)
	retention.Mount(t, d.Door)
	proofs.Mount(t, d.Door)
	elevations.Mount(t, d.Door)
	members.Mount(t, d.Door)
	keys.Mount(t, d.Door)
	catalogue.Mount(t, d.Door)
	checks.Mount(t, d.Door)
	webhooks.Mount(t, d.Door)
	imports.Mount(t, d.Door)
	portal.Mount(t, d.Door)
	organisation.Mount(t, d.Door)
	operating.Mount(t, d.Door)
}
