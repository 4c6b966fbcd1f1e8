package imports

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Twins are the spans that two instrumentations make of one call. Neither need be inside the other, nor in the same trace.
const (
	twinsApart = 250 * time.Millisecond // How far apart they may start, and end.
	twinsLast  = time.Hour              // How long one waits for the other's request.
	mostTried  = 64                     // How many calls of the same moment are compared with each.
)

// likeness is what twins are compared by. What was not captured is empty.
type likeness struct {
	scope, tool, callID, values []byte
	start, end                  time.Time
}

// likeness also says whether the call can have a twin. One without times cannot, and an MCP span meets others at a seam.
func (s *span) likeness() (of likeness, can bool) {
	of = likeness{
		scope: []byte(s.origin.scope), callID: []byte(s.call.ID), values: valuesOf(s.call.Arguments),
		start: instant(s.GetStartTimeUnixNano()).Time, end: instant(s.GetEndTimeUnixNano()).Time,
	}
	if !s.call.Unnamed {
		of.tool = []byte(s.call.Tool)
	}
	return of, !s.call.MCP && !of.start.IsZero() && !of.end.IsZero()
}

// isTwinOf is false for two spans of one instrumentation, however alike: those are two calls.
func (a *likeness) isTwinOf(b *likeness) bool {
	bothHave := func(x, y []byte) bool { return len(x) > 0 && len(y) > 0 }
	switch {
	case bytes.Equal(a.scope, b.scope), a.start.Sub(b.start).Abs() > twinsApart, a.end.Sub(b.end).Abs() > twinsApart:
		return false
	case bothHave(a.tool, b.tool) && !bytes.Equal(a.tool, b.tool):
		return false
	case bothHave(a.callID, b.callID):
		return bytes.Equal(a.callID, b.callID)
	case bothHave(a.values, b.values):
		return bytes.Equal(a.values, b.values)
	default:
		return bothHave(a.tool, b.tool)
	}
}

// valuesOf is a digest of the values in a call's arguments, without their names or order, since instrumentations differ in those.
// It is nil if there are none.
func valuesOf(arguments doc.JSON) []byte {
	arguments = calls.Arguments(arguments)
	if arguments.IsZero() || arguments.Depth() > receipts.MostDepth {
		return nil
	}
	var sum [sha256.Size]byte
	addValues(&sum, arguments.Parse())
	if sum == [sha256.Size]byte{} {
		return nil
	}
	return sum[:]
}

func addValues(sum *[sha256.Size]byte, value gjson.Result) {
	if value.Type == gjson.JSON {
		for _, inner := range value.ForEach {
			addValues(sum, inner)
		}
		return
	}
	for i, b := range sha256.Sum256([]byte(value.String())) {
		sum[i] += b
	}
}

// mergeTwins leaves one call where one request has its twins.
func mergeTwins(spans []*span) {
	type candidate struct {
		*span
		likeness likeness
	}
	if !slices.ContainsFunc(spans, func(one *span) bool { return one.origin.scope != spans[0].origin.scope }) {
		return
	}
	var candidates []candidate
	for _, one := range spans {
		if !one.isCall {
			continue
		}
		if likeness, can := one.likeness(); can {
			candidates = append(candidates, candidate{one, likeness})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.likeness.start.Compare(b.likeness.start) })
	for i, later := range candidates {
		for _, earlier := range candidates[max(0, i-mostTried):i] {
			if earlier.isCall && later.isCall && earlier.likeness.isTwinOf(&later.likeness) {
				pairTwins(earlier.span, later.span)
			}
		}
	}
}

// pairTwins puts one twin under the other, so that the calls below either are parts of the one receipt.
func pairTwins(kept, twin *span) {
	// The one to keep knows its tool's name and, if only one does, its place in a trace.
	if kept.call.Unnamed || !twin.call.Unnamed && kept.parentOperation == "" && twin.parentOperation != "" {
		kept, twin = twin, kept
	}
	shareScope := func(view *span) bool {
		return slices.ContainsFunc(twin.views(), func(other *span) bool { return other.origin.scope == view.origin.scope })
	}
	if slices.ContainsFunc(kept.views(), shareScope) || twin.enclosing() == kept || kept.enclosing() == twin { // Two calls, or two tries.
		return
	}
	kept.twins = append(kept.twins, twin)
	twin.isCall, twin.parent, twin.parentOperation = false, kept, kept.operation
}

// storedLikeness is made of keyed fingerprints.
func (s *Service) storedLikeness(p access.Principal, call *span) (of likeness, can bool) {
	if of, can = call.likeness(); !can || call.twins != nil || call.call.Unnamed {
		return of, false
	}
	for _, field := range []*[]byte{&of.scope, &of.tool, &of.callID, &of.values} {
		if len(*field) == 0 {
			*field = []byte{}
		} else {
			*field = s.fingerprint(p, string(*field))
		}
	}
	return of, true
}

// findEarlierTwins gives a call the receipt that its twin got in another request. A receipt takes one such twin.
func (s *Service) findEarlierTwins(ctx context.Context, p access.Principal, all []*span) error {
	for group := range slices.Chunk(all, receipts.MostActions) {
		asked := importsdb.ListSpanTwinsParams{TenantID: p.Tenant.ID, Most: mostTried}
		var seekers []*span
		for _, call := range group {
			if likeness, can := s.storedLikeness(p, call); can && call.isCall {
				seekers, call.sought = append(seekers, call), &likeness
				asked.Tools, asked.Scopes = append(asked.Tools, likeness.tool), append(asked.Scopes, likeness.scope)
				asked.Earliest, asked.Latest = append(asked.Earliest, likeness.start.Add(-twinsApart)), append(asked.Latest, likeness.start.Add(twinsApart))
			}
		}
		if seekers == nil {
			continue
		}
		rows, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]importsdb.ListSpanTwinsRow, error) {
			return importsdb.New(tx).ListSpanTwins(ctx, asked)
		})
		if err != nil {
			return fmt.Errorf("look for the calls' twins: %w", err)
		}
		joinTwins(seekers, rows)
	}
	return nil
}

func joinTwins(seekers []*span, rows []importsdb.ListSpanTwinsRow) {
	taken := map[string]bool{}
	for _, row := range rows {
		call := seekers[row.Seeker-1]
		earlier := likeness{scope: row.Scope, tool: call.sought.tool, callID: row.CallID, values: row.ArgumentValues, start: row.StartedAt, end: row.EndedAt}
		if call.isCall && !taken[string(row.Span)] && call.sought.isTwinOf(&earlier) {
			taken[string(row.Span)] = true
			call.isCall, call.receipt, call.met = false, row.ActionID, row.Span
		}
	}
}

// noteTwins keeps the calls that may yet meet a twin, and forgets those that have.
func (s *Service) noteTwins(ctx context.Context, tx *db.Tx, p access.Principal, spans []*span) error {
	single, met := importsdb.InsertSpanTwinsParams{TenantID: tx.Tenant, Now: tx.Now}, [][]byte(nil)
	for _, one := range spans {
		switch of := one.sought; {
		case one.met != nil:
			met = append(met, one.met)
		case of != nil && !one.receipt.IsZero():
			single.Spans, single.Actions = append(single.Spans, s.Ledger.Operation(p, one.operation)), append(single.Actions, one.receipt.UUID())
			single.Tools, single.Scopes = append(single.Tools, of.tool), append(single.Scopes, of.scope)
			single.CallIds, single.ArgumentValues = append(single.CallIds, of.callID), append(single.ArgumentValues, of.values)
			single.Starts, single.Ends = append(single.Starts, of.start), append(single.Ends, of.end)
		}
	}
	if err := importsdb.New(tx).InsertSpanTwins(ctx, single); err != nil {
		return fmt.Errorf("keep the calls that have no twin: %w", err)
	}
	for _, span := range met {
		if err := importsdb.New(tx).DeleteSpanTwin(ctx, tx.Tenant, span); err != nil {
			return fmt.Errorf("forget a call that has met its twin: %w", err)
		}
	}
	return nil
}
