package corrections

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/dates"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/console/visit"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/console/corrections"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
)

// ReadAnswers is what a request typed into the correction and remedy fields.
func ReadAnswers(v *visit.Visit, receipt *view.Receipt) pages.Answers {
	typed, _ := v.FormParams() // The guard has parsed the form, and refused a broken one.
	return pages.Answers{Form: kit.Form{Typed: typed}, Receipt: receipt}
}

// CorrectionError words a use case's refusal of a correction for pages.CorrectionFields.
func CorrectionError(err error) error { return Reworded(err, "correction_") }

// remedyError words a use case's refusal of a remedy for pages.RemedyFields.
func remedyError(err error) error { return Reworded(err, "remedy_") }

// Reworded names a refusal's fields as the form whose names start with prefix does.
func Reworded(err error, prefix string) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || len(refusal.Fields) == 0 || strings.HasPrefix(refusal.Fields[0].Name, prefix) {
		return err
	}
	var problems fault.Fields
	for _, problem := range refusal.Fields {
		problems = append(problems, pages.Problem(prefix, problem))
	}
	return problems.Err()
}

// ReadCorrection reads pages.CorrectionFields. Its Aspects are empty if nothing was asked for.
func ReadCorrection(reader dates.Reader, form pages.Answers) (*receipts.Correction, error) {
	var wrong fault.Fields
	typed := func(name string) string { return strings.TrimSpace(form.Typed.Get("correction_" + name)) }
	void := form.Typed["correction_void"]
	c := &receipts.Correction{
		Reason: typed("reason"), Evidence: typed("evidence"), Target: receipts.Target{Kind: typed("target_kind"), ID: typed("target_id")},
		OccurredAt: receipts.Instant{Time: reader.Start(&wrong, "correction_occurred_at", typed("occurred_at"))},
		TimeOf:     visit.ReadWhole(&wrong, "correction_time_of", typed("time_of")),
		Basis:      typed("basis"), Consent: typed("consent"),
		StrikeAuthority: slices.Contains(void, "authority"), StrikeApproval: slices.Contains(void, "approval"),
		Add: readAddedPeople(typed("add")), SideEffect: typed("side_effect"),
		Found: receipts.Found{
			Source: typed("found_source"), Seen: receipts.Seen(typed("found_seen")),
			Observed: foundObject(pages.ExpectedLeaves(form.Receipt), form.Typed, 0),
		},
	}
	for line := range strings.Lines(typed("remove")) {
		c.Remove = append(c.Remove, strings.TrimSpace(line))
	}
	for _, version := range form.Typed["correction_strike"] {
		c.Strike = append(c.Strike, visit.ReadWhole(&wrong, "correction_strike", version))
	}
	return c, wrong.Err()
}

// readAddedPeople finds each line's address wherever it stands. The rest are the name, the ref and the effect, in that order.
func readAddedPeople(typed string) (people []listed.Person) {
	for line := range strings.Lines(typed) {
		var person listed.Person
		cells := strings.SplitN(strings.ReplaceAll(line, "\t", ";"), ";", 4)
		if at := slices.IndexFunc(cells[:min(3, len(cells))], func(cell string) bool { return strings.Contains(cell, "@") }); at > 0 {
			cells[0], cells[at] = cells[at], cells[0]
		}
		for i, field := range []*string{&person.Email, &person.Name, &person.Ref, &person.Effect}[:len(cells)] {
			*field = strings.TrimSpace(cells[i])
		}
		if person != (listed.Person{}) {
			people = append(people, person)
		}
	}
	return people
}

// foundObject builds the object that was observed, in the shape of the one that was expected. It is nil if nothing was typed.
func foundObject(leaves []pages.ExpectedLeaf, typed url.Values, depth int) doc.JSON {
	var members []string
	for len(leaves) > 0 {
		key, end := leaves[0].Path[depth], 1
		value := foundValue(leaves[0].Value, strings.TrimSpace(typed.Get(leaves[0].Input)))
		if len(leaves[0].Path) > depth+1 {
			for end < len(leaves) && len(leaves[end].Path) > depth+1 && leaves[end].Path[depth] == key {
				end++
			}
			value = foundObject(leaves[:end], typed, depth+1)
		}
		if leaves = leaves[end:]; value != nil {
			members = append(members, string(doc.Text(key))+":"+string(value))
		}
	}
	if members == nil {
		return nil
	}
	return doc.JSON("{" + strings.Join(members, ",") + "}")
}

var truths = map[string]string{"yes": "true", "true": "true", "no": "false", "false": "false"}

func foundValue(expected gjson.Result, typed string) doc.JSON {
	switch truth := truths[receipts.Lower(typed)]; {
	case typed == "":
		return nil
	case expected.IsBool() && truth != "":
		return doc.JSON(truth)
	case expected.Type != gjson.String && gjson.Valid(typed):
		return doc.JSON(typed)
	default:
		return doc.Text(typed)
	}
}

// ReadRemedy reads pages.RemedyFields. Its Kind is empty if none was chosen.
func ReadRemedy(form pages.Answers) (*receipts.Remedy, error) {
	var wrong fault.Fields
	typed := func(name string) string { return strings.TrimSpace(form.Typed.Get("remedy_" + name)) }
	count := func(name string) int {
		return visit.ReadWhole(&wrong, "remedy_messages_"+name, typed("messages_"+name))
	}
	r := &receipts.Remedy{
		Kind: receipts.RemedyKind(typed("kind")), State: receipts.RemedyState(typed("state")), Owner: typed("owner"), Text: typed("text"),
		Amount:  receipts.Money{Currency: receipts.Currency(typed("amount_currency"))},
		Remains: typed("remains"), Action: typed("action"), ByHand: typed("by_hand"),
		Messages: receipts.Messages{Queued: count("queued"), Delivered: count("delivered"), Recalled: count("recalled"), Read: count("read")},
	}
	if end := dates.UTC.LastDay(&wrong, "remedy_due", typed("due")); !end.IsZero() {
		r.Due.Time = end.Add(-time.Minute)
	}
	r.Amount.Value = visit.ReadSum(&wrong, "remedy_amount_value", typed("amount_value"))
	return r, wrong.Err()
}
