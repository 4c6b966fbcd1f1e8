package proofs

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Export writes the tenant's whole log as JSON Lines, with the parts that the principal may see. It is
// logged first, so it holds its own beginning. No transaction is open while it writes, and each slice asks
// again whether the reader may have it. If it cannot finish, its last line says why.
func (s *Service) Export(ctx context.Context, p access.Principal, to io.Writer) error {
	if err := p.Require(role.Audit); err != nil {
		return err
	}
	subject := id.New[uuid.UUID]()
	note := func(ctx context.Context, kind string, of facts) error {
		return journal.Write(ctx, s.DB, p.Tenant.ID, func(log *journal.Log) error { return journal.AppendFacts(ctx, log, topicExports, subject, kind, of) })
	}
	if err := note(ctx, "begun", facts{By: p.Member, Key: p.Key}); err != nil {
		return err
	}
	sent, err := s.writeLog(ctx, p, to)
	ending := "finished"
	if err != nil {
		ending = "cut_off"
	}
	return errors.Join(err, note(context.WithoutCancel(ctx), ending, facts{Events: sent})) // A reader who hangs up has still had what was sent.
}

func (s *Service) writeLog(ctx context.Context, p access.Principal, to io.Writer) (sent int64, _ error) {
	head, err := s.signHead(ctx, p.Tenant.ID)
	if err != nil {
		return 0, err
	}
	out := bufio.NewWriterSize(to, 64<<10)
	err = writeLines(out, proof.Header{Format: proof.ExportFormat, Checkpoint: head.Checkpoint})
	for err == nil && sent < head.N {
		var lines []proof.Line
		if lines, err = s.exportSlice(ctx, p, sent, head.N); err != nil {
			return sent, errors.Join(err, writeLines(out, proof.Stop{Stopped: s.whyStopped(ctx, p.Tenant.ID, err)}))
		}
		err = writeLines(out, lines...)
		sent += int64(len(lines))
	}
	return sent, err
}

func writeLines[Line any](out *bufio.Writer, lines ...Line) error {
	for i := range lines {
		if err := json.MarshalWrite(out, &lines[i]); err != nil {
			return err
		}
		_ = out.WriteByte('\n') // Flush reports any error.
	}
	return out.Flush()
}

func (s *Service) whyStopped(ctx context.Context, tenant id.Tenant, err error) string {
	if refusal, is := errors.AsType[*fault.Error](err); is {
		return refusal.Message
	}
	if damage, is := errors.AsType[*journal.DamageError](err); is {
		return s.explain(ctx, tenant, damage)
	}
	return "The server failed. Export again."
}

func (s *Service) exportSlice(ctx context.Context, p access.Principal, start, stop int64) ([]proof.Line, error) {
	var events []journal.Stored
	records, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (records map[uuid.UUID]*receipts.Record, err error) {
		if err := access.RequireStillAllowed(ctx, tx, p); err != nil {
			return nil, err
		}
		if events, err = journal.ReadSlice(ctx, tx, start, stop); err != nil {
			return nil, err
		}
		if records, err = ledger.LoadRecords(ctx, tx, actionsIn(events)); err != nil {
			return nil, err
		}
		return records, ledger.Recognise(ctx, s.Ledger, tx, p, slices.Collect(maps.Values(records))...)
	})
	if err != nil {
		return nil, err
	}
	lines, looks := discloseSlice(p, events, records)
	return lines, s.Access.LogLooks(ctx, p, looks)
}

// discloseSlice gives only the envelopes of events that are not a receipt's: their parts hold members' details and settings.
func discloseSlice(
	p access.Principal, events []journal.Stored, records map[uuid.UUID]*receipts.Record,
) ([]proof.Line, map[id.Elevation][]access.Look) {
	lines, looks := make([]proof.Line, len(events)), map[id.Elevation][]access.Look{}
	disclosures := make(map[uuid.UUID][]view.Disclosed, len(records))
	for i := range events {
		event := &events[i]
		var given view.Disclosed
		if record := records[event.Subject]; record != nil {
			if disclosures[event.Subject] == nil {
				disclosure, _ := view.Disclose(p, record) // A hidden record has no part disclosed.
				if disclosures[event.Subject] = disclosure.Versions; disclosure.Opened != (access.Opened{}) {
					looks[disclosure.Elevation] = append(looks[disclosure.Elevation], access.Look{Action: record.ID, Opened: disclosure.Opened})
				}
			}
			if versions := disclosures[event.Subject]; event.Version >= 1 && event.Version <= len(versions) {
				given = versions[event.Version-1]
			}
			lines[i].Receipt = record.State.Opening.Reference
		}
		lines[i].Leaf, lines[i].Event = proof.Hash(event.Leaf()), disclose(event, given)
	}
	return lines, looks
}

// actionsIn lists the actions that some events are about, each once.
func actionsIn(events []journal.Stored) (actions []uuid.UUID) {
	seen := make(map[uuid.UUID]bool, len(events))
	for i := range events {
		if subject := events[i].Subject; events[i].Topic == ledger.Topic && !seen[subject] {
			seen[subject], actions = true, append(actions, subject)
		}
	}
	return actions
}
