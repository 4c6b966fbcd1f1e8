package gate

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/paging"
	"github.com/counterfoil-app/counterfoil/db/store/gatedb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/browse"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// AuthorityState says whether an authority can be used now.
type AuthorityState string

// The states of an authority.
const (
	AuthorityActive  AuthorityState = "active"
	AuthorityNotYet  AuthorityState = "not_yet_valid"
	AuthorityStopped AuthorityState = "stopped"
	AuthoritySpent   AuthorityState = "spent"
	AuthorityExpired AuthorityState = "expired"
	AuthorityRevoked AuthorityState = "revoked"
)

// Authority is an authority as one reader may see it.
type Authority struct {
	ID        uuid.UUID      `json:"id"`
	Reference id.Reference   `json:"reference"`
	State     AuthorityState `json:"state" enum:"active,not_yet_valid,stopped,spent,expired,revoked"`
	Grant
	ContentHashes []string  `json:"content_hashes,omitzero" doc:"For each of authorization_details: the hash of its exact request, or empty."`
	Withheld      bool      `json:"withheld,omitzero" doc:"Exact requests are only for the granter and the agents that it names."`
	Erased        bool      `json:"erased,omitzero"`
	GrantedBy     string    `json:"granted_by,omitzero"`
	ByPerson      bool      `json:"by_person" doc:"A person granted it themselves, and not through a key."`
	GrantedAt     time.Time `json:"granted_at"`
	RevokedAt     time.Time `json:"revoked_at,omitzero"`
	Revocation    Ending    `json:"revoked,omitzero" doc:"A list leaves it out."`
	Used          Usage     `json:"used"`
}

// Authority reads one by its id or reference. An agent can read those that name it.
func (s *Service) Authority(ctx context.Context, p access.Principal, name string) (Authority, error) {
	return read(ctx, s, p, toReadGrounds(p), func(tx *db.Tx) (Authority, error) { return s.authority(ctx, tx, p, name) })
}

func (s *Service) authority(ctx context.Context, tx *db.Tx, p access.Principal, name string) (Authority, error) {
	found, err := findAuthority(ctx, tx, name)
	if err != nil {
		return Authority{}, err
	}
	if found == nil || p.Roles.Has(role.Agent) && !found.names(keyOf(p)) {
		return Authority{}, errNoSuchAuthority
	}
	shown, err := only(s.showAuthorities(ctx, tx, p, []gatedb.Authority{found.Authority}))
	if err == nil && found.RevokedAt != nil {
		shown.Revocation, err = s.endingOf(ctx, tx, p, found.ID)
	}
	return shown, err
}

// Authorities lists them.
func (s *Service) Authorities(ctx context.Context, p access.Principal, cursor string) (paging.Page[Authority], error) {
	return read(ctx, s, p, role.BrowseReceipts, func(tx *db.Tx) (paging.Page[Authority], error) {
		list := func(before uuid.UUID, most int32) ([]gatedb.Authority, error) {
			return gatedb.New(tx).ListAuthorities(ctx, tx.Tenant, before, most)
		}
		return paging.Read(cursor, pageSize, list, authorityID, func(rows []gatedb.Authority) ([]Authority, error) { return s.showAuthorities(ctx, tx, p, rows) })
	})
}

// Uses lists the receipts of the latest actions that drew on an authority.
func (s *Service) Uses(ctx context.Context, p access.Principal, authority uuid.UUID) ([]view.Receipt, error) {
	return read(ctx, s, p, role.BrowseReceipts, func(tx *db.Tx) (lines []view.Receipt, _ error) {
		records, err := recordsUnder(ctx, tx, authority, uuid.Max)
		if err != nil {
			return nil, err
		}
		err = ledger.Recognise(ctx, s.Ledger, tx, p, records...)
		for _, record := range records {
			if line, visible := view.Line(p, new(record.Head()), say.English); visible {
				lines = append(lines, line)
			}
		}
		return lines, err
	})
}

func (s *Service) showAuthorities(ctx context.Context, tx *db.Tx, p access.Principal, rows []gatedb.Authority) ([]Authority, error) {
	words, err := wordsOf[granted](ctx, tx, rows, authorityID)
	if err != nil {
		return nil, err
	}
	all := make([]*authority, len(rows))
	for i, row := range rows {
		all[i] = &authority{row, stored.Codes(words[i])}
	}
	used, err := usages(ctx, tx, all...)
	if err != nil {
		return nil, err
	}
	reaches := make([]reach, len(rows))
	for i, row := range rows {
		reaches[i] = reach{AuthorityScope, row.ID.String()}
	}
	stops, err := s.stopsOn(ctx, tx, reaches...)
	if err != nil {
		return nil, err
	}
	masked, err := browse.Words(ctx, s.Ledger, tx, p, stored.All(words))
	if err != nil {
		return nil, err
	}
	shown, hasher := make([]Authority, len(rows)), s.Ledger.Terms(tx.Tenant).Hasher
	for i, row := range rows {
		a, target := all[i], AuthorityScope.target(hasher, row.ID.String())
		stopped := slices.ContainsFunc(stops, func(stop gatedb.Stop) bool { return hashOf(stop.Target) == target })
		isOwn := p.Party.UUID() == row.Party || p.Roles.Has(role.Agent) // An agent reads only those that name it.
		said, isExact := view.Exact(p, view.Requests, isOwn, words[i])
		if !isExact {
			said = masked[i].withoutRequests()
		}
		shown[i] = Authority{
			ID: row.ID, Reference: id.Reference(row.Reference), State: a.state(tx.Now, used[row.ID], stopped), Grant: said.Grant,
			Erased: said.Agent == "", GrantedBy: string(said.By), ByPerson: row.ByPerson, GrantedAt: row.GrantedAt.UTC(),
			RevokedAt: db.TimeOf(row.RevokedAt), Used: used[row.ID],
		}
		for detail := range said.Details {
			hash := stored.Ask(words[i], func(g granted) receipts.Fingerprint { return hasher.Content(g.Details[detail].Request) }).Hex()
			shown[i].ContentHashes, shown[i].Withheld = append(shown[i].ContentHashes, hash), shown[i].Withheld || !isExact && hash != ""
		}
	}
	return shown, nil
}

func (g granted) withoutRequests() granted {
	g.Details = slices.Clone(g.Details)
	for i := range g.Details {
		g.Details[i].Request = nil
	}
	return g
}

func (a *authority) state(now time.Time, used Usage, stopped bool) AuthorityState {
	switch lapses := a.lapses(now); {
	case lapses.has(Revoked):
		return AuthorityRevoked
	case a.MaxEffects != nil && used.Effects >= *a.MaxEffects, a.MaxAttempts != nil && used.Attempts >= *a.MaxAttempts,
		!a.TotalLimit.IsZero() && !sumIn(used.Total, a.TotalLimit.Currency).LessThan(valueOf(a.TotalLimit)):
		return AuthoritySpent
	case lapses.has(Expired):
		return AuthorityExpired
	case stopped:
		return AuthorityStopped
	case lapses.has(NotYet):
		return AuthorityNotYet
	default:
		return AuthorityActive
	}
}
