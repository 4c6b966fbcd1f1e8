package retention

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const requestsPerTurn = 1000

func (s *Service) carryOutRequests(ctx context.Context, tenant access.Tenant) error {
	due, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) ([]uuid.UUID, error) {
		return retentiondb.New(tx).ListDueErasureRequests(ctx, tx.Tenant, tx.Now, requestsPerTurn)
	})
	for _, request := range due {
		err = errors.Join(err, s.carryOut(ctx, tenant, request))
	}
	return err
}

// pass is one walk over a person's receipts, newest first. If it is cut short, the next starts afresh: what went is no longer found.
type pass struct {
	tenant access.Tenant
	person *applicant
	below  int64
	done   bool
	// isTrial is set for a pass that is rolled back, and tells nobody.
	isTrial bool

	// What the slices so far have found.
	addresses     map[string]bool // Those that the erased lines gave, in lower case.
	references    []string
	whole, shared []id.Reference // Those receipts, by whether they were about nobody else.
	total         ErasureReceipt
	waiting       map[Reason]int

	// How far the slices have got through what members wrote, and what must wait there.
	remarksSeen  map[retentiondb.ListMentionsRow]bool
	subjectsSeen map[uuid.UUID]bool
	remarksInUse map[Reason]int
}

// requestSlice is one transaction of a pass.
type requestSlice struct {
	*erasure
	*pass
	request casesdb.ErasureRequest
	asked   casesdb.Case
	lines   []listed.Line // Those erased in this slice.
}

// beginPass finds out what to look for, without the tenant's lock. Sealed is what earlier passes learned.
func (s *Service) beginPass(ctx context.Context, tenant access.Tenant, identity people.Identity, sealed []byte) (*pass, error) {
	if err := s.indexMentions(ctx, tenant.ID); err != nil {
		return nil, err
	}
	p := &pass{
		tenant: tenant, person: &applicant{terms: s.Ledger.Terms(tenant.ID)}, below: math.MaxInt64, addresses: map[string]bool{},
		waiting: map[Reason]int{}, remarksSeen: map[retentiondb.ListMentionsRow]bool{}, subjectsSeen: map[uuid.UUID]bool{}, remarksInUse: map[Reason]int{},
	}
	return p, s.Ledger.Snapshot(ctx, tenant.ID, func(tx *db.Tx) (err error) {
		if p.person.Visitor, err = s.people.Applicant(ctx, tx, tenant, identity); err != nil {
			return err
		}
		if p.person.learned, err = s.openLearned(tx, sealed); err != nil {
			return err
		}
		return s.learn(ctx, tx, p.person)
	})
}

func (s *Service) carryOut(ctx context.Context, tenant access.Tenant, request uuid.UUID) error {
	read := func(tx *db.Tx) (casesdb.GetErasureRequestRow, error) {
		return casesdb.New(tx).GetErasureRequest(ctx, tx.Tenant, request)
	}
	row, err := db.Read(ctx, s.DB, tenant.ID, read)
	if db.IsMissing(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("read a request for erasure: %w", err)
	}
	p, err := s.beginPass(ctx, tenant, people.Identity(row.Case.Person), row.ErasureRequest.Names)
	for err == nil && !p.done {
		err = s.Ledger.Write(ctx, tenant.ID, func(tx *ledger.Tx) error {
			row, err := read(tx.Tx)
			if p.done = db.IsMissing(err); p.done { // Another server finished it, or an appeal ended it.
				return nil
			} else if err != nil {
				return fmt.Errorf("read a request for erasure: %w", err)
			}
			if err := retentiondb.New(tx).SaveErasureRequestNames(ctx, s.sealLearned(tx.Tx, p.person.learned), tx.Tenant, request); err != nil {
				return fmt.Errorf("keep what an erasure has learned: %w", err)
			}
			return s.slice(tx, p, row).run(ctx)
		})
	}
	return err
}

func (s *Service) slice(tx *ledger.Tx, p *pass, row casesdb.GetErasureRequestRow) *requestSlice {
	r := &requestSlice{erasure: s.begin(tx, Request), pass: p, request: row.ErasureRequest, asked: row.Case}
	r.Kept = p.waiting
	return r
}

func (r *requestSlice) run(ctx context.Context) error {
	elsewhere, err := r.s.findMentions(ctx, r.tx.Tx, r.person.details())
	if err != nil {
		return err
	}
	numbers, err := r.person.candidates(elsewhere.receipts).Find(ctx, r.tx.Tx, r.request.First, min(r.below, r.request.Before), sliceSize)
	if err != nil {
		return err
	}
	rows, err := r.tx.ListActionsByNumber(ctx, numbers, r.tx.Tenant)
	if err != nil {
		return err
	}
	timed, err := lockAllTimed(ctx, r.tx, rows...)
	if err != nil {
		return err
	}
	texts := make([]receipts.Recognisable, len(timed))
	for i := range timed {
		texts[i] = &timed[i].Record
	}
	if err := r.s.people.Recognise(ctx, r.tx.Tx, texts...); err != nil {
		return err
	}
	for i := range timed {
		if err := r.leave(ctx, &timed[i]); err != nil {
			return err
		}
	}
	if len(numbers) > 0 {
		r.below = numbers[len(numbers)-1]
	}
	if r.done = len(numbers) < sliceSize; r.done {
		return r.conclude(ctx)
	}
	return r.pause(ctx)
}

// pause ends a slice that is not the last of its pass.
func (r *requestSlice) pause(ctx context.Context) error {
	if !r.tookAnything() {
		return nil
	}
	return r.finishSlice(ctx)
}

// leave takes the person from one receipt, unless something stops that.
func (r *requestSlice) leave(ctx context.Context, c *timedRecord) error {
	sought, own := r.person.on(&c.Record)
	isTheirs := c.IsOnlyAbout(sought)
	x := c.Without(sought, isTheirs)
	naming, unread, err := filesNaming(ctx, r.tx.Tx, c, sought.Traces)
	switch {
	case err != nil || x.IsEmpty() && naming == nil:
		return err
	case c.stops != nil:
		r.keep(c)
		return nil
	}
	before := r.Files
	if isTheirs {
		r.whole = append(r.whole, c.reference())
		err = r.dropSurroundings(ctx, c)
	} else {
		if r.shared = append(r.shared, c.reference()); own != nil { // Where they are listed, a file that cannot be searched may well be about them.
			naming, r.UnreadFiles = append(naming, unread...), r.UnreadFiles+len(unread)
		}
		err = r.leaveSurroundings(ctx, c, naming, sought.Traces)
	}
	if err != nil {
		return err
	}
	r.cut(c, x, onlyIf(r.Files > before, "content.attachments")...)
	r.lines, r.gone[string(c.reference())] = append(r.lines, own...), true
	r.endChecks(ctx, c)
	return r.leaveCases(ctx, c)
}

func (r *requestSlice) leaveSurroundings(ctx context.Context, c *timedRecord, files []uuid.UUID, traces *personal.Traces) error {
	for _, file := range files {
		if err := r.dropFile(ctx, file); err != nil {
			return err
		}
	}
	return r.leaveProposals(ctx, traces, c.ID.UUID())
}

// filesNaming picks a receipt's files in which the person can be seen, and those that cannot be searched.
func filesNaming(ctx context.Context, tx *db.Tx, c *timedRecord, traces *personal.Traces) (naming, unread []uuid.UUID, _ error) {
	for _, row := range c.files {
		switch file, err := ledger.File(ctx, tx, row.Subject, row.ID); {
		case err != nil:
			return nil, nil, fmt.Errorf("read a file: %w", err)
		case stored.Ask(file, func(file files.File) bool { return traces.In(file.Name) || traces.In(string(file.Content)) }):
			naming = append(naming, row.ID)
		case !stored.Ask(file, func(file files.File) bool { return file.IsText() }):
			unread = append(unread, row.ID)
		}
	}
	return naming, unread, nil
}

// leaveCases erases the person's own cases on a receipt, and the steps that name them in other people's.
func (r *requestSlice) leaveCases(ctx context.Context, c *timedRecord) error {
	for _, row := range c.cases {
		var err error
		if !r.person.Holds(people.Identity(row.Person)) {
			err = r.leaveOthersCase(ctx, row.ID)
		} else if !row.OpenedAt.After(r.request.DecidedAt) {
			err = r.dropCase(ctx, row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finishSlice also withdraws the mail that would send the person to what has gone.
func (r *requestSlice) finishSlice(ctx context.Context) error {
	for i := range r.lines {
		r.addresses[receipts.Lower(r.lines[i].Email)] = true
	}
	err := r.dropLetters(ctx, func(letter outbox.Letter) bool {
		return (letter.To == r.person.Address || r.addresses[letter.To]) && r.pointsAtWhatWent(letter)
	})
	if err != nil {
		return err
	}
	r.total.add(&r.ErasureReceipt)
	r.references = append(r.references, string(r.Reference))
	return r.finish(ctx)
}
