package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"syscall"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/receipts/tools"
)

const longAgo = 3 * 365 * 24 * time.Hour // Past every default retention period.

// bulk times the work that goes through a whole tenant, in a new tenant of each size.
func (o *options) bulk(ctx context.Context, r *rig) error {
	for _, size := range o.Sizes {
		t, err := r.newTenant(ctx)
		if err != nil {
			return err
		}
		auditor, err := r.newKey(ctx, t, role.Auditor)
		if err != nil {
			return err
		}
		untyped, err := r.stockUntyped(ctx, size)
		if err != nil {
			return err
		}
		customers, err := r.stockRegular(ctx, size)
		if err != nil {
			return err
		}
		export := func(path string) func() error {
			return func() error {
				return send(ctx, http.MethodPost, r.PublicURL+"/api/v1"+path, auditor, nil, http.StatusOK, io.Discard)
			}
		}
		took, err := timeSteps(
			step{"import", func() error { return r.importFile(ctx, t, size, newReport) }},
			step{"export as CSV", export("/exports?format=csv")},
			step{"export as JSON Lines", export("/exports")},
			step{"export the log", export("/log/export")},
			step{"read a tool again", func() error { return r.readAgain(ctx, untyped, size) }},
			step{"erase a person", func() error { return r.erase(ctx, customers, regular) }},
			step{"retention sweep", func() error { return r.sweep(ctx, t, size) }},
		)
		if err != nil {
			return err
		}
		for _, each := range took {
			fmt.Printf("%9d receipts, %-21s %v, %.0f/s\n", size, each.name+":", each.Round(time.Millisecond), float64(size)/each.Seconds())
		}
	}
	return printPeakMemory()
}

func (r *rig) importFile(ctx context.Context, t tenant, size int, report func() []byte) error {
	file, lines := io.Pipe()
	defer func() { _ = file.Close() }()
	go func() {
		var err error
		for i := 0; i < size && err == nil; i++ {
			_, err = lines.Write(append(report(), '\n'))
		}
		_ = lines.Close()
	}()
	totals, err := r.Imports.Import(ctx, access.Operator(t.Tenant), imports.Source{File: file}, func(imports.Progress) {})
	if err == nil && totals.Added != size {
		return fmt.Errorf("of %d lines, %v", size, totals)
	}
	return err
}

// stockUntyped makes a tenant whose receipts wait for their tool to be confirmed.
func (r *rig) stockUntyped(ctx context.Context, size int) (tenant, error) {
	t, err := r.newTenant(ctx)
	if err != nil {
		return t, err
	}
	return t, r.importFile(ctx, t, size, func() []byte {
		untyped := bytes.Replace(newReport(), []byte(`"type":"refund"`), []byte(`"type":"tool_call"`), 1)
		return bytes.Replace(untyped, []byte("refunds.create"), []byte("give_back"), 1)
	})
}

// stockRegular makes a tenant whose receipts are all about one customer, and gives the header of its staff.
func (r *rig) stockRegular(ctx context.Context, size int) (http.Header, error) {
	t, err := r.newTenant(ctx)
	if err != nil {
		return nil, err
	}
	report := func() []byte {
		return customer.ReplaceAll(newReport(), []byte(`"email":"`+regular+`","name":"Ruth Regular"`))
	}
	if err := r.importFile(ctx, t, size, report); err != nil {
		return nil, err
	}
	return r.newKey(ctx, t, role.Staff)
}

// erase upholds a person's request, and returns once it is carried out.
func (r *rig) erase(ctx context.Context, staff http.Header, email string) error {
	opened, err := r.post(ctx, staff, "/cases", fmt.Appendf(nil, `{"kind":"erasure","person":{"email":%q}}`, email), http.StatusCreated)
	if err != nil {
		return err
	}
	decision := fmt.Appendf(nil, `{"cases":[%s],"outcome":"upheld","reasons":"It is your right."}`, opened.Get("reference").Raw)
	if _, err := r.post(ctx, staff, "/cases/decisions", decision, http.StatusOK); err != nil {
		return err
	}
	return r.untilNone(ctx, staff, "/erasure-requests")
}

// readAgain confirms that tool, and returns once every receipt has its new version.
func (r *rig) readAgain(ctx context.Context, t tenant, size int) error {
	operator, read := access.Operator(t.Tenant), 0
	err := r.Catalogue.Tools.Put(ctx, operator, receipts.ToolProfile{Provider: "stripe", Name: "give_back", Type: "refund"})
	for done := (tools.Progress{Unfinished: true}); done.Unfinished && err == nil; read += done.ReadAgain {
		done, err = r.Tools.Apply(ctx, operator)
	}
	if err == nil && read < size/4 { // The server's own job may take a share.
		return fmt.Errorf("only %d of %d receipts were read again", read, size)
	}
	return err
}

// sweep returns once the newest receipt has been erased.
func (r *rig) sweep(ctx context.Context, t tenant, size int) error {
	r.ahead.Add(int64(longAgo))
	reader := access.Principal{Tenant: t.Tenant, Roles: role.Set{role.Staff}}
	for range size {
		if err := r.Retention.Sweep(ctx, cases.ErasureJob{Tenant: t.ID}); err != nil {
			return err
		}
		latest, err := r.Browse.List(ctx, reader, browse.Filter{Limit: 1})
		if err != nil {
			return err
		}
		newest, err := r.Browse.Get(ctx, reader, string(latest.Items[0].Reference), view.Options{})
		if err != nil || len(newest.Erasures) > 0 {
			return err
		}
	}
	return fmt.Errorf("the newest receipt was not erased in %d turns", size)
}

// printPeakMemory gives a bound on the server's, since the clients are in the same process.
func printPeakMemory() error {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if runtime.GOOS == "darwin" {
		usage.Maxrss >>= 10 // There it is in bytes.
	}
	fmt.Printf("Peak memory of this process so far: %d MB\n", usage.Maxrss>>10)
	return err
}
