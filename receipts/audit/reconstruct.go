package audit

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Point is a place in the past: one version of a receipt, or else the instant before a time. Its zero value is now.
type Point struct {
	Version int
	Before  time.Time
}

// Scene is a receipt and others around it, each as it stood at one point.
type Scene struct {
	Receipt view.Receipt
	Others  map[id.Action]view.Receipt // Without those that had not been recorded yet.
}

// Reconstruct reads a receipt, and any others, as they stood at a point. It uses no elevation.
func (s *Service) Reconstruct(ctx context.Context, p access.Principal, name string, at Point, others []uuid.UUID) (Scene, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Scene{}, err
	}
	records, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]*receipts.Record, error) {
		row, err := s.Ledger.Find(ctx, tx, name)
		if err != nil {
			return nil, err
		}
		rest := slices.DeleteFunc(slices.Clone(others), func(other uuid.UUID) bool { return other == row.ID.UUID() })
		records, err := ledger.LoadInOrder(ctx, tx, append([]uuid.UUID{row.ID.UUID()}, rest...))
		if err != nil {
			return nil, err
		}
		return records, ledger.Recognise(ctx, s.Ledger, tx, p, records...)
	})
	if err != nil {
		return Scene{}, err
	}
	isPast, err := at.test(records[0])
	if err != nil {
		return Scene{}, err
	}
	p.Elevations = nil
	scene := Scene{Others: map[id.Action]view.Receipt{}}
	for _, record := range records {
		if version := record.Last(isPast); version != nil {
			scene.Others[record.ID], _ = view.For(p, record, view.Options{Version: version.Number}) // Whoever browses reads every receipt.
		}
	}
	if len(scene.Others) == 0 {
		return scene, fault.InvalidField("at", "Nothing had been recorded by then. This receipt begins on %s.",
			say.English.Time(records[0].Versions[0].RecordedAt))
	}
	scene.Receipt = scene.Others[records[0].ID]
	return scene, nil
}

// test tells the versions, of any receipt, that had been recorded by the point.
func (at Point) test(record *receipts.Record) (func(*receipts.Version) bool, error) {
	switch {
	case at.Version < 0 || at.Version > len(record.Versions):
		return nil, fault.InvalidField("at", "This receipt has versions 1 to %d.", len(record.Versions))
	case at.Version > 0: // Many events can share one time, and only the log orders them.
		return func(v *receipts.Version) bool { return v.Position <= record.Versions[at.Version-1].Position }, nil
	default:
		return func(v *receipts.Version) bool { return at.Before.IsZero() || v.RecordedAt.Before(at.Before) }, nil
	}
}

// Difference is what one side of a comparison says and the other does not.
type Difference struct {
	What   string   `json:"what"`
	Before []string `json:"before"`
	After  []string `json:"after"`
}

// Comparison sets two versions of a receipt side by side.
type Comparison struct {
	Reference   id.Reference  `json:"reference"`
	Title       string        `json:"title"`
	Earlier     int           `json:"earlier"`
	Later       int           `json:"later"`
	Latest      int           `json:"latest"`
	Differences []Difference  `json:"differences"`
	Between     []view.Moment `json:"between" doc:"The events that led from the earlier version to the later."`
}

// Compare takes two versions in either order. Without the second it takes the latest, and without the first, the one before.
func (s *Service) Compare(ctx context.Context, p access.Principal, name string, first, second int) (Comparison, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Comparison{}, err
	}
	record, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (receipts.Record, error) {
		row, err := s.Ledger.Find(ctx, tx, name)
		if err != nil {
			return receipts.Record{}, err
		}
		record, err := ledger.Load(ctx, tx, row.ID, ledger.WithoutAppendix)
		if err != nil {
			return record, err
		}
		err = ledger.Recognise(ctx, s.Ledger, tx, p, &record)
		return record, err
	})
	if err != nil {
		return Comparison{}, err
	}
	second = cmp.Or(second, len(record.Versions))
	first = cmp.Or(first, max(1, second-1))
	c := Comparison{Earlier: min(first, second), Later: max(first, second), Latest: len(record.Versions)}
	if c.Earlier < 1 || c.Later > c.Latest {
		return c, fault.New(fault.Invalid, "This receipt has versions 1 to %d.", c.Latest)
	}
	later, err := s.Browse.Show(ctx, p, &record, view.Options{Version: c.Later})
	if err != nil {
		return c, err
	}
	earlier, _ := view.For(p, &record, view.Options{Version: c.Earlier}) // Show has logged any use of an elevation.
	c.Reference, c.Title, c.Between = later.Reference, later.Summary.Title, later.Operational.History[c.Earlier:]
	was := Describe(&earlier)
	for i, now := range Describe(&later) {
		if d := (Difference{now.What, lacking(was[i].Lines, now.Lines), lacking(now.Lines, was[i].Lines)}); len(d.Before)+len(d.After) > 0 {
			c.Differences = append(c.Differences, d)
		}
	}
	return c, nil
}

// lacking is the lines that the other side does not have.
func lacking(lines, other []string) []string {
	has := make(map[string]bool, len(other))
	for _, line := range other {
		has[line] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return has[line] })
}
