package checks

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/readback"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

const (
	errNoRoute      trouble = "The call gives no method and path to read back by. An admin can say how to check its tool, under Tools."
	errNoRead       trouble = "Nothing says how to read this tool's changes back. An admin can say so, under Tools."
	errNoRecord     trouble = "No record was found that would show what this call changed."
	errAmbiguous    trouble = "More than one record fits, and nothing says which is this action's."
	errNothingShown trouble = "The provider's record shows none of what the call asked for."
	errChangedSince trouble = "The record has been changed since, so it no longer shows whether this action worked."
)

var readBackTroubles = map[error]trouble{
	readback.ErrNoRoute: errNoRoute, readback.ErrNoRecord: errNoRecord, readback.ErrAmbiguous: errAmbiguous, readback.ErrNoValue: errNoID,
}

// asTrouble puts a reason for finding nothing in words for people. It leaves any other error as it is.
func asTrouble(err error) error {
	for reason, words := range readBackTroubles {
		if errors.Is(err, reason) {
			return words
		}
	}
	return err
}

// settlesWithin is how long a provider that said "done" may take to show it.
const settlesWithin = 5 * time.Minute

// way is how one write is read back.
type way struct {
	read    readback.Read
	address string // What it reads. Two writes to one record have the same.
	// within is the part of the address above the record. A credential that finds records in one repository may be blind in the next.
	within string
	sight  func(context.Context) (readback.Sighting, error)
}

// wayFinder is what differs between the kinds that read back.
type wayFinder func(context.Context, *caller, *readback.Write) (way, error)

// readBack makes a kind's way of finding records into evidence.
func readBack(wayFor wayFinder) func(context.Context, *caller, *question) (*receipts.Event, error) {
	return func(ctx context.Context, c *caller, q *question) (*receipts.Event, error) {
		var sighting readback.Sighting
		own, err := wayFor(ctx, c, q.write)
		if err == nil {
			sighting, err = own.sight(ctx)
		}
		if err != nil {
			return nil, asTrouble(err)
		}
		if c.isOfOtherMode(q, sighting.Record) {
			return nil, errOtherMode
		}
		if err := c.noteFound(ctx, sighting.Form); err != nil {
			return nil, err
		}
		later, err := c.laterWrites(ctx, q, &sighting, wayFor)
		if err != nil {
			return nil, err
		}
		if !sighting.Discount(later) || q.hasMovedOn(&sighting) {
			return nil, errChangedSince
		}
		event, err := evidenceOf(q, &own.read, &sighting)
		if err != nil {
			return nil, err
		}
		event.Look.DeniesReply = q.write.Answered && q.write.IsDeniedBy(&sighting)
		return event, nil
	}
}

// laterWrites are those that may have changed a record since. A new record that is as it was asked for needs none.
func (c *caller) laterWrites(ctx context.Context, q *question, sighting *readback.Sighting, wayFor wayFinder) (later []readback.Later, _ error) {
	if sighting.IsNew && sighting.IsAsAsked() {
		return nil, nil
	}
	places := append(sighting.Places(), q.place)
	for _, place := range places {
		if short, hasBase := strings.CutPrefix(place, c.basePath()); hasBase && short != place { // An agent may report a path either way.
			places = append(places, short)
		}
	}
	records, err := c.laterAt(ctx, q, slices.Compact(slices.Sorted(slices.Values(places))))
	for i := range records {
		write := writeOf(&records[i])
		theirs, err := wayFor(ctx, c, write)
		if _, isTrouble := errors.AsType[trouble](asTrouble(err)); isTrouble {
			continue
		}
		if err != nil {
			return nil, err
		}
		if write.Method != "" || theirs.address == sighting.Address {
			deletes := theirs.read.Gone || write.Method == http.MethodDelete
			later = append(later, readback.Later{Write: write.Under(&theirs.read), Address: theirs.address, Deletes: deletes})
		}
	}
	return later, err
}

// hasMovedOn reports whether a record has changed after our last look settled the matter. Whatever changed it then was not this action.
func (q *question) hasMovedOn(sighting *readback.Sighting) bool {
	switch {
	case !q.movesOn:
		return false
	case q.found == receipts.Confirms:
		return !sighting.IsAsAsked()
	default:
		return q.found == receipts.Differs && q.reading == replies.Completed && q.looked.Sub(q.last) > settlesWithin && sighting.IsAsAsked()
	}
}

func evidenceOf(q *question, read *readback.Read, sighting *readback.Sighting) (*receipts.Event, error) {
	switch {
	case sighting.Deletes:
		return deletion(sighting.Absent, sighting.AddressFinds), nil
	case sighting.Absent && sighting.AddressFinds:
		return notFound(), nil
	case sighting.Absent:
		return nil, errUnproven
	case !sighting.Exists && !sighting.Has(readback.Held, readback.Other, readback.Doubtful) && q.Expected == nil:
		return nil, errNothingShown
	}
	at := func(place string) string { return sighting.Record.Get(place).String() }
	event := &receipts.Event{Seen: q.stageOf(sighting), EffectID: sighting.ID(), Look: receipts.Look{
		// A record that could not be tied to the action at the last look is not tied to it by being touched since.
		Untouched: sighting.Untouched || q.movesOn && q.found == receipts.Inconclusive,
		Customer:  personAt(at(read.Customer.Email), at(read.Customer.Ref), at(read.Customer.Name)),
	}}
	if sighting.Exists {
		there := doc.Text("there")
		event.Look.Compared = []receipts.Comparison{{Field: "record", Expected: there, Observed: there, Matches: true}}
	}
	record, kept, unshown := fieldsOf(sighting.Record), []string{"id", "status", "state"}, []string(nil)
	for _, field := range sighting.Fields {
		if field.Outcome == readback.Unshown && field.Name == "amount" && q.movesMoney() && q.Amount.IsZero() {
			field.Outcome = readback.Doubtful // The receipt has no amount of its own, so nothing else would compare the sum.
		}
		if field.Outcome == readback.Unshown {
			unshown = append(unshown, field.Name)
			continue
		}
		event.Look.Compared = append(event.Look.Compared, comparisonOf(&field))
		if field.Outcome != readback.Held && field.Found.Exists() && len(field.Found.Raw) <= receipts.MostText {
			record[field.Name], kept = doc.JSON(field.Found.Raw), append(kept, field.Name)
		}
	}
	if event.Observed = q.observe(record, kept...); unshown != nil {
		event.Text = "Not compared: " + strings.Join(unshown[:min(len(unshown), mostMapped)], ", ") + "."
	}
	return event, nil
}

// stageOf lets a record's status speak where the record is there before the work is done, unless the status is what was asked for.
func (q *question) stageOf(sighting *readback.Sighting) receipts.Seen {
	wasAsked := slices.ContainsFunc(sighting.Fields, func(field readback.Field) bool { return isStatus(field.Name) })
	if wasAsked || !q.hasStages() && (!sighting.IsNew || q.reading == replies.Completed) {
		return receipts.SeenRecord
	}
	switch reading, _ := replies.Observe(doc.JSON(sighting.Record.Raw)); {
	case reading == replies.Accepted || reading == replies.AuthorizationPending:
		return receipts.SeenPending
	case reading == replies.Failed:
		return receipts.SeenFailed
	case reading == replies.PartiallyCompleted, reading == replies.Completed && recording.IsPartlyPaid(doc.JSON(sighting.Record.Raw)):
		return receipts.SeenPartial
	case reading == replies.OutcomeUnknown && q.hasStages():
		return receipts.SeenUnclear
	default:
		return receipts.SeenRecord
	}
}

func isStatus(field string) bool { return field == "status" || field == "state" }

// comparisonOf shows flags and statuses. Other values stay in the appendix, with the request that they came from.
func comparisonOf(field *readback.Field) receipts.Comparison {
	comparison := inWords(field.Name, field.Outcome == readback.Held)
	if field.Outcome == readback.Doubtful {
		comparison.Observed, comparison.Lacking = nil, true
	}
	isShown := func(value gjson.Result) bool {
		return value.IsBool() || isStatus(field.Name) && value.Type == gjson.String
	}
	if isShown(field.Asked) && isShown(field.Found) {
		comparison.Expected, comparison.Observed = doc.JSON(field.Asked.Raw), doc.JSON(field.Found.Raw)
	}
	return comparison
}

// inWords is a comparison that gives neither value away.
func inWords(field string, matches bool) receipts.Comparison {
	comparison := receipts.Comparison{Field: field, Expected: doc.Text("as requested"), Observed: doc.Text("something else"), Matches: matches}
	if matches {
		comparison.Observed = comparison.Expected
	}
	return comparison
}

// sightAnswer compares a write with the answer to a read. If the read was written down, an absence counts against the
// write. For a deletion, or a read that we proposed, it counts only once the same read has found some record in the same place.
func (c *caller) sightAnswer(ctx context.Context, w *readback.Write, own *way, answer gjson.Result, isProposed bool) (readback.Sighting, error) {
	sighting, err := w.Sight(&own.read, own.address, answer)
	if sighting.Form != "" {
		sighting.Form += own.within
	}
	if err != nil || !sighting.Absent || sighting.AddressFinds {
		return sighting, err
	}
	if sighting.AddressFinds = !sighting.Deletes && !isProposed; !sighting.AddressFinds {
		sighting.AddressFinds, err = c.finds(ctx, own.read.Form()+own.within)
	}
	return sighting, err
}

// nothing is the answer of a read that found no record.
var nothing = gjson.Parse("null")
