package overview

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/db/store/overviewdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Agent is one version of an agent, as it is counted. It is zero for a person: nothing ranks people.
type Agent struct{ Name, Version string }

// agentOf keeps nothing personal, since the counters outlive erasure.
func agentOf(record *receipts.Record) Agent {
	name, version := view.AgentIn(record.Particulars())
	return Agent{spelling(name), spelling(version)}
}

func spelling(text string) string {
	const longest = 200
	text = receipts.Lower(strings.ReplaceAll(text, "\x00", ""))
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}

func (a Agent) overclaims(terms search.Terms) search.Term {
	return terms.Of("overclaims", strconv.Quote(a.Name)+strconv.Quote(a.Version))
}

// counter names one row of the counters.
type counter struct {
	day    time.Time
	agent  Agent
	status receipts.Status
}

const projection = "overview"

// Counters keeps the figures, and an index of the overclaims behind them.
var Counters = ledger.Projection{Name: projection, Follow: count}

func count(ctx context.Context, tx *ledger.Following, changes []ledger.Change) error {
	uncounted, err := uncountedBelow(ctx, tx, changes)
	if err != nil {
		return err
	}
	sums := sums{tx: tx, at: map[counter]int{}}
	for i := range changes {
		change := &changes[i]
		if change.Since > 0 && change.Number < uncounted {
			continue // The backfill will count it as it then stands.
		}
		if change.Since > 0 {
			sums.add(change.Number, change.Before(), change.Record.Versions[change.Since-1].Status, -1)
		}
		sums.add(change.Number, &change.Record, change.Verdict.Status, +1)
	}
	if !slices.ContainsFunc(slices.Concat(sums.rows.Receipts, sums.rows.Overclaims), func(by int32) bool { return by != 0 }) {
		return nil
	}
	sums.rows.TenantID = tx.Tenant
	return overviewdb.New(tx).CountTallies(ctx, sums.rows)
}

// uncountedBelow is where a backfill has got to. New receipts are never below it, so they cost no query.
func uncountedBelow(ctx context.Context, tx *ledger.Following, changes []ledger.Change) (int64, error) {
	if !slices.ContainsFunc(changes, func(change ledger.Change) bool { return change.Since > 0 }) {
		return 0, nil
	}
	backfills, err := tx.ListBackfills(ctx, tx.Tenant)
	if err != nil {
		return 0, fmt.Errorf("list the backfills: %w", err)
	}
	for _, backfill := range backfills {
		if backfill.Projection == projection {
			return backfill.Below, nil
		}
	}
	return 0, nil
}

// sums gathers what some changes add to each counter.
type sums struct {
	tx   *ledger.Following
	rows overviewdb.CountTalliesParams
	at   map[counter]int
}

// add counts a receipt in or out. Look-ups are not counted, and a receipt that is read again can become one, or cease to be.
func (s *sums) add(number int64, record *receipts.Record, status receipts.Status, by int32) {
	if record.State.Opening.IsLookup() {
		return
	}
	key, rows := counter{dayOf(record.Versions[0].RecordedAt), agentOf(record), status}, &s.rows
	i, known := s.at[key]
	if !known {
		i = len(s.at)
		s.at[key] = i
		rows.Days, rows.Statuses = append(rows.Days, key.day), append(rows.Statuses, string(status))
		rows.Agents, rows.Versions = append(rows.Agents, key.agent.Name), append(rows.Versions, key.agent.Version)
		rows.Receipts, rows.Overclaims = append(rows.Receipts, 0), append(rows.Overclaims, 0)
	}
	if rows.Receipts[i] += by; record.State.OverclaimedIn == 0 {
		return
	}
	switch rows.Overclaims[i] += by; {
	case key.agent.Name == "":
	case by > 0:
		s.tx.Index.Add(number, key.agent.overclaims(s.tx.Terms))
	default:
		s.tx.Index.Remove(number, key.agent.overclaims(s.tx.Terms))
	}
}
