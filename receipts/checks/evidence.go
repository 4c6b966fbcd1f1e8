package checks

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// testify enters the provider's answer, and then its webhooks unless an answer has overtaken them.
func (s *Service) testify(ctx context.Context, tx *ledger.Tx, k *check) (err error) {
	if until := k.via.pausedUntil(); until.After(k.via.PausedUntil) {
		if err := checksdb.New(tx).PauseConnector(ctx, until, tx.Tenant, k.via.ID.UUID()); err != nil {
			return err
		}
	}
	if k.answer != nil {
		k.row.AnsweredAt = &k.via.now
		if k.question.id == "" && !k.via.Kind.ReadsBack() { // It was found by its key or its terms, and no other action may now take it.
			k.question.id = k.answer.EffectID
			k.row.Subject = subjectOf(tx.Recorder().Hasher, k.via.Name, k.question.id)
		}
		if k.finding, err = k.enter(ctx, tx, k.answer, receipts.ByProbe, ""); err != nil {
			return err
		}
	}
	announced, at, err := s.recall(ctx, tx, k.via.Connector, k.question)
	if err != nil || announced == nil || k.answer == nil && k.wasAnsweredAfter(at) {
		return err
	}
	if k.trouble == errOnlyHears {
		k.trouble = ""
	}
	_, err = k.enter(ctx, tx, announced, receipts.ByWebhook, k.finding)
	return err
}

// enter appends evidence if it is news, and if it has the finding that it must agree with, where there is one.
func (k *check) enter(
	ctx context.Context, tx *ledger.Tx, event *receipts.Event, channel receipts.Channel, agreesWith receipts.Finding,
) (receipts.Finding, error) {
	record, err := tx.Record(ctx, k.record.ID)
	if err != nil {
		return "", err
	}
	entry, err := k.entry(tx.Recorder(), &record, event, channel)
	if err != nil {
		return "", err
	}
	finding := entry.Facts.Evidence.Finding
	if finding == cmp.Or(agreesWith, finding) && isNews(&record, &entry) {
		_, err = tx.Enter(ctx, record.ID, func(*receipts.Record) (receipts.Entry, error) { return entry, nil })
	}
	return finding, err
}

// entry reads an answer as evidence from the connector.
func (k *check) entry(recorder *recording.Recorder, record *receipts.Record, event *receipts.Event, channel receipts.Channel) (receipts.Entry, error) {
	event.Kind, event.Source = receipts.KindEvidence, k.via.source(channel)
	return recorder.Enter(record, event, receipts.Author{
		Reporter: receipts.Reporter{Channel: channel, ID: k.via.ID.UUID()}, Party: id.Party(k.via.ID), Key: receipts.KeyName(k.via.Name),
	})
}

func namesCustomer(entry *receipts.Entry) bool {
	return stored.Ask(entry.Content(), func(content *receipts.Content) bool { return listed.Roster(content.Lines).Has(listed.Affected) })
}

// isNews compares evidence with its source's latest, and no earlier one: a return to an old answer is news.
func isNews(record *receipts.Record, entry *receipts.Entry) bool {
	now := entry.Facts.Evidence
	last := record.Last(func(v *receipts.Version) bool {
		return v.Facts.Evidence != nil && v.Facts.Evidence.Source == now.Source
	})
	if last == nil || len(record.At(last.Number).State.Attempts) < len(record.State.Attempts) {
		return true
	}
	was := last.Facts.Evidence
	if was.Finding != now.Finding && (was.Finding != receipts.Borrowed || now.Finding != receipts.Confirms) || was.Counted != now.Counted {
		return true
	}
	return namesCustomer(entry) || stored.Map(last.Content(), substance) != stored.Map(entry.Content(), substance)
}

// substance is what a piece of evidence observed and counted.
func substance(content *receipts.Content) string {
	var text []byte
	if content.Appendix != nil {
		text = content.Appendix.Observed.Canonical()
	}
	if content.Operational != nil && content.Operational.Evidence != nil {
		seen := content.Operational.Evidence
		text = fmt.Append(text, seen.Counts, *cmp.Or(seen.Effects, new(0)))
	}
	return string(text)
}

var providerNames = map[Kind]string{Stripe: "Stripe", Twilio: "Twilio", Zendesk: "Zendesk", SendGrid: "SendGrid"}

// source names a connector's evidence for a reader.
func (c *Connector) source(channel receipts.Channel) string {
	name := cmp.Or(providerNames[c.Kind], strings.ReplaceAll(string(c.Name), "_", " "))
	if c.isInTestMode() {
		name += " in test mode"
	}
	if channel == receipts.ByWebhook {
		return "A signed webhook from " + name
	}
	return "Our own look at " + name
}
