package receipts

import (
	"cmp"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Head is as much of a record as a line in a list needs.
type Head struct {
	ID        id.Action
	Opening   Version
	Profiled  Version // The latest later version that has a class. It is zero if none has.
	Version   int
	UpdatedAt time.Time
	Verdict   Verdict
	Recognition

	laterDamage bool
}

// Head is the record's line in a list.
func (r *Record) Head() Head {
	head := Head{ID: r.ID, Opening: r.Versions[0], Version: len(r.Versions), UpdatedAt: r.Latest().RecordedAt, Verdict: r.State.Verdict()}
	head.Recognition = r.Recognition
	if head.laterDamage = r.State.damaged; r.State.ProfiledIn > 0 {
		head.Profiled = r.Versions[r.State.ProfiledIn-1]
	}
	return head
}

// IsDamaged reports whether something that the line needs could not be read.
func (h *Head) IsDamaged() bool {
	return !h.Opening.Damage.IsZero() || !h.Profiled.Damage.IsZero() || h.laterDamage
}

// Class is the action's class as it now stands.
func (h *Head) Class() *Class { return cmp.Or(h.Profiled.Facts.Class, &h.Opening.Facts.Opening.Class) }

// Particulars are the action's description as it was opened, with its latest profile.
func (h *Head) Particulars() stored.Text[Particulars] { return stored.Of(h.particulars()) }

func (h *Head) particulars() (p Particulars) {
	p.Add(&h.Opening.Entry)
	p.Add(&h.Profiled.Entry)
	return p
}

// Roster is the people whose lines were loaded.
func (h *Head) Roster() stored.Text[listed.Roster] {
	return stored.Of(listed.Roster(nil).With(h.Opening.content.Lines))
}

// Slots lists the people whom the line can name.
func (h *Head) Slots() []int {
	p := h.particulars()
	profile := cmp.Or(p.Profile, &Profile{})
	slots := listed.Slots(p.Type + p.Description + p.Purpose + p.AgentName + p.Provider + p.Owner + p.OperationID + p.Task.ID + p.Tool.Name +
		profile.Title + profile.Target.ID + profile.Person)
	if p.Description+p.Purpose != "" {
		slots = append(slots, 0) // The text may call the first person by a name that only their other receipts give.
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}
