package receipts

import (
	"slices"

	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// KindReadAgain is the event of a receipt being read again, because the catalogue has learned something since.
const KindReadAgain Kind = "read_again"

// Reread is a new reading of an earlier version's reply. That version keeps the reading which it was given.
type Reread struct {
	Version int `json:"version"`
	ReplyFacts
}

// ReadingOf is how a version's reply now reads. The words are nil if they were erased.
func (r *Record) ReadingOf(reply *Version) (*ReplyFacts, stored.Text[*ReplyReading]) {
	facts, words := r.readingOf(reply)
	return facts, stored.Of(words)
}

func (r *Record) readingOf(reply *Version) (*ReplyFacts, *ReplyReading) {
	for i := len(r.Versions) - 1; i >= reply.Number; i-- {
		later := &r.Versions[i]
		at := slices.IndexFunc(later.Facts.Rereads, func(again Reread) bool { return again.Version == reply.Number })
		if at >= 0 && later.content.Operational != nil {
			return &later.Facts.Rereads[at].ReplyFacts, &later.content.Operational.Rereads[at]
		} else if at >= 0 {
			return &later.Facts.Rereads[at].ReplyFacts, nil
		}
	}
	if reply.content.Operational == nil {
		return reply.Facts.Reply, nil
	}
	return reply.Facts.Reply, reply.content.Operational.Reply
}
