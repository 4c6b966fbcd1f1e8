package ledger

import (
	"context"
	"sort"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/packed"
	"github.com/counterfoil-app/counterfoil/db/store"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// Topic marks the events of actions in a tenant's log.
const Topic journal.Topic = "action"

// sealedEntry is an entry with all the work done that needs no lock.
type sealedEntry struct {
	receipts.Entry
	parts journal.Sealed
}

func seal(entry receipts.Entry) sealedEntry {
	content := plain.Of(entry.Content())
	parts := journal.Parts{
		Summary: encodePart(content.Summary), Operational: encodePart(content.Operational), Appendix: encodePart(content.Appendix),
		Personal: make([]journal.PersonalPart, len(content.Lines)),
	}
	for i := range content.Lines {
		parts.Personal[i] = journal.PersonalPart{Slot: content.Lines[i].Slot, Part: encodePart(&content.Lines[i])}
	}
	return sealedEntry{Entry: entry, parts: parts.Seal().Packed()}
}

func encodePart[T any](content *T) journal.Part {
	if content == nil {
		return nil
	}
	return receipts.Encode(content, journal.NewPart)
}

// decodeLayer marks a part that cannot be read, and leaves it out.
func decodeLayer[T any](version *receipts.Version, layer receipts.Layer, part []byte, into **T) {
	if part != nil && (json.Unmarshal(journal.Part(part).Content(), into, receipts.Lenient) != nil || *into == nil) {
		*into, version.Damage.Layers = nil, append(version.Damage.Layers, layer)
	}
}

func addLine(version *receipts.Version, slot int32, part []byte) {
	line := listed.Line{Slot: int(slot)}
	if json.Unmarshal(journal.Part(part).Content(), &line, receipts.Lenient) != nil {
		line, version.Damage.People = listed.Line{Slot: int(slot), Unreadable: true}, true
	}
	content := plain.Of(version.Content())
	content.Lines = append(content.Lines, line)
}

// decodeVersion reads the event that should have this number.
func decodeVersion(row store.ListEventsOfSubjectsRow, number int) receipts.Version {
	v := missingVersion(number)
	var envelope journal.Envelope
	if json.Unmarshal(row.Envelope, &envelope) == nil && envelope.Version == number && json.Unmarshal(envelope.Facts, &v.Facts) == nil {
		v.Kind, v.RecordedAt, v.Status, v.Damage.Facts = receipts.Kind(envelope.Kind), envelope.Time, receipts.Status(envelope.Status), false
	}
	v.Position, v.LeafHash, v.AppendixUnread = row.Position, tlog.RecordHash(row.Envelope), row.HasAppendix && row.Appendix == nil
	content := plain.Of(v.Content())
	decodeLayer(&v, receipts.SummaryLayer, row.Summary, &content.Summary)
	decodeLayer(&v, receipts.OperationalLayer, row.Operational, &content.Operational)
	decodeLayer(&v, receipts.AppendixLayer, packed.Unpack(row.Appendix), &content.Appendix)
	return v
}

// FirstRecorded is the lowest of so many receipts' numbers whose time is late enough, or else their count.
// Numbers and times rise together, so a binary search does the work of an index that every write would pay for.
func FirstRecorded(ctx context.Context, tx *db.Tx, count int64, isLateEnough func(time.Time) bool) (_ int64, err error) {
	first := sort.Search(int(count), func(number int) bool {
		var filed time.Time
		if err == nil {
			filed, err = journal.FiledAt(ctx, tx, int64(number))
		}
		return isLateEnough(filed)
	})
	return int64(first), err
}

// StoredVerdict is the verdict that was kept beside an action when its last event was appended.
func StoredVerdict(row store.Action) receipts.Verdict {
	return receipts.Verdict{
		Status: receipts.Status(row.Status), Outcome: receipts.Status(row.Outcome), Basis: receipts.Basis(row.Basis),
		Reading: replies.Reading(row.Reading), MayClaimDone: row.MayClaimDone, Flags: receipts.FlagSet(row.Flags),
	}
}
