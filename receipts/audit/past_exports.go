package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/auditdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const exportsPerPage = 50

// PastExport is what the log says of one export.
type PastExport struct {
	By        string
	Time      time.Time
	WholeLog  bool
	Format    Format
	Selection Selection // Without its task, whose id is not logged.
	OneTask   bool
	Ended     bool
	CutOff    bool
	Receipts  int
	Events    int // For the whole log.
}

// PastExports lists who has exported what. The first page is 0.
func (s *Service) PastExports(ctx context.Context, p access.Principal, before int64) (paging.Page[PastExport], error) {
	if err := p.Require(role.Audit); err != nil {
		return paging.Page[PastExport]{}, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (page paging.Page[PastExport], _ error) {
		rows, err := auditdb.New(tx).ListExports(ctx, tx.Tenant, cmp.Or(before, math.MaxInt64), exportsPerPage+1)
		if err != nil {
			return page, err
		}
		rows, page.NextCursor = paging.Cut(rows, exportsPerPage, func(last auditdb.ListExportsRow) string { return fmt.Sprint(last.Position) })
		page.Items = make([]PastExport, len(rows))
		parties := make([]id.Party, len(rows))
		for i, row := range rows {
			if page.Items[i], parties[i], err = readExport(row); err != nil {
				return page, fmt.Errorf("the export at position %d is damaged", row.Position)
			}
		}
		names, err := access.NamesOf(ctx, tx, parties)
		for i, party := range parties {
			page.Items[i].By = names[party]
		}
		return page, err
	})
}

func readExport(row auditdb.ListExportsRow) (_ PastExport, by id.Party, _ error) {
	var begun, ended struct {
		Topic journal.Topic `json:"topic"`
		Kind  string        `json:"kind"`
		Time  time.Time     `json:"time"`
		Facts exportFacts   `json:"facts"`
	}
	err := json.Unmarshal(row.Envelope, &begun)
	if err == nil && row.Ending != nil {
		err = json.Unmarshal(row.Ending, &ended)
	}
	asked := &begun.Facts
	return PastExport{
		Time: begun.Time, WholeLog: begun.Topic != exportTopic,
		Format: asked.Format, OneTask: asked.OneTask, Selection: Selection{
			Finding: asked.Finding, Like: string(asked.Like), Trait: asked.Trait, Incident: asked.Incident, From: asked.From, Before: asked.Before,
		},
		Ended: row.Ending != nil, CutOff: ended.Kind == kindCutOff, Receipts: ended.Facts.Receipts, Events: ended.Facts.Events,
	}, cmp.Or(id.Party(asked.Key), id.Party(asked.By)), err
}
