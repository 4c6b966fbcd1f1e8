package receipts

import (
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Entry is an event, read and ready to be appended.
type Entry struct {
	Kind  Kind
	Facts Facts
	// Effect names the effect at the provider that this evidence would verify the
	// action by. The ledger lets each effect verify one action.
	Effect Fingerprint
	// Twin replaces the fingerprint by which the ledger knows another action with the same effect.
	Twin Fingerprint

	content Content
}

// Content is the entry's words, with placeholders where people stood.
func (e *Entry) Content() stored.Text[*Content] { return stored.Of(&e.content) }

// With is the entry with other content.
func (e Entry) With(content Content) Entry {
	e.content = content
	return e
}

// OccurredAt is when the event's reporter says that it happened, if they did. StatedTime takes corrections in.
func (e *Entry) OccurredAt() time.Time {
	if e.content.Operational == nil {
		return time.Time{}
	}
	return e.content.Operational.OccurredAt.Time
}

// Due is the date that the event set, if any.
func (e *Entry) Due() time.Time {
	if e.content.Operational == nil {
		return time.Time{}
	}
	return e.content.Operational.Due.Time
}

// Version is an entry in its place in a record.
type Version struct {
	Entry
	Number     int
	RecordedAt time.Time
	Status     Status // As it was given then.
	Position   int64  // In the tenant's log.
	LeafHash   [32]byte

	AppendixUnread bool // It has one, which was not loaded.
	Damage         Damage
}

// Record is an action with all that is known of it, before any reader's view
// is applied. Like State it is a value, and appending makes a new one.
type Record struct {
	ID       id.Action
	Versions []Version
	State    State

	Recognition
}

// Fork is a copy that can be extended without changing the record or any other copy.
func (r Record) Fork() Record {
	r.Versions, r.State = slices.Clip(r.Versions), r.State.fork()
	return r
}

// Append is the record after one more entry.
func (r Record) Append(entry Entry, at time.Time) Record {
	r = r.Fork()
	r.Extend(entry, at)
	return r
}

// Extend is Append in place, which copies nothing. Earlier copies stay as they were, so long as
// none of them is extended too. The caller sets where the new version lies in the log.
func (r *Record) Extend(entry Entry, at time.Time) {
	entry.Facts.Rules = RulesVersion
	r.State.apply(&entry.Facts)
	r.Versions = append(r.Versions, Version{Entry: entry, Number: r.State.Version, RecordedAt: at, Status: r.State.Verdict().Status})
}

// At is the record as it stood at an earlier version.
func (r *Record) At(version int) Record { return Replay(r.ID, r.Versions[:version:version]) }

// Latest is the newest version.
func (r *Record) Latest() *Version { return &r.Versions[len(r.Versions)-1] }

// Roster is everyone on the record.
func (r *Record) Roster() stored.Text[listed.Roster] { return stored.Of(r.roster()) }

func (r *Record) roster() (roster listed.Roster) {
	for i := range r.Versions {
		roster = roster.With(r.Versions[i].content.Lines)
	}
	return roster
}

// Has reports whether an event with this fingerprint is already on the record.
func (r *Record) Has(fingerprint Fingerprint) bool {
	return fingerprint != Fingerprint{} && r.Last(func(v *Version) bool { return v.Fingerprint() == fingerprint }) != nil
}

// Fingerprint is zero unless the entry is harmless to send twice.
func (e *Entry) Fingerprint() Fingerprint {
	if e.content.Operational == nil {
		return Fingerprint{}
	}
	return e.content.Operational.Fingerprint
}

// Last is the newest version that matches, or nil.
func (r *Record) Last(matches func(*Version) bool) *Version {
	for i := range slices.Backward(r.Versions) {
		if matches(&r.Versions[i]) {
			return &r.Versions[i]
		}
	}
	return nil
}
