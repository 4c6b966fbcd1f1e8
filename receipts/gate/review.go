package gate

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const reviewPrefix = 'V'

// errNoSuchReview is also the answer once a draft has been reviewed or changed.
var errNoSuchReview = fault.New(fault.NotFound, "No such draft waits for review. It may have been reviewed or changed.")

// ReviewLine is a draft that waits.
type ReviewLine struct {
	ID        uuid.UUID    `json:"id"`
	Reference id.Reference `json:"reference"`
	AskedAt   time.Time    `json:"asked_at"`
	Own       bool         `json:"own,omitzero" doc:"The reader counts as the actor, so can review it only if there is nobody else."`
}

// Review is all that a reviewer sees: nothing of the agent, its reasoning or the receipt's history.
type Review struct {
	ReviewLine
	Task      ReviewedTask `json:"task"`
	Expected  doc.JSON     `json:"expected"`
	Checklist []string     `json:"checklist"`
	Draft     doc.JSON     `json:"draft"`
	DryRun    doc.JSON     `json:"dry_run,omitzero"`
}

// ReviewedTask is what the draft is meant to serve.
type ReviewedTask struct {
	Purpose     string `json:"purpose,omitzero"`
	Instruction string `json:"instruction,omitzero"`
}

func lineOf(row gatedb.Review, p access.Principal) ReviewLine {
	return ReviewLine{ID: row.ID, Reference: referenceOf(reviewPrefix, row.ID), AskedAt: row.AskedAt.UTC(), Own: row.Actor == p.Party.UUID()}
}

// Reviews lists the drafts that wait.
func (s *Service) Reviews(ctx context.Context, p access.Principal, cursor string) (paging.Page[ReviewLine], error) {
	return read(ctx, s, p, role.ReviewDrafts, func(tx *db.Tx) (paging.Page[ReviewLine], error) {
		list := func(before uuid.UUID, most int32) ([]gatedb.Review, error) {
			return gatedb.New(tx).ListReviews(ctx, tx.Tenant, before, most)
		}
		reviewID := func(row gatedb.Review) uuid.UUID { return row.ID }
		return paging.Read(cursor, pageSize, list, reviewID, func(rows []gatedb.Review) (lines []ReviewLine, _ error) {
			for _, row := range rows {
				lines = append(lines, lineOf(row, p))
			}
			return lines, nil
		})
	})
}

// Review reads a draft that waits.
func (s *Service) Review(ctx context.Context, p access.Principal, name string) (Review, error) {
	return read(ctx, s, p, role.ReviewDrafts, func(tx *db.Tx) (Review, error) {
		row, err := fetch(ctx, tx, name, errNoSuchReview, gatedb.New(tx).GetReview)
		if err != nil {
			return Review{}, err
		}
		record, err := ledger.Load(ctx, tx, row.ActionID, ledger.WithAppendix)
		if err != nil {
			return Review{}, err
		}
		draft := draftVersion(&record)
		if draft == nil {
			return Review{}, errNoSuchReview
		}
		// Everyone is named, since nobody could check a recipient by a pseudonym.
		known, _ := view.Exact(p, view.Drafts, false, record.RealParticulars())
		said, allowed := view.Exact(p, view.Drafts, false, record.RealLayers(&draft.Entry))
		if !allowed || said.Appendix == nil {
			return Review{}, errNoSuchReview
		}
		return Review{
			ReviewLine: lineOf(row, p), Task: ReviewedTask{known.Task.Purpose, known.Task.Instruction},
			Expected: known.Expected, Checklist: said.GateNote().Checklist, Draft: said.Appendix.Request, DryRun: said.Appendix.Observed,
		}, nil
	})
}

// Opinion is a reviewer's answer.
type Opinion struct {
	Verdict string `json:"verdict" required:"true" enum:"pass,reject"`
	Note    string `json:"note,omitzero" longest:"20000" doc:"Required with a rejection."`
}

// Refine asks why a draft is rejected.
func (o *Opinion) Refine(c *input.Checker) {
	if o.Verdict == "reject" && o.Note == "" {
		c.Add("note", "is required")
	}
}

// GiveVerdict is step 5. A review's id belongs to one draft, so a verdict cannot land on a changed one.
func (s *Service) GiveVerdict(ctx context.Context, p access.Principal, name string, opinion Opinion) error {
	return s.write(ctx, p, role.ReviewDrafts, func(tx *ledger.Tx) error {
		row, err := fetch(ctx, tx.Tx, name, errNoSuchReview, gatedb.New(tx).GetReview)
		if err != nil {
			return err
		}
		if err := input.Check(&opinion); err != nil {
			return err
		}
		by, told := tx.Author(p), receipts.Sentence("A reviewer passed the draft")
		facts := &receipts.OpinionFacts{Passed: opinion.Verdict == "pass", Independence: by.IndependenceOf(id.Party(row.Actor))}
		switch {
		case !facts.Passed:
			told = "A reviewer rejected the draft"
		case facts.Independence == receipts.Own:
			return fault.New(fault.Forbidden, "You count as the actor here, and nobody reviews their own work.")
		case facts.Independence == receipts.Alone:
			told = "The draft was passed, not independently reviewed"
		}
		if err := gatedb.New(tx).DeleteReview(ctx, tx.Tenant, row.ActionID); err != nil {
			return fmt.Errorf("end a review: %w", err)
		}
		return pass(ctx, tx, &receipts.Record{ID: row.ActionID}, &recording.GateStep{
			Kind: receipts.KindReview, Told: told, Text: tx.Recorder().Scrubber.Text(opinion.Note), Facts: receipts.GateFacts{Review: facts},
		}, by)
	})
}
