package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/embedded"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers/app"
)

const (
	adminEmail = "support-lead@example.com"
	agentName  = "support-agent"
)

// rig is the product and the baseline, on loopback.
type rig struct {
	*server.Server
	pool     *pgxpool.Pool // The baseline's.
	baseline job
	cleanups []func()
	ahead    atomic.Int64 // How far the product's clock has been put forward.
}

func startRig(ctx context.Context, databaseURL string) (_ *rig, err error) {
	server.LimitMemory()
	r := &rig{}
	defer func() {
		if err != nil {
			r.stop()
		}
	}()
	if databaseURL == "" {
		postgres, err := embedded.StartTemporary(ctx, true)
		if err != nil {
			return nil, err
		}
		databaseURL, r.cleanups = postgres.URL(), append(r.cleanups, func() { _ = postgres.Stop() })
	}
	if err := r.startProduct(ctx, databaseURL); err != nil {
		return nil, err
	}
	return r, r.startBaseline(ctx, databaseURL)
}

func (r *rig) stop() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

func (r *rig) startProduct(ctx context.Context, databaseURL string) error {
	database, err := db.Open(ctx, databaseURL, func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) })
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, database.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	r.Server, err = server.New(ctx, app.Config{
		DB: database, Keys: keyring.Random(), PublicURL: "http://" + listener.Addr().String(),
		AllowedNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, // For the benchmark's own webhook receiver.
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- r.Run(ctx, listener) }()
	r.cleanups = append(r.cleanups, func() { cancel(); <-stopped })
	return nil
}

// tenant is a new tenant with an agent's key.
type tenant struct {
	access.Tenant
	agentKey string
}

func (r *rig) newTenant(ctx context.Context) (t tenant, err error) {
	slug := "bench-" + strings.ToLower(rand.Text()[:8])
	if t.Tenant, err = r.Access.CreateTenant(ctx, access.NewTenant{Slug: slug, AdminEmail: adminEmail}); err != nil {
		return t, err
	}
	_, t.agentKey, err = r.Access.CreateKey(ctx, access.Operator(t.Tenant), agentName, role.Agent)
	return t, err
}

func (t tenant) header() http.Header { return bearer(t.agentKey) }

func bearer(key string) http.Header { return http.Header{"Authorization": {"Bearer " + key}} }

func (r *rig) newKey(ctx context.Context, t tenant, as role.Role) (http.Header, error) {
	_, key, err := r.Access.CreateKey(ctx, access.Operator(t.Tenant), fmt.Sprintf("%s-%d", as, serial.Add(1)), as)
	return bearer(key), err
}
