package view

import (
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

const longestExcerpt = 400

// Excerpts are the words in each of some parts, for someone who is to redact them. An appendix's are left out, since no elevation is used.
func Excerpts(p access.Principal, record *receipts.Record, parts []receipts.SharedPart) map[receipts.SharedPart]string {
	reader, visible := TextFor(p, record)
	excerpts := map[receipts.SharedPart]string{}
	for _, part := range parts {
		if !visible || part.Version > len(record.Versions) {
			continue
		}
		var words []string
		add := func(text string) {
			if text = reader.restore(text); !slices.Contains(words, text) && len(words) < longestExcerpt {
				words = append(words, text)
			}
		}
		addJSON := func(document doc.JSON) { add(document.Source()) }
		switch version := &record.Versions[part.Version-1]; part.Layer {
		case receipts.SummaryLayer:
			rewrite.Read(contentOf(version).Summary, add, addJSON)
		case receipts.OperationalLayer:
			rewrite.Read(contentOf(version).Operational, add, addJSON)
		default:
		}
		if letters := []rune(strings.Join(words, " · ")); len(letters) > longestExcerpt {
			excerpts[part] = string(letters[:longestExcerpt]) + "…"
		} else {
			excerpts[part] = string(letters)
		}
	}
	return excerpts
}
