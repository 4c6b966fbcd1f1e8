package tools

import (
	"context"

	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/toolsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// readAtOnce is how many receipts are read again in one turn at the tenant's lock.
const readAtOnce = 250

// backlogKind says which of a tool's or a key's receipts a change can concern.
type backlogKind string

const (
	everyCall  backlogKind = "calls"
	writesOnly backlogKind = "writes" // Of a tool that is now a look-up.
	orphans    backlogKind = "orphans"
)

// plan begins a backlog for each tool and key whose entry is not what it was. It compares entries, and is
// not told of changes, so that every way of changing the catalogue has the same effect on receipts.
func (s *Service) plan(ctx context.Context, tenant id.Tenant) error {
	return s.Ledger.Write(ctx, tenant, func(tx *ledger.Tx) error {
		tools, err := s.seenTools(ctx, tx.Tx)
		if err != nil {
			return err
		}
		known, terms := &tx.Recorder().Catalogue, s.Ledger.Terms(tenant)
		plans := toolsdb.PlanBacklogsParams{TenantID: tenant, Below: tx.Head().ReceiptCount}
		add := func(term search.Term, kind backlogKind, entry string) {
			sum := terms.Hasher.Sum("catalogue entry", entry)
			plans.Terms, plans.Kinds, plans.Entries = append(plans.Terms, int64(term)), append(plans.Kinds, string(kind)), append(plans.Entries, sum[:])
		}
		for _, one := range tools {
			switch profile := known.Tool(one.tool.Provider, one.tool.Name); profile.Type {
			case "":
			case receipts.LookupType:
				add(search.Term(one.Term), writesOnly, spelled(&profile))
			default:
				add(search.Term(one.Term), everyCall, spelled(&profile)+spelled(new(known.Type(profile.Type))))
			}
		}
		for _, defaults := range known.Keys {
			add(terms.Of(search.Key, string(defaults.Key)), orphans, defaults.Owner+"\n"+defaults.Purpose)
		}
		if err := toolsdb.New(tx).PlanBacklogs(ctx, plans); err != nil {
			return err
		}
		return toolsdb.New(tx).SaveToolProgress(ctx, tenant, tx.SettingsVersion())
	})
}

func spelled[Entry any](entry *Entry) string {
	return receipts.Encode(entry, func(encoded []byte) string { return string(encoded) })
}

// readSlice reads the newest receipts that are still due, since those are the ones in view.
func (s *Service) readSlice(ctx context.Context, tx *ledger.Tx, done *Progress) error {
	backlogs, err := toolsdb.New(tx).ListOpenBacklogs(ctx, tx.Tenant)
	if err != nil {
		return err
	}
	room := readAtOnce
	for _, backlog := range backlogs {
		numbers, err := s.concerned(&backlog).Find(ctx, tx.Tx, 0, backlog.Below, room)
		if err != nil {
			return err
		}
		if err := readAgain(ctx, tx, numbers, done); err != nil {
			return err
		}
		if room -= len(numbers); room == 0 {
			return toolsdb.New(tx).AdvanceBacklog(ctx, numbers[len(numbers)-1], tx.Tenant, backlog.Term)
		}
		if err := toolsdb.New(tx).AdvanceBacklog(ctx, 0, tx.Tenant, backlog.Term); err != nil {
			return err
		}
	}
	done.Unfinished = false
	return nil
}

func (s *Service) concerned(backlog *toolsdb.Backlog) search.Query {
	terms, all := s.Ledger.Terms(backlog.TenantID), search.Has(search.Term(backlog.Term))
	switch backlogKind(backlog.Kind) {
	case writesOnly:
		return all.Without(search.Has(terms.Lookups()))
	case orphans:
		return search.All(all, search.Has(terms.Of(search.Flag, string(receipts.Orphan))))
	default:
		return all
	}
}

func readAgain(ctx context.Context, tx *ledger.Tx, numbers []int64, done *Progress) error {
	rows, err := tx.ListActionsByNumber(ctx, numbers, tx.Tenant)
	if err != nil {
		return err
	}
	if err := tx.LoadAll(ctx, rows); err != nil {
		return err
	}
	for _, row := range rows {
		record, err := tx.Record(ctx, row.ID)
		if err != nil {
			return err
		}
		if entry, isNews := tx.Recorder().ReadAgain(&record); isNews {
			if err := tx.Add(ctx, row.ID, entry); err != nil {
				return err
			}
			done.ReadAgain++
		}
	}
	return nil
}
