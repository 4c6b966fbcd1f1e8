package gate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/view"
)

// Scope is what a stop is for.
type Scope string

// The scopes.
const (
	TaskScope      Scope = "task"
	AgentScope     Scope = "agent"
	AuthorityScope Scope = "authority"
	TenantScope    Scope = "tenant"
)

const stopPrefix = 'S'

var scopeWords = map[Scope]string{
	TaskScope: "this task", AgentScope: "this agent", AuthorityScope: "this authority", TenantScope: "the whole organisation",
}

// errNoSuchStop is the answer for a stop that is missing.
var errNoSuchStop = fault.New(fault.NotFound, "There is no such stop.")

func (s Scope) target(hasher *receipts.Hasher, name string) receipts.Fingerprint {
	return hasher.Sum("stop", string(s), receipts.Fold(name))
}

// actor is all by which a stop can reach an action.
type actor struct {
	key       receipts.KeyName
	agent     string // As it calls itself.
	task      string
	authority uuid.UUID
	isRemedy  bool
}

func actorOf(record *receipts.Record) actor {
	known, realValue := record.Particulars(), record.Roster().RealValues()
	a := actor{key: known.Key, agent: realValue(known.AgentName), task: realValue(known.Task.ID), isRemedy: len(record.State.Serves) > 0}
	if grant := record.State.Opening.Grant; grant != nil {
		a.authority = grant.ID
	}
	return a
}

type reach struct {
	scope Scope
	name  string
}

// reaches lists the stops that would hold the actor. Stopping a task does not stop what puts it right, nor can it stop a person.
func (a actor) reaches() []reach {
	if a.key == "" {
		return nil
	}
	all := []reach{{TenantScope, ""}, {AgentScope, string(a.key)}, {AgentScope, a.agent}, {AuthorityScope, a.authority.String()}}
	if !a.isRemedy {
		all = append(all, reach{TaskScope, a.task})
	}
	return all
}

func (a actor) stoppedBy(hasher *receipts.Hasher, stops map[receipts.Fingerprint]uuid.UUID) (Scope, bool) {
	for _, r := range a.reaches() {
		if _, stopped := stops[r.scope.target(hasher, r.name)]; stopped {
			return r.scope, true
		}
	}
	return "", false
}

func (a actor) isHeldBy(hasher *receipts.Hasher, stop store.Stop) bool {
	return slices.ContainsFunc(a.reaches(), func(r reach) bool { return r.scope.target(hasher, r.name) == hashOf(stop.Target) })
}

// StopOrder says what is to stop.
type StopOrder struct {
	Scope  Scope  `json:"scope" required:"true" enum:"task,agent,authority,tenant"`
	Name   string `json:"name,omitzero" doc:"The task's id, the name of the agent or its key, or the authority's id or reference."`
	Reason string `json:"reason,omitzero"`
}

// stopped is the words of a stop.
type stopped struct {
	StopOrder
	By string `json:"by"`
}

// Stop is a stop as one reader may see it.
type Stop struct {
	ID        uuid.UUID    `json:"id"`
	Reference id.Reference `json:"reference"`
	StopOrder
	By        string       `json:"by"`
	StoppedAt time.Time    `json:"stopped_at"`
	LiftedAt  time.Time    `json:"lifted_at,omitzero"`
	Running   []RunningJob `json:"still_running,omitzero" doc:"Found within moments of the stop. A list leaves them out."`
	Unmatched bool         `json:"unmatched,omitzero" doc:"No receipt so far has this agent or task, so the name may be mistyped. A list leaves it out."`
}

func stopID(row store.Stop) uuid.UUID { return row.ID }

// Stop refuses permits from now on, and has what is still running marked. Stopping twice makes one stop.
func (s *Service) Stop(ctx context.Context, p access.Principal, order StopOrder) (Stop, error) {
	var stop uuid.UUID
	err := s.write(ctx, p, role.StopAgents, func(tx *ledger.Tx) error {
		target, err := order.check(ctx, tx)
		if stop = tx.Stops()[target]; err != nil || stop != uuid.Nil {
			return err
		}
		stop = id.New[uuid.UUID]()
		row := store.InsertStopParams{TenantID: tx.Tenant, ID: stop, Scope: string(order.Scope), Target: target[:], StoppedAt: tx.Now}
		words := &stopped{receipts.Rewrite(order, tx.Clerk().Scrubber), signature(p)}
		logged := event[stopped]{topic: TopicStop, subject: stop, kind: "stopped", by: tx.Author(p), words: words}
		if err := cmp.Or(tx.Later.InsertStop(ctx, row), logged.log(ctx, tx)); err != nil {
			return err
		}
		return queue.Add(ctx, tx.Tx, StragglersJob{Tenant: tx.Tenant, Stop: stop})
	})
	if err != nil {
		return Stop{}, err
	}
	return s.ReadStop(ctx, p, stop.String())
}

func (o *StopOrder) check(ctx context.Context, tx *ledger.Tx) (target receipts.Fingerprint, _ error) {
	var c checker
	c.text("reason", &o.Reason, receipts.MostText)
	c.text("name", &o.Name, receipts.MostName)
	switch o.Scope = receipts.Code(o.Scope); {
	case scopeWords[o.Scope] == "":
		c.Add("scope", "must be one of: task, agent, authority, tenant")
	case o.Scope == TenantScope && o.Name != "":
		c.Add("name", "does not go with a stop of the whole organisation")
	case o.Scope != TenantScope && o.Name == "":
		c.Add("name", "is required")
	}
	if c.Err() != nil || o.Scope != AuthorityScope {
		return o.Scope.target(tx.Clerk().Hasher, tx.Clerk().Scrubber.Text(o.Name)), c.Err()
	}
	found, err := findAuthority(ctx, tx.Tx, o.Name)
	if found == nil {
		return target, cmp.Or(err, fault.InvalidField("name", "names no authority"))
	}
	o.Name = found.Reference
	return o.Scope.target(tx.Clerk().Hasher, found.ID.String()), err
}

// Lift ends a stop.
func (s *Service) Lift(ctx context.Context, p access.Principal, name, reason string) error {
	return s.write(ctx, p, role.StopAgents, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, name, errNoSuchStop, tx.GetStop)
		if err != nil || row.LiftedAt != nil {
			return err
		}
		if reason, err = checkedRemark("reason", reason, false); err != nil {
			return err
		}
		lifted := event[remark]{topic: TopicStop, subject: row.ID, kind: "lifted", by: tx.Author(p), words: remarked(tx, reason)}
		return cmp.Or(tx.Later.LiftStop(ctx, tx.Now, tx.Tenant, row.ID), lifted.log(ctx, tx))
	})
}

// toSeeStops lets those read stops who can make one, and auditors.
func toSeeStops(p access.Principal) role.Permission {
	if p.Roles.Can(role.BrowseReceipts) {
		return role.BrowseReceipts
	}
	return role.StopAgents
}

// ReadStop reads one, with what is still running.
func (s *Service) ReadStop(ctx context.Context, p access.Principal, name string) (Stop, error) {
	return read(ctx, s, p, toSeeStops(p), func(tx *db.Tx) (Stop, error) {
		row, err := fetch(ctx, tx, name, errNoSuchStop, tx.GetStop)
		if err != nil {
			return Stop{}, err
		}
		stop, err := only(showStops(ctx, tx, p, []store.Stop{row}))
		if err == nil {
			stop.Running, err = runningFor(ctx, tx, p, row.ID)
		}
		// Whether a task exists is not for everyone who can stop one.
		if err == nil && (stop.Scope == AgentScope || stop.Scope == TaskScope && p.Roles.Can(role.ManageOutcomes)) {
			stop.Unmatched, err = s.matchesNothing(ctx, tx, row.ID)
		}
		return stop, err
	})
}

// matchesNothing warns and never refuses, since a stop may come before its agent's first receipt.
func (s *Service) matchesNothing(ctx context.Context, tx *db.Tx, stop uuid.UUID) (bool, error) {
	reached, err := s.chaseStop(ctx, tx, stop)
	if err != nil {
		return false, err
	}
	head, err := tx.GetLog(ctx, tx.Tenant)
	if err != nil {
		return false, err
	}
	found, err := reached.among.Find(ctx, tx, 0, head.ReceiptCount, 1)
	return len(found) == 0, err
}

// Stops lists those in force, all at once, or else a page of all that were made.
func (s *Service) Stops(ctx context.Context, p access.Principal, onlyInForce bool, cursor string) (Page[Stop], error) {
	return read(ctx, s, p, toSeeStops(p), func(tx *db.Tx) (page Page[Stop], _ error) {
		if onlyInForce {
			rows, err := tx.ListStopsInForce(ctx, tx.Tenant)
			if err == nil {
				page.Items, err = showStops(ctx, tx, p, rows)
			}
			return page, err
		}
		list := func(before uuid.UUID, most int32) ([]store.Stop, error) {
			return tx.ListStops(ctx, tx.Tenant, before, most)
		}
		return paged(cursor, list, stopID, func(rows []store.Stop) ([]Stop, error) { return showStops(ctx, tx, p, rows) })
	})
}

func showStops(ctx context.Context, tx *db.Tx, p access.Principal, rows []store.Stop) ([]Stop, error) {
	words, err := wordsOf[stopped](ctx, tx, rows, stopID)
	if err != nil {
		return nil, err
	}
	shown := make([]Stop, len(rows))
	for i, row := range rows {
		shown[i] = Stop{
			ID: row.ID, Reference: referenceOf(stopPrefix, row.ID), StopOrder: receipts.Rewrite(words[i].StopOrder, view.Unlisted(p)),
			By: words[i].By, StoppedAt: row.StoppedAt.UTC(), LiftedAt: timeOf(row.LiftedAt),
		}
		if shown[i].Scope = Scope(row.Scope); p.Roles.Has(role.Agent) {
			shown[i].By, shown[i].Reason = "", ""
		}
	}
	return shown, nil
}
