package gate

import (
	"context"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// TrialDepth is how many of an agent's latest receipts a trial looks through.
const TrialDepth = 500

// Fate is what the gate would do with a call.
type Fate string

// The fates.
const (
	WouldPass   Fate = "pass"
	WouldAsk    Fate = "ask"
	WouldRefuse Fate = "refuse"
)

// TriedCall is a recent call, judged by an authority that has not been granted.
type TriedCall struct {
	Receipt view.Receipt
	Amount  receipts.Money
	Fate    Fate
	Why     Reasons
}

// Trial is a grant as it would be saved, and how recent calls would have fared under it, newest first.
type Trial struct {
	Grant
	Calls []TriedCall
}

// Try shows how an agent's recent calls of the types that a grant names would have fared under it. It saves nothing.
// Only the grant's own terms count: stops, consents and exact requests do not.
func (s *Service) Try(ctx context.Context, p access.Principal, asked Grant) (Trial, error) {
	return read(ctx, s, p, role.GrantAuthority, func(tx *db.Tx) (tried Trial, _ error) {
		known, err := catalogue.Load(ctx, tx)
		if err != nil {
			return tried, err
		}
		grant, err := checkGrant(ctx, tx, &known, asked)
		if err != nil {
			return tried, err
		}
		var recent []*receipts.Record
		ofAgent := search.Has(s.Ledger.Terms(tx.Tenant).Of(search.Key, grant.Agent))
		err = eachMatch(ctx, tx, ofAgent, TrialDepth, func(record *receipts.Record) bool {
			if grant.speaksOf(typeOf(&known, record)) {
				recent = append(recent, record)
			}
			return true
		})
		if err != nil {
			return tried, err
		}
		err = ledger.Recognise(ctx, s.Ledger, tx, p, recent...)
		tried.Grant = grant
		t := newSpending(grant, &known)
		for _, record := range slices.Backward(recent) {
			call := t.try(record)
			if line, visible := view.LineOf(p, record); visible {
				call.Receipt = line
				tried.Calls = append(tried.Calls, call)
			}
		}
		slices.Reverse(tried.Calls)
		return tried, err
	})
}

// spending uses up an imagined authority, call by call.
type spending struct {
	authority
	catalogue *receipts.Catalogue
	effects   int
	total     decimal.Decimal
	byDay     map[int32]decimal.Decimal
}

func newSpending(grant Grant, known *receipts.Catalogue) *spending {
	grant.Details = slices.Clone(grant.Details)
	for i := range grant.Details {
		grant.Details[i].Request = nil
	}
	return &spending{authority: authority{granted: granted{Grant: grant}}, catalogue: known, byDay: map[int32]decimal.Decimal{}}
}

func (t *spending) try(record *receipts.Record) TriedCall {
	terms := termsOf(&recording.Recorder{Catalogue: *t.catalogue}, record, nil)
	found := t.judge(t.catalogue, &terms, terms.Type, false)
	day, amount := t.dayOf(record.Versions[0].RecordedAt), valueOf(terms.Amount).Abs()
	used := Usage{
		Effects: t.effects, Attempts: t.effects,
		Today: []receipts.Money{money(t.byDay[day], string(t.DailyLimit.Currency))}, Total: []receipts.Money{money(t.total, string(t.TotalLimit.Currency))},
	}
	call := TriedCall{Amount: terms.Amount, Fate: WouldPass, Why: append(found.reasons, t.limitsPassedAfter(used, draw{1, 1, amount})...)}
	isHigh := record.State.Opening.Impact == receipts.High
	call.Why.addIf(NeedsPerson, len(call.Why) == 0 && isHigh && !t.WaiveReview && found.detail.AskAbove.IsZero())
	switch call.Why.gravest() {
	case 0:
	case toApprove:
		call.Fate = WouldAsk
	default:
		call.Fate = WouldRefuse
		return call
	}
	t.effects, t.total, t.byDay[day] = t.effects+1, t.total.Add(amount), t.byDay[day].Add(amount)
	return call
}
