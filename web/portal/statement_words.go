package portal

import (
	"cmp"
	"context"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts/statements"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

// Statement is the address of a statement's public page.
func (f Frame) Statement(reference id.Reference) string {
	return f.URL("/statements/" + string(reference))
}

var backingWords = map[statements.Backing]struct {
	tone         ui.Tone
	label, means say.Phrase
}{
	statements.Verified: {ui.Verified, "backing.verified",
		"backing.verified_means"},
	statements.Corrected: {ui.Waiting, "backing.corrected",
		"backing.corrected_means"},
	statements.Unverified: {ui.Bad, "backing.unverified",
		"backing.unverified_means"},
	statements.Disputed: {ui.Bad, "backing.disputed",
		"backing.disputed_means"},
	statements.Withdrawn: {ui.Neutral, "backing.withdrawn",
		"backing.withdrawn_means"},
}

func claimOf(ctx context.Context, s *statements.Statement) string {
	return cmp.Or(s.Claim, ui.Say(ctx, "statement.withdrawn_title"))
}
