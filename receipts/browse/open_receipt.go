package browse

import (
	"context"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// OpenReceipt is a receipt that is open for one reader, within one snapshot. Each feature
// reads its own part of the receipt's page from it, so that the record is loaded once.
type OpenReceipt struct {
	*db.Tx
	ledger.Present
	Ledger  *ledger.Ledger
	Reader  access.Principal
	Record  *receipts.Record
	Receipt view.Receipt
	Items   []inboxdb.Item // In the inbox.
	// IsLinked is false if the receipt has no child, case, commitment, correction, file, incident, hold, redaction or statement.
	IsLinked  bool
	IsChecked bool // A connector has been asked about it, or will be.

	row store.Action
}

// Open is Get, and lets read find out more about the receipt. Nothing may be shown unless Open succeeds.
func (s *Service) Open(ctx context.Context, p access.Principal, name string, options view.Options, read func(*OpenReceipt) error) error {
	shown := &OpenReceipt{Ledger: s.Ledger, Reader: p}
	err := s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) (err error) {
		shown.Tx = tx
		if shown.row, err = s.Ledger.Find(ctx, tx, name); err != nil {
			return err
		}
		if err := shown.load(ctx, options); err != nil {
			return err
		}
		return read(shown)
	})
	if err != nil {
		return err
	}
	_, err = s.shown(ctx, p, &shown.Receipt)
	return err
}

// On reads one feature's part of a receipt by itself. It uses no elevation.
func On[T any](
	ctx context.Context, s *Service, p access.Principal, name string, read func(context.Context, *OpenReceipt) (T, error),
) (part T, err error) {
	p.Elevations = nil
	err = s.Open(ctx, p, name, view.Options{}, func(shown *OpenReceipt) error {
		part, err = read(ctx, shown)
		return err
	})
	return part, err
}

func (s *OpenReceipt) load(ctx context.Context, options view.Options) error {
	l, p := s.Ledger, s.Reader
	rights, layers := view.RightsOf(p), ledger.WithoutAppendix
	if rights.Check != view.Nowhere || (options.OpenAppendix && (rights.Appendix != view.Nowhere || len(p.Elevations) > 0)) {
		layers = ledger.WithAppendix
	}
	var present store.GetPresentRow
	record, err := ledger.Load(ctx, s.Tx, s.row.ID, layers, func() (err error) {
		present, err = s.GetPresent(ctx, s.Tenant)
		return err
	}, func() error {
		ties, err := s.GetActionTies(ctx, s.Tenant, s.row.ID, s.row.Operation)
		s.IsLinked, s.IsChecked = ties.IsLinked, ties.IsChecked
		return err
	}, func() (err error) {
		s.Items, err = inboxdb.New(s).ListReceiptItems(ctx, s.Tenant, s.row.Number)
		return err
	})
	if err != nil {
		return err
	}
	if s.Present, err = l.PresentFrom(ctx, s.Tx, present); err != nil {
		return err
	}
	if opening := &record.Versions[0]; opening.Damage.Facts { // Its row still knows this much.
		opening.Facts.Opening.Reference, opening.RecordedAt = l.Reference(&s.row), s.row.RecordedAt.UTC()
		record.State.Opening.Reference = opening.Facts.Opening.Reference
	}
	if err := ledger.Recognise(ctx, l, s.Tx, p, &record); err != nil {
		return err
	}
	receipt, visible := view.For(p, &record, options)
	if !visible {
		return ledger.ErrNoSuchReceipt
	}
	s.Record, s.Receipt = &record, receipt
	return nil
}

// Corrections is all that the receipt has by now, whichever version is open.
func (s *OpenReceipt) Corrections() []view.Correction {
	latest := s.Receipt
	if latest.Latest != 0 {
		latest, _ = view.For(s.Reader, s.Record, view.Options{})
	}
	return latest.Operational.Corrections
}

// Family is the actions around one receipt.
type Family struct {
	Parent   *view.Receipt // Nil if it has none, or the parent has not arrived.
	Children []view.Receipt
}

const mostChildren = 100

// Family reads the lines of the receipt's parent and of its first children.
func (s *OpenReceipt) Family(ctx context.Context) (family Family, err error) {
	if err := s.Reader.Require(role.BrowseReceipts); err != nil || (!s.IsLinked && s.row.Parent == nil) {
		return family, err
	}
	children, err := s.ListChildActions(ctx, s.Tenant, s.row.Operation, mostChildren)
	if err != nil {
		return family, err
	}
	if family.Children, err = lines(ctx, s.Ledger, s.Tx, s.Reader, children); err != nil || s.row.Parent == nil {
		return family, err
	}
	parents, err := s.ListActionsByOperation(ctx, [][]byte{s.row.Parent}, s.Tenant)
	if err != nil {
		return family, err
	}
	parent, err := lines(ctx, s.Ledger, s.Tx, s.Reader, parents)
	if len(parent) == 1 {
		family.Parent = &parent[0]
	}
	return family, err
}

// AwaitsRelease reports whether the people on a receipt are kept from its description, because it is also about others.
func (s *OpenReceipt) AwaitsRelease(ctx context.Context) (bool, error) {
	record := *s.Record
	hasWords := stored.Ask(record.Particulars(), func(known receipts.Particulars) bool { return known.Description+known.Purpose != "" })
	affected := stored.Ask(record.Roster(), func(roster listed.Roster) int {
		return len(slices.DeleteFunc(roster, func(line listed.Line) bool { return !line.MayBeAffected() && !line.IsErased() }))
	})
	if !hasWords || affected == 0 || view.IsReleased(&record) {
		return false, nil
	}
	if affected > 1 {
		return true, nil
	}
	if err := ledger.Recognise(ctx, s.Ledger, s.Tx, access.Principal{}, &record); err != nil {
		return false, err
	}
	return stored.Ask(record.Recognised(), func(found *listed.Recognised) bool { return found.Others != nil }), nil
}
