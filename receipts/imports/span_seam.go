package imports

import (
	"context"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/importsdb"
)

// seam is where a call's spans in this request may meet a span of the same call in another.
type seam struct {
	fingerprint []byte // The same from both sides.
	inside      bool   // These spans are on its inner side.
	layer       int32  // That of the span which touches it.
}

// seamsOf gives the outer seam first. A framework's span has none, and a server's has no inner one.
func (s *Service) seamsOf(p access.Principal, call *span) (seams []seam) {
	under := func(outer string) []byte { return s.Ledger.Operation(p, outer+" "+call.call.Tool) }
	if outer := call.partOf(); outer != "" && call.layer() != byFramework {
		seams = append(seams, seam{under(outer), true, call.layer()})
	}
	innermost := call
	for innermost.inner != nil {
		innermost = innermost.inner
	}
	if innermost.layer() != byServer {
		seams = append(seams, seam{under(innermost.operation), false, innermost.layer()})
	}
	return seams
}

// meets follows mergeViews: the layers go inward, and a second try keeps a receipt of its own.
func (s seam) meets(known []importsdb.ListSpanSeamsRow) bool {
	if len(known) != 1 || known[0].Inside == s.inside {
		return false
	}
	if s.inside {
		return known[0].Layer < s.layer
	}
	return known[0].Layer > s.layer
}

// findEarlierViews gives a call the receipt that another request made of it, if one did.
func (s *Service) findEarlierViews(ctx context.Context, p access.Principal, calls []*span) error {
	var fingerprints [][]byte
	for _, call := range calls {
		call.seams = s.seamsOf(p, call)
		for _, edge := range call.seams {
			fingerprints = append(fingerprints, edge.fingerprint)
		}
	}
	if fingerprints == nil {
		return nil
	}
	rows, err := db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) ([]importsdb.ListSpanSeamsRow, error) {
		return importsdb.New(tx).ListSpanSeams(ctx, fingerprints, tx.Tenant)
	})
	known := map[string][]importsdb.ListSpanSeamsRow{}
	for _, row := range rows {
		known[string(row.Seam)] = append(known[string(row.Seam)], row)
	}
	for _, call := range calls {
		for _, edge := range call.seams {
			if across := known[string(edge.fingerprint)]; call.isCall && edge.meets(across) {
				call.isCall, call.receipt = false, across[0].ActionID
				delete(known, string(edge.fingerprint))
			}
		}
	}
	return err
}

func seamRows(tenant id.Tenant, now time.Time, spans []*span) importsdb.InsertSpanSeamsParams {
	rows := importsdb.InsertSpanSeamsParams{TenantID: tenant, Now: now}
	for _, one := range spans {
		if one.receipt.IsZero() {
			continue
		}
		for _, edge := range one.seams {
			rows.Seams, rows.Insides = append(rows.Seams, edge.fingerprint), append(rows.Insides, edge.inside)
			rows.Actions, rows.Layers = append(rows.Actions, one.receipt.UUID()), append(rows.Layers, edge.layer)
		}
	}
	return rows
}
