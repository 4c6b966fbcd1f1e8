package audit

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const incidentsPerPage = 20

// Heading is an incident's line in a list.
type Heading struct {
	Reference id.Reference
	Title     string
	OpenedAt  time.Time
	Closed    bool
	Cancelled bool // It is closed because it was opened by mistake.
	Size      int  // How many receipts it groups.
	StepsLeft int  // The retest is not among them.
}

// Entry is one event of an incident, in words.
type Entry struct {
	What, Note, By string
	Time           time.Time
}

// StepProgress is a step, with the last word on it.
type StepProgress struct {
	StepGuide
	Progress Progress
	Last     Entry
}

// Incident is a group of receipts, and their repair.
type Incident struct {
	Heading
	Version   int
	Receipts  []view.Receipt
	Retest    *view.Receipt
	Steps     []StepProgress
	Obstacles []Obstacle // On a closed incident, what has come up since.
	OwnWork   string     // How the reader had a hand in it, if they did.
	History   []Entry
}

func (f *storedIncident) heading(title string) Heading {
	h := Heading{id.Reference(f.Reference), title, f.events[0].Time, f.Closed, f.isCancelled(), len(f.actions), len(Steps)}
	for _, last := range f.steps {
		if last.Facts.Progress != Open {
			h.StepsLeft--
		}
	}
	return h
}

// Incident reads one incident. It uses no elevation.
func (s *Service) Incident(ctx context.Context, p access.Principal, name string) (*Incident, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (*Incident, error) {
		f, err := loadIncident(ctx, tx, name)
		if err != nil {
			return nil, err
		}
		parties := make([]id.Party, len(f.events))
		for i := range f.events {
			parties[i] = f.events[i].Facts.By
		}
		names, err := access.NamesOf(ctx, tx, parties)
		if err != nil {
			return nil, err
		}
		if err := ledger.Recognise(ctx, s.Ledger, tx, p, f.records...); err != nil {
			return nil, err
		}
		said, err := browse.Words(ctx, s.Ledger, tx, p, ledger.WordsOf(f.events))
		if err != nil {
			return nil, err
		}
		incident := f.show(p, names, said)
		incident.OwnWork, err = f.ownWork(ctx, tx, p)
		return incident, err
	})
}

func (f *storedIncident) show(p access.Principal, names map[id.Party]string, said []words) *Incident {
	incident := &Incident{Version: len(f.events), Obstacles: f.obstacles()}
	for i, record := range f.records {
		if line, _ := view.Line(p, new(record.Head()), say.English); i < len(f.actions) {
			incident.Receipts = append(incident.Receipts, line)
		} else {
			incident.Retest = &line
		}
	}
	entries := map[*pastEvent]Entry{}
	for i := range f.events {
		e := &f.events[i]
		entries[e] = Entry{tell(e), said[i].Text, names[e.Facts.By], e.Time}
		if incident.History = append(incident.History, entries[e]); i == f.titled() {
			incident.Heading = f.heading(said[i].Text)
		}
	}
	for _, guide := range Steps {
		state := StepProgress{StepGuide: guide, Progress: Open}
		if last := f.steps[guide.Step]; last != nil {
			state.Progress, state.Last = last.Facts.Progress, entries[last]
		}
		incident.Steps = append(incident.Steps, state)
	}
	return incident
}

var told = map[string]string{
	kindOpened: "Opened", kindLinked: "Receipts were added", kindUnlinked: "A receipt was taken out",
	kindRetest: "A retest was linked", kindSignedOff: "Signed off", kindRenamed: "Renamed", kindCancelled: "Cancelled",
}

func tell(e *pastEvent) string {
	if i := slices.IndexFunc(Steps, func(guide StepGuide) bool { return guide.Step == e.Facts.Step }); i >= 0 {
		return Steps[i].Title + ": " + strings.ToLower(view.Humane(string(e.Facts.Progress)))
	}
	return told[e.Kind] + only(e.Facts.Alone, ", not independently reviewed")
}

// Incidents lists the open or the closed incidents, from a reference on if one is given.
func (s *Service) Incidents(ctx context.Context, p access.Principal, closed bool, from string) (paging.Page[Heading], error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return paging.Page[Heading]{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (page paging.Page[Heading], err error) {
		wanted := auditdb.ListIncidentsParams{TenantID: tx.Tenant, Closed: closed, Newest: uuid.Max, Most: incidentsPerPage + 1}
		if from != "" {
			first, err := readIncident(ctx, tx, from)
			if err != nil {
				return page, err
			}
			wanted.Newest = first.ID
		}
		rows, err := auditdb.New(tx).ListIncidents(ctx, wanted)
		if err != nil {
			return page, err
		}
		if len(rows) > incidentsPerPage {
			rows, page.NextCursor = rows[:incidentsPerPage], rows[incidentsPerPage].Reference
		}
		page.Items, err = headings(ctx, s.Ledger, tx, p, rows)
		return page, err
	})
}

// IncidentsOn lists the newest incidents that a receipt is part of.
func IncidentsOn(ctx context.Context, shown *browse.OpenReceipt) ([]Heading, error) {
	if err := shown.Reader.Require(role.BrowseReceipts); err != nil || !shown.IsLinked {
		return nil, err
	}
	rows, err := auditdb.New(shown).ListIncidentsOnAction(ctx, shown.Tenant, shown.Record.ID, incidentsPerPage)
	if err != nil {
		return nil, err
	}
	return headings(ctx, shown.Ledger, shown.Tx, shown.Reader, rows)
}

func headings(ctx context.Context, l *ledger.Ledger, tx *db.Tx, p access.Principal, rows []auditdb.Incident) (found []Heading, _ error) {
	said, titled := make([]stored.Text[[]words], len(rows)), make([]int, len(rows))
	for i, row := range rows {
		f, err := fold(ctx, tx, row)
		if err != nil {
			return nil, err
		}
		found, said[i], titled[i] = append(found, f.heading("")), ledger.WordsOf(f.events), f.titled()
	}
	shown, err := browse.Words(ctx, l, tx, p, stored.All(said))
	for i := range shown {
		found[i].Title = shown[i][titled[i]].Text
	}
	return found, err
}
