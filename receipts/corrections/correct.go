package corrections

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/files"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/correctionsdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

const proposalTopic journal.Topic = "proposal"

// Proposals are the corrections that wait or were declined. Their words go by their receipt's rules.
var Proposals = ledger.Subject{Topics: []journal.Topic{proposalTopic}, Spared: true}

// State is how far a correction has got.
type State string

// The states.
const (
	Waiting  State = "waiting" // For a second person. The receipt is unchanged.
	Made     State = "made"
	Declined State = "declined"
)

// Result is what became of a correction.
type Result struct {
	Reference id.Reference
	State     State
	Record    receipts.Record // After it. Not yet fit for a reader.

	proposal *proposal
}

// proposal is a correction on its way to the receipt.
type proposal struct {
	row correctionsdb.Correction
	words
}

// words are the whole proposal, so its latest event says it all. Their names are those that earlier releases stored.
type words struct {
	Correction receipts.Correction
	Warrant    recording.Warrant
	DeclinedBy string
	Objection  string
}

type facts struct {
	By     id.Party  `json:"by"`
	Action id.Action `json:"action"`
}

func newProposal(action id.Action, correction *receipts.Correction, by receipts.Author) *proposal {
	key := id.New[uuid.UUID]()
	reference := id.NewReference(receipts.CorrectionPrefix, binary.BigEndian.Uint64(key[8:]))
	c := &proposal{
		row:   correctionsdb.Correction{ID: key, Reference: string(reference), ActionID: action},
		words: words{Correction: *correction, Warrant: recording.Warrant{Reference: reference, Proposer: by}},
	}
	for _, aspect := range correction.Aspects() {
		c.row.Aspects = append(c.row.Aspects, string(aspect))
	}
	return c
}

// Correct makes a correction, or has it wait if it needs a second person.
func (s *Service) Correct(
	ctx context.Context, p access.Principal, seen Seen, correction *receipts.Correction, attached ...files.File,
) (result Result, err error) {
	err = s.change(ctx, p, role.Correct, seen, func(tx *ledger.Tx, record *receipts.Record) error {
		result, err = s.CorrectIn(ctx, tx, p, record.ID, correction, attached...)
		return err
	})
	return result, err
}

// CorrectIn is Correct within another use case. It checks the correction and the permission, and tells the affected people.
func (s *Service) CorrectIn(
	ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action, correction *receipts.Correction, attached ...files.File,
) (Result, error) {
	c, record, err := propose(ctx, tx, p, action, correction)
	if err != nil {
		return Result{}, err
	}
	if twin, err := c.waitingTwin(ctx, tx); err != nil || twin != "" {
		return Result{twin, Waiting, record, c}, err
	}
	for _, file := range attached {
		saved, err := tx.Attach(ctx, c.row.ID, &file)
		if err != nil {
			return Result{}, err
		}
		sum := sha256.Sum256(file.Content)
		digest := receipts.Sentence(hex.EncodeToString(sum[:]))
		c.Warrant.Files = append(c.Warrant.Files, receipts.Attachment{ID: saved, Name: file.Name, SHA256: digest})
	}
	if c.Warrant.Review != receipts.Reviewed {
		return s.enact(ctx, tx, c)
	}
	if err := s.askColleagues(ctx, tx, c, &record); err != nil {
		return Result{}, err
	}
	return Result{c.Warrant.Reference, Waiting, record, c}, c.keep(ctx, tx, Waiting, p.Party)
}

// waitingTwin finds the same correction by the same person. One that waits leaves the version as it was, so a second press is not stale.
func (c *proposal) waitingTwin(ctx context.Context, tx *ledger.Tx) (id.Reference, error) {
	if c.Warrant.Review != receipts.Reviewed {
		return "", nil
	}
	rows, err := correctionsdb.New(tx).ListWaitingCorrections(ctx, tx.Tenant, c.row.ActionID)
	if err != nil {
		return "", err
	}
	for _, row := range rows {
		other, err := withWords(ctx, tx.Tx, row)
		if err != nil {
			return "", err
		}
		if other.Warrant.Proposer.Party == c.Warrant.Proposer.Party && sameWords(&other.Correction, &c.Correction) {
			return other.Warrant.Reference, nil
		}
	}
	return "", nil
}

func sameWords(a, b *receipts.Correction) bool {
	first, firstErr := json.Marshal(a, receipts.Lenient)
	second, secondErr := json.Marshal(b, receipts.Lenient)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// propose checks a correction, and finds which review it needs by trying it as if it had one.
func propose(
	ctx context.Context, tx *ledger.Tx, p access.Principal, action id.Action, correction *receipts.Correction,
) (_ *proposal, record receipts.Record, err error) {
	if err := p.Require(role.Correct); err != nil {
		return nil, record, err
	}
	if err := correction.Check(); err != nil {
		return nil, record, err
	}
	if record, err = tx.Record(ctx, action); err != nil {
		return nil, record, err
	}
	c := newProposal(action, new(rewrite.All(*correction, tx.Recorder().Scrubber)), tx.Author(p))
	c.row.ProposedAt, c.Warrant.Review = tx.Now, receipts.Reviewed
	after, err := c.try(tx, &record)
	if err != nil || !receipts.NeedsReview(record.State.Verdict(), after.State.Verdict()) {
		c.Warrant.Review = ""
		return c, record, err
	}
	reviewers, err := c.reviewers(ctx, tx.Tx, &record)
	if len(reviewers) == 0 {
		c.Warrant.Review = receipts.NotReviewed
	}
	return c, record, err
}

// reviewers are the members who may be the second person.
func (c *proposal) reviewers(ctx context.Context, tx *db.Tx, record *receipts.Record) ([]access.Member, error) {
	members, err := access.Team(ctx, tx)
	return slices.DeleteFunc(members, func(m access.Member) bool {
		return !m.RolesAt(tx.Now).Can(role.Correct) || !c.admits(id.Party(m.ID), record)
	}), err
}

// admits reports whether a party may be the second person.
func (c *proposal) admits(party id.Party, record *receipts.Record) bool {
	return party != c.Warrant.Proposer.Party && party != record.State.Opening.Actor
}

// try is the record as the correction would leave it.
func (c *proposal) try(tx *ledger.Tx, record *receipts.Record) (receipts.Record, error) {
	entry, err := tx.Recorder().Correct(record, &c.Correction, &c.Warrant)
	if err != nil {
		return receipts.Record{}, err
	}
	return record.Append(entry, tx.Now), nil
}

func (s *Service) enact(ctx context.Context, tx *ledger.Tx, c *proposal) (Result, error) {
	return s.append(ctx, tx, c, func(record *receipts.Record) (receipts.Entry, error) {
		return tx.Recorder().Correct(record, &c.Correction, &c.Warrant)
	})
}

func (s *Service) append(
	ctx context.Context, tx *ledger.Tx, c *proposal, entry func(*receipts.Record) (receipts.Entry, error),
) (Result, error) {
	record, err := tx.Enter(ctx, c.row.ActionID, entry)
	if err != nil {
		return Result{}, err
	}
	if err := s.tell(ctx, tx.Tx, &record, TellJob{}, toldAtOnce); err != nil {
		return Result{}, err
	}
	c.row.Version = int32(record.State.Version)
	return Result{c.Warrant.Reference, Made, record, c}, c.save(ctx, tx, Made)
}

// keep puts in the log a correction that is not, or not yet, on its receipt.
func (c *proposal) keep(ctx context.Context, tx *ledger.Tx, state State, by id.Party) error {
	if err := c.save(ctx, tx, state); err != nil {
		return err
	}
	return ledger.Append(ctx, tx, &journal.Event[facts, words]{
		Topic: proposalTopic, Subject: c.row.ID, Kind: string(state), Facts: facts{by, c.row.ActionID}, Words: c.words,
	})
}

func (c *proposal) save(ctx context.Context, tx *ledger.Tx, state State) error {
	c.row.TenantID, c.row.State = tx.Tenant, string(state)
	return db.Doing("save a correction", correctionsdb.New(tx).SaveCorrection(ctx, correctionsdb.SaveCorrectionParams(c.row)))
}

var errNoApprover = fault.New(fault.Forbidden, "This receipt names no approver, so nobody can add an approval to it.")

// AddApproval puts a member's own approval on a receipt that names them as its approver.
func (s *Service) AddApproval(ctx context.Context, p access.Principal, seen Seen, words string) (result Result, err error) {
	err = s.change(ctx, p, role.ManageOutcomes, seen, func(tx *ledger.Tx, record *receipts.Record) error {
		if stored.Ask(record.Particulars(), func(known receipts.Particulars) bool { return known.Authority.ApprovedBy == "" }) {
			return errNoApprover
		}
		c := newProposal(record.ID, &receipts.Correction{}, tx.Author(p))
		c.row.ProposedAt, c.row.Aspects = tx.Now, []string{string(receipts.TheApproval)}
		result, err = s.append(ctx, tx, c, func(record *receipts.Record) (receipts.Entry, error) {
			return tx.Recorder().Approve(record, words, &c.Warrant)
		})
		return err
	})
	return result, err
}
