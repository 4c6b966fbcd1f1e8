package cases

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// AlertJob comes round to send reminders and escalate overdue cases.
type AlertJob struct{}

// Kind names the job in the queue.
func (AlertJob) Kind() string { return "alert_on_cases" }

// Alert reminds staff a week before each deadline, and escalates each case once when its deadline passes.
func (s *Service) Alert(ctx context.Context) error { return s.Access.EachTenant(ctx, s.alertTenant) }

func (s *Service) alertTenant(ctx context.Context, tenant access.Tenant) error {
	due := func(tx *db.Tx) ([]casesdb.Case, error) {
		return casesdb.New(tx).ListCasesToAlert(ctx, tx.Tenant, tx.Now, pageSize)
	}
	for {
		// Looking first spares a quiet tenant its lock.
		if rows, err := ledger.Read(ctx, s.Ledger, tenant.ID, due); err != nil || len(rows) == 0 {
			return err
		}
		err := s.write(ctx, tenant, receipts.Counterfoil, func(d *writer) error {
			rows, err := due(d.Tx.Tx)
			for i := 0; i < len(rows) && err == nil; i++ {
				err = d.alert(ctx, rows[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

func (d *writer) alert(ctx context.Context, row casesdb.Case) error {
	f, err := withSteps(ctx, d.Tx.Tx, row)
	if err != nil {
		return err
	}
	if progressOf(&row, d.Now).Overdue {
		return d.take(ctx, f, step{move: Escalation})
	}
	return d.take(ctx, f, step{move: Reminder})
}
