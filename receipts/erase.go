package receipts

import (
	"bytes"
	"reflect"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
)

// Layer is one of the three shared parts of an event.
type Layer string

// The layers.
const (
	SummaryLayer     Layer = "summary"
	OperationalLayer Layer = "operational"
	AppendixLayer    Layer = "appendix"
)

// AllLayers lists the layers, from the one that most readers see.
var AllLayers = []Layer{SummaryLayer, OperationalLayer, AppendixLayer}

// The marks that removing content leaves on a receipt. Their shared parts hold nothing personal, and stay.
const (
	KindExpired  Kind = "expired"
	KindErased   Kind = "erased" // On a person's request.
	KindRedacted Kind = "redacted"
)

// IsMark reports whether the event says that content was removed.
func (e *Entry) IsMark() bool {
	return e.Kind == KindExpired || e.Kind == KindErased || e.Kind == KindRedacted
}

// Holds reports whether the event has content in a layer that could be erased.
func (e *Entry) Holds(layer Layer) bool {
	if e.IsMark() { // Only the names of steps, which it may have spared, are content.
		return layer == OperationalLayer && e.content.Operational != nil && e.content.Operational.Details != nil &&
			(len(e.content.Operational.Details.Steps) > 0 || e.content.Operational.Details.Parent.Step != "")
	}
	return layer == SummaryLayer && e.content.Summary != nil ||
		layer == OperationalLayer && e.content.Operational != nil || layer == AppendixLayer && e.content.Appendix != nil
}

// Holds also counts a part that is there and is not in memory.
func (v *Version) Holds(layer Layer) bool { return v.Entry.Holds(layer) || v.cannotRead(layer) }

func (v *Version) cannotRead(layer Layer) bool {
	return layer == AppendixLayer && v.AppendixUnread || slices.Contains(v.Damage.Layers, layer)
}

// newsWithoutFacts are the kinds that say something of the world, and leave the fold nothing to read.
var newsWithoutFacts = []Kind{KindSideEffect, KindExpectation, KindConflict, KindCopyGone}

// LastOfSubstance is when something was last learned or done about the action. Bookkeeping, such as an assignment or a hold, is neither.
func (r *Record) LastOfSubstance() time.Time {
	return r.Last(func(v *Version) bool {
		facts := v.Facts
		facts.Rules, facts.By, facts.Raises, facts.Clears, facts.Class = 0, Reporter{}, nil, nil, nil
		return !reflect.ValueOf(facts).IsZero() || slices.Contains(newsWithoutFacts, v.Kind) ||
			slices.ContainsFunc(v.content.Lines, func(line listed.Line) bool { return line.Reached != nil && !v.IsMark() })
	}).RecordedAt
}

// LastingType is the action's type, which a mark repeats where the catalogue knows it, so that its periods still apply.
func (r *Record) LastingType() string {
	if typed := r.Last(func(v *Version) bool { return v.content.Summary != nil && v.content.Summary.Type != "" }); typed != nil {
		return typed.content.Summary.Type
	}
	return ""
}

// SharedPart names one layer of one version.
type SharedPart struct {
	Version int   `json:"version"`
	Layer   Layer `json:"layer"`
}

// Excision is what is to go from one record.
type Excision struct {
	Parts   []SharedPart `json:"parts,omitzero"`
	People  []int        `json:"people,omitzero"`  // The slots of those who go.
	Blanked []int        `json:"blanked,omitzero"` // The slots of those who stay, without what their line says.
	// SparesSteps keeps the names by which a parent and its steps find each other, should the part that holds them go.
	SparesSteps bool `json:"spares_steps,omitzero"`
}

// IsEmpty reports whether nothing would go.
func (x *Excision) IsEmpty() bool { return len(x.Parts)+len(x.People)+len(x.Blanked) == 0 }

// Versions lists those that lose a layer.
func (x *Excision) Versions(layer Layer) (versions []int32) {
	for _, part := range x.Parts {
		if part.Layer == layer {
			versions = append(versions, int32(part.Version))
		}
	}
	return versions
}

// Layers lists those that go from one version or more.
func (x *Excision) Layers() []Layer {
	return slices.DeleteFunc(slices.Clone(AllLayers), func(layer Layer) bool { return x.Versions(layer) == nil })
}

// Slots lists, in order, those whose personal parts go.
func (x *Excision) Slots() (slots []int32) {
	for _, slot := range slices.Concat(x.People, x.Blanked) {
		slots = append(slots, int32(slot))
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// Whole is the excision of whole layers. People go with the summary, which is the last layer to name them.
func (r *Record) Whole(layers ...Layer) (x Excision) {
	x.Parts = r.partsWhere(func(_ *Version, layer Layer) bool { return slices.Contains(layers, layer) })
	if slices.Contains(layers, SummaryLayer) {
		for _, line := range r.roster() {
			if !line.IsErased() {
				x.People = append(x.People, line.Slot)
			}
		}
	}
	return x
}

func (r *Record) partsWhere(goes func(*Version, Layer) bool) (parts []SharedPart) {
	for i := range r.Versions {
		for _, layer := range AllLayers {
			if version := &r.Versions[i]; version.Holds(layer) && goes(version, layer) {
				parts = append(parts, SharedPart{version.Number, layer})
			}
		}
	}
	return parts
}

// Excise is the record without what goes, and the mark to append to it.
func (r *Record) Excise(x *Excision, kind Kind, told Sentence, catalogue *Catalogue) (Record, Entry) {
	rest, slots := r.Fork(), x.Slots()
	rest.Versions = slices.Clone(r.Versions)
	for _, part := range x.Parts {
		version := &rest.Versions[part.Version-1]
		switch part.Layer {
		case SummaryLayer:
			version.content.Summary = nil
		case OperationalLayer:
			version.content.Operational = nil
		case AppendixLayer:
			version.content.Appendix, version.AppendixUnread = nil, false
		}
	}
	for i := range rest.Versions {
		rest.Versions[i].content.Lines = slices.DeleteFunc(slices.Clone(rest.Versions[i].content.Lines), func(line listed.Line) bool {
			_, goes := slices.BinarySearch(slots, int32(line.Slot))
			return goes
		})
	}
	mark := Entry{Kind: kind, Facts: Facts{By: Counterfoil.Reporter}, content: Content{Operational: &Operational{Told: told}}}
	mark.content.Lines = r.restatedLines(x)
	r.carryOver(&mark, &rest, x, catalogue)
	return rest, mark
}

// restatedLines keeps the blanked on the receipt. It also keeps the last slot taken, or a
// later person would be given an erased one's slot, and with it their placeholders.
func (r *Record) restatedLines(x *Excision) (lines []listed.Line) {
	roster := r.roster()
	for _, line := range roster {
		if slices.Contains(x.Blanked, line.Slot) && !slices.Contains(x.People, line.Slot) {
			line.Effect = ""
			lines = append(lines, line)
		}
	}
	if last := len(roster) - 1; slices.Contains(x.People, last) {
		lines = append(lines, listed.Line{Slot: last})
	}
	return lines
}

// erasedTerms stand in for what a check should have found. No evidence has this field, so none verifies the action against nothing.
var erasedTerms = doc.JSON(`{"what_was_expected":"erased"}`)

// carryOver repeats in a mark the little that must outlast what goes: whose receipt it is, which periods it has, and that it had terms.
func (r *Record) carryOver(mark *Entry, rest *Record, x *Excision, catalogue *Catalogue) {
	known, left := r.particulars(), rest.particulars()
	if left.Key != known.Key {
		left.Details = Details{}
		if isPlaceholder := listed.WithoutPeople(known.Owner) == " "; isPlaceholder {
			left.Owner = known.Owner
		}
		if x.SparesSteps {
			left.Steps, left.Parent.Step = known.Steps, known.Parent.Step
		}
		mark.content.Operational.Key, mark.content.Operational.Details = known.Key, &left.Details
	}
	if !bytes.Equal(left.Expected, known.Expected) || known.Expected == nil && left.Amount != known.Amount {
		mark.content.Operational.Amendment = &Amendment{Expected: erasedTerms}
	}
	if left.Type == "" && slices.ContainsFunc(catalogue.Types, func(t ActionType) bool { return t.Name == known.Type }) {
		mark.content.Summary = &Summary{Type: known.Type}
	}
}
