package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/counterfoil-app/counterfoil/access/role"
)

const (
	receiptsPerRow = 50 // The tenant has a case, an approval, a commitment and so on for this many receipts.
	workRounds     = 21
)

// workplace is a tenant with what its day's work needs.
type workplace struct {
	*rig
	*filledTenant
	owner, staff, reviewer, portal, idleAgent http.Header
	authority                                 string // Every permit draws on this one.
}

// shift is one client's run of calls. It times those that have a name, and makes none after one has failed.
type shift struct {
	*workplace
	ctx   context.Context
	err   error
	names []string
	took  map[string][]time.Duration
}

// work times cases, repairs, the inbox, the gate and commitments, as one tenant grows through the sizes.
func (o *options) work(ctx context.Context, r *rig) error {
	w, err := r.newWorkplace(ctx)
	if err != nil {
		return err
	}
	first := map[string]sample{}
	for _, size := range o.Sizes {
		rows := (size - int(w.size)) / receiptsPerRow
		if err := r.fill(ctx, w.filledTenant, int64(size)); err != nil {
			return fmt.Errorf("fill the tenant: %w", err)
		}
		if err := w.furnish(ctx, rows); err != nil {
			return err
		}
		s := w.newShift(ctx)
		err := o.profile(func() error {
			for range workRounds {
				s.day()
			}
			for range o.Rounds {
				s.heavyDay(size)
			}
			return s.err
		})
		if err != nil {
			return err
		}
		for _, name := range s.names {
			measured := sample{latencies: slices.Sorted(slices.Values(s.took[name]))}
			if _, seen := first[name]; !seen {
				first[name] = measured
			}
			fmt.Printf("%9d receipts, %-38s median %v, %.2f× that at %d\n",
				size, name+":", measured.percentile(50), ratio(measured, first[name], 50), o.Sizes[0])
		}
	}
	return nil
}

func (r *rig) newWorkplace(ctx context.Context) (w *workplace, err error) {
	w = &workplace{rig: r}
	if w.filledTenant, err = r.newFilledTenant(ctx); err != nil {
		return nil, err
	}
	for as, key := range map[role.Role]*http.Header{
		role.Owner: &w.owner, role.Staff: &w.staff, role.Reviewer: &w.reviewer, role.Portal: &w.portal, role.Agent: &w.idleAgent,
	} {
		if *key, err = r.newKey(ctx, w.tenant, as); err != nil {
			return nil, err
		}
	}
	s := w.newShift(ctx)
	s.api("", w.owner, "/counterparties", `{"name":"Tern","email":"sales@example.com","owner":%q}`, adminEmail)
	s.api("", w.owner, "/resources", `{"name":"Stock","kind":"stock","capacity":"1000000000","unit":"crates"}`)
	s.api("", w.owner, "/resources", `{"name":"Docks","kind":"slots","capacity":"1000","unit":"docks"}`)
	w.authority = s.grant("")
	return w, s.err
}

// furnish gives each feature more rows.
func (w *workplace) furnish(ctx context.Context, rows int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for range rows {
		group.Go(func() error {
			s := w.newShift(ctx)
			s.leaveWork()
			return s.err
		})
	}
	return group.Wait()
}

func (w *workplace) newShift(ctx context.Context) *shift {
	return &shift{workplace: w, ctx: ctx, took: map[string][]time.Duration{}}
}

func (s *shift) timed(name string, work func()) {
	start := time.Now()
	if work(); name == "" {
		return
	}
	if s.took[name] == nil {
		s.names = append(s.names, name)
	}
	s.took[name] = append(s.took[name], time.Since(start))
}

func (s *shift) call(name, method, url string, header http.Header, body string, want int) string {
	var answer bytes.Buffer
	if s.err == nil {
		s.timed(name, func() { s.err = send(s.ctx, method, url, header, []byte(body), want, &answer) })
	}
	return answer.String()
}

// statusOf is what the API answers a POST with, by the end of its path.
func statusOf(address string) int {
	switch path.Base(address) {
	case "actions", "authorities", "cases", "commitments", "consents", "corrections", "events", "portal-links", "remedies", "stops":
		return http.StatusCreated
	case "counterparties", "lift", "resources", "verdict":
		return http.StatusNoContent
	default:
		return http.StatusOK
	}
}

func (s *shift) api(name string, key http.Header, path, body string, values ...any) gjson.Result {
	return gjson.Parse(s.call(name, http.MethodPost, s.PublicURL+"/api/v1"+path, key, fmt.Sprintf(body, values...), statusOf(path)))
}

func (s *shift) read(name string, key http.Header, path string) gjson.Result {
	return gjson.Parse(s.call(name, http.MethodGet, s.PublicURL+"/api/v1"+path, key, "", http.StatusOK))
}

func (s *shift) open(name, url string) string {
	return s.call(name, http.MethodGet, url, nil, "", http.StatusOK)
}

// submit sends a form, and reads the page that it leads to.
func (s *shift) submit(name, url, form string) string {
	return s.call(name, http.MethodPost, url, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, form, http.StatusOK)
}
