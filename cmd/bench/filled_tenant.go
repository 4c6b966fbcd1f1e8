package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/receipts/proofs"
)

// filledTenant is a tenant that has been filled with receipts, and whose admin has signed in.
type filledTenant struct {
	tenant
	size, firstSerial int64
	services          *app.Services
	auditor           http.Header // Whose every page looks for customers' names in its text.
	references        []string
	regulars          []string // The references of the regular customer's receipts.
}

func (r *rig) newFilledTenant(ctx context.Context) (*filledTenant, error) {
	t, err := r.newTenant(ctx)
	if err != nil {
		return nil, err
	}
	link, err := r.Access.LoginLink(ctx, t.Tenant, adminEmail)
	if err != nil {
		return nil, err
	}
	s := &filledTenant{tenant: t, services: r.Services, firstSerial: serial.Load()}
	return s, send(ctx, http.MethodPost, link, nil, nil, http.StatusOK, io.Discard)
}

func (r *rig) signInToPortal(ctx context.Context, t tenant, email string) error {
	key, err := r.newKey(ctx, t, role.Portal)
	if err != nil {
		return err
	}
	link, err := r.post(ctx, key, "/portal-links", fmt.Appendf(nil, `{"email":%q}`, email), http.StatusCreated)
	if err != nil {
		return err
	}
	return send(ctx, http.MethodPost, link.Get("url").Str, nil, nil, http.StatusOK, io.Discard)
}

func (r *rig) fill(ctx context.Context, s *filledTenant, size int64) error {
	start, from := time.Now(), s.size
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for ; s.size < size; s.size += batchSize {
		group.Go(func() error {
			answer, err := r.postBatch(ctx, s.tenant, batchOf(newDay(batchSize)))
			mu.Lock()
			defer mu.Unlock()
			for _, reference := range answer.Get("results.#.receipt.reference").Array() {
				s.references = append(s.references, strings.Clone(reference.Str))
			}
			s.regulars = append(s.regulars, strings.Clone(answer.Get("results.0.receipt.reference").Str))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Printf("Filled to %d receipts at %.0f/s\n", s.size, float64(s.size-from)/time.Since(start).Seconds())
	return nil
}

// awaitCheck lets a scheduled check that stood aside for the filling catch up, so that it is not timed with the pages.
func (r *rig) awaitCheck(ctx context.Context) error {
	return until(func() (bool, error) {
		backlogs, err := queue.Backlogs(ctx, r.DB)
		return !slices.ContainsFunc(backlogs, func(b queue.Backlog) bool { return b.Kind == proofs.CheckJob{}.Kind() }), err
	})
}

// reference is that of the nth receipt. Those that filled the filledTenant need no query.
func (s *filledTenant) reference(number int64) string {
	if number < int64(len(s.references)) {
		return s.references[number]
	}
	ctx := context.Background()
	row, _ := db.Read(ctx, s.services.DB, s.ID, func(tx *db.Tx) (store.Action, error) { return tx.GetActionByNumber(ctx, s.ID, number) })
	return string(s.services.Ledger.Reference(&row)) // A failed query gives a reference that the next request will not find.
}
