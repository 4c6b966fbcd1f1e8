package gate

import (
	"context"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// RepairWindow is how far back RepairedTools looks.
const RepairWindow = 90 * 24 * time.Hour

// RepairedTool is a tool whose actions needed a correction or a remedy, and ran without step 1 or step 7.
type RepairedTool struct {
	Provider  string
	Tool      string
	Repaired  int
	Unstated  int  // Of those, how many did not state what was expected.
	Unchecked int  // And how many had no independent check before the repair.
	Required  bool // The catalogue now requires both steps.
}

func noteRepair(ctx context.Context, tx *ledger.Tx, record *receipts.Record, versionsBefore int) error {
	then := record.At(versionsBefore)
	known, tool := particularsOf(&then), view.ToolIn(then.Particulars())
	checked := slices.ContainsFunc(then.State.Witnesses, func(w receipts.Witness) bool { return w.Independence != receipts.Own })
	if known.Tool.Name == "" || known.Agent.Human || len(known.Steps) > 0 || known.Expected != nil && checked {
		return nil
	}
	return gatedb.New(tx).InsertUnproven(ctx, gatedb.InsertUnprovenParams{
		TenantID: tx.Tenant, ActionID: record.ID, Provider: catalogued(tool.Provider), Tool: catalogued(tool.Name),
		Unstated: known.Expected == nil, Unchecked: !checked, RepairedAt: tx.Now,
	})
}

// catalogued spells a name as the catalogue does.
func catalogued(name string) string {
	return receipts.Lower(input.Storable(name))
}

// RepairedTools lists them, the most repaired first.
func (s *Service) RepairedTools(ctx context.Context, p access.Principal) ([]RepairedTool, error) {
	needs := role.BrowseReceipts
	if p.Roles.Can(role.ManageSettings) {
		needs = role.ManageSettings
	}
	return read(ctx, s, p, needs, func(tx *db.Tx) (tools []RepairedTool, _ error) {
		known, err := catalogue.Load(ctx, tx)
		if err != nil {
			return nil, err
		}
		rows, err := gatedb.New(tx).CountUnproven(ctx, tx.Tenant, tx.Now.Add(-RepairWindow), pageSize)
		for _, row := range rows {
			tools = append(tools, RepairedTool{
				row.Provider, row.Tool, int(row.Repaired), int(row.Unstated), int(row.Unchecked), known.Tool(row.Provider, row.Tool).MustCheck,
			})
		}
		return tools, err
	})
}

// RequireChecks has the catalogue require steps 1 and 7 of a tool.
func (s *Service) RequireChecks(ctx context.Context, p access.Principal, provider, tool string) error {
	profiles := catalogue.New(s.DB, s.Access).Tools
	all, err := profiles.All(ctx, p)
	if err != nil {
		return err
	}
	known := receipts.Catalogue{Tools: all}
	profile, replaces := known.Tool(provider, tool), ""
	if profile.Name != "" {
		replaces = profiles.ID(profile)
	}
	profile.Provider, profile.Name, profile.MustCheck = provider, tool, true
	return profiles.Save(ctx, p, replaces, profile)
}
