package personal

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The pieces are those that the patterns look for, so that a shortcut which hides a match is likely to meet one.
func TestShortcutsPassOverNothingThatWouldBeFound(t *testing.T) {
	pieces := slices.Concat(slices.Sorted(maps.Keys(labels)), slices.Sorted(maps.Keys(titles)), slices.Repeat([]string{
		"anna", "Anna", "schmidt", "is", "rue de la paix", "02079460958", "12345678z", "31926819", "de89370400440532013000", "078051120", "81a", "12",
	}, 20))
	joints := []string{"", "_", "_", " ", " ", ". ", "-", "/", "'"}
	random := rand.New(rand.NewPCG(1, 2))
	passed := map[Care]int{}
	for range 30_000 {
		var made strings.Builder
		for range 1 + random.IntN(3) {
			made.WriteString(pieces[random.IntN(len(pieces))] + joints[random.IntN(len(joints))])
		}
		text := strings.TrimRight(made.String(), " _")
		if got, want := scan(text), scanWords(text); !slices.Equal(got, want) {
			t.Fatalf("in %q the shortcut finds %v, and the whole scan %v", text, got, want)
		}
		for _, care := range []Care{ForReplies, ForRequests, ForNotes} {
			if !care.passesOver(text) {
				continue
			}
			passed[care]++
			whole := Mentions{Care: care}
			for reading := range Readings(text, 4*shortestEncoded) {
				whole.reading(reading)
			}
			if len(whole.Keys) > 0 {
				t.Fatalf("care %d passes over %q, which has %d keys", care, text, len(whole.Keys))
			}
		}
	}
	if passed[ForNotes] == 0 || passed[ForRequests] <= passed[ForNotes] || passed[ForReplies] <= passed[ForRequests] {
		t.Errorf("some shortcut was never taken: %v", passed)
	}
}
