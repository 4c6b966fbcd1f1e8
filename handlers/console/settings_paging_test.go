package console_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

func TestMembersAndKeysComeInPages(t *testing.T) {
	t.Parallel()
	acme := apptest.New(t).Tenant("acme")
	for i := range 51 {
		acme.Invite(fmt.Sprintf("worker-%02d@acme.example", i), role.Staff)
		acme.API(fmt.Sprintf("worker-%02d", i), role.Agent)
	}
	for _, list := range []string{"members", "keys"} {
		acme.SignIn(acme.Admin).Get(acme.Path("/settings/"+list)).Want(http.StatusOK, "worker-48").Lacks("worker-50").
			Follow("More "+list).Want(http.StatusOK, "worker-50").Lacks("worker-48", "More "+list)
	}
}
