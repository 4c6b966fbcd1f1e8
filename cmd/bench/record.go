package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

const batchSize = 100

func (r *rig) baseline() job {
	return func(ctx context.Context) error {
		return send(ctx, http.MethodPost, r.baselineURL, nil, newReport(), http.StatusCreated, io.Discard)
	}
}

func (r *rig) recordOne(t tenant) job {
	return func(ctx context.Context) error {
		return send(ctx, http.MethodPost, r.PublicURL+"/api/v1/actions", t.header(), newReport(), http.StatusCreated, io.Discard)
	}
}

func (r *rig) recordBatch(t tenant) job {
	return func(ctx context.Context) error {
		_, err := r.postBatch(ctx, t, newBatch(batchSize))
		return err
	}
}

func (r *rig) postBatch(ctx context.Context, t tenant, batch []byte) (gjson.Result, error) {
	answer, err := r.post(ctx, t.header(), "/actions/batch", batch, http.StatusOK)
	if recorded := strings.Count(answer.Raw, `"http_status":201`); err == nil && recorded != batchSize {
		err = fmt.Errorf("a batch recorded %d of %d actions", recorded, batchSize)
	}
	return answer, err
}

// beside times a job in a new tenant, in turn with the baseline.
func (o *options) beside(ctx context.Context, r *rig, clients, baselineClients int, work func(tenant) job) (ours, base sample, err error) {
	t, err := r.newTenant(ctx)
	if err != nil {
		return ours, base, err
	}
	samples, err := o.alternate(ctx, trial{clients, work(t)}, trial{baselineClients, r.baseline()})
	if err != nil {
		return ours, base, err
	}
	return samples[0], samples[1], nil
}

func (o *options) record(ctx context.Context, r *rig) error {
	ours, base, err := o.beside(ctx, r, manyClients, manyClients, r.recordOne)
	if err == nil {
		fmt.Printf("Record %d bytes, %d clients: %.0f/s, baseline %.0f/s, %.2f×; p99 %v, baseline %v, %.2f×\n",
			len(newReport()), manyClients, ours.rate, base.rate, ours.rate/base.rate,
			ours.percentile(99), base.percentile(99), ratio(ours, base, 99))
	}
	return err
}

func (o *options) batch(ctx context.Context, r *rig) error {
	const clients = 4
	ours, base, err := o.beside(ctx, r, clients, manyClients, r.recordBatch)
	if err == nil {
		fmt.Printf("Record in batches of %d, %d clients: %.0f/s, baseline (single) %.0f/s, %.2f×\n",
			batchSize, clients, ours.rate*batchSize, base.rate, ours.rate*batchSize/base.rate)
	}
	return err
}

func (o *options) single(ctx context.Context, r *rig) error {
	ours, base, err := o.beside(ctx, r, 1, 1, r.recordOne)
	if err == nil {
		fmt.Printf("Record, one client: median %v, baseline %v, %.2f×\n", ours.percentile(50), base.percentile(50), ratio(ours, base, 50))
	}
	return err
}

func ratio(a, b sample, percentile int) float64 {
	return a.percentile(percentile).Seconds() / b.percentile(percentile).Seconds()
}
