package rewrite_test

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/rewrite"
)

type code string

type step struct {
	Done  bool
	Title string
	Code  code
	Next  *step
}

type task struct {
	First   step
	Steps   []step
	Notes   [][]string
	Counts  []int
	Request doc.JSON
	None    []string
	Empty   []string
}

func newTask(text func(string) string) task {
	return task{
		First:   step{true, text("a"), "kept", &step{Title: text("b")}},
		Steps:   []step{{Title: text("c")}, {Title: text("d"), Next: &step{Title: text("e")}}},
		Notes:   [][]string{{text("f"), ""}, nil, {text("g")}},
		Counts:  []int{1, 2},
		Request: doc.JSON(`{"` + text("h") + `":["` + text("i") + `",1]}`),
		Empty:   []string{},
	}
}

func TestAllTextIsRewrittenInACopy(t *testing.T) {
	original := newTask(strings.ToLower)
	copied := rewrite.All(original, rewrite.EachString(strings.ToUpper))
	if want := newTask(strings.ToUpper); !reflect.DeepEqual(copied, want) {
		t.Errorf("got %+v, want %+v", copied, want)
	}
	copied.Counts[0], copied.First.Next.Done = 9, true
	if !reflect.DeepEqual(original, newTask(strings.ToLower)) {
		t.Errorf("the original became %+v", original)
	}
}

// Two at once, so that the race detector sees any write to what they share.
func TestAReaderSeesAllTextAndWritesNothing(t *testing.T) {
	shared := newTask(strings.ToLower)
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			var seen []string
			rewrite.Read(&shared,
				func(text string) { seen = append(seen, text) },
				func(value doc.JSON) { seen = append(seen, string(value)) },
			)
			if want := []string{"a", "b", "c", "d", "e", "f", "g", `{"h":["i",1]}`}; !slices.Equal(seen, want) {
				t.Errorf("saw %q, want %q", seen, want)
			}
		})
	}
	readers.Wait()
}
