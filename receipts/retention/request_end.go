package retention

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
)

// leaveOwnCases erases the person's cases up to the decision, and reports whether they have opened any since.
func (r *requestSlice) leaveOwnCases(ctx context.Context) (hasLater bool, _ error) {
	blanket, err := retentiondb.New(r.tx).ListHoldsOnEverything(ctx, r.tx.Tenant)
	if err != nil {
		return false, err
	}
	rows, err := casesdb.New(r.tx).ListCasesOfPeople(ctx, casesdb.ListCasesOfPeopleParams{
		TenantID: r.tx.Tenant, People: r.person.UUIDs(), Before: uuid.Max, Most: math.MaxInt32,
	})
	for _, row := range rows {
		var c *timedRecord
		if !row.ActionID.IsZero() {
			if c, err = lockTimed(ctx, r.tx, row.ActionID); err != nil {
				return false, err
			}
		}
		switch {
		case row.ID == r.asked.ID: // It goes last, and in a trial is not yet decided.
		case row.OpenedAt.After(r.request.DecidedAt):
			hasLater = true
		case c != nil && c.stops != nil:
			for _, reason := range c.reasons() {
				r.Kept[reason] = max(r.Kept[reason], 1) // Its receipt is counted already, if it lists them.
			}
		case len(blanket) > 0:
			r.Kept[LegalHold] = max(r.Kept[LegalHold], 1)
		case row.DueAt != nil:
			r.Kept[OpenCase]++
		default:
			if err := r.dropCase(ctx, row); err != nil {
				return false, err
			}
		}
	}
	return hasLater, err
}

// conclude ends a pass. The request is either done, or waits for another.
func (r *requestSlice) conclude(ctx context.Context) (err error) {
	var hasLater bool
	if r.request.Whole {
		if hasLater, err = r.leaveOwnCases(ctx); err != nil {
			return err
		}
		if err := r.leaveProposals(ctx, r.person.anywhere()); err != nil {
			return err
		}
	}
	if r.request.Whole && len(r.Kept) == 0 { // While anything of theirs is evidence, so may be what was written about it.
		if err := r.s.eraseBeside(ctx, r.tx, r.forOthers); err != nil { // An approval ends with its receipt, and is then no longer in use.
			return err
		}
		r.forOthers = nil
		if r.done, err = r.leaveRemarks(ctx); err != nil {
			return err
		} else if !r.done {
			return r.pause(ctx)
		}
		maps.Copy(r.Kept, r.remarksInUse)
	}
	switch {
	case r.isTrial:
		return r.pause(ctx)
	case len(r.Kept) > 0:
		return r.postpone(ctx)
	case r.request.Whole:
		err = r.forget(ctx, hasLater)
	default:
		err = r.report(ctx)
	}
	if err != nil {
		return err
	}
	return retentiondb.New(r.tx).DeleteErasureRequest(ctx, r.tx.Tenant, r.request.ID)
}

// postpone tells the person only what is new.
func (r *requestSlice) postpone(ctx context.Context) error {
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(r.Kept)) {
		reasons = append(reasons, string(reason))
	}
	if r.tookAnything() || r.references != nil || !slices.Equal(reasons, r.request.Told) {
		if err := r.report(ctx); err != nil {
			return err
		}
	}
	return retentiondb.New(r.tx).DeferErasureRequest(ctx, retentiondb.DeferErasureRequestParams{
		TenantID: r.tx.Tenant, ID: r.request.ID, LookAt: r.tx.Now.Add(day), Told: reasons,
	})
}

// forget erases what was needed to carry the request out. The case stays theirs, so that they can read our last message.
func (r *requestSlice) forget(ctx context.Context, hasLaterCases bool) error {
	laterReceipts, err := r.person.listed().Find(ctx, r.tx.Tx, r.request.Before, r.tx.Followed.Receipts, 1)
	if err != nil {
		return err
	}
	isStillKnown := hasLaterCases || len(laterReceipts) > 0
	r.gone[r.asked.Reference] = true
	if !isStillKnown {
		traces := r.person.anywhere()
		err = r.dropLetters(ctx, func(letter outbox.Letter) bool { return traces.In(letter.To + "\n" + textOf(&letter)) })
	}
	if err != nil {
		return err
	}
	if err := r.leaveConsents(ctx); err != nil {
		return err
	}
	if err := r.emptyCase(ctx, r.asked, nil); err != nil {
		return err
	}
	if err := r.report(ctx); err != nil {
		return err
	}
	if isStillKnown {
		return retentiondb.New(r.tx).RefileCase(ctx, r.asked.Person, r.tx.Tenant, r.asked.ID)
	}
	owner := r.asked.Person
	if r.person.Address != "" { // Nothing will lead from their address to their ref.
		owner = r.s.people.IdentityOf(r.tx.Tenant, listed.Person{Email: r.person.Address}).UUID()
	}
	if err := retentiondb.New(r.tx).RefileCase(ctx, owner, r.tx.Tenant, r.asked.ID); err != nil {
		return err
	}
	return people.Forget(ctx, r.tx.Tx, r.person.UUIDs())
}

// report finishes the last slice, and tells the person what the pass did.
func (r *requestSlice) report(ctx context.Context) error {
	contact, err := r.s.people.ContactOf(ctx, r.tx.Tx, people.Identity(r.asked.Person))
	if err != nil {
		return err
	}
	if err := r.finishSlice(ctx); err != nil {
		return err
	}
	return r.s.cases.ReportErasure(ctx, r.tx, r.tenant, r.asked.Reference, r.message(contact.Language))
}

func (r *requestSlice) message(language say.Language) string {
	lines := []string{language.Say("erasure.erased_from", say.Count(len(r.whole)+len(r.shared)))}
	if len(r.Kept) > 0 {
		lines = append(lines, language.Say("erasure.must_wait", say.With("Reasons", listReasons(language, slices.Sorted(maps.Keys(r.Kept))))))
	} else if r.request.Whole {
		lines = append(lines, language.Say("erasure.all_gone"))
	}
	lines = append(lines, language.Say("erasure.what_stays"))
	return strings.Join(append(lines, language.Say("erasure.backups"), language.Say("erasure.record", say.With("References", language.List(r.references)))), "\n")
}
