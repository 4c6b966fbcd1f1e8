// Package tools is the Tools page: the tools that a tenant's agents have called, what we guess of each, and an admin's confirmation.
//
// The follower counts calls for it (count.go). A job of its own
// reads a tool's receipts again once its entry in the catalogue has changed (backlog.go).
package tools

import (
	"context"
	"fmt"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/toolsdb"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Config is what the service needs.
type Config struct {
	Access *access.Service
	Ledger *ledger.Ledger
	Browse *browse.Service
}

// Service holds the use cases.
type Service struct {
	Config

	catalogue *catalogue.Service
}

// New makes a Service.
func New(config Config, known *catalogue.Service) *Service {
	return &Service{Config: config, catalogue: known}
}

// FollowEvery is how late a backlog can begin.
const FollowEvery = 10 * time.Second

// FollowJob works off the backlogs.
type FollowJob struct{}

// Kind names the job in the queue.
func (FollowJob) Kind() string { return "follow_tools" }

// How many slices of each kind of work are done at a time: while somebody waits for a page, and for one tenant in a job.
const (
	slicesInPage = 8
	slicesInJob  = 100
)

// Follow works a FollowJob.
func (s *Service) Follow(ctx context.Context) error {
	return s.Access.EachTenant(ctx, func(ctx context.Context, tenant access.Tenant) error {
		_, err := s.catchUp(ctx, tenant.ID, slicesInJob)
		return err
	})
}

// Progress is what catching up did.
type Progress struct {
	ReadAgain  int  // Receipts that got a new version.
	Unfinished bool // The job will do the rest.
}

// Apply reads again the receipts that a change to the catalogue concerns, as many as an admin can wait for.
func (s *Service) Apply(ctx context.Context, p access.Principal) (Progress, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return Progress{}, err
	}
	return s.catchUp(ctx, p.Tenant.ID, slicesInPage)
}

func (s *Service) catchUp(ctx context.Context, tenant id.Tenant, most int) (done Progress, err error) {
	state, isCounted, err := s.progress(ctx, tenant, most)
	if err != nil {
		return done, err
	}
	if state.Planned != state.SettingsVersion {
		if err := s.plan(ctx, tenant); err != nil {
			return done, fmt.Errorf("plan which receipts to read again: %w", err)
		}
	} else if !state.HasBacklog {
		return Progress{Unfinished: !isCounted}, nil
	}
	for done.Unfinished = true; done.Unfinished && most > 0; most-- {
		if err := s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error { return s.readSlice(ctx, tx, &done) }); err != nil {
			return done, fmt.Errorf("read receipts again: %w", err)
		}
	}
	return done, nil
}

// progress first counts at most so many slices of the calls that were recorded before tools were counted.
func (s *Service) progress(ctx context.Context, tenant id.Tenant, most int) (state toolsdb.GetToolProgressRow, isCounted bool, err error) {
	if isCounted, err = s.Ledger.Backfill(ctx, tenant, most); err != nil {
		return state, false, err
	}
	state, err = ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) (toolsdb.GetToolProgressRow, error) {
		return toolsdb.New(tx).GetToolProgress(ctx, tenant)
	})
	return state, isCounted, db.Doing("read how far the tools have got", err)
}
