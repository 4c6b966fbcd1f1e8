package kit

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// TextIf is empty unless the condition holds.
func TextIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Joined joins the parts that are not empty.
func Joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// TimeWords is empty for the zero time.
func TimeWords(ctx context.Context, t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return ui.FormatTime(ctx, t)
}

// MoneyWords is empty for no amount.
func MoneyWords(amount receipts.Money) string {
	if amount.IsZero() {
		return ""
	}
	return amount.String()
}

// FieldWords puts names and values on one line.
func FieldWords(fields []view.Field) string {
	words := make([]string, len(fields))
	for i, field := range fields {
		words[i] = field.Name + ": " + field.Value
	}
	return strings.Join(words, "; ")
}

// TargetWords names what an action was done to.
func TargetWords(target receipts.Target) string {
	if _, isOurs := commitments.NamedBy(target); isOurs { // The page links to it, and its id means nothing to a reader.
		return view.Humane(target.Kind)
	}
	return Joined(" ", view.Humane(target.Kind), target.ID)
}

// ToolWords names a tool, with its provider.
func ToolWords(tool receipts.Tool) string {
	return view.Humane(tool.Name) + TextIf(tool.Provider != "", " at "+tool.Provider)
}

// AsSentence ends what somebody typed, so that our own sentence can follow it.
func AsSentence(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(last) || unicode.IsDigit(last) {
		return text + "."
	}
	return text
}

// ConcernWords is the amount and the person, as far as a receipt's title does not give them.
func ConcernWords(summary *view.Summary) string {
	beyondTitle := func(words string) string { return TextIf(!strings.Contains(summary.Title, words), words) }
	return Joined(", ", beyondTitle(summary.Amount), TextIf(beyondTitle(summary.Person) != "", "for "+summary.Person))
}

// BuiltInTypes are all that a form offers, since the catalogue is for admins to read.
func BuiltInTypes() (names []string) {
	for _, actionType := range receipts.DefaultCatalogue().Types {
		names = append(names, strings.ReplaceAll(actionType.Name, "_", " "))
	}
	return names
}

// TypeLabel names a type of action.
func TypeLabel(name string) string {
	if name == receipts.LookupType {
		return "Look-up"
	}
	return view.Humane(name)
}
