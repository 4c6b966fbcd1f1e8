package gate

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/people"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// errNoSuchPolicy is the answer for a version that is missing, and for one that is not the reader's to see.
var errNoSuchPolicy = fault.New(fault.NotFound, "There is no such policy.")

// PolicyText is a policy as it is published.
type PolicyText struct {
	Name  string   `json:"name" required:"true" longest:"500" doc:"Publishing under a name again makes its next version."`
	Types []string `json:"types,omitzero" is:"code" longest:"500" most:"items" doc:"The types of action that it applies to. By default, all."`
	Text  string   `json:"text" required:"true" is:"lines" longest:"200000" doc:"In full. The people on a receipt can read the version that applied to it."`
}

// PolicyVersion names one version of a policy.
type PolicyVersion struct {
	ID          uuid.UUID `json:"id"`
	Name        string    `json:"name"`
	Version     int       `json:"version"`
	Types       []string  `json:"types,omitzero"`
	PublishedAt time.Time `json:"published_at"`
}

// Policy is one version, in full.
type Policy struct {
	PolicyVersion
	Text     string          `json:"text"`
	Versions []PolicyVersion `json:"versions,omitzero" doc:"All of them, newest first."`
}

func versionsOf(rows []gatedb.Policy) []PolicyVersion {
	versions := make([]PolicyVersion, len(rows))
	for i, row := range rows {
		versions[i] = PolicyVersion{row.ID, row.Title, int(row.Version), row.Types, row.PublishedAt.UTC()}
	}
	return versions
}

// PublishPolicy makes a policy's next version, unless nothing has changed.
func (s *Service) PublishPolicy(ctx context.Context, p access.Principal, text PolicyText) (published Policy, err error) {
	err = s.write(ctx, p, role.GrantAuthority, func(tx *ledger.Tx) error {
		var c input.Checker
		c.Check(&text)
		if checkTypes(&c, "types", &tx.Recorder().Catalogue, text.Types...); c.Err() != nil {
			return c.Err()
		}
		text = rewrite.All(text, tx.Recorder().Scrubber)
		earlier, err := gatedb.New(tx).ListPolicyVersions(ctx, tx.Tenant, receipts.Lower(text.Name))
		if len(earlier) > 0 {
			published, err = readPolicy(ctx, tx.Tx, earlier[0].ID.String())
		}
		if err != nil || published.Text == text.Text && slices.Equal(published.Types, text.Types) {
			return err
		}
		row := gatedb.InsertPolicyParams{
			TenantID: tx.Tenant, ID: id.New[uuid.UUID](), Name: receipts.Lower(text.Name), Title: text.Name, Version: int32(len(earlier) + 1),
			Types: append([]string{}, text.Types...), PublishedAt: tx.Now,
		}
		logged := event[PolicyText]{topic: TopicPolicy, subject: row.ID, kind: "published", by: tx.Author(p), words: &text}
		if row.Position, err = logged.append(ctx, tx); err != nil {
			return err
		}
		if err := gatedb.New(tx).InsertPolicy(ctx, row); err != nil {
			return err
		}
		published, err = readPolicy(ctx, tx.Tx, row.ID.String())
		return err
	})
	return published, err
}

func readPolicy(ctx context.Context, tx *db.Tx, name string) (Policy, error) {
	row, err := fetch(ctx, tx, name, errNoSuchPolicy, gatedb.New(tx).GetPolicy)
	if err != nil {
		return Policy{}, err
	}
	words, err := only(wordsOf[PolicyText](ctx, tx, []gatedb.Policy{row}, func(row gatedb.Policy) uuid.UUID { return row.ID }))
	if err != nil {
		return Policy{}, err
	}
	all, err := gatedb.New(tx).ListPolicyVersions(ctx, tx.Tenant, row.Name)
	return Policy{versionsOf([]gatedb.Policy{row})[0], view.Published(words).Text, versionsOf(all)}, err
}

// Policy reads one version by its id.
func (s *Service) Policy(ctx context.Context, p access.Principal, name string) (Policy, error) {
	return read(ctx, s, p, toReadGrounds(p), func(tx *db.Tx) (Policy, error) { return readPolicy(ctx, tx, name) })
}

// Policies lists the current version of each.
func (s *Service) Policies(ctx context.Context, p access.Principal) ([]PolicyVersion, error) {
	return read(ctx, s, p, toReadGrounds(p), func(tx *db.Tx) ([]PolicyVersion, error) {
		rows, err := gatedb.New(tx).ListPoliciesAt(ctx, tx.Tenant, math.MaxInt64)
		return versionsOf(rows), err
	})
}

// PoliciesIn lists the versions that now apply to a type of action.
func PoliciesIn(ctx context.Context, tx *db.Tx, actionType string) ([]PolicyVersion, error) {
	return policiesAt(ctx, tx, math.MaxInt64, actionType)
}

func policiesAt(ctx context.Context, tx *db.Tx, position int64, actionType string) ([]PolicyVersion, error) {
	rows, err := gatedb.New(tx).ListPoliciesAt(ctx, tx.Tenant, position)
	return versionsOf(slices.DeleteFunc(rows, func(row gatedb.Policy) bool {
		return len(row.Types) > 0 && !slices.Contains(row.Types, actionType)
	})), err
}

// policiesOf finds what applied at an action's latest permit, or else when it was recorded.
// The log's order tells, so a receipt stores nothing.
func policiesOf(ctx context.Context, tx *db.Tx, record *receipts.Record, actionType string) ([]PolicyVersion, error) {
	then := record.Last(func(v *receipts.Version) bool { return v.Kind == receipts.KindPermit || v.Number == 1 })
	return policiesAt(ctx, tx, then.Position, actionType)
}

// OwnPolicy reads a version that applied to one of a person's receipts.
func (s *Service) OwnPolicy(ctx context.Context, v people.Visitor, receipt, name string) (Policy, error) {
	own, err := s.OwnDecisions(ctx, v, receipt)
	if err != nil {
		return Policy{}, err
	}
	if !slices.ContainsFunc(own.Policies, func(applied PolicyVersion) bool { return applied.ID.String() == name }) {
		return Policy{}, errNoSuchPolicy
	}
	policy, err := ledger.Read(ctx, s.Ledger, v.Tenant.ID, func(tx *db.Tx) (Policy, error) { return readPolicy(ctx, tx, name) })
	policy.Versions = nil
	return policy, err
}
