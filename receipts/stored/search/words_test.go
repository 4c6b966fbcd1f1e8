package search

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTheQuickWayForASCIIGivesTheWordsThatUnicodeDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ -~\n\t]{0,40}`).Draw(t, "text")
		quick, slow := slices.Collect(indexedWords(strings.ToLower(text))), slices.Collect(indexedWords(text+" é"))
		if !slices.Equal(append(quick, "e"), slow) {
			t.Fatalf("%q and %q", quick, slow)
		}
	})
}
