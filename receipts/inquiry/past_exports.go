package inquiry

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
	"github.com/counterfoil-app/counterfoil/db/store"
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
}

// ExportPage is some exports, newest first.
type ExportPage struct {
	Exports []PastExport
	Older   int64 // Gives the next page. It is 0 on the last.
}

// PastExports lists who has exported what. The first page is 0.
func (s *Service) PastExports(ctx context.Context, p access.Principal, before int64) (ExportPage, error) {
	if err := p.Require(role.Audit); err != nil {
		return ExportPage{}, err
	}
	return db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (page ExportPage, _ error) {
		keys, err := tx.ListKeys(ctx, tx.Tenant)
		if err != nil {
			return page, err
		}
		names, err := partyNames(ctx, tx, keys)
		if err != nil {
			return page, err
		}
		rows, err := tx.ListExports(ctx, tx.Tenant, cmp.Or(before, math.MaxInt64), exportsPerPage+1)
		if len(rows) > exportsPerPage {
			rows, page.Older = rows[:exportsPerPage], rows[exportsPerPage-1].Position
		}
		for _, row := range rows {
			export, err := readExport(row, names)
			if err != nil {
				return page, fmt.Errorf("the export at position %d is damaged", row.Position)
			}
			page.Exports = append(page.Exports, export)
		}
		return page, err
	})
}

func readExport(row store.ListExportsRow, names map[id.Party]string) (PastExport, error) {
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
		By: names[cmp.Or(id.Party(asked.Key), id.Party(asked.By))], Time: begun.Time, WholeLog: begun.Topic != exportTopic,
		Format: asked.Format, OneTask: asked.OneTask, Selection: Selection{
			Finding: asked.Finding, Like: string(asked.Like), Trait: asked.Trait, Incident: asked.Incident, From: asked.From, Before: asked.Before,
		},
		Ended: row.Ending != nil, CutOff: ended.Kind == kindCutOff, Receipts: ended.Facts.Receipts,
	}, err
}
