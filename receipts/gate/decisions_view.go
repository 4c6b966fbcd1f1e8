package gate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/listed"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Decisions is all that the gate knows of one receipt, as one reader may see it.
type Decisions struct {
	Authority *Authority      `json:"authority,omitzero"`
	Approvals []Approval      `json:"approvals,omitzero" doc:"Newest first."`
	Answers   []PermitAnswer  `json:"permits,omitzero" doc:"Each permit and refusal, oldest first."`
	Proof     *Proof          `json:"proof,omitzero" doc:"Left out unless the action asked for a permit or submitted a draft."`
	Contents  *Contents       `json:"contents,omitzero" doc:"Set where an authority, an approval or a permit names the exact content."`
	Consents  ConsentCount    `json:"consents,omitzero"`
	Policies  []PolicyVersion `json:"policies,omitzero" doc:"The versions that applied then."`
	Stops     []Stop          `json:"stops,omitzero" doc:"Those in force that reach the action."`
	Running   *RunningJob     `json:"still_running,omitzero" doc:"Set if it goes on in spite of a stop or a withdrawn consent."`
	HaltsTask bool            `json:"halts_task,omitzero" doc:"Its mismatch stops the task's permits until an owner lets the task go on."`
}

// PermitAnswer is a permit, or a refusal with its reasons.
type PermitAnswer struct {
	Version     int       `json:"version"`
	At          time.Time `json:"at"`
	Reasons     Reasons   `json:"reasons,omitzero"`
	ID          uuid.UUID `json:"id,omitzero"`
	Attempt     int       `json:"attempt,omitzero"`
	ExpiresAt   time.Time `json:"expires_at,omitzero"`
	Resend      bool      `json:"resend,omitzero"`
	Lapsed      bool      `json:"lapsed,omitzero" doc:"It ran out with no report."`
	TermsHash   string    `json:"terms_hash,omitzero"`
	ContentHash string    `json:"content_hash,omitzero"`
}

// ConsentCount is how the affected people now stand to this type of action.
type ConsentCount struct {
	InForce   int `json:"in_force"`
	Withdrawn int `json:"withdrawn"`
}

// Decisions reads it for a receipt, named by its id or reference.
func (s *Service) Decisions(ctx context.Context, p access.Principal, receipt string) (Decisions, error) {
	return browse.On(ctx, s.Browse, p, receipt, s.DecisionsOn)
}

// DecisionsOn reads it for an open receipt.
func (s *Service) DecisionsOn(ctx context.Context, shown *browse.OpenReceipt) (decisions Decisions, _ error) {
	p, record := shown.Reader, shown.Record
	text, visible := view.TextFor(p, record)
	if !visible {
		return decisions, ledger.ErrNoSuchReceipt
	}
	decisions = Decisions{Proof: proofOf(record, text), HaltsTask: haltsTask(&record.State)}
	if err := s.addGrounds(ctx, shown.Tx, p, record, &decisions); err != nil {
		return decisions, err
	}
	around, err := s.surroundings(ctx, shown.Tx, shown.Present, record, func(listed.Line) bool { return true })
	if err != nil {
		return decisions, err
	}
	decisions.Consents, decisions.Policies, decisions.Running = around.consents, around.policies, around.running(record, text)
	if decisions.Stops, err = s.showStops(ctx, shown.Tx, p, around.stops); err != nil {
		return decisions, err
	}
	contents, err := s.contents(ctx, shown.Tx, record)
	decisions.Contents = showContents(p, record, contents)
	return decisions, err
}

func (s *Service) addGrounds(ctx context.Context, tx *db.Tx, p access.Principal, record *receipts.Record, decisions *Decisions) (err error) {
	if grant := record.State.Opening.Grant; grant != nil {
		shown, err := s.authority(ctx, tx, p, grant.ID.String())
		if err == nil {
			decisions.Authority = &shown
		} else if !fault.Is(err, fault.NotFound) { // Once erased, it names no agent.
			return err
		}
	}
	if record.State.Gate.Approval.State != "" {
		rows, err := gatedb.New(tx).ListApprovalsOfSubject(ctx, tx.Tenant, record.ID.UUID())
		if err != nil {
			return err
		}
		if decisions.Approvals, err = s.showApprovals(ctx, tx, p, rows); err != nil {
			return err
		}
	}
	var permits []gatedb.Permit
	if record.State.Gate.Permit != nil {
		permits, err = gatedb.New(tx).ListPermits(ctx, tx.Tenant, record.ID)
	}
	decisions.Answers = answersOf(record, permits)
	return err
}

func answersOf(record *receipts.Record, permits []gatedb.Permit) (answers []PermitAnswer) {
	for i := range record.Versions {
		version := &record.Versions[i]
		facts, answer := cmp.Or(version.Facts.Gate, &receipts.GateFacts{}), PermitAnswer{Version: version.Number, At: version.RecordedAt}
		switch permit := facts.Permit; {
		case facts.Refused != nil:
			answer.Reasons = plainly(facts.Refused)
			answers = append(answers, answer)
		case permit != nil:
			answer.ID, answer.Attempt, answer.ExpiresAt, answer.Resend = permit.ID, permit.Attempt, permit.Expires, permit.Resend
			if at := slices.IndexFunc(permits, func(row gatedb.Permit) bool { return int(row.Attempt) == permit.Attempt }); at >= 0 {
				answer.TermsHash, answer.ContentHash = hashOf(permits[at].Terms).Hex(), hashOf(permits[at].Content).Hex()
			}
			answers = append(answers, answer)
		case facts.Lapsed > 0:
			answers[slices.IndexFunc(answers, func(a PermitAnswer) bool { return a.Attempt == facts.Lapsed })].Lapsed = true
		}
	}
	return answers
}

// surroundings are what bears on any receipt, whether or not it asked the gate.
type surroundings struct {
	policies []PolicyVersion
	stops    []gatedb.Stop
	consents ConsentCount
}

func (s *Service) surroundings(
	ctx context.Context, tx *db.Tx, present ledger.Present, record *receipts.Record, counts func(listed.Line) bool,
) (around surroundings, err error) {
	kind := typeOf(present.Catalogue, record)
	if present.HasPolicies {
		if around.policies, err = policiesOf(ctx, tx, record, kind); err != nil {
			return around, err
		}
	}
	if present.HasConsents {
		if around.consents, err = s.countConsents(ctx, tx, record, kind, counts); err != nil {
			return around, err
		}
	}
	if !present.HasStops {
		return around, nil
	}
	around.stops, err = s.stopsOn(ctx, tx, actorOf(record).reaches()...)
	return around, err
}

func (s *Service) countConsents(
	ctx context.Context, tx *db.Tx, record *receipts.Record, kind string, counts func(listed.Line) bool,
) (count ConsentCount, err error) {
	var affected []listed.Person
	for _, line := range affectedOn(record) {
		if counts(line) {
			affected = append(affected, line.Person)
		}
	}
	theirs, err := s.consentsOf(ctx, tx, affected, kind)
	for _, rows := range theirs {
		if state := consentState(rows, tx.Now); state == ConsentInForce {
			count.InForce++
		} else if state == ConsentIsWithdrawn {
			count.Withdrawn++
		}
	}
	return count, err
}

func (s *surroundings) running(record *receipts.Record, text view.Text) *RunningJob {
	if len(s.stops)+s.consents.Withdrawn == 0 || !isRunning(record) {
		return nil
	}
	return new(jobOf(record, text))
}

// OwnDecisions is what someone on a receipt may see of what the gate decided.
type OwnDecisions struct {
	Granted  bool         // An authority on record covers it,
	ByPerson bool         // and a person granted that themselves.
	Consent  ConsentState // Their own, or empty.
	Policies []PolicyVersion
	Stopped  bool
	Running  *RunningJob
	Contents *Contents // Only for its approver.
}

// OwnDecisions reads it for one of a person's receipts.
func (s *Service) OwnDecisions(ctx context.Context, v people.Visitor, receipt string) (OwnDecisions, error) {
	return ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (own OwnDecisions, _ error) {
		record, err := s.people.Find(ctx, tx, v, receipt)
		if err != nil {
			return own, err
		}
		present, err := s.Ledger.Present(ctx, tx)
		if err != nil {
			return own, err
		}
		slots := v.Slots(&record)
		around, err := s.surroundings(ctx, tx, present, &record, func(line listed.Line) bool { return slices.Contains(slots, line.Slot) })
		if err != nil {
			return own, err
		}
		running := around.running(&record, view.OwnText(&record, slots, v.Language))
		own = OwnDecisions{Policies: around.policies, Stopped: len(around.stops) > 0, Running: running}
		if opening := &record.State.Opening; opening.Grant != nil && opening.HasAuthority {
			own.Granted, own.ByPerson = true, opening.Grant.ByPerson
		}
		if around.consents.Withdrawn > 0 {
			own.Consent = ConsentIsWithdrawn
		} else if around.consents.InForce > 0 {
			own.Consent = ConsentInForce
		}
		if !slices.ContainsFunc(view.OwnLines(&record, slots), func(line listed.Line) bool { return isApprover(&record, []string{line.Email}) }) {
			return own, nil
		}
		contents, err := s.contents(ctx, tx, &record)
		own.Contents = view.Own(contents)
		return own, err
	})
}
