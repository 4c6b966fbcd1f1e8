package checks

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/queue"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	sealsAnnouncements keyring.Purpose = "announcements"
	announcementsKept                  = 30 * day
	bouncesComeWithin                  = 5 * day // Mail servers usually give up by then.
	signatureLasts                     = 5 * time.Minute
)

// errUnsigned also answers for a connector that is not there, so that nobody can list them.
var errUnsigned = fault.New(fault.Unauthenticated, "The signature is wrong or too old, or no connector takes webhooks at this address.")

// announcement is a provider's signed word on one record.
type announcement struct {
	id         string // Empty for a late bounce that names no mail.
	recipient  string // For a mail, each of whose recipients has an outcome of their own.
	occurredAt time.Time
	seen       receipts.Seen
	record     doc.JSON
}

// ranks order what was announced in the same second.
var ranks = map[receipts.Seen]int32{receipts.SeenFinished: 1, receipts.SeenFailed: 2}

// WebhookURL is where a provider sends a connector's webhooks.
func (s *Service) WebhookURL(slug string, name receipts.ConnectorName) string {
	return s.PublicURL + "/api/v1/webhooks/" + slug + "/" + string(name)
}

// Receive keeps what a signed webhook announces, and wakes the checks that wait for it.
// Only the latest word on each record is kept, so neither a repeat nor disorder matters.
func (s *Service) Receive(ctx context.Context, slug string, name receipts.ConnectorName, header http.Header, body []byte) error {
	tenant, err := s.Access.TenantBySlug(ctx, slug)
	if fault.Is(err, fault.NotFound) {
		return errUnsigned
	}
	if err != nil {
		return err
	}
	all, err := s.readConnectors(ctx, tenant.ID)
	if err != nil {
		return err
	}
	c := all.named(name)
	if c == nil || !c.Hears() {
		return errUnsigned
	}
	heard, err := dialects[c.Kind].readWebhook(c, header, body, s.DB.Now())
	if err != nil || len(heard) == 0 {
		return err
	}
	return s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) error { return s.keep(ctx, tx, c, heard) })
}

func (s *Service) keep(ctx context.Context, tx *ledger.Tx, c *Connector, heard []announcement) error {
	rows, err := s.rowsFor(ctx, tx, c, heard)
	if err != nil {
		return err
	}
	if err := checksdb.New(tx).SaveAnnouncements(ctx, rows); err != nil {
		return err
	}
	woken, err := checksdb.New(tx).ListChecksToWake(ctx, rows.Subjects, tx.Tenant)
	if len(woken) == 0 {
		return err
	}
	if err := setDue(ctx, tx.Tx, woken, tx.Now); err != nil {
		return err
	}
	return queue.Add(ctx, tx.Tx, CheckJob{Tenant: tx.Tenant, Connector: c.Name})
}

// rowsFor keeps each announcement under its record. A mail's delivery is also kept under its
// recipient, since a bounce that comes after it may name only them. So is such a bounce, since its batch may overtake the delivery's.
func (s *Service) rowsFor(ctx context.Context, tx *ledger.Tx, c *Connector, heard []announcement) (checksdb.SaveAnnouncementsParams, error) {
	recorder, rows := tx.Recorder(), checksdb.SaveAnnouncementsParams{TenantID: tx.Tenant.UUID(), Now: tx.Now}
	add := func(subject, part []byte, one *announcement) {
		rows.Subjects, rows.Parts = append(rows.Subjects, subject), append(rows.Parts, part)
		rows.Times, rows.Ranks = append(rows.Times, one.occurredAt), append(rows.Ranks, ranks[one.seen])
		rows.Records = append(rows.Records, s.Keys.Seal(tx.Tenant, sealsAnnouncements, recorder.Scrubber.JSON(one.record)))
	}
	for _, one := range heard {
		recipient := recorder.Hasher.Sum("recipient", one.recipient)
		if subject := subjectOf(recorder.Hasher, c.Name, one.id); subject != nil {
			if add(subject, recipient[:], &one); one.recipient != "" && one.seen == receipts.SeenFinished {
				add(recipient[:], subject, &one)
			}
		}
	}
	waiting, err := bouncesHeardFirst(ctx, tx, heard)
	if err != nil {
		return rows, err
	}
	for _, bounce := range slices.Concat(heard, waiting) {
		if bounce.id != "" {
			continue
		}
		recipient, bounces := recorder.Hasher.Sum("recipient", bounce.recipient), bouncesOf(recorder.Hasher, bounce.recipient)
		add(bounces[:], strconv.AppendInt(nil, bounce.occurredAt.Unix(), 10), &bounce)
		mails, err := mailsBefore(ctx, tx, &rows, recipient[:], bounce.occurredAt)
		if err != nil {
			return rows, err
		}
		if len(mails) > 1 { // One of them bounced, and nothing says which.
			bounce.record = doc.Text("bounce of one of several")
		}
		for _, mail := range mails {
			add(mail, recipient[:], &bounce)
		}
	}
	return rows, nil
}

// bouncesOf stands for the bounces that name a recipient and no mail.
func bouncesOf(hasher *receipts.Hasher, recipient string) receipts.Fingerprint {
	return hasher.Sum("late bounces", recipient)
}

// bouncesHeardFirst finds such bounces for the recipients whose deliveries have only now been heard of.
func bouncesHeardFirst(ctx context.Context, tx *ledger.Tx, heard []announcement) (bounces []announcement, _ error) {
	var subjects [][]byte
	recipients := map[receipts.Fingerprint]string{}
	for _, one := range heard {
		if one.recipient != "" && one.seen == receipts.SeenFinished {
			subject := bouncesOf(tx.Recorder().Hasher, one.recipient)
			subjects, recipients[subject] = append(subjects, subject[:]), one.recipient
		}
	}
	if subjects == nil {
		return nil, nil
	}
	rows, err := checksdb.New(tx).ListAnnouncementTimes(ctx, subjects, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list the bounces that name no mail: %w", err)
	}
	for _, row := range rows {
		bounces = append(bounces, announcement{
			recipient: recipients[receipts.Fingerprint(row.Subject)], occurredAt: row.OccurredAt, seen: receipts.SeenFailed, record: doc.Text("bounce"),
		})
	}
	return bounces, nil
}

// mailsBefore finds the mails that a late bounce can be about, among those that are kept and those about to be.
func mailsBefore(ctx context.Context, tx *ledger.Tx, fresh *checksdb.SaveAnnouncementsParams, recipient []byte, bounced time.Time) (mails [][]byte, _ error) {
	deliveries, err := checksdb.New(tx).ListAnnouncements(ctx, tx.Tenant, recipient)
	if err != nil {
		return nil, fmt.Errorf("list the mails to a recipient: %w", err)
	}
	for i, subject := range fresh.Subjects {
		if bytes.Equal(subject, recipient) {
			deliveries = append(deliveries, checksdb.ListAnnouncementsRow{Part: fresh.Parts[i], OccurredAt: fresh.Times[i]})
		}
	}
	for _, one := range deliveries {
		isListed := slices.ContainsFunc(mails, func(mail []byte) bool { return bytes.Equal(mail, one.Part) })
		if age := bounced.Sub(one.OccurredAt); age >= 0 && age <= bouncesComeWithin && !isListed {
			mails = append(mails, one.Part)
		}
	}
	return mails, nil
}

// recall reads what has been announced of an action. It also says when the latest of that happened.
func (s *Service) recall(ctx context.Context, tx *ledger.Tx, c *Connector, q *question) (*receipts.Event, time.Time, error) {
	if !c.Hears() || q.id == "" {
		return nil, time.Time{}, nil
	}
	hasher := tx.Recorder().Hasher
	rows, err := checksdb.New(tx).ListAnnouncements(ctx, tx.Tenant, subjectOf(hasher, c.Name, q.id))
	if err != nil || len(rows) == 0 {
		return nil, time.Time{}, err
	}
	if c.Kind == SendGrid {
		q.recipients = everyRecipient(q)
	}
	recipients := map[receipts.Fingerprint]string{}
	for _, recipient := range q.recipients {
		recipients[hasher.Sum("recipient", recipient)] = recipient
	}
	heard := make([]announcement, len(rows))
	for i, row := range rows {
		heard[i] = announcement{id: q.id, recipient: recipients[receipts.Fingerprint(row.Part)], occurredAt: row.OccurredAt}
		if heard[i].record, err = s.Keys.Open(tx.Tenant, sealsAnnouncements, row.Record); err != nil {
			return nil, time.Time{}, err
		}
	}
	event, latest := dialects[c.Kind].recall(c, q, heard), heard[len(heard)-1].occurredAt
	if event != nil && event.EffectID == "" && latest.Before(q.first.Add(-leeway)) {
		event = nil // It tells of the record as it was before this action.
	}
	return event, latest, nil
}

// signedAt reads a signature's time, and refuses one that is too far from now.
func signedAt(seconds string, now time.Time, lasts time.Duration) (time.Time, error) {
	unix, err := strconv.ParseInt(seconds, 10, 64)
	if at := time.Unix(unix, 0); err == nil && now.Sub(at).Abs() <= lasts {
		return at, nil
	}
	return time.Time{}, errUnsigned
}

var errNotAnEvent = fault.New(fault.Invalid, "The body is not the JSON that this kind of connector takes.")
