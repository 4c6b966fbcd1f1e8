package receipts

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Layer is one of a receipt's three views, named by its path under the receipt.
type Layer string

// The layers.
const (
	SummaryLayer     Layer = ""
	OperationalLayer Layer = "/operational"
	AppendixLayer    Layer = "/appendix"
)

// Layers lists them in the order of their tabs.
var Layers = []Layer{SummaryLayer, OperationalLayer, AppendixLayer}

// LayerNames are the labels of the tabs.
var LayerNames = map[Layer]string{SummaryLayer: "Summary", OperationalLayer: "Operational receipt", AppendixLayer: "Technical appendix"}

// Page is one layer of one version of a receipt.
type Page struct {
	view.Receipt
	Frame  kit.Frame
	Family browse.Family
	Layer  Layer
	List   string // The long list that the reader is going through, if any,
	Skip   int    // and how many of its items lie behind them.

	Corrections []view.Correction // All that the receipt has by now, whichever version is shown.

	Buttons []templ.Component // Beside the title.
	Cards   []templ.Component // Under what is still open.

	Warnings                  templ.Component // Above the verdict.
	Grounds, Audit, Retention templ.Component // Cards that only inform, which each layer puts where it has room.
}

// joinCards leaves out those that an earlier version lacks.
func joinCards(cards ...templ.Component) templ.Component {
	return templ.Join(slices.DeleteFunc(cards, func(card templ.Component) bool { return card == nil })...)
}

func (p *Page) isEarlier() bool { return p.Latest != 0 }

// repeatsTitle reports whether words are already the title of this receipt or of its parent.
func (p *Page) repeatsTitle(words string) bool {
	return strings.EqualFold(words, p.Summary.Title) || p.Family.Parent != nil && strings.EqualFold(words, p.Family.Parent.Summary.Title)
}

// Path is the address of a layer of the latest version.
func (p *Page) Path(layer Layer) string {
	return p.Frame.URL(kit.Receipts, string(p.Reference)) + string(layer)
}

// link stays on the version that is shown.
func (p *Page) link(layer Layer, query url.Values) string {
	if p.isEarlier() {
		query.Set("version", strconv.Itoa(p.Version))
	}
	return kit.WithQuery(p.Path(layer), query)
}

// versionURL is an event's permanent link: the receipt as that event left it.
func (p *Page) versionURL(version int) string {
	return p.Path(p.Layer) + "?version=" + strconv.Itoa(version)
}

func (p *Page) elevationURL() string {
	return kit.ElevationURL(p.Frame, p.Reference)
}

func (p *Page) tabs() (tabs []ui.Tab) {
	for _, layer := range Layers {
		tab := ui.Tab{Label: LayerNames[layer], URL: p.link(layer, url.Values{}), Current: layer == p.Layer}
		if layer == AppendixLayer && p.Withholds(view.TheAppendix) != "" {
			tab.Label += " (needs elevated access)"
		}
		tabs = append(tabs, tab)
	}
	return tabs
}

// A long list shows its first few items, and the rest in larger parts.
const (
	FirstPart = 8
	laterPart = 100
)

// listPart says which items of a list are shown, and where the others are.
type listPart struct {
	from, to, total int
	earlier, later  string
}

// partOf cuts a list down to what this page shows of it. The list's name is also the id of its element.
func partOf[Item any](p *Page, list string, items []Item) ([]Item, listPart) {
	part := listPart{to: min(FirstPart, len(items)), total: len(items)}
	at := func(skip int) string {
		return p.link(p.Layer, url.Values{"list": {list}, "skip": {strconv.Itoa(skip)}}) + "#" + list
	}
	next := 0
	if p.List == list && p.Skip < len(items) {
		part.from, part.to = p.Skip, min(p.Skip+laterPart, len(items))
		next = part.to
	}
	if part.from > 0 {
		part.earlier = at(max(0, part.from-laterPart))
	}
	if part.to < part.total {
		part.later = at(next)
	}
	return items[part.from:part.to], part
}

// NewestFirst reverses a copy of a list.
func NewestFirst[Item any](items []Item) []Item {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

// blank is what stands for a field that the receipt does not have.
func (p *Page) blank() string {
	if p.LostDetails {
		return "Erased"
	}
	return "Not recorded"
}
