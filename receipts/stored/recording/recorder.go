// Package recording turns what callers report into entries for the fold. It touches no database.
package recording

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/scrub"
)

// Recorder turns what one tenant's callers report into entries: it scrubs secrets,
// fills in from the catalogue, reads replies, compares evidence and conceals people.
// This is the slow part of a write, and needs no lock.
type Recorder struct {
	Catalogue receipts.Catalogue
	Rules     *replies.Rules
	Scrubber  *scrub.Scrubber
	Hasher    *receipts.Hasher
	HasLeft   func(email string) bool // Whether this is the address of a former member.
}

// Filing is a new action, ready to be appended.
type Filing struct {
	ID      id.Action
	Entries []receipts.Entry
	Roster  listed.Roster

	Operation receipts.Fingerprint
	Parent    receipts.Fingerprint // The parent's Operation, or zero.
	Content   receipts.Fingerprint // Tells a repeat from a conflicting report.
	Terms     receipts.Fingerprint // Equal for two actions that would have the same effect, or zero.
	Once      receipts.Fingerprint // Equal for two that would create or send the same thing in one task, or zero.
}

// Open files a checked action with its events.
func (c *Recorder) Open(reported *receipts.Action, by receipts.Author) (Filing, error) {
	action := rewrite.All(reported, c.Scrubber)
	filing := Filing{
		ID:        id.New[id.Action](),
		Operation: c.Hasher.Operation(by.Key, action.OperationID),
		Content:   fingerprint(c.Hasher, "action", action),
	}
	if parent := action.Parent; parent.OperationID != "" {
		filing.Parent = c.Hasher.Operation(cmp.Or(receipts.KeyName(receipts.Lower(parent.Key)), by.Key), parent.OperationID)
	}

	if by.Reporter == receipts.Imported {
		dateByEvents(action)
	}
	file := &knownAction{Recorder: c, id: filing.ID, people: listed.NewConcealer(nil), request: action.Request}
	filing.Entries = append(make([]receipts.Entry, 0, 1+len(action.Events)), file.open(action, by))
	if !file.opening.IsLookup() {
		filing.Terms = c.Twin(action.Type, &receipts.Terms{
			Provider: action.Tool.Provider, Tool: action.Tool.Name, Target: file.known.Target.ID, Amount: file.known.Amount,
			Request: action.Request, People: file.people.Roster.Affected(),
		})
		filing.Terms = c.ofItsDay(filing.Terms, filing.Entries[0].OwnDate(), by.Now)
	}
	if filing.Terms != (receipts.Fingerprint{}) {
		filing.Once = file.once(filing.Terms, file.call())
	}
	for i := range action.Events {
		entry, err := file.enter(&action.Events[i], by)
		if err != nil {
			return Filing{}, err
		}
		repeats := func(earlier receipts.Entry) bool { return earlier.Fingerprint() == entry.Fingerprint() }
		if action.Events[i].ID == "" || !slices.ContainsFunc(filing.Entries, repeats) {
			filing.Entries = append(filing.Entries, entry)
		}
	}
	filing.Roster = file.people.Roster
	return filing, nil
}

// Enter reads a checked event on an action that is already recorded.
func (c *Recorder) Enter(record *receipts.Record, reported *receipts.Event, by receipts.Author) (receipts.Entry, error) {
	event := rewrite.All(reported, c.Scrubber)
	if repeat := c.eventFingerprint(event, by); record.Has(repeat) {
		return receipts.Entry{}.With(receipts.Content{Operational: &receipts.Operational{Fingerprint: repeat}}), nil
	}
	return c.reopen(record).enter(event, by)
}

// SetAside keeps a report that reuses a recorded operation id with other content.
func (c *Recorder) SetAside(record *receipts.Record, reported *receipts.Action, filing *Filing, by receipts.Author) receipts.Entry {
	file := c.reopen(record)
	for _, line := range filing.Roster {
		file.people.Enrol(listed.Person{Email: line.Email, Name: line.Name, Ref: line.Ref}, listed.Mentioned)
	}
	return file.conceal(draft{
		Kind:  receipts.KindConflict,
		Facts: receipts.Facts{By: by.Reporter, Raises: []receipts.Flag{receipts.ConflictingReport}},
		Content: receipts.Content{
			Operational: &receipts.Operational{Fingerprint: filing.Content},
			Appendix:    &receipts.Appendix{Report: encode(rewrite.All(reported, c.Scrubber))},
		},
	})
}

func (c *Recorder) eventFingerprint(event *receipts.Event, by receipts.Author) receipts.Fingerprint {
	if event.ID == "" {
		return receipts.Fingerprint{}
	}
	return fingerprint(c.Hasher, "event of "+string(by.Key)+by.Email, event)
}

func fingerprint[T any](hasher *receipts.Hasher, what string, value *T) receipts.Fingerprint {
	digest := receipts.Digest(value)
	return hasher.Sum(what, string(digest[:]))
}

func encode[T any](value *T) doc.JSON { return receipts.Encode(value, bytes.Clone) }
