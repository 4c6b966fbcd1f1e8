package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/labstack/echo/v4"
)

// baseline is a bare Echo and pgx handler that does one INSERT of its body.
type baseline struct {
	connections int32
	insert      job
}

// startBaselines starts one with pgx's default pool, and one with a connection
// for each client, which lets PostgreSQL flush many commits at once.
func (r *rig) startBaselines(ctx context.Context, databaseURL string) error {
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return err
	}
	for _, connections := range []int32{config.MaxConns, manyClients} {
		config.MaxConns = connections
		if err := r.startBaseline(ctx, config.Copy()); err != nil {
			return err
		}
	}
	return nil
}

// startBaseline keeps its SQL out of queries/, since it is no part of the product.
func (r *rig) startBaseline(ctx context.Context, config *pgxpool.Config) error {
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	e := echo.New()
	e.POST("/", func(c echo.Context) error {
		body, err := io.ReadAll(c.Request().Body)
		if err != nil {
			return err
		}
		if _, err := pool.Exec(c.Request().Context(), "INSERT INTO baseline (body) VALUES ($1)", body); err != nil {
			return err
		}
		return c.NoContent(http.StatusCreated)
	})
	server := httptest.NewServer(e)
	r.cleanups = append(r.cleanups, pool.Close, server.Close)
	r.baselines = append(r.baselines, baseline{config.MaxConns, func(ctx context.Context) error {
		return send(ctx, http.MethodPost, server.URL, nil, newReport(), http.StatusCreated, io.Discard)
	}})
	// Without this target, PostgreSQL would compress each body, and flatter the product.
	_, err = pool.Exec(ctx, "CREATE TABLE IF NOT EXISTS baseline (id bigserial PRIMARY KEY, body bytea NOT NULL) WITH (toast_tuple_target = 8160)")
	return err
}

// beside times a trial in turn with each baseline, and prints them. One request of the trial counts as so many of a baseline's.
func (o *options) beside(ctx context.Context, r *rig, title string, ours trial, baselineClients int, counts float64) error {
	trials := []trial{ours}
	for _, base := range r.baselines {
		trials = append(trials, trial{baselineClients, base.insert})
	}
	samples, err := o.alternate(ctx, trials...)
	if err != nil {
		return err
	}
	product := samples[0]
	fmt.Printf("%s: %.0f/s, median %v, p99 %v\n", title, product.rate*counts, product.percentile(50), product.percentile(99))
	for i, base := range samples[1:] {
		fmt.Printf("  baseline with %2d connections: %5.0f/s, median %v, p99 %v; ours over it: rate %.2f×, median %.2f×, p99 %.2f×\n",
			r.baselines[i].connections, base.rate, base.percentile(50), base.percentile(99),
			product.rate*counts/base.rate, ratio(product, base, 50), ratio(product, base, 99))
	}
	return nil
}
