package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/shopspring/decimal"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

const mostItems = 1000 // In any list.

// checker gives fields their one spelling, and collects what is wrong with them.
type checker struct{ fault.Fields }

func (c *checker) text(field string, value *string, most int) {
	if *value = storable(*value); len(*value) > most {
		c.Add(field, "is longer than the limit of %d bytes", most)
	}
}

// storable trims text, and takes out what PostgreSQL's text cannot hold.
func storable(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", ""))
}

func (c *checker) required(field string, value *string, most int) {
	if c.text(field, value, most); *value == "" {
		c.Add(field, "is required")
	}
}

// list drops empty rows.
func (c *checker) list(field string, values *[]string) {
	if len(*values) > mostItems {
		c.Add(field, "has %d items, and the limit is %d", len(*values), mostItems)
		return
	}
	var kept []string
	for i, value := range *values {
		if c.text(fmt.Sprintf("%s[%d]", field, i), &value, receipts.MostName); value != "" {
			kept = append(kept, value)
		}
	}
	*values = kept
}

func (c *checker) actionType(field string, name *string, catalogue *receipts.Catalogue) {
	*name = receipts.Code(*name)
	if !slices.ContainsFunc(catalogue.Types, func(t receipts.ActionType) bool { return t.Name == *name }) {
		c.Add(field, "must be one that the catalogue lists, such as payment")
	}
}

func (c *checker) actionTypes(field string, names *[]string, catalogue *receipts.Catalogue) {
	c.list(field, names)
	for i := range *names {
		c.actionType(field, &(*names)[i], catalogue)
	}
}

// agents catches a mistyped name, which would allow nothing now and surprise whoever later makes a key of that name.
func (c *checker) agents(field string, known []string, names ...string) {
	for _, name := range names {
		if name != "" && len(name) <= receipts.MostName && !receipts.Lists(known, name) {
			c.Add(field, "must name an agent key that is in use, and there is none called “%s”", name)
			return
		}
	}
}

func (c *checker) limit(field string, amount *receipts.Money) {
	if amount.IsZero() {
		return
	}
	if amount.Check(field, &c.Fields); amount.Value != "" && !valueOf(*amount).IsPositive() {
		c.Add(field+".value", "must be more than zero")
	}
}

func (c *checker) count(field string, count *int) {
	if count != nil && *count < 1 {
		c.Add(field, "must be 1 or more")
	}
}

func (c *checker) request(field string, value *doc.JSON) {
	switch {
	case value.IsZero():
		*value = nil
	case value.Depth() > receipts.MostDepth:
		c.Add(field, "is nested deeper than the limit of %d levels", receipts.MostDepth)
	case !isUnambiguous(*value):
		c.Add(field, "must be valid JSON in which no object has the same name twice")
	}
}

// isUnambiguous is false for a repeated name: providers differ on which one counts, so no hash can stand for it.
func isUnambiguous(value doc.JSON) bool { return value.IsZero() || jsontext.Value(value).IsValid() }

func valueOf(amount receipts.Money) decimal.Decimal {
	value, _ := decimal.NewFromString(string(amount.Value)) // No amount is zero.
	return value
}

func money(value decimal.Decimal, currency string) receipts.Money {
	return receipts.Money{Value: receipts.Decimal(value.String()), Currency: receipts.Currency(currency)}
}

func checkedRemark(field, typed string, isRequired bool) (string, error) {
	var c checker
	if c.text(field, &typed, receipts.MostText); isRequired && typed == "" {
		c.Add(field, "is required")
	}
	return typed, c.Err()
}
