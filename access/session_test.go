package access_test

import (
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
)

func TestASessionOpensOnlyItsOwnTenant(t *testing.T) {
	f := newFixture(t)
	_, session := f.join("bo@example.com", role.Staff)
	other := f.withTenant("other").tenant
	relabelled := strings.Replace(session.Token, f.tenant.ID.String(), other.ID.String(), 1)
	for _, token := range []string{session.Token, relabelled, "", "."} {
		f.refused(errorOf(f.AuthenticateSession(f.ctx, other.Slug, token)), fault.Unauthenticated)
	}
	f.holds(session, role.Staff)
}
