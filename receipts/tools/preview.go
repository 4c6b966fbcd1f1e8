package tools

import (
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Preview is a recent call as a list would show it under a profile.
type Preview struct {
	view.Receipt

	// Withheld names the picked fields that this call has, and whose values only elevated access would show.
	Withheld []string
}

// preview is empty for an admin who does not read receipts.
func (pg *page) preview(ctx context.Context, profile *receipts.ToolProfile, recent []receipts.Record) (lines []Preview, _ error) {
	recorder := *pg.Recorder
	recorder.Catalogue.Tools = []receipts.ToolProfile{*profile}
	records := make([]*receipts.Record, len(recent))
	for i, record := range recent {
		if entry, isNews := recorder.ReadAgain(&record); isNews {
			record = record.Append(entry, pg.tx.Now)
		}
		records[i] = &record
	}
	if err := ledger.Recognise(ctx, pg.Ledger, pg.tx, pg.reader, records...); err != nil {
		return nil, err
	}
	for _, record := range records {
		if line, visible := view.LineOf(pg.reader, record); visible {
			lines = append(lines, Preview{Receipt: line})
		}
	}
	return lines, nil
}

// Field is one that recent calls have, to be picked for a profile.
type Field struct {
	Path    calls.Path
	Example string // Its value under elevated access, and otherwise what kind of value it is.
}

// Detail is one tool's own page.
type Detail struct {
	Tool

	Recent     []id.Action // Its newest writes.
	Fields     []Field
	Types      []receipts.ActionType
	Connectors []receipts.ConnectorName
	Withheld   []id.Reference // The recent calls that no elevation of the reader's covers.
}

var errNoTool = fault.New(fault.NotFound, "No agent has called such a tool.")

func (pg *page) find(wanted ID) (*seen, error) {
	at := slices.IndexFunc(pg.tools, func(one seen) bool { return idOf(one.Term) == wanted })
	if at < 0 {
		return nil, errNoTool
	}
	return &pg.tools[at], nil
}

// Get reads a tool with its profile, or with a choice that is being tried in its place.
func (s *Service) Get(ctx context.Context, p access.Principal, wanted ID, tried *Choice) (detail Detail, err error) {
	var recent []receipts.Record
	var read *page
	err = s.read(ctx, p, func(pg *page) error {
		one, err := pg.find(wanted)
		if err != nil {
			return err
		}
		if recent, err = pg.recent(ctx, one); err != nil {
			return err
		}
		read, detail = pg, Detail{Tool: pg.tool(one), Types: pg.Catalogue.Types, Connectors: pg.connectors}
		pg.propose(&detail.Tool, recent)
		return nil
	})
	if err != nil {
		return detail, err
	}
	opened, err := s.Browse.OpenAppendices(ctx, p, recent)
	if err != nil {
		return detail, err
	}
	known := detail.Profile
	if tried != nil {
		detail.Profile, _ = tried.appliedTo(known) // Confirm says what is wrong with it.
	}
	err = s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) error {
		read.tx = tx
		for i := range recent {
			isOpen := slices.ContainsFunc(opened, func(record receipts.Record) bool { return record.ID == recent[i].ID })
			if err := read.addCall(ctx, &detail, &known, &recent[i], isOpen); err != nil {
				return err
			}
		}
		return nil
	})
	return detail, err
}

// addCall adds one recent call's fields and preview.
func (pg *page) addCall(ctx context.Context, detail *Detail, known *receipts.ToolProfile, record *receipts.Record, isOpen bool) error {
	if !record.State.Opening.IsLookup() {
		detail.Recent = append(detail.Recent, record.ID)
	}
	detail.addFields(pg.reader, record, isOpen)
	shown, withheld := detail.Profile, []string(nil)
	if !isOpen {
		detail.Withheld = append(detail.Withheld, record.State.Opening.Reference)
		shown.Places, withheld = withoutNewPaths(shown.Places, known.Places, record.Call())
	}
	lines, err := pg.preview(ctx, &shown, []receipts.Record{*record})
	for _, line := range lines {
		detail.Preview = append(detail.Preview, Preview{line.Receipt, withheld})
	}
	return err
}

// withoutNewPaths keeps a preview from showing any field of a call but those that its receipt shows already.
// Otherwise trying one field after another would read out the appendix, and leave no trace.
func withoutNewPaths(picked, known calls.Places, call stored.Text[*calls.Call]) (_ calls.Places, withheld []string) {
	hide := func(name string, path *calls.Path, was calls.Path) {
		if *path == was || *path == "" {
			return
		}
		if stored.Ask(call, func(call *calls.Call) bool { return slices.ContainsFunc(call.List(*path), calls.HasValue) }) {
			withheld = append(withheld, name)
		}
		*path = ""
	}
	hide("target", &picked.Target, known.Target)
	hide("amount", &picked.Amount, known.Amount)
	if !picked.Currency.IsConstant() {
		hide("currency", &picked.Currency, known.Currency)
	}
	hide("address", &picked.Email, known.Email)
	hide("id", &picked.Ref, known.Ref)
	hide("name", &picked.FullName, known.FullName)
	if picked.Currency == "" {
		picked.Amount = ""
	}
	return picked, withheld
}

// example is one field of a call. Only its value is free text.
type example struct {
	Path  calls.Path
	Kind  receipts.Sentence
	Value string
}

func examplesIn(call *calls.Call) (found []example) {
	const longest = 40
	for _, field := range call.Fields() {
		found = append(found, example{field.Path, receipts.Sentence(field.Kind()), fmt.Sprintf("%.*s", longest, field.Value.String())})
	}
	return found
}

func (d *Detail) addFields(p access.Principal, record *receipts.Record, isOpen bool) {
	closed := stored.Map(record.Call(), examplesIn)
	examples, allowed := view.Appendix(p, record, closed)
	if isOpen = isOpen && allowed; !isOpen {
		examples = stored.Codes(closed)
	}
	for _, field := range examples {
		if !isOpen {
			field.Value = string(field.Kind)
		}
		if !slices.ContainsFunc(d.Fields, func(listed Field) bool { return listed.Path == field.Path }) {
			d.Fields = append(d.Fields, Field{field.Path, field.Value})
		}
	}
}
