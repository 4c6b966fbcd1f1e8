package cases

import (
	"cmp"
	"net/url"
	"time"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/web/console/kit"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

var caseTabWords = map[cases.Tab]struct{ label, empty string }{
	cases.AllOpen:    {"Open", "No case is waiting for an answer"},
	cases.Mine:       {"Mine", "No case is assigned to you"},
	cases.Unassigned: {"Unassigned", "Every open case has someone"},
	cases.Overdue:    {"Overdue", "No case is overdue"},
	cases.Ended:      {"Ended", "No case has ended yet"},
}

var caseKinds = map[cases.Kind]string{
	cases.Contest: "Contest", cases.Proof: "Request for proof", cases.Remedy: "Request for a remedy",
	cases.Request: "Request for a receipt", cases.Erasure: "Request for erasure",
}

func caseTabURL(f kit.Frame, tab cases.Tab, cursor string) string {
	query := url.Values{"show": {string(tab)}}
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	return kit.WithQuery(f.URL(kit.Cases), query)
}

func caseTabs(f kit.Frame, current cases.Tab) (tabs []ui.Tab) {
	for _, tab := range cases.Tabs {
		tabs = append(tabs, ui.Tab{Label: caseTabWords[tab].label, URL: caseTabURL(f, tab, ""), Current: tab == current})
	}
	return tabs
}

func caseTitle(c cases.Progress) string {
	if c.Ground == "" {
		return caseKinds[c.Kind]
	}
	return caseKinds[c.Kind] + ": “" + c.Ground.In(say.English) + "”"
}

func casePerson(person listed.Person) string {
	return cmp.Or(person.Name, person.Email, person.Ref, "(erased)")
}

func caseTone(c cases.Progress) ui.Tone {
	return map[cases.Turn]ui.Tone{cases.StaffsTurn: ui.Waiting, cases.PersonsTurn: ui.Info}[c.Turn]
}

func caseState(c cases.Progress) string {
	staffWords := map[cases.State]string{
		cases.Open: "Our turn", cases.Waiting: "Their turn", cases.Appealed: "Appeal: our turn", cases.AppealWaiting: "Appeal: their turn",
	}
	return cmp.Or(staffWords[c.State], c.State.In(say.English))
}

func caseDate(date time.Time) string { return date.UTC().Format("2 Jan 2006") }
