package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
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
	return hasher.Sum("stop", string(s), receipts.Lower(name))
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
	known := particularsOf(record)
	a := actor{key: known.Key, agent: known.AgentName, task: known.Task.ID, isRemedy: len(record.State.Serves) > 0}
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

func (a actor) isHeldBy(hasher *receipts.Hasher, stop gatedb.Stop) bool {
	return slices.ContainsFunc(a.reaches(), func(r reach) bool { return r.scope.target(hasher, r.name) == hashOf(stop.Target) })
}

// stopsOn reads those in force, newest first.
func (s *Service) stopsOn(ctx context.Context, tx *db.Tx, reaches ...reach) ([]gatedb.Stop, error) {
	hasher, targets := s.Ledger.Terms(tx.Tenant).Hasher, make([][]byte, len(reaches))
	for i, r := range reaches {
		target := r.scope.target(hasher, r.name)
		targets[i] = target[:]
	}
	return gatedb.New(tx).ListStopsOfTargets(ctx, targets, tx.Tenant)
}

// StopOrder says what is to stop.
type StopOrder struct {
	Scope  Scope  `json:"scope" required:"true" enum:"task,agent,authority,tenant"`
	Name   string `json:"name,omitzero" longest:"500" doc:"The task's id, the name of the agent or its key, or the authority's id or reference."`
	Reason string `json:"reason,omitzero" longest:"20000"`
}

// stopped is the words of a stop.
type stopped struct {
	StopOrder
	By receipts.Colleague `json:"by"`
}

// Stop refuses permits from now on, and has what is still running marked. Stopping twice makes one stop.
func (s *Service) Stop(ctx context.Context, p access.Principal, order StopOrder) (Stop, error) {
	var stop uuid.UUID
	err := s.write(ctx, p, role.StopAgents, func(tx *ledger.Tx) error {
		target, err := order.check(ctx, tx)
		if stop = tx.InForce().Stops[target]; err != nil || stop != uuid.Nil {
			return err
		}
		stop = id.New[uuid.UUID]()
		row := gatedb.InsertStopParams{TenantID: tx.Tenant, ID: stop, Scope: string(order.Scope), Target: target[:], StoppedAt: tx.Now}
		words := &stopped{order, signature(p)}
		logged := event[stopped]{topic: TopicStop, subject: stop, kind: "stopped", by: tx.Author(p), words: words}
		if err := gatedb.New(tx).InsertStop(ctx, row); err != nil {
			return fmt.Errorf("save a stop: %w", err)
		}
		if err := logged.log(ctx, tx); err != nil {
			return err
		}
		return queue.Add(ctx, tx.Tx, MarkRunningJob{Tenant: tx.Tenant, Stop: stop})
	})
	if err != nil {
		return Stop{}, err
	}
	return s.ReadStop(ctx, p, stop.String())
}

// Refine asks for a name, unless everything is to stop.
func (o *StopOrder) Refine(c *input.Checker) {
	switch {
	case c.Faults("scope"):
	case o.Scope == TenantScope && o.Name != "":
		c.Add("name", "does not go with a stop of the whole organisation")
	case o.Scope != TenantScope && o.Name == "":
		c.Add("name", "is required")
	}
}

func (o *StopOrder) check(ctx context.Context, tx *ledger.Tx) (target receipts.Fingerprint, _ error) {
	if err := input.Check(o); err != nil || o.Scope != AuthorityScope {
		return o.Scope.target(tx.Recorder().Hasher, tx.Recorder().Scrubber.Text(o.Name)), err
	}
	found, err := findAuthority(ctx, tx.Tx, o.Name)
	if err != nil {
		return target, err
	}
	if found == nil {
		return target, fault.InvalidField("name", "names no authority")
	}
	o.Name = found.Reference
	return o.Scope.target(tx.Recorder().Hasher, found.ID.String()), nil
}

// Lift ends a stop.
func (s *Service) Lift(ctx context.Context, p access.Principal, name, reason string) error {
	return s.write(ctx, p, role.StopAgents, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, name, errNoSuchStop, gatedb.New(tx).GetStop)
		if err != nil || row.LiftedAt != nil {
			return err
		}
		stated := StatedReason{reason}
		if err := input.Check(&stated); err != nil {
			return err
		}
		lifted := event[remark]{topic: TopicStop, subject: row.ID, kind: "lifted", by: tx.Author(p), words: remarked(stated.Reason)}
		if err := gatedb.New(tx).LiftStop(ctx, tx.Now, tx.Tenant, row.ID); err != nil {
			return fmt.Errorf("lift a stop: %w", err)
		}
		return lifted.log(ctx, tx)
	})
}
