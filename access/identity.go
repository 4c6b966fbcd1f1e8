package access

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
)

// identity is what a provider vouches for.
type identity struct {
	issuer  string
	subject string
	email   string // Empty unless the provider has verified it.
	name    string
	groups  []string
}

// claims are a provider's statements, in a shape that we do not control.
type claims struct{ token, userInfo gjson.Result }

func readClaims(decode func(any) error) (gjson.Result, error) {
	var raw json.RawMessage // go-oidc decodes with the standard library.
	err := decode(&raw)
	return gjson.ParseBytes(raw), err
}

func (c *claims) lacks(configured Provider) bool {
	return !c.token.Get("email").Exists() || len(configured.GroupRoles) > 0 && !claim(c.token, configured.GroupsClaim).Exists()
}

// source is where a claim was made. An address and its verification must come from the same place.
func (c *claims) source(name string) gjson.Result {
	if claim(c.token, name).Exists() {
		return c.token
	}
	return c.userInfo
}

// claim finds a name that has dots in it (https://example.com/groups), or else a path (realm_access.roles).
func claim(in gjson.Result, name string) gjson.Result {
	if found := in.Get(gjson.Escape(name)); found.Exists() {
		return found
	}
	return in.Get(name)
}

func (c *claims) identity(configured Provider, subject string) (identity, error) {
	var wrong fault.Fields
	if readText(&wrong, "sub", subject, longestSetting) == "" || len(wrong) > 0 {
		return identity{}, errors.New("the ID token has no usable subject")
	}
	person := identity{issuer: configured.Issuer, subject: subject}
	if from := c.source("email"); from.Get("email_verified").String() == "true" { // Some providers send it as text.
		person.email, _ = ParseEmail(from.Get("email").String())
	}
	name := cmp.Or(c.source("name").Get("name").String(), c.source("preferred_username").Get("preferred_username").String())
	if name = readText(&wrong, "name", name, longestName); len(wrong) == 0 {
		person.name = name
	}
	for _, group := range claim(c.source(configured.GroupsClaim), configured.GroupsClaim).Array() {
		person.groups = append(person.groups, group.String())
	}
	return person, nil
}

// admit brings a member up to date with what the provider says, and starts their session if they hold a role.
func (s *Service) admit(ctx context.Context, tenant Tenant, person identity) (session Session, err error) {
	err = s.write(ctx, tenant, func(c *change) error {
		configured, err := loadProvider(ctx, c.Tx)
		if err != nil {
			return err
		}
		if configured.Issuer != person.issuer {
			return errStaleFlow
		}
		before, err := c.recognise(person)
		if err != nil {
			return err
		}
		member := c.withGroups(c.updated(before, person), configured, person.groups)
		admitted := len(member.RolesAt(c.Now)) > 0
		// A loss of roles is saved too, so that it reaches the member's other sessions and keys.
		if (admitted || before.IsPresent(c.Now)) && differs(before, member) {
			if err := c.saveMember(ctx, "identified", member); err != nil {
				return err
			}
		}
		if admitted {
			session, err = console.StartSession(ctx, c.Tx, member.ID.UUID())
		}
		return err
	})
	switch {
	case err != nil || session.Token != "":
		return session, err
	case person.email == "":
		return Session{}, fault.New(fault.Forbidden,
			"You have no role at %s, and your provider has not verified your address, so no invitation can be matched to you.", tenant.Name)
	default:
		return Session{}, fault.New(fault.Forbidden, "%s has no role at %s. Ask an admin there to invite you.", person.email, tenant.Name)
	}
}

// recognise finds a returning member by subject, and an invited one by verified address. A stranger is the zero Member.
func (c *change) recognise(person identity) (Member, error) {
	if known := c.roster.find(func(m Member) bool { return m.Issuer == person.issuer && m.subject == person.subject }); !known.ID.IsZero() {
		return known, nil
	}
	invited := c.roster.byEmail(person.email)
	if invited.Issuer == person.issuer {
		return Member{}, fault.New(fault.Forbidden,
			"%s belongs to another account at your provider. An admin can remove that member and invite you.", person.email)
	}
	return invited, nil
}

func (c *change) updated(member Member, person identity) Member {
	member.ID = cmp.Or(member.ID, id.New[id.Member]())
	member.Issuer, member.subject, member.Name = person.issuer, person.subject, cmp.Or(person.name, member.Name)
	if person.email != "" && c.roster.byEmail(person.email).ID.IsZero() {
		member.Email = person.email
	}
	return member
}

func differs(a, b Member) bool {
	return a.Issuer != b.Issuer || a.subject != b.subject || a.Email != b.Email || a.Name != b.Name ||
		!slices.Equal(a.groups, b.groups) || !slices.Equal(a.GroupRoles, b.GroupRoles)
}
