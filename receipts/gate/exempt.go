package gate

import (
	"context"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/ledger"
)

// Exemption says how a receipt that we open ourselves stands towards authorities.
type Exemption int

// The exemptions.
const (
	NotExempt        Exemption = iota
	DrawsOnNothing             // Other receipts carry out its acts, so it spends none of its key's default authority.
	NeedsNoAuthority           // Nor is it flagged for having none.
)

// Exempt says which of the receipts that we open are exempt. No caller's own can be. Call it once, before the first write.
func (s *Service) Exempt(judge func(opening *receipts.Details) Exemption) {
	s.Ledger.Screen(func(ctx context.Context, tx *ledger.Tx, record *receipts.Record, entry *receipts.Entry) error {
		if entry.Facts.Opening != nil && entry.Facts.By.Channel == receipts.ByCounterfoil {
			if exemption := judge(entry.Operational.Details); exemption != NotExempt {
				entry.Facts.Opening = new(*entry.Facts.Opening)
				entry.Facts.Opening.HasAuthority = exemption == NeedsNoAuthority
				return nil
			}
		}
		return s.screen(ctx, tx, record, entry)
	})
}
