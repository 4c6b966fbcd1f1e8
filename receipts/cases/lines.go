package cases

import (
	"context"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Line is a case in a list for staff.
type Line struct {
	Progress
	Version      int           `json:"version" doc:"How many steps the case has had. Send it with a decision."`
	Person       listed.Person `json:"person,omitzero" doc:"As they were known when the case was opened."`
	ReceiptTitle string        `json:"receipt_title,omitzero"`
	Assignee     Colleague     `json:"assignee,omitzero"`
}

func lines(ctx context.Context, tx *db.Tx, p access.Principal, rows []casesdb.Case) ([]Line, error) {
	found := make([]Line, len(rows))
	if len(rows) == 0 {
		return found, nil
	}
	members, err := loadTeam(ctx, tx)
	if err != nil {
		return nil, err
	}
	titles, err := receiptTitles(ctx, tx, p, rows)
	if err != nil {
		return nil, err
	}
	subjects := make([]uuid.UUID, len(rows))
	for i := range rows {
		subjects[i] = rows[i].ID
	}
	openings, err := ledger.Openings[facts, words](ctx, tx, subjects...)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		said, _ := view.Exact(p, view.Cases, false, openings[i].Words)
		found[i] = Line{
			Progress: progressOf(&row, tx.Now), Version: int(row.Version), Person: said.Person,
			ReceiptTitle: titles[row.ActionID], Assignee: members.find(row.MemberID),
		}
	}
	return found, nil
}

func receiptTitles(ctx context.Context, tx *db.Tx, p access.Principal, rows []casesdb.Case) (map[id.Action]string, error) {
	titles := map[id.Action]string{}
	var wanted []uuid.UUID
	for _, row := range rows {
		if _, seen := titles[row.ActionID]; !seen && !row.ActionID.IsZero() {
			wanted, titles[row.ActionID] = append(wanted, row.ActionID.UUID()), ""
		}
	}
	actions, err := tx.ListActionsByID(ctx, wanted, tx.Tenant)
	if err != nil {
		return nil, err
	}
	heads, err := ledger.LoadHeads(ctx, tx, actions)
	for i := range heads {
		if line, visible := view.Line(p, &heads[i], say.English); visible {
			titles[line.ID] = line.Summary.Title
		}
	}
	return titles, err
}
