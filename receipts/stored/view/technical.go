package view

import (
	"encoding/base64"
	"time"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// Technical is the third layer: each request and reply as it came, and where each event lies in the log.
type Technical struct {
	ExternalID string     `json:"external_id,omitzero"`
	Events     []RawEvent `json:"events"`
}

// RawEvent is one event's appendix.
type RawEvent struct {
	Version    int               `json:"version"`
	Kind       receipts.Kind     `json:"kind"`
	RecordedAt time.Time         `json:"recorded_at"`
	ReporterID uuid.UUID         `json:"reporter_id,omitzero" doc:"The id of the key or the member."`
	Rules      int               `json:"rules_version"`
	ReadBy     receipts.Sentence `json:"read_by,omitzero" doc:"The rule that read the reply."`
	Position   int64             `json:"log_position"`
	LeafHash   receipts.Sentence `json:"leaf_hash"`
	receipts.Appendix
}

func (s *subject) technical() *Technical {
	technical := &Technical{ExternalID: s.known.ExternalID, Events: make([]RawEvent, len(s.Versions)-s.from)}
	for i := range technical.Events {
		version, event := &s.Versions[s.from+i], &technical.Events[i]
		*event = RawEvent{
			Version: version.Number, Kind: version.Kind, RecordedAt: version.RecordedAt, ReporterID: version.Facts.By.ID,
			Rules: version.Facts.Rules, Position: version.Position, LeafHash: receipts.Sentence(base64.StdEncoding.EncodeToString(version.LeafHash[:])),
		}
		if contentOf(version).Appendix != nil && version.Number > s.lastWithoutAppendix {
			event.Appendix = *contentOf(version).Appendix
		}
		if contentOf(version).Operational != nil && contentOf(version).Operational.Reply != nil {
			event.ReadBy = contentOf(version).Operational.Reply.Rule
		}
	}
	return technical
}

// What an abridged view keeps: the latest events, and of their appendices as many bytes, or else the last one alone.
const (
	abridgedEvents = 100
	abridgedBytes  = 256 << 10
)

// abridge reports whether it left anything out.
func (s *subject) abridge() bool {
	s.from = max(0, len(s.Versions)-abridgedEvents)
	for i, bytes := len(s.Versions)-1, 0; i >= s.from; i-- {
		version := &s.Versions[i]
		if bytes += contentOf(version).Appendix.Size(); version.AppendixUnread || bytes > abridgedBytes && i < len(s.Versions)-1 {
			s.lastWithoutAppendix = version.Number
			break
		}
	}
	return s.from+s.lastWithoutAppendix > 0
}
