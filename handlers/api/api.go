// Package api is the door for programs, at /api/v1 and /log. One table of
// operations gives both the routes and the OpenAPI document.
package api

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
)

type door struct {
	*app.Services
	room       *bodies.Room
	agents     sync.Map // Principals by token, for recording.
	allowances sync.Map // By tenant.
	spenders   sync.Map // The same allowances, by each token that has been accepted.
}

// Mount adds the API's routes.
func Mount(e *echo.Echo, services *app.Services, room *bodies.Room) {
	d := &door{Services: services, room: room}
	operations := d.operations()
	for _, op := range operations {
		e.Add(op.method, pathParameter.ReplaceAllString(op.path, ":$1"), d.handlerOf(op))
	}
	document := sync.OnceValue(func() *Document { return describe(operations, services.PublicURL) })
	e.GET("/api/v1/openapi.json", func(c echo.Context) error { return c.JSON(http.StatusOK, document()) })
	e.GET("/api/v1/docs", showReference(document))
}

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func (d *door) handlerOf(op operation) echo.HandlerFunc {
	switch {
	case op.handle != nil:
		return op.handle
	case op.admit != nil:
		return op.admit(op.use.serve)
	default:
		return d.keyed(op.use.serve)
	}
}

func (d *door) operations() []operation {
	return slices.Concat(
		d.actionOperations(),
		d.catalogueOperations(),
		d.peopleOperations(),
		d.casesOperations(),
		d.correctionsOperations(),
		d.checksOperations(),
		d.proofsOperations(),
		d.gateOperations(),
		d.webhooksOperations(),
		d.commitmentsOperations(),
		d.importsOperations(),
		d.auditOperations(),
		d.retentionOperations(),
		d.settingsOperations(),
		d.logOperations(),
	)
}

// call is one request by a key.
type call struct {
	echo.Context
	ctx    context.Context
	caller access.Principal

	mayOmitBody bool
}

type handler func(*call) error

// done answers a use case that returns nothing but its refusal.
func (c *call) done(err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func bearer(c echo.Context) (string, error) {
	scheme, token, _ := strings.Cut(strings.TrimSpace(c.Request().Header.Get(echo.HeaderAuthorization)), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", fault.New(fault.Unauthenticated, "Send an API key in the header Authorization: Bearer KEY.")
	}
	return strings.TrimSpace(token), nil
}

func (d *door) authenticate(c echo.Context) (access.Principal, error) {
	token, err := bearer(c)
	if err != nil {
		return access.Principal{}, err
	}
	return d.Access.AuthenticateKey(c.Request().Context(), token)
}

// bounded counts a request against its tenant's allowance. Only a key that has been
// accepted can spend it, and from then on a refusal costs the database nothing.
func (d *door) bounded(serve echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		token, _ := bearer(c)
		found, known := d.spenders.Load(token)
		if !known {
			caller, err := d.authenticate(c)
			if err != nil {
				return err
			}
			found, _ = d.allowances.LoadOrStore(caller.Tenant.ID, newAllowance(bodies.Share(caller.Tenant.ID.String())))
			d.spenders.Store(token, found)
		}
		allowed, _ := found.(*allowance)
		err := allowed.admit(c, d.room, serve)
		if fault.Is(err, fault.Unauthenticated) {
			d.spenders.Delete(token)
		}
		return err
	}
}

// keyed looks the key up for each request.
func (d *door) keyed(handle handler) echo.HandlerFunc {
	return d.bounded(func(c echo.Context) error { return d.lookUp(c, handle) })
}

func (d *door) lookUp(c echo.Context, handle handler) error {
	caller, err := d.authenticate(c)
	if err != nil {
		return err
	}
	return handle(&call{Context: c, ctx: c.Request().Context(), caller: caller})
}

// recording remembers an agent's key that has recorded, to spare a transaction for each
// request. That is safe only where the ledger has the last word: it checks under
// its lock that the key still works.
func (d *door) recording(handle handler) echo.HandlerFunc {
	return d.bounded(func(c echo.Context) error {
		token, _ := bearer(c)
		remembered, _ := d.agents.Load(token)
		caller, known := remembered.(access.Principal)
		if !known {
			return d.lookUp(c, func(c *call) error {
				err := handle(c)
				if err == nil && c.caller.Roles.Has(role.Agent) && c.caller.Expires.IsZero() {
					d.agents.Store(token, c.caller)
				}
				return err
			})
		}
		err := handle(&call{Context: c, ctx: c.Request().Context(), caller: caller})
		if err != nil {
			// A revoked key is told that it is revoked, whatever else is wrong.
			if _, refused := d.authenticate(c); fault.Is(refused, fault.Unauthenticated) {
				d.agents.Delete(token)
				return refused
			}
		}
		return err
	})
}
