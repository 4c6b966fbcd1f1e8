package inbox

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/counterfoil-app/counterfoil/db/store/inboxdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

// Items keeps the inbox's items in step with their receipts.
func (s *Service) Items() ledger.Projection {
	return ledger.Projection{Name: "inbox", Follow: func(ctx context.Context, tx *ledger.Following, changes []ledger.Change) error {
		return s.file(ctx, tx, changes, func(record *receipts.Record) time.Time { return record.Latest().RecordedAt })
	}}
}

// file replaces the items of changed receipts with those that they have at a time. New receipts that only wait cost one statement for them all.
func (s *Service) file(ctx context.Context, tx *ledger.Following, changes []ledger.Change, timeOf func(*receipts.Record) time.Time) (err error) {
	var filed []int64
	for i := range changes {
		if changes[i].Since > 0 {
			filed = append(filed, changes[i].Number)
		}
	}
	var old []inboxdb.Item
	if filed != nil {
		if old, err = inboxdb.New(tx).TakeItems(ctx, tx.Tenant, filed); err != nil {
			return fmt.Errorf("take items out of the inbox: %w", err)
		}
	}
	current := map[int64][]inboxdb.Item{}
	for _, item := range old {
		current[item.Number] = append(current[item.Number], item)
	}
	for i := range changes {
		change := &changes[i]
		current[change.Number] = itemsOf(tx.Recorder, change, current[change.Number], timeOf(&change.Record))
	}
	fresh := make([]inboxdb.Item, 0, len(current))
	for _, number := range slices.Sorted(maps.Keys(current)) {
		fresh = append(fresh, current[number]...)
	}
	return s.replace(ctx, tx, old, fresh)
}

// refile works items out again although their receipts have not changed.
func (s *Service) refile(ctx context.Context, tx *ledger.Tx, items []inboxdb.Item) error {
	changes := make([]ledger.Change, len(items))
	for i, item := range items {
		record, err := tx.Record(ctx, item.ActionID)
		if err != nil {
			return err
		}
		changes[i] = ledger.Change{Record: record, Number: item.Number, Since: record.State.Version}
	}
	return s.file(ctx, tx.Follower, changes, func(*receipts.Record) time.Time { return tx.Now })
}

func itemsOf(recorder *recording.Recorder, change *ledger.Change, old []inboxdb.Item, now time.Time) (items []inboxdb.Item) {
	record, hasher := &change.Record, recorder.Hasher
	for _, c := range concernsOf(record, &recorder.Catalogue, now) {
		owner := ownerKey(hasher, c.address)
		if slices.ContainsFunc(items, func(item inboxdb.Item) bool { return item.Owner == owner }) {
			continue
		}
		item := inboxdb.Item{
			Number: change.Number, ActionID: record.ID, Position: record.Latest().Position, Owner: owner, Group: groupOf(hasher, record, &c),
			Cause: string(c.Cause), Harm: c.harm, State: string(c.state), Imported: isImported(record), AppearsAt: now,
		}
		earlier := slices.IndexFunc(old, func(was inboxdb.Item) bool {
			return was.Cause == item.Cause && State(was.State) != Waiting
		})
		if c.WaitsUntil.After(record.Versions[0].RecordedAt) {
			item.AppearsAt = c.WaitsUntil
		} else if earlier >= 0 {
			item.AppearsAt = old[earlier].AppearsAt
		}
		if item.DueAt = dueOf(&c, item.AppearsAt); c.state != Open {
			item.WakesAt = &c.wakes
		}
		items = append(items, item)
	}
	return items
}

func dueOf(c *concern, appears time.Time) time.Time {
	switch {
	case c.Version != nil && !c.Version.Due().IsZero():
		return c.Version.Due()
	case c.Cause == receipts.CauseJob:
		return appears
	default:
		return appears.Add(grace(c.harm))
	}
}

// isImported reports whether the action came from a file, or was long past when it was recorded.
func isImported(record *receipts.Record) bool {
	opening := &record.Versions[0]
	return record.IsImported() || !opening.OccurredAt().IsZero() && opening.OccurredAt().Before(opening.RecordedAt.Add(-day))
}

func key(sum receipts.Fingerprint) int64 { return int64(binary.BigEndian.Uint64(sum[:]) >> 1) }

func ownerKey(hasher *receipts.Hasher, address string) int64 {
	if address == "" {
		return 0
	}
	return key(hasher.Sum("inbox owner", address))
}

func ownerKeys(hasher *receipts.Hasher, addresses []string) (keys []int64) {
	for _, address := range addresses {
		keys = append(keys, ownerKey(hasher, address))
	}
	return keys
}

// groupOf gives one key to the items that one decision fits: the same cause, harm, tool and owner. An owner or a purpose is given to a key.
func groupOf(hasher *receipts.Hasher, record *receipts.Record, c *concern) int64 {
	group := func(provider, tool, apart string) int64 {
		return key(hasher.Sum("pile", string(c.Cause), strconv.Itoa(int(c.harm)), c.address, provider, tool, apart))
	}
	ofTool := func(apart string) int64 {
		return stored.Ask(record.Particulars(), func(known receipts.Particulars) int64 {
			provider, tool := receipts.ToolKey(known.Tool.Provider, known.Tool.Name)
			return group(provider, tool, apart)
		})
	}
	switch {
	case c.Cause == receipts.Cause(receipts.Orphan):
		return group("", "", string(record.Key()))
	case c.Cause == receipts.CauseQuestion:
		return stored.Ask(c.Version.Content(), func(raised *receipts.Content) int64 {
			if raised.Summary == nil || listed.Slots(raised.Summary.Text) != nil {
				return ofTool(record.ID.String())
			}
			return ofTool(raised.Summary.Text)
		})
	case c.Cause == receipts.CauseDispute:
		return ofTool(record.ID.String())
	case c.Cause == receipts.CauseStep || c.Cause == receipts.CauseOutOfOrder:
		return ofTool(strconv.Itoa(c.Step))
	case c.harm >= urgent: // Each financial owner gets a mail.
		return ofTool(record.FinancialOwnerAddress())
	default:
		return ofTool("")
	}
}

// replace stores items in place of those that were taken out, and brings the counters up to date.
func (s *Service) replace(ctx context.Context, tx *ledger.Following, old, fresh []inboxdb.Item) error {
	if err := snoozeAccepted(ctx, tx, fresh); err != nil {
		return err
	}
	if err := insert(ctx, tx, fresh); err != nil {
		return err
	}
	return s.count(ctx, tx, old, fresh)
}

func snoozeAccepted(ctx context.Context, tx *ledger.Following, items []inboxdb.Item) error {
	if !slices.ContainsFunc(items, func(item inboxdb.Item) bool { return State(item.State) == Open }) {
		return nil
	}
	accepted, err := inboxdb.New(tx).ListAcceptances(ctx, tx.Tenant, tx.Now)
	for _, acceptance := range accepted {
		for i := range items {
			if item := &items[i]; item.Group == acceptance.Group && State(item.State) == Open {
				item.State, item.WakesAt = string(Snoozed), &acceptance.EndsAt
			}
		}
	}
	return err
}

func insert(ctx context.Context, tx *ledger.Following, items []inboxdb.Item) error {
	if len(items) == 0 {
		return nil
	}
	rows := inboxdb.InsertItemsParams{TenantID: tx.Tenant, Wake: make([]int64, len(items))}
	for i := range items {
		item := &items[i]
		rows.Numbers, rows.Actions = append(rows.Numbers, item.Number), append(rows.Actions, item.ActionID.UUID())
		rows.Owners, rows.Groups = append(rows.Owners, item.Owner), append(rows.Groups, item.Group)
		rows.Appear, rows.Due = append(rows.Appear, item.AppearsAt), append(rows.Due, item.DueAt)
		rows.Causes, rows.States = append(rows.Causes, item.Cause), append(rows.States, item.State)
		rows.Harms, rows.Imported = append(rows.Harms, item.Harm), append(rows.Imported, item.Imported)
		if rows.Positions = append(rows.Positions, item.Position); item.WakesAt != nil {
			rows.Wake[i] = item.WakesAt.Add(time.Second - 1).Unix() // Never early.
		}
	}
	return inboxdb.New(tx).InsertItems(ctx, rows)
}

// DropItems takes receipts out of every inbox, once erasure has left nothing of them to decide on.
func DropItems(ctx context.Context, tx *ledger.Following, numbers []int64) error {
	items, err := inboxdb.New(tx).TakeItems(ctx, tx.Tenant, numbers)
	if err != nil {
		return err
	}
	c := newCounters(tx)
	for i := range items {
		c.add(&items[i], -1, false)
	}
	return c.write(ctx, tx)
}
