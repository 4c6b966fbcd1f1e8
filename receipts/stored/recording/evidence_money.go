package recording

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// Where a record holds its money, the likeliest place first.
var (
	sumPlaces      = []string{"amount.value", "amount.amount", "amount_money.amount", "amount", "amount_cents", "amount_minor", "total"}
	currencyPlaces = []string{"amount.currency", "amount.currency_code", "amount_money.currency", "currency", "currency_code"}
	receivedFields = []string{
		"amount_received", "amount_captured", "amount_paid", "amountReceived", "amountCaptured", "amountPaid", "captured_amount", "paid_amount",
	}
)

// MoneyFields are the fields that a connector must keep of a record, so that its money can be compared.
var MoneyFields = slices.Concat([]string{"amount", "amount_money", "amount_cents", "amount_minor", "total", "currency", "currency_code"}, receivedFields)

func isMoney(field string) bool {
	return slices.Contains(sumPlaces, field) || slices.Contains(currencyPlaces, field)
}

// firstAt finds the first of some places that holds a plain value. If none does, the place is the usual one.
func firstAt(record doc.JSON, places []string, usual string) (string, gjson.Result) {
	for _, place := range places {
		if value := gjson.GetBytes(record, place); value.Type == gjson.String || value.Type == gjson.Number {
			return place, value
		}
	}
	return usual, gjson.Result{}
}

// compareMoney sets the action's amount beside the record's, unless the connector has put it in the provider's units.
// A person or a verifier need not show a sum. A connector that finds none has not seen the money move.
func (s *subject) compareMoney(e *receipts.Event, expected []receipts.Comparison) (compared []receipts.Comparison) {
	stated, hasAmount := doc.Decimal(string(s.amount.Value))
	if !hasAmount || e.Look.Implied.Parse().Get("amount").Exists() || e.Look.Gone {
		return nil
	}
	if place, currency := firstAt(e.Observed, currencyPlaces, "currency"); currency.Str != "" && s.amount.Currency != receipts.NoCurrency {
		compared = append(compared, receipts.Comparison{
			Field: place, Expected: doc.Text(string(s.amount.Currency)), Observed: doc.JSON(currency.Raw),
			Matches: strings.EqualFold(currency.Str, string(s.amount.Currency)),
		})
	}
	place, sum := firstAt(e.Observed, sumPlaces, "amount")
	showsOtherChange := s.Effect != receipts.MovesMoney && len(expected)+len(e.Look.Compared) > 0 // The amount may be only what is at stake.
	if !sum.Exists() && (!s.byConnector || showsOtherChange) {
		return compared
	}
	comparison := receipts.Comparison{Field: place, Expected: doc.Text(string(s.amount.Value)), Observed: doc.JSON(sum.Raw)}
	found, isNumber := doc.Amount(sum.String())
	switch inMinorUnits := !strings.ContainsAny(sum.String(), ".,") && found.Equal(s.inMinorUnits(stated)); {
	case !isNumber:
		comparison.Lacking = true
	case strings.HasPrefix(place, "amount_"):
		comparison.Matches = inMinorUnits
	case found.Equal(stated):
		comparison.Matches = true
	case inMinorUnits: // 5000 for €50 is either cents or a hundred times too much. Only the call can say which.
		comparison.Matches = s.wasAskedAs(place, found) || slices.ContainsFunc(expected, func(c receipts.Comparison) bool { return c.Field == place && c.Matches })
		comparison.Lacking = !comparison.Matches
	}
	return append(compared, comparison)
}

func (s *subject) inMinorUnits(sum decimal.Decimal) decimal.Decimal {
	return sum.Shift(int32(s.amount.Currency.MinorDigits()))
}

func (s *subject) wasAskedAs(place string, sum decimal.Decimal) bool {
	asked, ok := doc.Decimal(gjson.GetBytes(s.request, place).String())
	return ok && asked.Equal(sum)
}

// IsPartlyPaid reports whether a payment that has ended brought in less than its amount.
func IsPartlyPaid(record doc.JSON) bool {
	_, sum := firstAt(record, sumPlaces, "")
	whole, hasAmount := doc.Decimal(sum.String())
	return hasAmount && slices.ContainsFunc(receivedFields, func(field string) bool {
		_, received := firstAt(record, []string{field + ".value", field + ".amount", field}, "")
		got, hasReceived := doc.Decimal(received.String())
		return hasReceived && got.LessThan(whole)
	})
}
