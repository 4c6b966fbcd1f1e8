package personal

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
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

func TestNoLabelIsFilteredOut(t *testing.T) {
	for label, want := range labels {
		if got := KindOf("billing." + strings.ToUpper(label)); got != want {
			t.Errorf("%s labels %q, want %q", label, got, want)
		}
	}
}

func TestNumbersAreSparedOnlyThePatternsThatCannotMatch(t *testing.T) {
	pieces := []string{"0", "1", "8", "9", "12", "555", "0171", "4567", "12345678", "Z", " ", "-", ".", "(", ")"}
	random := rand.New(rand.NewPCG(3, 4))
	phones, ids := 0, 0
	for range 100_000 {
		var made strings.Builder
		for range 2 + random.IntN(6) {
			made.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := made.String()
		if countLeadingDigits(text) < 7 {
			continue
		}
		if number := national.FindString(text); len(digitsOf(number)) >= 9 && len(digitsOf(number)) <= 13 {
			if phones++; phoneIn(text) != number {
				t.Fatalf("the phone number in %q is missed", text)
			}
		}
		if id := socialSecurity.FindString(text) + spanishID.FindString(text); len(id) == len("078-05-1120") || strings.HasPrefix(id, "12345678") {
			if ids++; nationalIDIn(text) != id {
				t.Fatalf("the national id in %q is missed", text)
			}
		}
	}
	if phones == 0 || ids == 0 {
		t.Errorf("only %d phone numbers and %d ids were tried", phones, ids)
	}
}

// With a few people the filters rule out most words, and with thousands they are full.
func TestAFinderFindsEveryoneHoweverManyItKnows(t *testing.T) {
	syllables := []string{"ma", "Ri", "ko", "ß", "Łu", "é", "Ив", "ан", "田", "민", "7", "_"}
	random := rand.New(rand.NewPCG(5, 6))
	for _, count := range []int{1, 5, 3000} {
		var finder Finder
		spelled := make([]string, count)
		for who := range spelled {
			for range 3 {
				spelled[who] += syllables[random.IntN(len(syllables))]
			}
			spelled[who] += strconv.Itoa(who) + "@example.com"
			finder.Add(spelled[who], who)
		}
		for _, spelling := range spelled {
			for _, before := range []string{"", "to ", `a\n`, "a%20", "«"} {
				if got := finder.Replace(before+spelling+", hello", func(int, string) string { return "#" }); got != before+"#, hello" {
					t.Fatalf("among %d people, %q after %q becomes %q", count, spelling, before, got)
				}
			}
		}
	}
}
