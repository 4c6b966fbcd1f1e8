package webhooks

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/receipts/slack"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

const (
	sealsSlackOffers keyring.Purpose = "slack link offers"
	offerLasts                       = 15 * time.Minute
)

var errBadOffer = fault.New(fault.Invalid, "This link has expired, or is not whole. Press the button in Slack again for a new one.")

// SlackOffer is Slack's signed word on who pressed a button. Only that user is shown it, and a signed-in member says that it is them.
type SlackOffer struct {
	Endpoint uuid.UUID `json:"endpoint"`
	User     string    `json:"user"`
	UserName string    `json:"user_name"`
	Until    time.Time `json:"until"`
}

func (s *Service) linkAddress(tenant access.Tenant, e *Endpoint, press *slack.Press) (string, error) {
	offer, err := json.Marshal(&SlackOffer{Endpoint: e.ID, User: press.User, UserName: press.UserName, Until: s.DB.Now().Add(offerLasts)})
	return s.Access.ConsoleURL(tenant) + "/slack?offer=" + base64.RawURLEncoding.EncodeToString(s.Keys.Seal(tenant.ID, sealsSlackOffers, offer)), err
}

// ReadSlackOffer opens the offer in a link.
func (s *Service) ReadSlackOffer(p access.Principal, token string) (offer SlackOffer, _ error) {
	sealed, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil {
		return offer, errBadOffer
	}
	plain, err := s.Keys.Open(p.Tenant.ID, sealsSlackOffers, sealed)
	if err != nil || json.Unmarshal(plain, &offer) != nil || s.DB.Now().After(offer.Until) {
		return SlackOffer{}, errBadOffer
	}
	return offer, nil
}

// LinkSlack lets the offer's user decide in the member's name, in place of any earlier link of either.
func (s *Service) LinkSlack(ctx context.Context, p access.Principal, token string) error {
	offer, err := s.ReadSlackOffer(p, token)
	if err != nil {
		return err
	}
	return s.relink(ctx, p, offer.Endpoint, offer.User)
}

// UnlinkSlack ends the member's link to an endpoint's workspace.
func (s *Service) UnlinkSlack(ctx context.Context, p access.Principal, endpoint uuid.UUID) error {
	return s.relink(ctx, p, endpoint, "")
}

func (s *Service) relink(ctx context.Context, p access.Principal, endpoint uuid.UUID, user string) error {
	if err := p.Require(role.GrantAuthority); err != nil {
		return err
	}
	return s.Ledger.Write(ctx, p.Tenant.ID, func(tx *ledger.Tx) error {
		if _, err := s.lock(ctx, tx.Tx, endpoint); err != nil {
			return err
		}
		ended, err := webhooksdb.New(tx).DeleteSlackLinks(ctx, webhooksdb.DeleteSlackLinksParams{
			TenantID: tx.Tenant, Endpoint: endpoint, SlackUser: user, MemberID: p.Member,
		})
		if err != nil || ended == 0 && user == "" {
			return db.Doing("end a link to Slack", err)
		}
		if user == "" {
			return journal.AppendFacts(ctx, tx.Log, Topic, endpoint, "member_unlinked", journal.ByMember{By: p.Member})
		}
		link := webhooksdb.InsertSlackLinkParams{TenantID: tx.Tenant, Endpoint: endpoint, SlackUser: user, MemberID: p.Member}
		if err := webhooksdb.New(tx).InsertSlackLink(ctx, link); err != nil {
			return fmt.Errorf("save a link to Slack: %w", err)
		}
		return journal.AppendFacts(ctx, tx.Log, Topic, endpoint, "member_linked", journal.ByMember{By: p.Member})
	})
}

// SlackLink is how a member stands to one connected channel.
type SlackLink struct {
	Endpoint uuid.UUID
	Channel  string
	User     string // Empty if they have not linked an account.
}

// SlackLinks lists one for each channel.
func (s *Service) SlackLinks(ctx context.Context, p access.Principal) ([]SlackLink, error) {
	if err := p.Require(role.GrantAuthority); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (own []SlackLink, _ error) {
		all, err := s.slackEndpoints(ctx, tx)
		if err != nil {
			return nil, err
		}
		for _, e := range all {
			links, err := webhooksdb.New(tx).ListSlackLinks(ctx, tx.Tenant, e.ID)
			if err != nil {
				return nil, fmt.Errorf("list the links to Slack: %w", err)
			}
			link := SlackLink{Endpoint: e.ID, Channel: e.Channel}
			if at := slices.IndexFunc(links, func(link webhooksdb.ListSlackLinksRow) bool { return link.MemberID == p.Member }); at >= 0 {
				link.User = links[at].SlackUser
			}
			own = append(own, link)
		}
		return own, nil
	})
}
