package access

import (
	"context"
	"errors"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/ticket"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
)

const decisionLinkLifetime = 24 * time.Hour

var errDecisionLink = fault.New(fault.NotFound, "This link has expired, or is not one of ours. Sign in to see what is waiting.")

// decisionDoor opens one request and nothing else. It starts no session.
func decisionDoor(elevation id.Elevation) ticket.Door {
	return ticket.Door{Name: "elevation " + elevation.String()}
}

// askAdmins mails each other admin a link of their own, so that the log can say who decided.
func (s *Service) askAdmins(ctx context.Context, c *change, asker Principal, elevation id.Elevation) error {
	if !s.CanMail() {
		return nil
	}
	for _, admin := range c.roster.adminsBesides(c.by, c.Now) {
		token, err := decisionDoor(elevation).IssueLink(ctx, c.Tx, admin.ID.UUID(), decisionLinkLifetime)
		if err != nil {
			return err
		}
		link := s.ConsoleURL(asker.Tenant) + elevationsPath + "/" + elevation.String() + "/decide/" + token
		if err := s.outbox.Post(ctx, c.Tx, requestLetter(asker, admin, link)); err != nil {
			return err
		}
	}
	return nil
}

// PeekDecisionLink shows the request that a mailed link is for, and changes nothing.
// Once the request is no longer waiting, the link shows only what became of it.
func (s *Service) PeekDecisionLink(ctx context.Context, tenant Tenant, elevation id.Elevation, token string) (ElevationRequest, error) {
	admin, err := s.linkHolder(ctx, tenant, elevation, token)
	if err != nil {
		return ElevationRequest{}, err
	}
	request, err := s.GetElevation(ctx, admin, elevation)
	if request.State != ElevationAsked {
		request = ElevationRequest{State: request.State, Ends: request.Ends, Decided: request.Decided}
	}
	return request, err
}

// DecideByLink grants or declines a request in the name of the admin to whom the link was sent.
func (s *Service) DecideByLink(ctx context.Context, tenant Tenant, elevation id.Elevation, token string, decision ElevationState) error {
	admin, err := s.linkHolder(ctx, tenant, elevation, token)
	if err != nil {
		return err
	}
	if decision != ElevationGranted && decision != ElevationDeclined {
		return fault.New(fault.Invalid, "Press either Grant or Decline.")
	}
	return s.decide(ctx, admin, elevation, decision)
}

func (s *Service) linkHolder(ctx context.Context, tenant Tenant, elevation id.Elevation, token string) (Principal, error) {
	admin, err := db.Read(ctx, s.db, tenant.ID, func(tx *db.Tx) (Principal, error) {
		holder, err := decisionDoor(elevation).PeekLink(ctx, tx, token)
		if err != nil {
			return Principal{}, err
		}
		return memberPrincipal(ctx, tx, tenant, holder)
	})
	if errors.Is(err, ticket.ErrVoid) || err == nil && !admin.Roles.Can(role.GrantElevation) {
		return Principal{}, errDecisionLink
	}
	return admin, err
}
