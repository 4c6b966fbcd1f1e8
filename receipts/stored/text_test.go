package stored_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

type code string

type order struct {
	Scope   code
	Days    int
	Reason  string
	Request doc.JSON
	Others  []*order
}

var closed = stored.Of(order{"task", 3, "canary", doc.JSON(`{"canary":1}`), []*order{{Reason: "canary"}}})

func TestStoredTextIsNeitherPrintedNorEncoded(t *testing.T) {
	answer := struct{ Words stored.Text[order] }{closed}
	if printed := fmt.Sprintf("%v %+v %#v %s %q", answer, answer, answer, closed, &closed); strings.Contains(printed, "canary") {
		t.Errorf("it prints as %s", printed)
	}
	if encoded, err := json.Marshal(answer); err == nil {
		t.Errorf("it encodes as %s", encoded)
	}
}

func TestCodesLeaveOutFreeTextAtEveryDepth(t *testing.T) {
	if codes := stored.Codes(closed); codes.Scope != "task" || codes.Days != 3 || codes.Reason != "" || codes.Request != nil || codes.Others[0].Reason != "" {
		t.Errorf("the codes are %+v", codes)
	}
	if !stored.Ask(closed, func(o order) bool { return o.Others[0].Reason == "canary" }) {
		t.Error("taking the codes changed the text")
	}
}
