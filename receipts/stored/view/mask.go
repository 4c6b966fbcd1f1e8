package view

import (
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// nobody is what a finder gives for a detail that belongs to no line.
const nobody = -1

// elsewhere is what is known of the people in a text besides its receipt's own lines.
type elsewhere struct {
	listed.Recognised
	labelled []personal.Detail
}

// elsewhereOf takes any two words for a name, if nobody has looked up which are.
// So a use case that forgets to call Recognise hides too much, and leaks nothing.
func elsewhereOf(text receipts.Recognisable) elsewhere {
	if found := plain.Of(text.Recognised()); found != nil {
		return elsewhere{Recognised: *found}
	}
	return elsewhere{Recognised: listed.Recognised{Others: plain.Of(text.Candidates()).Names(func(personal.Key) bool { return true })}}
}

func (e *elsewhere) finder(roster listed.Roster) *personal.Finder {
	finder := roster.Finder()
	teach := func(who int, details []personal.Detail) {
		for _, detail := range details {
			if finder.Add(detail.Text, who); detail.Kind == personal.Name {
				finder.AddWords(detail.Text, who)
			}
		}
	}
	for slot := range roster {
		teach(slot, e.Spellings[slot])
	}
	teach(nobody, e.Others)
	teach(nobody, e.labelled)
	return finder
}

// restorer turns placeholders back into the people whom the reader may see, and the rest into pseudonyms.
// For a reader who may not see people, it also hides whoever the text spells out.
func (s sight) restorer(roster listed.Roster, language say.Language) rewrite.EachString {
	name := func(person *listed.Line, spelled string) string {
		switch {
		case !s.shows(person) && s.own != nil:
			return language.Say("hidden.someone_else") // Even a number would tell how many others there are.
		case !s.shows(person):
			return language.Say("hidden.pseudonym", say.Number("Number", person.Slot+1))
		case spelled == "":
			return language.Say("hidden.erased")
		default:
			return spelled
		}
	}
	between := func(text string) string { return text }
	if !s.people {
		between = s.mask(roster, name, language)
	}
	return func(text string) string { return roster.Restore(text, name, between) }
}

func (s sight) mask(roster listed.Roster, name func(*listed.Line, string) string, language say.Language) func(string) string {
	finder := s.elsewhere.finder(roster)
	known := func(who int, spelled string) string {
		if who == nobody {
			return language.Say("hidden.detail")
		}
		return name(&roster[who], spelled)
	}
	unknown := func(detail personal.Detail) string {
		switch isNumber := detail.Kind == personal.Phone || detail.Kind == personal.BankAccount || detail.Kind == personal.NationalID; {
		case detail.Kind == personal.Address:
			return language.Say("hidden.address")
		case s.unshared && !isNumber: // A street or a doctor's name, on a receipt that is the reader's alone.
			return detail.Text
		case isNumber || finder.Replace(detail.Text, func(int, string) string { return "" }) != "":
			return language.Say("hidden.detail")
		default:
			return detail.Text // The finder knows all of it, and has a pseudonym for it.
		}
	}
	return func(text string) string { return finder.Replace(personal.Replace(text, unknown), known) }
}

// withNumbers also masks a hidden person's ref or phone where JSON has it as a number, which no placeholder can stand for.
func (s sight) withNumbers(restore rewrite.EachString, roster listed.Roster) rewrite.Rewriter {
	hidden := map[string]string{}
	for _, detail := range s.elsewhere.labelled {
		hidden[detail.Text] = detail.Text
	}
	for i := range roster {
		if person := &roster[i]; person.Ref != "" && !s.shows(person) {
			hidden[person.Ref] = person.Placeholder()
		}
	}
	if len(hidden) == 0 {
		return restore
	}
	return rewrite.EachScalar{EachString: restore, Number: func(digits string) string {
		if text, is := hidden[digits]; is {
			return restore(text)
		}
		return digits
	}}
}

// Names reports whether a text that may be published names anyone on a record, or gives the account that it was aimed at.
func Names(text string, record *receipts.Record) bool {
	roster, known := plain.Of(record.Roster()), elsewhereOf(record)
	known.labelled = labelledIn(record)
	finder := known.finder(roster)
	if target := plain.Of(record.Particulars()).Target; strings.Contains(strings.ToLower(target.Kind), "account") {
		finder.Add(target.ID, nobody)
	}
	return finder.Finds(text)
}

// labelledIn lists the details in the operational layer that only the names of their fields give away.
func labelledIn(r *receipts.Record) (found []personal.Detail) {
	add := func(field string, value doc.JSON) {
		if detail, is := personal.Labelled(field, value.Parse().String()); is {
			found = append(found, detail)
		}
		found = append(found, personal.InFields(value)...)
	}
	for i := range r.Versions {
		operational := contentOf(&r.Versions[i]).Operational
		if operational == nil {
			continue
		}
		rewrite.Read(operational, func(string) {}, func(document doc.JSON) { add("", document) })
		if operational.Evidence != nil {
			for _, compared := range operational.Evidence.Comparisons {
				add(compared.Field, compared.Expected)
				add(compared.Field, compared.Observed)
			}
		}
		if operational.Reply != nil {
			for _, field := range operational.Reply.Fields {
				add(field.Path, doc.Text(field.Value))
			}
		}
	}
	return found
}

// WithoutPeopleOf is a text with other words wherever it names someone on a record.
func WithoutPeopleOf(record *receipts.Record, text, instead string) string {
	return plain.Of(record.Roster()).Finder().Replace(text, func(int, string) string { return instead })
}
