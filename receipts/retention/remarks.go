package retention

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/db/store/retentiondb"
	"github.com/counterfoil-app/counterfoil/receipts/cases"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/personal"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// Subject is what erasure must know of one kind of subject in the log. One that says nothing loses a remark as soon as that names the person.
type Subject struct {
	ledger.Subject
	WaitsFor Reason // What to tell the person while it is in use.
}

func (s *Service) subject(topic journal.Topic) Subject {
	for _, known := range s.Subjects {
		if slices.Contains(known.Topics, topic) {
			return known
		}
	}
	return Subject{}
}

// inRemarks is what the person is known by in members' words. If they are a member too, their name and address there are a colleague's.
func (r *requestSlice) inRemarks(ctx context.Context) (*personal.Traces, error) {
	members, err := r.tx.ListMemberPresence(ctx, r.tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list the members: %w", err)
	}
	var colleagues []personal.Detail
	for _, member := range members {
		colleagues = append(colleagues, listed.Person{Email: member.Email, Name: member.Name}.Details()...)
		for _, earlier := range member.EarlierEmails {
			colleagues = append(colleagues, personal.Detail{Kind: personal.Address, Text: earlier})
		}
	}
	return r.person.anywhere(colleagues...), nil
}

// leaveRemarks takes the person from one slice of what was written outside receipts, and reports whether that was the last.
func (r *requestSlice) leaveRemarks(ctx context.Context) (done bool, _ error) {
	traces, err := r.inRemarks(ctx)
	if err != nil {
		return false, err
	}
	if err := r.tx.Flush(ctx); err != nil {
		return false, err
	}
	if more, err := r.s.indexSlice(ctx, r.tx.Tx); err != nil || more { // What was written since the pass began.
		return false, err
	}
	found, err := r.s.findMentions(ctx, r.tx.Tx, r.person.details())
	if err != nil {
		return false, err
	}
	left := slices.DeleteFunc(found.words, func(row retentiondb.ListMentionsRow) bool { return r.remarksSeen[row] })
	var subjects []uuid.UUID
	var versions []int32
	for _, row := range left[:min(len(left), remarksPerSlice)] {
		r.remarksSeen[row], subjects, versions = true, append(subjects, row.Source), append(versions, row.Version)
	}
	rows, err := retentiondb.New(r.tx).ListWordsAt(ctx, subjects, versions, r.tx.Tenant)
	if err != nil {
		return false, fmt.Errorf("read remarks: %w", err)
	}
	for i := range rows {
		if err := r.leaveRemark(ctx, &rows[i], traces); err != nil {
			return false, err
		}
	}
	if len(left) > remarksPerSlice {
		return false, nil
	}
	for _, withFile := range found.cases {
		if err := r.leaveOthersCase(ctx, withFile); err != nil {
			return false, err
		}
	}
	return true, nil
}

// leaveRemark erases the words of one event if they name the person, unless they are still in use.
func (r *requestSlice) leaveRemark(ctx context.Context, row *retentiondb.ListWordsAtRow, traces *personal.Traces) error {
	remark := ledger.Remark{Subject: row.Subject, Version: int(row.Version), Words: ledger.RawWords(row.Summary, row.Operational)}
	if !stored.Ask(remark.Words, traces.InJSON) {
		return nil
	}
	if journal.Topic(row.Topic) == ledger.CaseTopic {
		return r.leaveOthersCase(ctx, row.Subject)
	}
	subject := r.s.subject(journal.Topic(row.Topic))
	if subject.EraseWhole != nil {
		return r.leaveWhole(ctx, &subject, row.Subject)
	}
	if subject.InUse != nil {
		if isInUse, err := subject.InUse(ctx, r.tx.Tx, remark); err != nil || isInUse {
			r.remarksInUse[subject.WaitsFor]++
			return err
		}
	}
	if subject.Forget != nil {
		if err := subject.Forget(ctx, r.tx.Tx, remark, traces.In); err != nil {
			return err
		}
	}
	mark := journal.Mark{Subject: row.Subject}
	mark.AddWords(row.Version, row.Summary != nil)
	r.Remarks, r.marks = r.Remarks+1, append(r.marks, mark)
	return nil
}

// leaveOthersCase erases the steps that name the person, once the case has ended and nothing stops its receipt's timer.
func (r *requestSlice) leaveOthersCase(ctx context.Context, subject uuid.UUID) error {
	if r.subjectsSeen[subject] {
		return nil
	}
	r.subjectsSeen[subject] = true
	row, err := casesdb.New(r.tx).GetCaseByID(ctx, r.tx.Tenant, subject)
	if err != nil || r.person.Holds(people.Identity(row.Person)) || r.gone[row.Reference] {
		return db.Doing("read a case", err)
	}
	traces, err := r.inCaseOf(ctx, row)
	if err != nil {
		return err
	}
	if mark, _, err := cases.Erasable(ctx, r.tx.Tx, row, traces); err != nil || mark.Operational == nil {
		return err
	}
	if row.DueAt != nil {
		r.remarksInUse[OpenCase]++
		return nil
	}
	if waits, err := r.waitsFor(ctx, row.ActionID); err != nil || waits {
		return err
	}
	return r.emptyCase(ctx, row, traces)
}

func (r *requestSlice) leaveWhole(ctx context.Context, kind *Subject, subject uuid.UUID) error {
	if r.subjectsSeen[subject] {
		return nil
	}
	r.subjectsSeen[subject] = true
	receipt, err := kind.Receipt(ctx, r.tx.Tx, subject)
	if err != nil {
		return err
	}
	if waits, err := r.waitsFor(ctx, receipt); err != nil || waits {
		return err
	}
	r.Remarks++
	return kind.EraseWhole(ctx, r.tx, receipt)
}

// waitsFor defers the request if something stops a receipt's timer.
func (r *requestSlice) waitsFor(ctx context.Context, receipt id.Action) (bool, error) {
	if receipt.IsZero() {
		return false, nil
	}
	c, err := lockTimed(ctx, r.tx, receipt)
	if err != nil || c.stops == nil {
		return false, err
	}
	r.remarksInUse[c.stops[0].Reason]++
	return true, nil
}

// inCaseOf recognises the person in somebody else's case, who may be their namesake.
func (r *requestSlice) inCaseOf(ctx context.Context, row casesdb.Case) (*personal.Traces, error) {
	other, err := r.s.people.VisitorOf(ctx, r.tx.Tx, r.tenant, people.Identity(row.Person))
	return r.person.anywhere(other.Spellings...), err
}

// expireRemarks erases what members wrote in things that ended long ago. A hold on one of their receipts keeps it.
func (w *sweep) expireRemarks(ctx context.Context) (more bool, _ error) {
	var ended []uuid.UUID
	for _, subject := range w.s.Subjects {
		if subject.Expire == nil {
			continue
		}
		expired, err := subject.Expire(ctx, w.tx.Tx, w.endedBy(), sliceSize)
		if err != nil {
			return false, fmt.Errorf("find what has ended of %v: %w", subject.Topics, err)
		}
		ended = append(ended, expired...)
	}
	if len(ended) == 0 {
		return false, nil
	}
	marks, err := journal.MarkWords(ctx, w.tx.Tx, ended...)
	for _, mark := range marks {
		w.Remarks, w.marks = w.Remarks+len(mark.Summary)+len(mark.Operational), append(w.marks, mark)
	}
	return len(ended) >= sliceSize, err
}
