package ledger

import (
	"slices"
	"testing"
)

func TestGroupsEvenOutAndKeepTheirOrder(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ arriving, want []int }{
		"a lone batch is one group":        {arriving: []int{100}, want: []int{100}},
		"a long one goes in slices":        {arriving: []int{600}, want: []int{256, 256, 88}},
		"a few are never split":            {arriving: []int{1, 8}, want: []int{1, 8}},
		"callers who come back are evened": {arriving: []int{1, 31, 1, 16, 16}, want: []int{1, 16, 16, 16, 16}},
	} {
		var q queue
		var sent, committed []*write
		var sizes []int
		for turn := 0; turn < len(test.arriving) || q.draining; turn++ {
			for i := 0; turn < len(test.arriving) && i < test.arriving[turn]; i++ {
				one := new(write)
				sent, q.waiting = append(sent, one), append(q.waiting, one)
			}
			if group := q.nextGroup(); group != nil {
				sizes, committed = append(sizes, len(group)), append(committed, group...)
			}
		}
		if !slices.Equal(sizes, test.want) || !slices.Equal(committed, sent) {
			t.Errorf("%s: the groups are of %v, want %v with every write in order", name, sizes, test.want)
		}
	}
}
