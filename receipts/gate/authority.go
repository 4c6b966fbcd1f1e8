package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// errNoSuchAuthority is the answer for an authority that is missing, and for one that is hidden.
var errNoSuchAuthority = fault.New(fault.NotFound, "There is no such authority.")

// granted is the words of an authority. They are zero once erased, and then allow nothing.
type granted struct {
	Grant
	By    receipts.Colleague `json:"granted_by"`
	Email string             `json:"email,omitzero"` // Of the granter, or of whoever made their key.
}

// authority is one that was granted, before any reader's view is applied.
type authority struct {
	gatedb.Authority
	granted
}

func authorityID(row gatedb.Authority) uuid.UUID { return row.ID }

// findAuthority takes an id or a reference, and returns nil if that names nothing.
func findAuthority(ctx context.Context, tx *db.Tx, name string) (*authority, error) {
	var row gatedb.Authority
	var err error
	if reference := id.Spelling(receipts.AuthorityPrefix, name); reference != "" {
		row, err = gatedb.New(tx).GetAuthorityByReference(ctx, tx.Tenant, reference)
	} else {
		row, err = fetch(ctx, tx, name, errNoSuchAuthority, gatedb.New(tx).GetAuthority)
	}
	if db.IsMissing(err) || fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	words, err := only(groundsOf[granted](ctx, tx, []gatedb.Authority{row}, authorityID))
	return &authority{row, words}, err
}

// authorityOf is the one that an action acts under, or nil.
func authorityOf(ctx context.Context, tx *db.Tx, record *receipts.Record) (*authority, error) {
	if grant := record.State.Opening.Grant; grant != nil {
		return findAuthority(ctx, tx, grant.ID.String())
	}
	return nil, nil
}

// lapses gives the reasons for which the authority allows nothing at this time.
func (a *authority) lapses(now time.Time) (against Reasons) {
	against.addIf(Revoked, a.RevokedAt != nil)
	against.addIf(Expired, !now.Before(a.ExpiresAt.Time))
	against.addIf(NotYet, now.Before(a.NotBefore.Time))
	return against
}

// judge is all that the authority has against terms, apart from the time and what has been spent.
func (a *authority) judge(catalogue *receipts.Catalogue, terms *receipts.Terms, statedType string, amountInDoubt bool) fit {
	found := a.fit(terms, statedType)
	movesMoney := catalogue.Type(terms.Type).Effect == receipts.MovesMoney
	found.reasons.addIf(NoAmount, a.hasSumLimit() && movesMoney && terms.Amount.IsZero())
	found.reasons.addIf(NoAmount, amountInDoubt && (a.hasSumLimit() || found.detail.limitsAmount()))
	return found
}

// Grant records an authority. Only a member's own act, and not a key's, is shown as a person's.
func (s *Service) Grant(ctx context.Context, p access.Principal, asked Grant) (made Authority, err error) {
	err = s.write(ctx, p, role.GrantAuthority, func(tx *ledger.Tx) error {
		grant, err := checkGrant(ctx, tx.Tx, &tx.Recorder().Catalogue, asked)
		if err != nil {
			return err
		}
		authority, err := grantOnce(ctx, tx, p, grant)
		if err == nil {
			made, err = s.authority(ctx, tx.Tx, p, authority.String())
		}
		return err
	})
	return made, err
}

func agentNames(ctx context.Context, tx *db.Tx) (agents []string, _ error) {
	keys, err := tx.ListKeys(ctx, tx.Tenant)
	for _, key := range keys {
		if key.RevokedAt == nil && key.Role == string(role.Agent) {
			agents = append(agents, key.Name)
		}
	}
	return agents, db.Doing("list the agents", err)
}

func checkGrant(ctx context.Context, tx *db.Tx, catalogue *receipts.Catalogue, asked Grant) (Grant, error) {
	agents, err := agentNames(ctx, tx)
	if err != nil {
		return asked, err
	}
	grant, err := asked.checked(catalogue, agents, tx.Now)
	if err != nil || grant.Approver == "" {
		return grant, err
	}
	owners, err := access.MembersWith(ctx, tx, role.Owner)
	if err == nil && !slices.ContainsFunc(owners, func(m access.Member) bool { return m.Addresses().Has(string(grant.Approver)) }) {
		err = fault.InvalidField("approver", "must be a member who has the owner role")
	}
	return grant, err
}

// grantOnce returns the authority that the same granter has already made under this operation id, or else makes one.
func grantOnce(ctx context.Context, tx *ledger.Tx, p access.Principal, grant Grant) (uuid.UUID, error) {
	row := gatedb.InsertAuthorityParams{
		TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Party: p.Party.UUID(), ByPerson: p.Key.IsZero(), GrantedAt: tx.Now,
	}
	row.Reference = string(referenceOf(receipts.AuthorityPrefix, row.ID))
	if grant.Standing {
		row.StandsUntil = &grant.ExpiresAt.Time
	}
	words := granted{rewrite.All(grant, tx.Recorder().Scrubber), signature(p), p.Email}
	if row.Operation = operationOf(tx, "grant", p, grant.OperationID); row.Operation != nil {
		if earlier, err := gatedb.New(tx).GetAuthorityByOperation(ctx, tx.Tenant, row.Operation); err == nil {
			return earlier.ID, checkRepeat(ctx, tx.Tx, earlier, &words.Grant)
		} else if !db.IsMissing(err) {
			return uuid.Nil, err
		}
	}
	logged := event[granted]{topic: TopicAuthority, subject: row.ID, kind: "granted", by: tx.Author(p), words: &words}
	if err := gatedb.New(tx).InsertAuthority(ctx, row); err != nil {
		return uuid.Nil, fmt.Errorf("save an authority: %w", err)
	}
	return row.ID, logged.log(ctx, tx)
}

// operationOf is the keyed hash of a caller's own id for what they make, or nil if they gave none.
func operationOf(tx *ledger.Tx, kind string, p access.Principal, operationID string) []byte {
	if operationID == "" {
		return nil
	}
	sum := tx.Recorder().Hasher.Sum(kind, string(signature(p)), operationID)
	return sum[:]
}

func checkRepeat(ctx context.Context, tx *db.Tx, earlier gatedb.Authority, again *Grant) error {
	first, err := only(groundsOf[granted](ctx, tx, []gatedb.Authority{earlier}, authorityID))
	if err != nil {
		return err
	}
	if same, err := sameWords(first.Grant, *again); err != nil || same {
		return err
	}
	return fault.New(fault.Conflict, "You have already sent this grant with other terms, and that made authority %s.", earlier.Reference)
}

// sameWords compares as the log would keep them.
func sameWords[Words any](first, again Words) (bool, error) {
	before, err := json.Marshal(first, receipts.Lenient)
	if err != nil {
		return false, err
	}
	after, err := json.Marshal(again, receipts.Lenient)
	return sameJSON(before, after), err
}

// Revoke ends an authority for good. A stop can be lifted.
func (s *Service) Revoke(ctx context.Context, p access.Principal, name, reason string) error {
	return s.write(ctx, p, role.GrantAuthority, func(tx *ledger.Tx) error {
		found, err := findAuthority(ctx, tx.Tx, name)
		if err != nil {
			return err
		}
		if found == nil {
			return errNoSuchAuthority
		}
		stated := StatedReason{reason}
		if err := input.Check(&stated); err != nil {
			return err
		}
		return found.revoke(ctx, tx, tx.Author(p), stated.Reason)
	})
}

func (a *authority) revoke(ctx context.Context, tx *ledger.Tx, by receipts.Author, reason string) error {
	if a.RevokedAt != nil {
		return nil
	}
	if err := gatedb.New(tx).RevokeAuthority(ctx, tx.Now, tx.Tenant, a.ID); err != nil {
		return err
	}
	return event[remark]{topic: TopicAuthority, subject: a.ID, kind: "revoked", by: by, words: remarked(reason)}.log(ctx, tx)
}

func (a *authority) facts() *receipts.GrantFacts {
	return &receipts.GrantFacts{ID: a.ID, Reference: id.Reference(a.Reference), ByPerson: a.ByPerson}
}
