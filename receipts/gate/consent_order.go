package gate

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// dateByGiving moves each consent back from when it was recorded to when it was given, which is what a withdrawal is
// compared with. Only its words have that date, so they are read only if one of the consents was withdrawn.
func dateByGiving(ctx context.Context, tx *db.Tx, rows []gatedb.Consent) error {
	if !slices.ContainsFunc(rows, func(row gatedb.Consent) bool { return row.WithdrawnAt != nil }) {
		return nil
	}
	agreements, err := wordsOf[Agreement](ctx, tx, rows, consentID)
	for i := range agreements {
		rows[i].RecordedAt = sooner(rows[i].RecordedAt, stored.Codes(agreements[i]).GivenAt.Time)
	}
	return err
}

// markOutweighed names the types for which a consent does not count, since its person withdrew another after giving it.
func (s *Service) markOutweighed(ctx context.Context, tx *db.Tx, shown []Consent, words []stored.Text[Agreement]) error {
	byType, whose := map[string][]*Consent{}, map[string][]listed.Person{}
	for i := range shown {
		for _, actionType := range shown[i].Types {
			if shown[i].State == ConsentInForce {
				byType[actionType] = append(byType[actionType], &shown[i])
				whose[actionType] = append(whose[actionType], personOf(words[i]))
			}
		}
	}
	for _, actionType := range slices.Sorted(maps.Keys(byType)) {
		theirs, err := s.consentsOf(ctx, tx, whose[actionType], actionType)
		if err != nil {
			return err
		}
		for i, consent := range byType[actionType] {
			withdrawn := lastWithdrawal(theirs[i])
			if !sooner(consent.RecordedAt, consent.GivenAt.Time).After(withdrawn) {
				consent.OutweighedFor = append(consent.OutweighedFor, actionType)
			}
			if len(consent.OutweighedFor) == len(consent.Types) {
				consent.State, consent.WithdrawnAt = ConsentIsOutweighed, withdrawn.UTC()
			}
		}
	}
	return nil
}

// lastWithdrawal is zero if none of the consents was withdrawn.
func lastWithdrawal(rows []gatedb.Consent) (last time.Time) {
	for _, row := range rows {
		if row.WithdrawnAt != nil && row.WithdrawnAt.After(last) {
			last = *row.WithdrawnAt
		}
	}
	return last
}
