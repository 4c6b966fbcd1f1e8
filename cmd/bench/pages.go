package main

import (
	"bytes"
	"cmp"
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

func (r *rig) pagesOf(s *shelf, permit job) []page {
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
		{"portal list", fixed(portal + "/receipts")},
		{"portal receipt", get(nil, func() string { return portal + "/receipts/" + pick(s.regulars) })},
		{"propose and permit", permit},
	}
}

// pages times each page as one tenant grows through the sizes.
func (o *options) pages(ctx context.Context, r *rig) error {
	s, err := r.newShelf(ctx)
	if err != nil {
		return err
	}
	permit, err := r.permitting(ctx, s.tenant)
	if err != nil {
		return err
	}
	pages, first := r.pagesOf(s, permit), map[string]sample{}
	for _, size := range o.Sizes {
		if err := r.fill(ctx, s, int64(size)); err != nil {
			return err
		}
		if err := cmp.Or(r.awaitCheck(ctx), r.signInToPortal(ctx, s.tenant, regular)); err != nil {
			return err
		}
		for _, p := range pages {
			measured, err := load(ctx, 1, o.Duration/2, p.open)
			if err != nil {
				return err
			}
			if _, seen := first[p.name]; !seen {
				first[p.name] = measured
			}
			fmt.Printf("%9d receipts, %-19s p95 %v, %.2f× that at %d\n",
				s.size, p.name+":", measured.percentile(95), ratio(measured, first[p.name], 95), o.Sizes[0])
		}
	}
	return o.beside(ctx, r, fmt.Sprintf("Receipt page, %d clients", manyClients), trial{manyClients, pages[0].open}, manyClients, 1)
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
