//go:build peers

package imports_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts"
)

func TestPeerJavaScriptExportersSpansAreTaken(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	encodings := []string{"http", "proto"}
	for _, encoding := range encodings {
		if output, err := apptest.NodeScript(t, "testdata/exporter/export.js", encoding, s.URL+traces, s.token).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", encoding, err, output)
		}
	}
	got := s.byTool(s.agent, 4)
	for _, encoding := range encodings {
		s.wantParent(got[encoding+"-child"].Is(receipts.Accepted).Want(http.StatusOK, "node-agent", fmt.Sprintf(`{"charge":%q}`, encoding)),
			got[encoding+"-parent"].Is(receipts.Requested))
	}
	if strings.Contains(s.Database.Dump(t), "CANARY") {
		t.Error("a prompt was stored")
	}
}
