package outbound

import (
	"net/http"
	"net/netip"
	"strconv"
	"time"
)

// NewSender is NewClient for posting. It follows no redirect, which would turn
// the POST into a GET that passes for a delivery, or take a signed body elsewhere.
func NewSender(allowed ...netip.Prefix) *http.Client {
	client := NewClient(allowed...)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client
}

// RetryAfter reads that header, which gives either seconds or a date.
func RetryAfter(header string, now time.Time) (wait time.Duration, ok bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if until, err := http.ParseTime(header); err == nil {
		return until.Sub(now), true
	}
	return 0, false
}
