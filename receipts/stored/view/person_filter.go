package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// personFilter is the only way by which free text reaches someone in the portal.
type personFilter struct {
	of        *subject
	restore   rewrite.EachString
	hideStaff func(string) string
	finder    *personal.Finder
	shared    []*regexp.Regexp // The amounts and targets that are not the reader's alone.
}

func newPersonFilter(s *subject, staff []string) personFilter {
	v := personFilter{of: s, restore: s.sight.restorer(s.roster, s.Language)}
	var members listed.Roster
	for _, name := range staff {
		if !slices.ContainsFunc(s.sight.own, func(slot int) bool { return strings.EqualFold(s.roster[slot].Name, name) }) {
			members = append(members, listed.Line{Slot: len(members), Person: listed.Person{Name: name}})
		}
	}
	staffFinder := members.Finder()
	v.hideStaff = func(text string) string {
		return staffFinder.Replace(text, func(int, string) string { return s.Say("hidden.staff") })
	}
	v.finder = (&elsewhere{Recognised: s.sight.elsewhere.Recognised}).finder(s.roster)
	if !s.sight.sole {
		first := plain.Of(new(s.At(1)).Particulars())
		v.shared = slices.Concat(sharedPatterns(&s.known), sharedPatterns(&first))
	}
	v.withholdShared()
	return v
}

func sharedPatterns(known *receipts.Particulars) (patterns []*regexp.Regexp) {
	add := func(pattern string) {
		// A target too long for a pattern is too long to be quoted in a sentence.
		if compiled, err := regexp.Compile(`(?i)(^|[^\pL\pN])` + pattern + `($|[^\pL\pN])`); err == nil {
			patterns = append(patterns, compiled)
		}
	}
	if known.Target.ID != "" {
		add(regexp.QuoteMeta(known.Target.ID))
	}
	if whole, _, _ := strings.Cut(strings.TrimPrefix(string(known.Amount.Value), "-"), "."); whole != "" {
		add(strings.Join(strings.Split(whole, ""), `[,.'\pZ]?`) + `(?:[.,]\d+)?`)
	}
	return patterns
}

func (v *personFilter) isAnother(person *listed.Line) bool {
	return mayBeAffected(person) && !v.of.sight.shows(person)
}

// sentences do not end at a short word, which may be a title such as Mr.
var sentences = regexp.MustCompile(`(?s).*?(?:(?:[\pL\pN]{5}|[⟧)])[.!?]\s+|[。\n]|$)`)

// own is the reader's own line, without the sentences that are about someone else.
func (v *personFilter) own(text string) string {
	return v.hideStaff(sentences.ReplaceAllStringFunc(text, func(sentence string) string {
		if v.isAboutOthers(sentence) {
			return v.of.Say("hidden.about_others") + " "
		}
		return v.restore(sentence)
	}))
}

// masked is shared text without other people, and without an amount or target that is also theirs.
func (v *personFilter) masked(text string) string {
	text = v.hideStaff(v.restore(text))
	for _, pattern := range v.shared {
		text = pattern.ReplaceAllString(text, "${1}"+v.of.Say("hidden.detail")+"${2}")
	}
	return text
}

// isAboutOthers reports whether a text names another customer. Taking the name out would leave what it says of them.
func (v *personFilter) isAboutOthers(text string) (about bool) {
	v.of.roster.Restore(text, func(person *listed.Line, _ string) string {
		about = about || v.isAnother(person)
		return ""
	}, func(between string) string {
		return v.finder.Replace(between, func(who int, _ string) string {
			about = about || who == nobody || v.isAnother(&v.of.roster[who])
			return ""
		})
	})
	return about
}

// quoted is shared text, unless it is about someone else.
func (v *personFilter) quoted(text string) string {
	if v.isAboutOthers(text) {
		return v.of.Say("hidden.about_others")
	}
	return v.masked(text)
}
