package retention

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

const consentRecheck = 7 * day

// dropConsent erases a consent's words. Its row stays, so that a withdrawal goes on counting.
func (e *erasure) dropConsent(ctx context.Context, consent uuid.UUID) error {
	e.Consents, e.marks = e.Consents+1, append(e.marks, journal.Mark{Subject: consent, Operational: []int32{1}})
	return retentiondb.New(e.tx).MarkConsentErased(ctx, e.tx.Tenant, consent)
}

func (r *requestSlice) leaveConsents(ctx context.Context) error {
	rows, err := gatedb.New(r.tx).ListConsentsOfPeople(ctx, r.person.UUIDs(), r.tx.Tenant)
	for _, row := range rows {
		if slices.Contains(r.person.UUIDs(), row.Person) && !row.RecordedAt.After(r.request.DecidedAt) && !row.Erased {
			if err := r.dropConsent(ctx, row.ID); err != nil {
				return err
			}
		}
	}
	return err
}

// expireConsents erases those that ended long ago. One whose person is still on a receipt may be that receipt's ground, and waits.
func (w *sweep) expireConsents(ctx context.Context) (more bool, _ error) {
	tx, terms := w.tx, w.s.Ledger.Terms(w.tx.Tenant)
	rows, err := retentiondb.New(tx).ListEndedConsents(ctx, retentiondb.ListEndedConsentsParams{
		TenantID: tx.Tenant, EndedBy: w.endedBy(), Now: tx.Now, Most: sliceSize,
	})
	if len(rows) == 0 {
		return false, err
	}
	for _, row := range rows {
		words := gjson.ParseBytes(journal.Part(row.Operational).Content())
		listed := search.Any(
			search.Has(terms.Of(search.Person, words.Get("email").Str)), search.Has(terms.Of(search.Person, words.Get("ref").Str)))
		found, err := listed.Newest(ctx, tx.Tx, 1)
		switch {
		case err != nil:
		case len(found) > 0:
			err = retentiondb.New(tx).KeepConsent(ctx, tx.Now.Add(consentRecheck), tx.Tenant, row.ID)
		default:
			w.identities, err = append(w.identities, row.Person), w.dropConsent(ctx, row.ID)
		}
		if err != nil {
			return false, err
		}
	}
	return len(rows) == sliceSize, nil
}
