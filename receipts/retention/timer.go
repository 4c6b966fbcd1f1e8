package retention

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Timer says when each layer of a receipt goes.
type Timer struct {
	Since  time.Time    `json:"since" doc:"The last event of substance."`
	Layers []LayerTimer `json:"layers"`
	Stops  []TimerStop  `json:"stopped_by" doc:"While any of these lasts, nothing goes."`

	reasons []Reason
	marks   []journal.Mark
}

// LayerTimer has no time set if the layer never held anything.
type LayerTimer struct {
	Layer  receipts.Layer `json:"layer" enum:"summary,operational,appendix"`
	Goes   time.Time      `json:"goes_at,omitzero" doc:"Unless the timer is stopped then. Left out if the layer holds nothing."`
	Erased time.Time      `json:"erased_at,omitzero" doc:"When any of it last went."`
}

func readTimer(ctx context.Context, tx *db.Tx, schedule *Schedule, record *receipts.Record, mayBeLinked bool) (_ Timer, err error) {
	var marks map[uuid.UUID][]journal.Mark
	action, timed := record.ID, []timedRecord{{Record: *record}}
	if mayBeLinked || record.LastOfSubstance().After(tx.Now) {
		err = setClocks(ctx, tx, timed)
	} else {
		timed[0].start()
	}
	if err == nil && record.Last((*receipts.Version).IsMark) != nil {
		marks, err = journal.Marks(ctx, tx, action.UUID())
	}
	c := &timed[0]
	timer := Timer{Since: c.since, Stops: c.stops, reasons: c.reasons(), marks: marks[action.UUID()]}
	for _, layer := range receipts.AllLayers {
		shown := LayerTimer{Layer: layer}
		if c.holds(layer) {
			shown.Goes = schedule.due(c, layer)
		}
		for i := range timer.marks {
			if slices.Contains(layersOf(&timer.marks[i]), layer) {
				shown.Erased = timer.marks[i].Time
			}
		}
		timer.Layers = append(timer.Layers, shown)
	}
	return timer, err
}

func layersOf(mark *journal.Mark) (layers []receipts.Layer) {
	for i, versions := range [][]int32{mark.Summary, mark.Operational, mark.Appendix} {
		if versions != nil {
			layers = append(layers, receipts.AllLayers[i])
		}
	}
	return layers
}

// TimerOn reads the timer of an open receipt. Only those who handle cases learn which case stops it.
func TimerOn(ctx context.Context, shown *browse.OpenReceipt) (Timer, error) {
	if err := shown.Reader.Require(role.BrowseReceipts); err != nil {
		return Timer{}, err
	}
	schedule, err := decodeSchedule(shown.Retention)
	if err != nil {
		return Timer{}, err
	}
	timer, err := readTimer(ctx, shown.Tx, &schedule, shown.Record, shown.IsLinked)
	for i, stop := range timer.Stops {
		if stop.Reason == OpenCase && !shown.Reader.Roles.Can(role.HandleCases) {
			timer.Stops[i].Reference = ""
		}
	}
	timer.Stops = slices.Compact(timer.Stops)
	return timer, err
}

// Timer is TimerOn for a receipt named by id or reference.
func (s *Service) Timer(ctx context.Context, p access.Principal, name string) (Timer, error) {
	if err := p.Require(role.BrowseReceipts); err != nil {
		return Timer{}, err
	}
	return browse.On(ctx, s.Browse, p, name, TimerOn)
}

// OwnReceipt is one of a visitor's receipts, with what has gone from it and when the rest goes.
func (s *Service) OwnReceipt(ctx context.Context, v people.Visitor, name string) (view.PersonReceipt, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (receipt view.PersonReceipt, _ error) {
		record, err := s.people.Find(ctx, tx, v, name)
		if err != nil {
			return receipt, err
		}
		if receipt, err = s.people.View(ctx, tx, v, &record); err != nil {
			return receipt, err
		}
		schedule, _, err := loadSchedule(ctx, tx)
		if err != nil {
			return receipt, err
		}
		timer, err := readTimer(ctx, tx, &schedule, &record, true)
		receipt.Erased, receipt.Kept = timer.sayErased(v.Language), timer.sayKept(v.Language)
		return receipt, err
	})
}

// sayErased does not say why, since that can be another person's request.
func (t *Timer) sayErased(language say.Language) (lines []string) {
	for i := range t.marks {
		if what := listContent(language, layersOf(&t.marks[i]), onlyIf(t.marks[i].Slots != nil, "content.peoples_details")...); what != "" {
			lines = append(lines, language.Say("kept.removed", say.With("Date", language.Date(t.marks[i].Time)), say.With("What", what)))
		}
	}
	return slices.Compact(lines)
}

func (t *Timer) sayKept(language say.Language) (lines []string) {
	goes := say.Phrase("kept.goes")
	if t.reasons != nil {
		goes = "kept.goes_no_earlier"
		lines = append(lines, language.Say("kept.held", say.With("Reasons", listReasons(language, t.reasons))))
	}
	var together []receipts.Layer
	for i, layer := range slices.Backward(t.Layers) {
		if layer.Goes.IsZero() {
			continue
		}
		if together = append(together, layer.Layer); i == 0 || !t.Layers[i-1].Goes.Equal(layer.Goes) {
			what := listContent(language, together, onlyIf(i == 0, "content.your_details")...)
			lines, together = append(lines, language.Say(goes, say.With("Date", language.Date(layer.Goes)), say.With("What", what))), nil
		}
	}
	return lines
}
