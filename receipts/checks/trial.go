package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/checks/readback"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// mostTried is how many of a tool's receipts a check is tried on.
const mostTried = 5

// Tried is what a check would find on one receipt. It names fields, and shows none of their values.
type Tried struct {
	Reference          id.Reference
	Finding            receipts.Finding // Empty if the look proved nothing.
	Trouble            string
	Matched, Differing []string
	Note               string
	NamesCustomer      bool
}

// sample is some of a tool's receipts, with a connector that is to read them back.
type sample struct {
	ledger.Present
	connector *Connector
	records   []receipts.Record
	rows      map[id.Action]checksdb.Check
}

func (s *Service) sampleOf(ctx context.Context, p access.Principal, name receipts.ConnectorName, actions []id.Action) (some sample, _ error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return some, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (sample, error) {
		all, err := s.loadConnectors(ctx, tx)
		if err != nil {
			return some, err
		}
		if some.connector = all.named(name); some.connector == nil || !some.connector.Kind.ReadsBack() {
			return some, errNoSuchConnector
		}
		if some.Present, err = s.Ledger.Present(ctx, tx); err != nil {
			return some, err
		}
		rows, scheduled, err := listChecks(ctx, tx, actions[:min(len(actions), mostTried)])
		if err != nil {
			return some, fmt.Errorf("list a tool's receipts: %w", err)
		}
		some.rows = scheduled
		some.records, err = ledger.LoadEach(ctx, tx, rows, ledger.WithAppendix)
		return some, err
	})
}

// ProposeRead is how a connector would read back a tool, given its recent actions: as is saved for it, or else as
// the connector's profile or the server's schemas suggest. For HTTP, a read with no path stands for REST's conventions.
func (s *Service) ProposeRead(ctx context.Context, p access.Principal, name receipts.ConnectorName, recent []id.Action) (readback.Read, error) {
	some, err := s.sampleOf(ctx, p, name, recent)
	if err != nil || len(some.records) == 0 {
		return readback.Read{}, err
	}
	write := writeOf(&some.records[0])
	read, isWritten := some.connector.readFor(write.Call)
	switch {
	case isWritten:
	case some.connector.Kind == SQL:
		read = write.ProposeSelect()
	case some.connector.Kind == MCP:
		via := s.caller(p.Tenant.ID, some.connector)
		defer via.close()
		asking, stop := context.WithTimeout(ctx, patience)
		defer stop()
		paired, _ := wayOverMCP(asking, via, write) // The trial says what is wrong.
		read = paired.read
	}
	if _, argument, _ := calls.Selection(read.Tool); argument == "" {
		read.Tool = calls.ToolName(write.Call.Tool)
	}
	return read, nil
}

// TryRead checks a tool's recent actions with a read that need not be saved, and adds nothing to their receipts.
// A read sends values from their calls to the provider, so the log keeps who tried which.
func (s *Service) TryRead(ctx context.Context, p access.Principal, name receipts.ConnectorName, read readback.Read, recent []id.Action) ([]Tried, error) {
	some, err := s.sampleOf(ctx, p, name, recent)
	if err != nil {
		return nil, err
	}
	var problems fault.Fields
	if some.connector.Kind.tidyRead(&problems, &read); problems != nil {
		return nil, problems.Err()
	}
	some.connector.Reads = []readback.Read{read}
	if err := s.Access.WriteSettings(ctx, p, func(log *journal.Log) error { return logConnector(ctx, log, p, some.connector, "tried") }); err != nil {
		return nil, err
	}
	via := s.caller(p.Tenant.ID, some.connector)
	var checks []*check
	for _, record := range some.records {
		checks = append(checks, s.newCheck(some.rows[record.ID], record, some.Catalogue, via))
	}
	if err := askAll(ctx, checks, new(queue.Window)); err != nil {
		return nil, err
	}
	tried := make([]stored.Text[Tried], len(checks))
	for i, k := range checks {
		if tried[i], err = k.tried(some.Recorder); err != nil {
			return nil, err
		}
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]Tried, error) { return browse.Words(ctx, s.Ledger, tx, p, stored.All(tried)) })
}

func (k *check) tried(recorder *recording.Recorder) (stored.Text[Tried], error) {
	tried := Tried{Reference: k.record.State.Opening.Reference, Trouble: string(k.trouble)}
	if k.answer == nil {
		return stored.Of(tried), nil
	}
	entry, err := k.entry(recorder, &k.record, k.answer, receipts.ByProbe)
	if err != nil {
		return stored.Of(tried), err
	}
	tried.Finding, tried.NamesCustomer = entry.Facts.Evidence.Finding, namesCustomer(&entry)
	return stored.Map(entry.Content(), tried.withFields), nil
}

func (t Tried) withFields(found *receipts.Content) Tried {
	t.Note = listed.WithoutPeople(found.Text())
	for _, field := range found.Operational.Evidence.Comparisons {
		if field.Matches {
			t.Matched = append(t.Matched, field.Field)
		} else {
			t.Differing = append(t.Differing, field.Field)
		}
	}
	return t
}

// SaveRead gives a connector a read in place of the one that it has for the same tool. One that says nothing leaves the tool to the conventions.
// The tool's recent actions are then checked again.
func (s *Service) SaveRead(ctx context.Context, p access.Principal, name receipts.ConnectorName, read readback.Read, recent []id.Action) error {
	return s.Access.WriteSettings(ctx, p, func(log *journal.Log) error {
		all, err := s.loadConnectors(ctx, log.Tx)
		if err != nil {
			return err
		}
		c := all.named(name)
		if c == nil {
			return errNoSuchConnector
		}
		var problems fault.Fields
		if c.Kind.tidyRead(&problems, &read); problems != nil {
			return problems.Err()
		}
		c.Reads = slices.DeleteFunc(c.Reads, func(saved readback.Read) bool { return strings.EqualFold(saved.Tool, read.Tool) })
		if read.Path+read.Query != "" || read.Fields != nil || read.Customer != (readback.Customer{}) {
			c.Reads = append(c.Reads, read)
		}
		if _, err := s.SaveConnectorIn(ctx, log, p, c, Secrets{}); err != nil {
			return err
		}
		return setDue(ctx, log.Tx, recent, log.Now)
	})
}
