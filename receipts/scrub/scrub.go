// Package scrub replaces secrets with markers such as [secret:1a2b3c4d5e6f] before
// anything is stored. The marker holds a keyed fingerprint, so equal secrets still
// match and different ones still differ. docs/secrets.md lists what is caught.
//
// Every recorded byte passes through here, so the rules are hand-written scanners that
// read forwards once and look only a bounded way around, and not regular expressions.
package scrub

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/counterfoil-app/counterfoil/receipts/doc"
)

const (
	markerPrefix    = "[secret:"
	fingerprintSize = 6
	markerLength    = len(markerPrefix) + 2*fingerprintSize + len("]")
	// maxPasses bounds the search for secrets that show only once a neighbour has been replaced.
	maxPasses = 6
)

// Scrubber replaces secrets. Scrubbing its own output changes nothing. It is safe for concurrent use.
type Scrubber struct{ key []byte }

// New returns a Scrubber whose fingerprints depend on key. Whoever has the key can test a guess at a secret.
func New(key []byte) *Scrubber { return &Scrubber{key: bytes.Clone(key)} }

// Text replaces the secrets in text.
func (s *Scrubber) Text(text string) string {
	scrubbed, _ := s.scrub(text, false)
	return scrubbed
}

// JSON replaces the secrets in value and leaves every other byte as it was.
// It returns value itself when there are none.
func (s *Scrubber) JSON(value doc.JSON) doc.JSON {
	if scrubbed, changed := s.scrub(value.Source(), true); changed {
		return doc.JSON(scrubbed)
	}
	return value
}

func (s *Scrubber) scrub(text string, isJSON bool) (scrubbed string, changed bool) {
	for range maxPasses {
		whole := scanner{text: text}
		if isJSON {
			whole.scanDocument()
		} else {
			whole.scanText(0)
		}
		if len(whole.found) == 0 {
			break
		}
		text, changed = s.replace(text, whole.found), true
	}
	return text, changed
}

func (s *Scrubber) replace(text string, found []finding) string {
	mac := hmac.New(sha256.New, s.key)
	out, sum, copied := make([]byte, 0, len(text)+markerLength), make([]byte, 0, sha256.Size), 0
	for _, finding := range disjoint(found) {
		mac.Reset()
		mac.Write([]byte(finding.secret))
		out = append(append(out, text[copied:finding.start]...), finding.quote+markerPrefix...)
		out = hex.AppendEncode(out, mac.Sum(sum)[:fingerprintSize])
		out = append(out, "]"+finding.quote...)
		copied = finding.end
	}
	return string(append(out, text[copied:]...))
}

// finding is a stretch of text to replace.
type finding struct {
	start, end int
	// secret is what is fingerprinted. It has no escapes, so every spelling of a secret gets one marker.
	secret string
	// quote goes on each side of a marker that replaces a JSON value other than a string.
	quote string
}

// disjoint sorts findings and folds each that overlaps another into the earlier one.
func disjoint(found []finding) []finding {
	slices.SortFunc(found, func(a, b finding) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	kept := found[:0]
	for _, next := range found {
		if last := len(kept) - 1; last >= 0 && next.start < kept[last].end {
			kept[last].end = max(kept[last].end, next.end)
		} else {
			kept = append(kept, next)
		}
	}
	return kept
}

func startsWithMarker(text string) bool {
	return len(text) >= markerLength && strings.HasPrefix(text, markerPrefix) &&
		skip(text, len(markerPrefix), hexDigit) == markerLength-1 && text[markerLength-1] == ']'
}
