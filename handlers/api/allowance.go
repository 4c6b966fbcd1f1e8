package api

import (
	"context"
	"io"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/counterfoil-app/counterfoil/access/fault"
)

// What one tenant may have in progress on one server.
const (
	mostRequestsAtOnce = 128
	mostBytesAtOnce    = 10 * mostBytes
)

// A refusal waits, so that a caller who ignores Retry-After cannot spend the server's time on them.
// It waits longer for a body that took longer to read.
const (
	shortestRefusal = 100 * time.Millisecond
	longestRefusal  = time.Second
	refusalPerByte  = 4 * time.Microsecond
)

// While a tenant is being refused, the requests that it does get in take turns, which leaves the
// processors to others. A turn weighs what its body does: for two cores, two actions or one batch.
const (
	floodMemory  = 2 * time.Second // Longer than Retry-After.
	turnPatience = 5 * time.Second
	lightestTurn = 16 << 10
	heaviestTurn = 32 << 10
	longestTurn  = 250 * time.Millisecond // A long poll or an export goes on without its turn.
)

var errFlooding = &fault.Error{
	Kind: fault.TooMany, RetryAfter: time.Second,
	Message: "Your organisation has too many requests in progress. Nothing in this one was recorded: send it again in a second.",
}

// allowance counts one tenant's work in progress. It bounds that and not a
// rate, so a tenant may go as fast as the server can answer.
type allowance struct {
	requests, bytes atomic.Int64
	overrun         atomic.Pointer[time.Time] // When it was last exceeded.
	turns           *semaphore.Weighted
}

func newAllowance() *allowance {
	return &allowance{turns: semaphore.NewWeighted(heaviestTurn * int64(max(1, runtime.GOMAXPROCS(0)/2)))}
}

// admit runs serve if there is room for the request.
func (a *allowance) admit(r *http.Request, serve func() error) error {
	if served, err := a.try(r, serve); served {
		return err
	}
	// A caller who is still sending would see a broken connection in place of the answer.
	read, _ := io.CopyN(io.Discard, r.Body, mostBytes)
	select {
	case <-time.After(min(shortestRefusal+time.Duration(read)*refusalPerByte, longestRefusal)):
	case <-r.Context().Done():
	}
	return errFlooding
}

func (a *allowance) try(r *http.Request, serve func() error) (served bool, err error) {
	size := min(max(r.ContentLength, 0), mostBytes)
	requests, bytes := a.requests.Add(1), a.bytes.Add(size)
	defer a.requests.Add(-1)
	defer a.bytes.Add(-size)
	if requests > mostRequestsAtOnce || bytes > mostBytesAtOnce {
		a.overrun.Store(new(time.Now()))
		return false, nil
	}
	if overrun := a.overrun.Load(); overrun != nil && time.Since(*overrun) < floodMemory {
		end, taken := a.takeTurn(r.Context(), size)
		if !taken {
			return false, nil
		}
		defer end()
	}
	if r.ContentLength < 0 {
		return a.meter(r, serve)
	}
	return true, serve()
}

// takeTurn waits for a turn. Once it ends, its place stays empty for half as long again.
func (a *allowance) takeTurn(ctx context.Context, size int64) (end func(), taken bool) {
	weight := min(max(size, lightestTurn), heaviestTurn)
	patience, cancel := context.WithTimeout(ctx, turnPatience)
	defer cancel()
	if a.turns.Acquire(patience, weight) != nil {
		return nil, false
	}
	began, release := time.Now(), time.AfterFunc(longestTurn, func() { a.turns.Release(weight) })
	return func() {
		if release.Stop() {
			release.Reset(time.Since(began) / 2)
		}
	}, true
}

func (a *allowance) meter(r *http.Request, serve func() error) (served bool, err error) {
	body := &meteredBody{ReadCloser: r.Body, allowance: a}
	r.Body = body
	defer func() {
		r.Body = body.ReadCloser
		a.bytes.Add(-body.counted)
	}()
	err = serve()
	return !body.refused, err
}

// meteredBody counts a body of unknown length as it arrives.
type meteredBody struct {
	io.ReadCloser
	allowance *allowance
	counted   int64
	refused   bool
}

func (b *meteredBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	// A body that is streamed past the usual limit is not kept in memory.
	more := min(int64(n), mostBytes-b.counted)
	b.counted += more
	if more > 0 && b.allowance.bytes.Add(more) > mostBytesAtOnce {
		b.refused = true
		return 0, errFlooding
	}
	return n, err
}
