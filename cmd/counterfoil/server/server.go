// Package server puts the product together and runs it, for serve and for the demo.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/counterfoil-app/counterfoil/handlers"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/handlers/jobs"
)

const drainPatience = 15 * time.Second

// Server is the product, ready to run.
type Server struct {
	*app.Services
	// Handler may be called, or replaced by one that wraps it, before Run.
	Handler http.Handler
	routes  *echo.Echo
}

// New binds the database to the master key, builds everything, and finishes what the migrations began.
func New(ctx context.Context, config app.Config) (*Server, error) {
	if err := config.Keys.Claim(ctx, config.DB, config.PublicURL); err != nil {
		return nil, err
	}
	services := app.New(config)
	if err := services.Retention.MoveWords(ctx); err != nil {
		return nil, err
	}
	routes := handlers.New(services)
	return &Server{Services: services, Handler: routes, routes: routes}, nil
}

// Run serves requests and works jobs until ctx ends. It then lets the requests
// in progress finish, and after them the jobs.
func (s *Server) Run(ctx context.Context, listener net.Listener) error {
	stopJobs, err := jobs.Start(ctx, s.Services)
	if err != nil {
		return err
	}
	defer stopJobs()

	web := &http.Server{
		Handler: s.Handler, ErrorLog: slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(fmt.Errorf("serve HTTP: %w", err), web.Close())
	case <-ctx.Done():
	}

	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainPatience)
	defer cancel()
	if web.Shutdown(draining) != nil {
		s.Logger.WarnContext(draining, "requests that had not finished were cut off", "after", drainPatience)
		return web.Close()
	}
	return nil
}
