package sheet

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/bojanz/currency"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// decimalMark is what stands before the cents.
type decimalMark string

const (
	point decimalMark = "point"
	comma decimalMark = "comma"
)

var numberWays = ways{
	topic: Decimals, field: Amount,
	options: []Option{{Value: string(point), Label: "A point comes before the cents"}, {Value: string(comma), Label: "A comma comes before the cents"}},
	read:    func(way, cell string) string { return string(readNumber(decimalMark(way), cell)) },
}

var (
	// unit is a currency's sign or code, such as €, US$ or CHF.
	unit = regexp.MustCompile(`[A-Z]{0,2}\p{Sc}|[A-Za-z]{3}`)
	// pointed is a number with a decimal point, whose digits may be grouped in threes or, as in India, in twos.
	pointed    = regexp.MustCompile(`^(?:(?:\d+|[1-9]\d{0,2}(?:[, ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?|\.\d+)$`)
	negative   = regexp.MustCompile(`^(?:[-−–] ?(.*)|\((.*)\)|(.*)-)$`)
	groupMarks = strings.NewReplacer("'", " ", "’", " ")
	swapMarks  = strings.NewReplacer(",", ".", ".", ",")
	ungroup    = strings.NewReplacer(",", "", " ", "")
)

// readNumber is empty unless the cell is an amount with that decimal mark.
func readNumber(mark decimalMark, cell string) receipts.Decimal {
	if found := unit.FindString(cell); found != "" {
		if isCode := !strings.ContainsFunc(found, isSign); isCode && !currency.IsValid(strings.ToUpper(found)) {
			return ""
		}
		cell = strings.Replace(cell, found, "", 1)
	}
	digits, sign := strings.TrimPrefix(strings.Join(strings.Fields(groupMarks.Replace(cell)), " "), "+"), ""
	if parts := negative.FindStringSubmatch(digits); parts != nil {
		digits, sign = strings.TrimSpace(strings.Join(parts[1:], "")), "-"
	}
	if mark == comma {
		digits = swapMarks.Replace(digits)
	}
	number, ok := doc.Decimal(sign + "0" + ungroup.Replace(digits))
	if !ok || !pointed.MatchString(digits) {
		return ""
	}
	return receipts.Decimal(number.String())
}

func isSign(r rune) bool { return unicode.Is(unicode.Sc, r) }

// signs are those that stand for one currency alone. A bare $ or ¥ does not.
var signs = map[string]receipts.Currency{
	"€": "EUR", "£": "GBP", "₽": "RUB", "₹": "INR", "₴": "UAH", "₺": "TRY", "₩": "KRW", "₪": "ILS", "US$": "USD", "CA$": "CAD", "A$": "AUD", "R$": "BRL",
}

func currencyOf(written string) receipts.Currency {
	if code := strings.ToUpper(written); code != "" && currency.IsValid(code) {
		return receipts.Currency(code)
	}
	return signs[written]
}

// currencyIn is the currency that an amount's cell or its heading names.
func (s *Sheet) currencyIn(cell string) receipts.Currency {
	return cmp.Or(currencyOf(unit.FindString(cell)), currencyOf(asideOf(s.Columns[Amount])))
}

func (s *Sheet) money(row *record, wrong *fault.Fields) (sum receipts.Money) {
	cell := s.cell(row, Amount)
	if cell == "" {
		return sum
	}
	if sum.Value = readNumber(s.mark, cell); sum.Value == "" {
		wrong.Add(string(Amount), "“%.40s” is not an amount with a decimal %s.", cell, s.mark)
		return sum
	}
	stated, own := s.cell(row, Currency), s.currencyIn(cell)
	sum.Currency = cmp.Or(own, currencyOf(stated))
	switch _, hasColumn := s.places[Currency]; {
	case sum.Currency == "":
		wrong.Add(string(Amount), "“%.40s” needs a currency’s code, such as EUR, and the row gives “%.40s”.", cell, stated)
	case hasColumn && own != "" && currencyOf(stated) != "" && currencyOf(stated) != own:
		wrong.Add(string(Amount), "“%.40s” is in %s, and the row’s currency is %.40s.", cell, own, stated)
	case unit.MatchString(cell) && currencyOf(unit.FindString(cell)) == "" && !usesSign(sum.Currency, unit.FindString(cell)):
		wrong.Add(string(Amount), "“%.40s” does not look like one in %s.", cell, sum.Currency)
	}
	return sum
}

// usesSign reports whether a sign that several currencies share can stand for this one.
func usesSign(code receipts.Currency, sign string) bool {
	for own, other := range signs {
		if other == code {
			return strings.HasSuffix(own, sign)
		}
	}
	return true
}
