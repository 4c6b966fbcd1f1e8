package listed

import (
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

// OccursIn reports whether a person is spelled out anywhere in a value. Its placeholders are not looked at.
func OccursIn[T any](traces *personal.Traces, value T) (found bool) {
	rewrite.Read(value,
		func(text string) { found = found || traces.In(WithoutPeople(text)) },
		func(document doc.JSON) { found = found || traces.InJSON(document.MapStrings(WithoutPeople)) },
	)
	return found
}

// DetailsIn lists the details that a value holds outside its placeholders. Some may be there twice.
func DetailsIn[T any](value T) (found []personal.Detail) {
	rewrite.Read(value, func(text string) { found = append(found, personal.Find(text)...) }, func(document doc.JSON) {
		found = append(found, personal.InFields(document)...)
		for value := range document.Values() {
			found = append(found, personal.Find(value.Text)...)
		}
	})
	return found
}
