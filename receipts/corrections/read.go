package corrections

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/correctionsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const pageSize = 50

// CorrectionLine is a correction in a list.
type CorrectionLine struct {
	Reference  id.Reference `json:"reference,omitzero" doc:"Left out of a preview."`
	State      State        `json:"state" enum:"waiting,made,declined" doc:"In a preview, the state that it would have."`
	What       string       `json:"what"`
	ProposedAt time.Time    `json:"proposed_at"`
	Receipt    view.Receipt `json:"receipt" doc:"As it now stands."`
}

// CorrectionDetail is a correction with its before and after. Until it is made, those are a preview on the receipt as it now stands.
type CorrectionDetail struct {
	CorrectionLine
	Correction view.Correction `json:"correction"`
	Obstacle   string          `json:"obstacle,omitzero" doc:"Why the caller cannot confirm a waiting correction."`
	DeclinedBy string          `json:"declined_by,omitzero"`
	Objection  string          `json:"declined_because,omitzero"`
}

func lineOf(row *correctionsdb.Correction) CorrectionLine {
	aspects := make([]receipts.Aspect, len(row.Aspects))
	for i, aspect := range row.Aspects {
		aspects[i] = receipts.Aspect(aspect)
	}
	return CorrectionLine{
		Reference: id.Reference(row.Reference), State: State(row.State), What: view.AspectWords(aspects, say.English),
		ProposedAt: row.ProposedAt.UTC(),
	}
}

// List reads a page of the corrections in one state.
func (s *Service) List(ctx context.Context, p access.Principal, state State, cursor string) (page paging.Page[CorrectionLine], err error) {
	if err := p.Require(role.Correct); err != nil {
		return page, err
	}
	if state = receipts.Code(state); !slices.Contains([]State{Waiting, Made, Declined}, state) {
		return page, fault.InvalidField("state", "must be one of: waiting, made, declined")
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (paging.Page[CorrectionLine], error) {
		list := func(before uuid.UUID, most int32) ([]correctionsdb.Correction, error) {
			asked := correctionsdb.ListCorrectionsParams{TenantID: tx.Tenant, State: string(state), Before: before, Most: most}
			return correctionsdb.New(tx).ListCorrections(ctx, asked)
		}
		show := func(rows []correctionsdb.Correction) ([]CorrectionLine, error) { return linesOf(ctx, tx, p, rows) }
		return paging.Read(cursor, pageSize, list, func(row correctionsdb.Correction) uuid.UUID { return row.ID }, show)
	})
}

func linesOf(ctx context.Context, tx *db.Tx, p access.Principal, rows []correctionsdb.Correction) ([]CorrectionLine, error) {
	var ids []uuid.UUID
	for i := range rows {
		if action := rows[i].ActionID.UUID(); !slices.Contains(ids, action) {
			ids = append(ids, action)
		}
	}
	actions, err := tx.ListActionsByID(ctx, ids, tx.Tenant)
	if err != nil {
		return nil, err
	}
	heads, err := ledger.LoadHeads(ctx, tx, actions)
	corrected := map[id.Action]view.Receipt{}
	for i := range heads {
		corrected[heads[i].ID], _ = view.Line(p, &heads[i], say.English) // Whoever corrects may read every receipt.
	}
	lines := make([]CorrectionLine, len(rows))
	for i := range rows {
		lines[i] = lineOf(&rows[i])
		lines[i].Receipt = corrected[rows[i].ActionID]
	}
	return lines, err
}

// WaitingOn lists one receipt's corrections that wait for a second person, without the receipt.
func WaitingOn(ctx context.Context, shown *browse.OpenReceipt) (lines []CorrectionLine, err error) {
	if err := shown.Reader.Require(role.Correct); err != nil || !shown.IsLinked {
		return nil, err
	}
	rows, err := correctionsdb.New(shown).ListWaitingCorrections(ctx, shown.Tenant, shown.Record.ID)
	for i := range rows {
		lines = append(lines, lineOf(&rows[i]))
	}
	return lines, err
}

var errRehearsed = errors.New("only a rehearsal")

// rehearse lets work use the ledger's recorder, and commits nothing.
func (s *Service) rehearse(ctx context.Context, p access.Principal, work func(*ledger.Tx) error) error {
	if err := p.Require(role.Correct); err != nil {
		return err
	}
	err := s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error { return cmp.Or(work(tx), errRehearsed) })
	if errors.Is(err, errRehearsed) {
		return nil
	}
	return err
}

var foreseenReviews = map[receipts.Review]string{
	"":                   "It will take effect at once, with no second person.",
	receipts.NotReviewed: "There is nobody else to ask, so it will take effect at once, marked as not independently reviewed.",
}

// Preview shows what Correct would do, by doing it and undoing it.
func (s *Service) Preview(ctx context.Context, p access.Principal, seen Seen, asked *receipts.Correction) (CorrectionDetail, error) {
	return s.PreviewWithin(ctx, p, func(tx *ledger.Tx) (Result, error) {
		record, err := s.find(ctx, tx, seen.Receipt)
		if err != nil {
			return Result{}, err
		}
		if err := seen.Check(&record); err != nil {
			return Result{}, err
		}
		return s.CorrectIn(ctx, tx, p, record.ID, asked)
	})
}

// PreviewWithin shows the correction that a larger piece of work makes, and undoes all of that work.
func (s *Service) PreviewWithin(ctx context.Context, p access.Principal, work func(*ledger.Tx) (Result, error)) (CorrectionDetail, error) {
	var result Result
	var before, after receipts.Record
	err := s.rehearse(ctx, p, func(tx *ledger.Tx) (err error) {
		if result, err = work(tx); err != nil {
			return err
		}
		if before, after = result.Record, result.Record; result.State == Waiting {
			after, err = result.proposal.try(tx, &before)
		} else {
			before = after.At(after.State.Version - 1)
		}
		return err
	})
	if err != nil {
		return CorrectionDetail{}, err
	}
	c := result.proposal
	c.row.State = string(result.State)
	detail, err := s.detail(ctx, p, c, &before, &after)
	if detail.Reference, detail.Correction.Reference = "", ""; detail.State == Made {
		detail.Correction.ReviewNote = foreseenReviews[c.Warrant.Review]
	}
	return detail, err
}

// Get reads one correction, by its reference as people type it.
func (s *Service) Get(ctx context.Context, p access.Principal, name string) (CorrectionDetail, error) {
	if err := p.Require(role.Correct); err != nil {
		return CorrectionDetail{}, err
	}
	var c *proposal
	var now receipts.Record
	err := s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) (err error) {
		if c, err = lookUp(ctx, tx, name); err == nil && State(c.row.State) != Waiting {
			now, err = ledger.Load(ctx, tx, c.row.ActionID, ledger.WithAppendix)
		}
		return err
	})
	switch {
	case err != nil:
		return CorrectionDetail{}, err
	case State(c.row.State) == Waiting:
		return s.tryWaiting(ctx, p, c)
	case State(c.row.State) == Made:
		return s.detail(ctx, p, c, &now, &now)
	default:
		return s.detail(ctx, p, c, &now, &receipts.Record{})
	}
}

// tryWaiting previews a correction that waits. Only this needs the tenant's lock.
func (s *Service) tryWaiting(ctx context.Context, p access.Principal, c *proposal) (CorrectionDetail, error) {
	var now, after receipts.Record
	var obstacle string
	err := s.rehearse(ctx, p, func(tx *ledger.Tx) (err error) {
		if now, err = tx.Record(ctx, c.row.ActionID); err != nil {
			return err
		}
		if !c.admits(p.Party, &now) {
			obstacle = errNotSecond.Message
		}
		if after, err = c.try(tx, &now); err != nil {
			obstacle = "It no longer fits the receipt: " + err.Error() + "."
		}
		return nil
	})
	if err != nil {
		return CorrectionDetail{}, err
	}
	detail, err := s.detail(ctx, p, c, &now, &after)
	detail.Obstacle = obstacle
	return detail, err
}

// detail finds a correction in the record after it, which is empty if it cannot be tried.
func (s *Service) detail(ctx context.Context, p access.Principal, c *proposal, now, after *receipts.Record) (CorrectionDetail, error) {
	by := c.Warrant.Proposer
	detail := CorrectionDetail{CorrectionLine: lineOf(&c.row), DeclinedBy: c.DeclinedBy, Objection: c.Objection, Correction: view.Correction{
		Reference: c.Warrant.Reference, Reason: c.Correction.Reason, Evidence: c.Correction.Evidence, Files: c.Warrant.Files,
		By: cmp.Or(by.Email, string(by.Key)),
	}}
	detail.Receipt, _ = view.Line(p, new(now.Head()), say.English)
	if after.Versions == nil {
		return detail, nil
	}
	shown, err := s.Browse.Show(ctx, p, after, view.Options{})
	if err != nil {
		return detail, err
	}
	for _, correction := range shown.Operational.Corrections {
		if correction.Reference == detail.Reference {
			detail.Correction = correction
		}
	}
	if detail.State == Waiting {
		detail.Correction.Review, detail.Correction.ReviewNote = "", "It would make the receipt done, so it needs a second person."
	}
	return detail, nil
}

// File reads a file that was attached to a correction. Nobody is concealed in it, so it is for staff alone.
func (s *Service) File(ctx context.Context, p access.Principal, name string, file uuid.UUID) (files.File, error) {
	if err := p.Require(role.Correct); err != nil {
		return files.File{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (files.File, error) {
		c, err := lookUp(ctx, tx, name)
		if err != nil {
			return files.File{}, err
		}
		found, err := ledger.File(ctx, tx, c.row.ID, file)
		opened, _ := view.Exact(p, view.CaseFiles, false, found)
		return opened, err
	})
}
