package retention

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// trialSlices bounds how long a forecast holds the tenant's lock.
const trialSlices = 4

// Forecast is what upholding a request for erasure would do now.
type Forecast struct {
	Sought    []personal.Detail `json:"sought" doc:"What the person is looked for by."`
	Uncertain []personal.Detail `json:"uncertain" doc:"Numbers on their receipts that are as likely somebody else's. Add one as a spelling if it is theirs."`
	Whole     []id.Reference    `json:"about_them_alone" doc:"These lose all their free text, requests, replies and files."`
	Shared    []id.Reference    `json:"shared" doc:"These lose the parts that tell of the person, and keep the rest."`
	Cases     int               `json:"cases"`
	Files     int               `json:"files"`
	Remarks   int               `json:"remarks" doc:"Notes and reasons outside receipts and cases."`
	Waiting   map[Reason]int    `json:"waiting" doc:"How many receipts, cases and remarks must wait, for each reason."`
	IsPartly  bool              `json:"partial,omitzero" doc:"They have too many receipts to count here. The erasure reaches them all."`
}

// Reasons lists why anything must wait.
func (f *Forecast) Reasons() []Reason { return slices.Sorted(maps.Keys(f.Waiting)) }

var errOnlyTrying = errors.New("a trial is rolled back")

// Forecast carries a case's erasure out and rolls it back, so that it cannot differ from the real thing.
func (s *Service) Forecast(ctx context.Context, p access.Principal, reference string) (Forecast, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return Forecast{}, err
	}
	row, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (row casesdb.GetErasureRequestRow, err error) {
		if row.Case, err = cases.Find(ctx, tx, reference); err != nil {
			return row, err
		}
		if upheld, err := casesdb.New(tx).GetErasureRequest(ctx, tx.Tenant, row.Case.ID); !db.IsMissing(err) {
			return upheld, db.Doing("read a request for erasure", err)
		}
		row.ErasureRequest = casesdb.ErasureRequest{ID: row.Case.ID, Before: math.MaxInt64, Whole: true, DecidedAt: tx.Now}
		return row, nil
	})
	if err != nil {
		return Forecast{}, err
	}
	if cases.Kind(row.Case.Kind) != cases.Erasure {
		return Forecast{}, fault.New(fault.Conflict, "Case %s does not ask for erasure.", row.Case.Reference)
	}
	trial, err := s.beginPass(ctx, p.Tenant, people.Identity(row.Case.Person), row.ErasureRequest.Names)
	if err != nil {
		return Forecast{}, err
	}
	trial.isTrial = true
	err = s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		for i := 0; i < trialSlices && !trial.done; i++ {
			if err := s.slice(tx, trial, row).run(ctx); err != nil {
				return err
			}
		}
		return errOnlyTrying
	})
	if !errors.Is(err, errOnlyTrying) {
		return Forecast{}, fmt.Errorf("try an erasure: %w", err)
	}
	return trial.forecast(), nil
}

func (p *pass) forecast() Forecast {
	f := Forecast{
		Whole: p.whole, Shared: p.shared, Cases: p.total.Cases, Files: p.total.Files, Remarks: p.total.Remarks, Waiting: p.waiting, IsPartly: !p.done,
	}
	for _, detail := range slices.Concat(p.person.Known(), p.person.Spellings, p.person.learned) {
		f.Sought = withDetail(f.Sought, detail)
	}
	f.Uncertain = slices.DeleteFunc(p.person.uncertain, func(number personal.Detail) bool { return len(withDetail(f.Sought, number)) == len(f.Sought) })
	return f
}
