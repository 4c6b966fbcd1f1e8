package replies

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

// likeness is how a value in a reply compares with the one that was sent.
type likeness uint8

const (
	incomparable likeness = iota // Its form has changed too much to tell.
	alike
	unlike
)

// scalar is a value that is ready to be compared.
type scalar struct {
	kind          kind
	value, folded string

	truth, isFlag bool
	number        float64
	isNumber      bool
	time          time.Time
	timeForm      doc.TimeForm
}

// longestCompared bounds the part of a text that is compared.
const longestCompared = 4096

func scalarOf(k kind, value string) scalar {
	value = value[:min(len(value), longestCompared)]
	s := scalar{kind: k, value: value, folded: fold(strings.ToLower(value))}
	s.truth, s.isFlag = truths[s.folded]
	if s.time, s.timeForm = doc.Time(value); value != "" && value[0] <= '9' && s.time.IsZero() {
		number, err := strconv.ParseFloat(value, 64)
		s.number, s.isNumber = number, err == nil
	}
	return s
}

func scalarOfJSON(value gjson.Result) scalar {
	switch {
	case value.IsBool():
		return scalarOf(boolean, value.String())
	case value.Type == gjson.Number:
		return scalarOf(number, value.Raw)
	}
	return scalarOf(text, value.Str)
}

var truths = map[string]bool{"true": true, "1": true, "yes": true, "on": true, "false": false, "0": false, "no": false, "off": false}

// compare allows for what providers do to a value as they store it: its case, its type, its unit, its time zone.
func compare(sent, got *scalar) likeness {
	const exact = 1 << 53 // Longer numbers are ids, and only their digits tell them apart.
	switch {
	case got.value == "":
		return either(sent.isFlag && !sent.truth, incomparable, unlike)
	case sent.value == got.value:
		return alike
	case sent.kind == boolean || got.kind == boolean:
		return either(sent.isFlag && got.isFlag, either(sent.truth == got.truth, alike, unlike), incomparable)
	case sent.isNumber && got.isNumber:
		return either(math.Abs(sent.number) < exact && sent.number == got.number, alike, unlike)
	case sent.folded == got.folded:
		return alike
	case sent.isNumber || got.isNumber || sent.time.IsZero() != got.time.IsZero():
		return incomparable
	case !sent.time.IsZero():
		return compareTimes(sent, got)
	case isQualified(got.value, sent.value) || isQualified(sent.value, got.value):
		return alike
	case strings.Contains(got.value, "**") || strings.Contains(got.value, "</") || strings.Contains(got.folded, "redacted"): // Masked or marked up.
		return either(strings.Contains(got.folded, sent.folded), alike, incomparable)
	}
	return unlike
}

func compareTimes(sent, got *scalar) likeness {
	apart, day := sent.time.Sub(got.time).Abs(), len(time.DateOnly)
	if apart < time.Second || sent.value[:day] == got.value || got.value[:day] == sent.value {
		return alike
	}
	couldBeZone := (sent.timeForm != doc.WithZone || got.timeForm != doc.WithZone) && apart <= 14*time.Hour && apart%(15*time.Minute) == 0
	return either(couldBeZone, incomparable, unlike)
}

// isQualified reports whether a name is another with its domain, path or scheme added: www and www.example.com.
func isQualified(long, short string) bool {
	const joints = "./:@#"
	if rest, found := strings.CutPrefix(long, short); found && rest != "" {
		return strings.IndexByte(joints, rest[0]) >= 0
	}
	rest, found := strings.CutSuffix(long, short)
	return found && rest != "" && strings.IndexByte(joints, rest[len(rest)-1]) >= 0
}
