package recording

import (
	"cmp"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/internal/plain"
)

// ReadAgain brings a record up to date with its tool's profile and its key's defaults.
// It reports false if they change nothing. The record must have its appendix.
func (c *Recorder) ReadAgain(record *receipts.Record) (receipts.Entry, bool) {
	if !canBeReadAgain(record) {
		return receipts.Entry{}, false
	}
	file := c.reopen(record)
	entry := file.rereading(receipts.Counterfoil)
	reclassed := file.reclassify(record, &entry)
	if reclassed {
		entry.Operational.Told = "Read again, with what the catalogue now says of its tool"
		file.rereadReplies(record, &entry)
	}
	if file.adoptDefaults(&entry) && !reclassed {
		entry.Operational.Told = "Given its key’s owner and purpose"
	}
	return file.conceal(entry), entry.Operational.Told != ""
}

// ReadRepliesAgain reads a record's replies with the tenant's present rules. It reports false if each reads as it did.
func (c *Recorder) ReadRepliesAgain(record *receipts.Record, by receipts.Author) (receipts.Entry, bool) {
	if !canBeReadAgain(record) {
		return receipts.Entry{}, false
	}
	file := c.reopen(record)
	entry := file.rereading(by)
	if file.rereadReplies(record, &entry); entry.Facts.Rereads == nil {
		return receipts.Entry{}, false
	}
	entry.Operational.Told = "The same reply, read again under the rule “" + entry.Operational.Rereads[0].Rule + "”"
	return file.conceal(entry), true
}

// canBeReadAgain leaves alone what an auditor has signed off, and what has lost content.
func canBeReadAgain(r *receipts.Record) bool {
	return r.Latest().Status != receipts.Closed && r.Last((*receipts.Version).IsMark) == nil && r.Versions[0].Facts.By.Channel == receipts.ByAgent
}

// rereading repeats the class and the profile, since a list reads those from the latest version that has a class.
func (d *knownAction) rereading(by receipts.Author) draft {
	entry := draft{Kind: receipts.KindReadAgain, Facts: receipts.Facts{By: by.Reporter, Class: new(d.opening.Class)}, Content: receipts.Content{
		Summary: &receipts.Summary{Type: d.known.Type, Profile: d.known.Profile}, Operational: &receipts.Operational{}, Appendix: &receipts.Appendix{},
	}}
	d.sign(&entry, by)
	return entry
}

// reclassify reaches a receipt that was guessed at, or is still open, or whose tool was marked the other way.
func (d *knownAction) reclassify(record *receipts.Record, entry *draft) bool {
	tool, was := d.tool(), d.opening.Class
	if d.opening.Untyped = d.opening.Untyped || d.known.Type == receipts.ToolCall; tool.Type == "" {
		return false
	}
	said := statement{typeName: d.known.Type, isHigh: d.opening.SaidHigh, hasAmount: !d.known.Amount.IsZero(), isWrite: showsAWrite(&d.state)}
	if d.opening.Untyped {
		said.typeName = receipts.ToolCall
	}
	call := plain.Of(record.Call())
	typeName, now := classify(&d.Catalogue, said, &tool, call)
	isOpen := !d.state.Verdict().Outcome.IsKnownOutcome()
	if now == was || now.IsLookup() == was.IsLookup() && (now.IsLookup() || was.Effect != "" && !isOpen) {
		return false
	}
	d.opening.Class, d.known.Type, d.known.Profile = now, typeName, nil
	entry.Facts.Class, entry.Summary.Type, entry.Summary.Profile = &now, typeName, nil
	d.describe(entry, &tool, call)
	d.known.Profile = entry.Summary.Profile
	return true
}

// showsAWrite reports whether anything on the record would be hidden by taking the call for a look-up.
func showsAWrite(s *receipts.State) bool {
	return len(s.Opening.Steps)+len(s.Witnesses)+len(s.Remedies)+len(s.Disputes)+s.Corrections > 0
}

func (d *knownAction) rereadReplies(record *receipts.Record, entry *draft) {
	realValues, tool := plain.Of(record.Roster()).RealValues(), d.tool()
	turned := d.opening.IsLookup() != record.State.Opening.IsLookup()
	for i := range record.Versions {
		version := &record.Versions[i]
		kept := plain.Of(version.Content()).Appendix
		if version.Facts.Reply == nil || kept == nil || kept.Reply == nil || kept.Reply.Cut != nil && !turned {
			continue
		}
		call := d.call().WithRequest(realValues.JSON(kept.Request))
		was, _ := record.ReadingOf(version)
		facts, words, externalID := d.reading(&tool, call, new(rewrite.All(kept.Reply.Reply, realValues)))
		if facts.Attempt = was.Attempt; facts != *was {
			entry.Facts.Rereads = append(entry.Facts.Rereads, receipts.Reread{Version: version.Number, ReplyFacts: facts})
			entry.Operational.Rereads = append(entry.Operational.Rereads, words)
			entry.Appendix.ExternalID = externalID
		}
	}
}

// adoptDefaults gives an orphan what its key's defaults now supply.
func (d *knownAction) adoptDefaults(entry *draft) bool {
	defaults := d.Catalogue.Key(d.known.Key)
	if !d.state.Raised.Has(receipts.Orphan) {
		return false
	}
	amendment := cmp.Or(entry.Operational.Amendment, &receipts.Amendment{})
	if (d.known.Owner == "" || d.HasLeft(d.known.Owner)) && !d.HasLeft(defaults.Owner) {
		amendment.Owner = defaults.Owner
		d.people.Enrol(listed.Contact(defaults.Owner), listed.Owns)
	}
	if d.known.Purpose == "" {
		amendment.Purpose = defaults.Purpose
	}
	if amendment.Owner+amendment.Purpose == "" {
		return false
	}
	entry.Operational.Amendment = amendment
	if d.known.Amend(amendment); !d.isOrphan(&d.known.Details) {
		entry.Facts.Clears = []receipts.Flag{receipts.Orphan}
	}
	return true
}

// ReadWith is how a record's reply would read under other rules, and the rule that says so. The record must have that reply whole.
func ReadWith(r *receipts.Record, catalogue *receipts.Catalogue, rules *replies.Rules, reply *receipts.Version) (replies.Reading, string) {
	file := (&Recorder{Catalogue: *catalogue, Rules: rules}).reopen(r)
	result := file.result(new(file.tool()), file.call(), &plain.Of(r.RealLayers(&reply.Entry)).Appendix.Reply.Reply)
	return result.Reading, result.Rule
}
