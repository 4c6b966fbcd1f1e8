package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/role"
)

// page is something that a reader opens. Where it can, it differs each time, so that no one row stays hot.
type page struct {
	name string
	open job
}

func (r *rig) pagesOf(s *filledTenant, permit job) []page {
	console, portal := r.Access.ConsoleURL(s.Tenant), r.PublicURL+"/p/"+s.Slug
	get := func(header http.Header, address func() string) job {
		return func(ctx context.Context) error {
			return send(ctx, http.MethodGet, address(), header, nil, http.StatusOK, io.Discard)
		}
	}
	fixed := func(address string) job { return get(nil, func() string { return address }) }
	return []page{
		{"receipt", get(nil, func() string { return console + "/receipts/" + s.reference(rand.Int64N(s.size)) })},
		{"receipt by API", get(s.header(), func() string { return r.PublicURL + "/api/v1/actions/" + s.reference(rand.Int64N(s.size)) })},
		{"list", fixed(console + "/receipts")},
		{"list by status", fixed(console + "/receipts?status=ACCEPTED")},
		{"search by words", get(nil, func() string { return console + "/receipts?q=" + url.QueryEscape(pick(goods)+" "+pick(family)) })},
		{"search by person", get(nil, func() string {
			return fmt.Sprintf("%s/receipts?q=customer%d%%40example.com", console, 1_000_001+s.firstSerial+rand.Int64N(s.size))
		})},
		{"inbox", fixed(console + "/inbox")},
		{"overview", fixed(console + "/overview")},
		{"tools", fixed(console + "/tools")},
		{"auditor's list", get(s.auditor, func() string { return r.PublicURL + "/api/v1/actions" })},
		{"portal list", fixed(portal + "/receipts")},
		{"portal receipt", get(nil, func() string { return portal + "/receipts/" + pick(s.regulars) })},
		{"propose and permit", permit},
	}
}

// pages times each page in a tenant of each size. They take turns, since a machine's speed drifts while a large one is filled.
func (o *options) pages(ctx context.Context, r *rig) error {
	bySize := make([][]page, len(o.Sizes))
	for i, size := range o.Sizes {
		var err error
		if bySize[i], err = r.stock(ctx, size); err != nil {
			return err
		}
	}
	if err := r.awaitCheck(ctx); err != nil {
		return err
	}
	brief := options{Rounds: o.Rounds, Duration: o.Duration / 4}
	for at, p := range bySize[0] {
		trials := make([]trial, len(bySize))
		for i, pages := range bySize {
			trials[i] = trial{clients: 1, do: pages[at].open}
		}
		samples, err := brief.alternate(ctx, trials...)
		if err != nil {
			return err
		}
		for i, measured := range samples {
			fmt.Printf("%9d receipts, %-19s p95 %v, %.2f× that at %d\n",
				o.Sizes[i], p.name+":", measured.percentile(95), ratio(measured, samples[0], 95), o.Sizes[0])
		}
	}
	for i, pages := range bySize {
		title := fmt.Sprintf("Receipt page at %d, %d clients", o.Sizes[i], manyClients)
		if err := o.beside(ctx, r, title, trial{clients: manyClients, do: pages[0].open}, manyClients, 1); err != nil {
			return err
		}
	}
	return nil
}

// stock fills a new tenant, and gives its pages. The receipt's comes first.
func (r *rig) stock(ctx context.Context, size int) ([]page, error) {
	s, err := r.newFilledTenant(ctx)
	if err != nil {
		return nil, err
	}
	permit, err := r.permitting(ctx, s.tenant)
	if err != nil {
		return nil, err
	}
	if s.auditor, err = r.newKey(ctx, s.tenant, role.Auditor); err != nil {
		return nil, err
	}
	if err := r.fill(ctx, s, int64(size)); err != nil {
		return nil, fmt.Errorf("fill the tenant: %w", err)
	}
	return r.pagesOf(s, permit), r.signInToPortal(ctx, s.tenant, regular)
}

// permitting grants a standing authority, and returns the job of proposing an action under it and asking for its permit.
func (r *rig) permitting(ctx context.Context, t tenant) (job, error) {
	owner, err := r.newKey(ctx, t, role.Owner)
	if err != nil {
		return nil, err
	}
	grant := fmt.Appendf(nil, `{"agent":%q,"standing":true,"expires_at":%q,`+
		`"authorization_details":[{"type":"record_update","request":{"tier":"gold"}}]}`,
		agentName, time.Now().AddDate(0, 0, 1).Format(time.RFC3339))
	authority, err := r.post(ctx, owner, "/authorities", grant, http.StatusCreated)
	return func(ctx context.Context) error {
		action, err := r.post(ctx, t.header(), "/actions", newProposal(authority.Get("id").Str), http.StatusCreated)
		if err != nil {
			return err
		}
		_, err = r.post(ctx, t.header(), "/actions/"+action.Get("id").Str+"/permit", []byte("{}"), http.StatusOK)
		return err
	}, err
}

// post calls the API, and returns its answer.
func (r *rig) post(ctx context.Context, header http.Header, path string, body []byte, want int) (gjson.Result, error) {
	var answer bytes.Buffer
	err := send(ctx, http.MethodPost, r.PublicURL+"/api/v1"+path, header, body, want, &answer)
	return gjson.ParseBytes(answer.Bytes()), err
}
