package receipts

import (
	"time"
)

// Imported is the reporter of an action that came from a file: an agent's word, with no key behind it.
var Imported = Reporter{Channel: ByAgent}

// IsImported reports whether the action came from a file.
func (r *Record) IsImported() bool { return r.Versions[0].Facts.By == Imported }

// OwnDate is when an imported action took place, by the word of its opening entry. It is zero for any other, and if the file did not say.
func (e *Entry) OwnDate() time.Time {
	if e.Facts.By != Imported || e.Facts.Opening == nil {
		return time.Time{}
	}
	return e.OccurredAt()
}

// TimeOf is the time to tell for a version: that of its recording, or for one that came in a file, the time that the file gave.
func (r *Record) TimeOf(version *Version) time.Time {
	if version.Facts.By == Imported {
		for _, stated := range []Instant{r.StatedTime(version.Number), r.StatedTime(1)} {
			if !stated.IsZero() {
				return stated.Time
			}
		}
	}
	return version.RecordedAt
}
