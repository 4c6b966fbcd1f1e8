package gate

import (
	"testing"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
)

func TestEveryOwnerIsAskedUnlessOneIsNamed(t *testing.T) {
	t.Parallel()
	withoutAddress := access.Member{ID: id.New[id.Member]()}
	owners := []access.Member{withoutAddress, {ID: id.New[id.Member](), Email: "owner@example.com"}}
	for approver, want := range map[string]int{"": 2, "stranger@example.com": 2, "owner@example.com": 1} {
		if asked := (&Asking{Approver: approver}).among(owners); len(asked) != want {
			t.Errorf("naming %q asks %d owners, want %d", approver, len(asked), want)
		}
	}
}
