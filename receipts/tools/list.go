package tools

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/calls"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/search"
)

// How many calls a proposal is made from, how many of those a row shows, and how many rows a page has.
const (
	mostSampled = 10
	mostInRow   = 3
	PageSize    = 25
)

// ID names a tool in an address, which its name could not do without showing it.
type ID string

func idOf(term int64) ID { return ID(strconv.FormatUint(uint64(term), 36)) }

// Tool is one that agents have called.
type Tool struct {
	ID             ID
	Provider, Name string
	Calls          int
	Confirmed      bool
	Described      bool // Its agents give it a type of the catalogue's, so it needs no confirming.

	Profile receipts.ToolProfile // As it was confirmed, or as we propose it.
	Proof   Proof
	Entry   string // Tells whether its entry in the catalogue has changed since it was shown.
	Preview []Preview
	// ReadBackBy is the connector that checks it by reading its writes back, if one does.
	ReadBackBy receipts.ConnectorName
	// Unused is a connector that has its provider's name and would read it back, had it not been confirmed on the provider's word.
	Unused receipts.ConnectorName
}

// OrphanKey is an agent key whose receipts lack an owner or a purpose.
type OrphanKey struct {
	receipts.KeyDefaults
	NeedsPurpose bool // The newest of them names no task, so an owner alone would not settle it.
}

// Listing is the Tools page.
type Listing struct {
	Writes     []Tool // A page of those that wait for an answer, each with its proposal.
	AllWrites  int
	Lookups    []Tool // Those that wait, and have only ever read.
	Settled    []Tool
	Keys       []OrphanKey
	Unfinished bool // More receipts are still to be counted or read again.
}

// page is what reading the tools needs, at one moment.
type page struct {
	*Service
	ledger.Present

	tx         *db.Tx
	reader     access.Principal
	tools      []seen
	connectors []receipts.ConnectorName
	unfinished bool
}

func (s *Service) read(ctx context.Context, p access.Principal, work func(*page) error) error {
	if err := p.Require(role.ManageSettings); err != nil {
		return err
	}
	state, isCounted, err := s.progress(ctx, p.Tenant.ID, slicesInPage)
	if err != nil {
		return err
	}
	return s.Ledger.Snapshot(ctx, p.Tenant.ID, func(tx *db.Tx) (err error) {
		pg := &page{Service: s, tx: tx, reader: p, unfinished: state.HasBacklog || !isCounted}
		if pg.Present, err = s.Ledger.Present(ctx, tx); err != nil {
			return err
		}
		if pg.tools, err = s.seenTools(ctx, tx); err != nil {
			return err
		}
		connectors, err := checksdb.New(tx).ListConnectors(ctx, tx.Tenant)
		if err != nil {
			return err
		}
		for _, connector := range connectors {
			pg.connectors = append(pg.connectors, receipts.ConnectorName(connector.Name))
		}
		return work(pg)
	})
}

func (pg *page) tool(one *seen) Tool {
	profile := pg.Catalogue.Tool(one.tool.Provider, one.tool.Name)
	tool := Tool{
		ID: idOf(one.Term), Provider: one.tool.Provider, Name: one.tool.Name, Calls: int(one.Calls),
		Confirmed: profile.Type != "", Described: one.Unknowns == 0, Entry: pg.Recorder.Hasher.Sum("catalogue entry", spelled(&profile)).Hex(),
	}
	if profile.Name == "" {
		profile.Provider, profile.Name = receipts.ToolKey(one.tool.Provider, one.tool.Name)
	}
	tool.Profile, tool.Proof = profile, proofOf(&profile, pg.Catalogue)
	connector := pg.Catalogue.ConnectorFor(&receipts.Details{Tool: one.tool})
	if slices.Contains(pg.Catalogue.Namesakes, connector) && profile.Type != receipts.LookupType {
		tool.ReadBackBy, tool.Proof = connector, CheckedBy(connector)
	}
	if namesake := receipts.ConnectorName(receipts.Code(tool.Provider)); profile.TakesWord && slices.Contains(pg.Catalogue.Namesakes, namesake) {
		tool.Unused = namesake
	}
	return tool
}

func (t *Tool) waits() bool { return !t.Confirmed && !t.Described }

// List reads the tools, the most used first. Of the writes that wait, it passes over so many.
func (s *Service) List(ctx context.Context, p access.Principal, skip int) (list Listing, err error) {
	err = s.read(ctx, p, func(pg *page) (err error) {
		for i := range pg.tools {
			switch tool := pg.tool(&pg.tools[i]); {
			case !tool.waits():
				list.Settled = append(list.Settled, tool)
			case pg.tools[i].onlyLooksUp():
				list.Lookups = append(list.Lookups, tool)
			default:
				if list.AllWrites++; list.AllWrites <= skip || len(list.Writes) == PageSize {
					continue
				}
				recent, err := pg.recent(ctx, &pg.tools[i])
				if err != nil {
					return err
				}
				pg.propose(&tool, recent)
				if tool.Preview, err = pg.preview(ctx, &tool.Profile, recent[:min(len(recent), mostInRow)]); err != nil {
					return err
				}
				list.Writes = append(list.Writes, tool)
			}
		}
		list.Unfinished = pg.unfinished
		list.Keys, err = pg.keysWithOrphans(ctx)
		return err
	})
	return list, err
}

// Waiting counts the tools that wait for an admin, and says whether any has ever been confirmed.
func (s *Service) Waiting(ctx context.Context, p access.Principal) (waiting int, anyConfirmed bool, err error) {
	err = s.read(ctx, p, func(pg *page) error {
		for i := range pg.tools {
			tool := pg.tool(&pg.tools[i])
			if anyConfirmed = anyConfirmed || tool.Confirmed; tool.waits() {
				waiting++
			}
		}
		return nil
	})
	return waiting, anyConfirmed, err
}

func (pg *page) propose(tool *Tool, recent []receipts.Record) {
	if tool.Confirmed {
		return
	}
	if tool.Profile = propose(tool.Profile, recent, pg.Catalogue); tool.Described && len(recent) > 0 {
		tool.Profile.Type, tool.Profile.Places = recent[0].Type(), calls.Places{}
	}
	if namesake := receipts.ConnectorName(receipts.Code(tool.Provider)); slices.Contains(pg.connectors, namesake) && !tool.Profile.PersonLooks {
		tool.Profile.Connector = cmp.Or(tool.Profile.Connector, namesake)
	}
	tool.Proof = proofOf(&tool.Profile, pg.Catalogue)
	tool.Profile, _ = withProof(tool.Profile, tool.Proof) // An answer of our own is never refused.
}

// recent loads a tool's newest receipts that still have their calls.
func (pg *page) recent(ctx context.Context, one *seen) ([]receipts.Record, error) {
	numbers, err := search.Has(search.Term(one.Term)).Find(ctx, pg.tx, 0, one.Latest+1, mostSampled)
	if err != nil {
		return nil, err
	}
	return pg.load(ctx, numbers)
}

func (pg *page) load(ctx context.Context, numbers []int64) ([]receipts.Record, error) {
	rows, err := pg.tx.ListActionsByNumber(ctx, numbers, pg.tx.Tenant)
	if err != nil {
		return nil, err
	}
	return ledger.LoadEach(ctx, pg.tx, rows, ledger.WithAppendix)
}

func (pg *page) keysWithOrphans(ctx context.Context) (found []OrphanKey, _ error) {
	keys, err := pg.tx.ListKeys(ctx, pg.tx.Tenant)
	if err != nil {
		return nil, err
	}
	terms := pg.Ledger.Terms(pg.tx.Tenant)
	for _, key := range keys {
		defaults := pg.Catalogue.Key(receipts.KeyName(receipts.Lower(key.Name)))
		defaults.Key = receipts.KeyName(receipts.Lower(key.Name))
		isSettled := defaults.Owner != "" && defaults.Purpose != "" && !pg.Recorder.HasLeft(defaults.Owner)
		isListed := slices.ContainsFunc(found, func(other OrphanKey) bool { return other.Key == defaults.Key })
		if role.Role(key.Role) != role.Agent || isSettled || isListed {
			continue
		}
		query := search.All(search.Has(terms.Of(search.Key, key.Name)), search.Has(terms.Of(search.Flag, string(receipts.Orphan))))
		numbers, err := query.Newest(ctx, pg.tx, 1)
		if err != nil {
			return nil, err
		}
		newest, err := pg.load(ctx, numbers)
		if err != nil {
			return nil, err
		}
		if len(newest) > 0 {
			lacksTask := func(known receipts.Particulars) bool {
				return known.Task.ID+known.Task.Purpose+known.Parent.OperationID == ""
			}
			found = append(found, OrphanKey{defaults, stored.Ask(newest[0].Particulars(), lacksTask)})
		}
	}
	return found, nil
}
