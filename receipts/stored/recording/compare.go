package recording

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// compare sets each expected field beside the observed one. Objects are
// followed down, so evidence may hold more than was expected. Lists are compared whole.
func compare(prefix string, expected, observed gjson.Result) (compared []receipts.Comparison) {
	if !expected.IsObject() {
		return nil
	}
	found := expected.Map() // What was observed can be far larger, so only these of its fields are kept.
	for name := range found {
		found[name] = gjson.Result{}
	}
	for key, got := range observed.ForEach {
		if earlier, wanted := found[key.Str]; wanted && !earlier.Exists() && observed.IsObject() {
			found[key.Str] = got
		}
	}
	for key, want := range expected.ForEach {
		got := found[key.Str]
		if want.IsObject() && len(want.Map()) > 0 {
			compared = append(compared, compare(prefix+key.Str+".", want, got)...)
			continue
		}
		compared = append(compared, receipts.Comparison{
			Field: prefix + key.Str, Expected: doc.JSON(want.Raw), Observed: doc.JSON(got.Raw),
			Lacking: !got.Exists(), Matches: got.Exists() && same(receipts.Lower(key.Str), want, got),
		})
	}
	return compared
}

// same allows for the ways in which two systems write one value. Ids are never loosened.
func same(field string, want, got gjson.Result) bool {
	named := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(field, ending) })
	}
	if want.Type == gjson.Number || got.Type == gjson.Number || named("amount", "value", "price", "total") {
		wanted, wantIsNumber := doc.Decimal(strings.Trim(want.Raw, `"`))
		gotten, gotIsNumber := doc.Decimal(strings.Trim(got.Raw, `"`))
		if wantIsNumber && gotIsNumber {
			return wanted.Equal(gotten)
		}
	}
	if want.IsBool() || got.IsBool() { // A form has no other way to write true than "true".
		return strings.Trim(want.Raw, `"`) == strings.Trim(got.Raw, `"`)
	}
	caseless := named("currency", "currency_code", "status", "state") || isAddress(want.Str)
	if want.Type == gjson.String && got.Type == gjson.String && caseless {
		return receipts.Lower(want.Str) == receipts.Lower(got.Str)
	}
	return bytes.Equal(doc.JSON(want.Raw).Canonical(), doc.JSON(got.Raw).Canonical())
}

func isAddress(text string) bool {
	return strings.Count(text, "@") == 1 && !strings.ContainsAny(text, " /")
}

// abridge keeps as many comparisons as fit in a few lines, those that differ first.
func abridge(compared []receipts.Comparison) (kept []receipts.Comparison) {
	const mostBytes = 1 << 10
	room := mostBytes
	for _, matching := range []bool{false, true} {
		for _, field := range compared {
			if size := len(field.Field) + len(field.Expected) + len(field.Observed); field.Matches == matching && size <= room {
				kept, room = append(kept, field), room-size
			}
		}
	}
	return kept
}
