// Package retention is the pages for timers, holds, erasure and redaction.
package retention

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/retention"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	receiptpages "github.com/counterfoil-app/counterfoil/web/console/receipts"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

var storedLayerNames = map[receipts.Layer]string{
	receipts.SummaryLayer: receiptpages.LayerNames[receiptpages.SummaryLayer], receipts.OperationalLayer: receiptpages.LayerNames[receiptpages.OperationalLayer],
	receipts.AppendixLayer: receiptpages.LayerNames[receiptpages.AppendixLayer],
}

var erasureCauses = map[retention.Cause]string{
	retention.Expiry: "A period ended", retention.Request: "A person’s request", retention.Redacting: "A redaction",
}

func periodsFor(impact receipts.Impact, actionType string) string {
	switch {
	case actionType == "":
		return view.Humane(string(impact)) + " impact"
	case impact == "":
		return view.Humane(actionType)
	default:
		return view.Humane(actionType) + ", " + string(impact) + " impact"
	}
}

// TypedPeriods is a policy as its form shows it.
func TypedPeriods(policy *retention.Policy) (typed []retention.TypedRule) {
	for _, rule := range policy.Rules() {
		row := retention.TypedRule{Type: rule.Type, Periods: map[receipts.Layer]string{}}
		for layer, period := range rule.Periods {
			row.Periods[layer] = period.String()
		}
		typed = append(typed, row)
	}
	return append(typed, retention.TypedRule{})
}

func periodsLegend(index int, row retention.TypedRule) string {
	if index < 2 {
		return []string{"Low impact", "High impact"}[index]
	}
	if row.Type == "" {
		return "Periods for one type of action (optional)"
	}
	return view.Humane(row.Type)
}

func periodTypeOptions(types []string) []ui.Option {
	options := []ui.Option{{Label: "None"}}
	for _, name := range types {
		options = append(options, ui.Option{Value: name, Label: view.Humane(name)})
	}
	return options
}

func previewCount(preview *retention.Preview, count int64) string {
	words := ui.Count(int(count), "receipt", "receipts")
	if preview.Estimated {
		return "About " + words
	}
	return words
}

func keptBecause(reasons []retention.Reason) string {
	words := make([]string, len(reasons))
	for i, reason := range reasons {
		words[i] = reason.In(say.English)
	}
	return say.English.List(words)
}

// whatWent lists an erasure's counts, leaving out those of nothing.
func whatWent(e *retention.ErasureReceipt) (lines []string) {
	add := func(count int, format, one, many string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, ui.Count(count, one, many)))
		}
	}
	extent := "Parts of the "
	if e.Cause == retention.Expiry {
		extent = "The "
	}
	for _, layer := range receipts.AllLayers {
		add(e.Layers[layer], extent+strings.ToLower(storedLayerNames[layer])+" of %s", "receipt", "receipts")
	}
	add(e.Lines, "%s", "person’s line", "people’s lines")
	add(len(e.Receipts)-e.Commitments, "The matching search terms and the request fingerprints of %s", "receipt", "receipts")
	add(e.Commitments, "All of %s, which had to stay until it ended", "commitment", "commitments")
	add(e.Cases, "Words in %s", "case", "cases")
	add(e.Consents, "The words of %s", "consent", "consents")
	add(e.Files, "%s", "attachment", "attachments")
	add(e.UnreadFiles, "Among them %s that concerned other people too, and could not be searched for the person", "file", "files")
	add(e.Remarks, "%s that members had written elsewhere", "note or reason", "notes and reasons")
	add(e.SignIns, "The sign-in record of %s with no receipt, case or consent", "person", "people")
	add(e.Proposals, "%s", "proposed correction", "proposed corrections")
	add(e.Letters, "%s that had not been sent", "letter", "letters")
	return lines
}

func whatWasKept(e *retention.ErasureReceipt) (lines []string) {
	for _, reason := range slices.Sorted(maps.Keys(e.Kept)) {
		if e.Hidden {
			lines = append(lines, "All that went is hidden from every reader and kept as evidence, because of "+reason.In(say.English))
		} else {
			kept := ui.Count(e.Kept[reason], "receipt, case or note", "receipts, cases or notes")
			lines = append(lines, kept+", because of "+reason.In(say.English))
		}
	}
	if e.Cause == retention.Request {
		lines = append(lines, "Other people’s lines, and the parts that do not name the person, since the request does not cover them",
			"Members’ accounts, published policies and current settings, which only the organisation can change",
			"The request’s own case under a keyed fingerprint, so that the person can read our answer")
	}
	return append(lines, "Each event’s time, status, codes and salted digests, so that every proof still holds")
}

// PartValue names a part in the redaction form.
func PartValue(part receipts.SharedPart) string {
	return strconv.Itoa(part.Version) + " " + string(part.Layer)
}

func partName(receipt *view.Receipt, part receipts.SharedPart) string {
	name := fmt.Sprintf("%s of version %d", storedLayerNames[part.Layer], part.Version)
	if history := receipt.Operational.History; part.Version <= len(history) {
		name += ": " + history[part.Version-1].Text
	}
	return name
}

func partOptions(receipt *view.Receipt, left *retention.Redactable, order *retention.RedactionOrder) (options []ui.Option) {
	for _, part := range left.Parts {
		options = append(options, ui.Option{
			Value: PartValue(part), Label: partName(receipt, part), Hint: excerpt(left.Excerpts, part), Chosen: slices.Contains(order.Parts, part),
		})
	}
	if left.Files > 0 {
		options = append(options, ui.Option{Value: "files", Label: ui.Count(left.Files, "attachment", "attachments"), Chosen: order.Files})
	}
	return options
}

func redactionScope(receipt *view.Receipt, redaction *retention.Redaction) (lines []string) {
	for _, part := range redaction.Scope.Parts {
		lines = append(lines, partName(receipt, part)+": "+excerpt(redaction.Excerpts, part))
	}
	for i, slot := range redaction.Scope.Slots() {
		if slices.Contains(redaction.Scope.People, int(slot)) {
			lines = append(lines, "Everything about "+redaction.Names[i])
		} else {
			lines = append(lines, "What the line of "+redaction.Names[i]+" says")
		}
	}
	if count := len(redaction.Scope.Files); count > 0 {
		lines = append(lines, ui.Count(count, "attachment", "attachments"))
	}
	return lines
}

// SavedPeriods puts the saved settings in words, by the fields of PeriodsEdit. The refusal of a stale form quotes them.
func SavedPeriods(policy *retention.Policy) url.Values {
	saved := url.Values{}
	for i, rule := range policy.Rules() {
		row := retention.Field(i, "row")
		saved.Add(row, periodsLegend(i, retention.TypedRule{Type: rule.Type}))
		for _, layer := range receipts.AllLayers {
			saved.Add(row, rule.Periods[layer].String())
		}
	}
	return saved
}

func excerpt(excerpts map[receipts.SharedPart]string, part receipts.SharedPart) string {
	if part.Layer == receipts.AppendixLayer {
		return "The request or reply as it came. Reading it needs elevated access."
	}
	return cmp.Or(excerpts[part], "It holds no words.")
}
