package elevations

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/handlers/respond"
	pages "github.com/counterfoil-app/counterfoil/web/console/elevations"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

func (d *door) elevationNew(v *visit.Visit) error {
	typed := url.Values{"scope": {string(pages.ScopeReceipts)}, "receipts": {v.QueryParam("receipt")}, "duration": {time.Hour.String()}}
	return v.Show(pages.Ask(v.Frame, kit.Form{Typed: typed}))
}

func (d *door) elevationAsk(v *visit.Visit) error {
	duration, _ := time.ParseDuration(v.FormValue("duration")) // The use case refuses zero.
	again := func(problems fault.Fields) templ.Component { return pages.Ask(v.Frame, v.Form(problems)) }
	scope, err := readScope(v)
	if err != nil {
		return respond.Form(v, err, again)
	}
	elevation, err := d.Access.AskForElevation(v.Ctx, v.Reader, v.FormValue("reason"), scope, duration)
	if err != nil {
		return respond.Form(v, err, again)
	}
	return v.Done(v.Frame.URL(kit.Elevations, elevation.String()), "Your request is waiting for an admin.")
}

func readScope(v *visit.Visit) (scope access.Scope, err error) {
	var wrong fault.Fields
	switch pages.ScopeKind(v.FormValue("scope")) {
	case pages.ScopeReceipts:
		scope.References = splitReferences(v.FormValue("receipts"))
	case pages.ScopeTask:
		scope.Task = v.FormValue("task")
	case pages.ScopePeriod:
		scope.From = v.Dates().FirstDay(&wrong, "first_day", v.FormValue("first_day"))
		scope.Before = v.Dates().LastDay(&wrong, "last_day", v.FormValue("last_day"))
	}
	return scope, wrong.Err()
}

// splitReferences takes a space as a separator only between whole references, since people also type it for the dash.
func splitReferences(typed string) []id.Reference {
	malformed := func(word string) bool {
		_, ok := id.ParseReference(id.ReceiptPrefix, word)
		return !ok
	}
	var references []id.Reference
	for item := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(",;\r\n", r) }) {
		words := strings.Fields(item)
		if slices.ContainsFunc(words, malformed) {
			words = []string{strings.TrimSpace(item)}
		}
		for _, word := range words {
			references = append(references, id.Reference(word))
		}
	}
	return references
}
