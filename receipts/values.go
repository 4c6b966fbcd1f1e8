package receipts

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/input"
)

// Instant is a time that a caller states. Order and timers never depend on one.
type Instant struct{ time.Time }

// UnmarshalJSON reads a time with its zone, or a date, which is taken as UTC.
func (i *Instant) UnmarshalJSON(value []byte) error {
	text := strings.ToUpper(strings.TrimSpace(doc.JSON(value).Parse().String()))
	if text == "" {
		return nil
	}
	if parsed, form := doc.Time(text); form == doc.WithZone || form == doc.DayOnly {
		if _, err := parsed.MarshalText(); err == nil { // Parse lets through zones, such as +24:00, that cannot be written back.
			i.Time = parsed // Its zone is kept: in UTC, the last hours of 9999 would not fit the format.
			return nil
		}
	}
	return errors.New("must be a time with its zone, such as 2026-11-03T06:20:00Z, or a date, such as 2026-11-03")
}

// Money is an exact amount.
type Money struct {
	Value    Decimal  `json:"value" required:"true"`
	Currency Currency `json:"currency" required:"true" missing:"must be a three-letter code, such as EUR" doc:"An ISO 4217 code, such as EUR."`
}

// Currency is an ISO 4217 code in upper case.
type Currency string

// Decimal is a number in plain digits, such as 48000.5.
type Decimal string

// longestStored is more than format 1 could spell out: 100 digits, moved by 100 places.
const longestStored = 256

var plainDigits = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*[1-9])?$`)

// UnmarshalJSON reads a number, or a string that holds one.
func (d *Decimal) UnmarshalJSON(value []byte) error {
	text := strings.TrimSpace(strings.Trim(string(value), `"`))
	if len(text) > MostDigits && len(text) <= longestStored && plainDigits.MatchString(text) {
		*d = Decimal(text) // A check refuses it if it is new. Format 1 took such amounts, and they must still open.
		return nil
	}
	number, ok := doc.Decimal(text)
	if !ok {
		return errors.New(`must be a decimal number with a point and no separators, such as "48000.00"`)
	}
	*d = Decimal(number.String())
	return nil
}

// IsZero reports whether no amount was given.
func (m Money) IsZero() bool { return m == Money{} }

// MinorDigits is how many digits ISO 4217 gives the currency after the point, whether or not its coins are still in use.
func (c Currency) MinorDigits() int {
	if digits, listed := currency.GetDigits(string(c)); listed {
		return int(digits)
	}
	return 2
}

// NoCurrency is ISO 4217's code for an amount that came without one.
const NoCurrency Currency = "XXX"

var currencySigns = map[Currency]string{"USD": "$", "EUR": "€", "GBP": "£", NoCurrency: ""}

// String writes the amount for a reader, such as $48,000.00. It never rounds.
func (m Money) String() string {
	digits, negative := strings.CutPrefix(string(m.Value), "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if fraction += strings.Repeat("0", max(0, m.Currency.MinorDigits()-len(fraction))); fraction != "" {
		whole += "." + fraction
	}
	sign, known := currencySigns[m.Currency]
	if !known {
		sign = string(m.Currency) + "\u00a0"
	}
	if negative {
		return fmt.Sprintf("−%s%s", sign, whole)
	}
	return sign + whole
}

// Lower gives the one spelling of a name that people type in any case, with stray spaces.
// Stored fingerprints, such as a stop's, are made from it, so it must not change.
func Lower(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Code gives the one spelling of a code, so that "Subscription change" is subscription_change.
func Code[T ~string](code T) T { return T(input.Code(string(code))) }
