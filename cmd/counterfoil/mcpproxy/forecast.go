package mcpproxy

import (
	"bytes"
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/client"
	"github.com/counterfoil-app/counterfoil/receipts/replies"
	"github.com/counterfoil-app/counterfoil/receipts/scrub"
	"github.com/counterfoil-app/counterfoil/receipts/stored/recording"
)

const (
	refreshEvery = 2 * time.Second
	freshFor     = 3 * time.Second
	idleAfter    = 10 * time.Minute // A proxy with no call for this long stops asking.
)

// forecaster keeps the network off a call's path. A new receipt's status follows from the call, its reply and the tenant's
// catalogue, so the server's own code, run here on a fresh copy of the catalogue, gives the status that the server will give.
type forecaster struct {
	server  *client.Client
	latest  atomic.Pointer[snapshot] // Never nil. Until the server has answered, its catalogue is empty.
	lastUse atomic.Pointer[time.Time]
}

// snapshot is one copy of the catalogue.
type snapshot struct {
	text     []byte
	recorder *recording.Recorder
	asked    time.Time // Zero if the server could not be asked since.
}

func (s *snapshot) isFresh() bool { return time.Since(s.asked) <= freshFor }

func startForecaster(ctx context.Context, server *client.Client) *forecaster {
	f := &forecaster{server: server}
	f.latest.Store(&snapshot{recorder: &recording.Recorder{}})
	f.use()
	go func() {
		for ticks := time.Tick(refreshEvery); ; {
			if time.Since(*f.lastUse.Load()) < idleAfter {
				f.refresh(ctx)
			}
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	}()
	return f
}

func (f *forecaster) use() { f.lastUse.Store(new(time.Now())) }

// current waits for a new copy if the latest is stale. It is still stale if none can be had.
func (f *forecaster) current(ctx context.Context) *snapshot {
	if known := f.latest.Load(); known.isFresh() {
		return known
	}
	return f.refresh(ctx)
}

// refresh keeps the old copy, marked as stale, if it gets no new one. Each write then asks the server, which shows what is wrong.
func (f *forecaster) refresh(ctx context.Context) *snapshot {
	last := f.latest.Load()
	next, err := f.fetch(ctx, last)
	if err != nil {
		next = &snapshot{text: last.text, recorder: last.recorder}
		f.latest.CompareAndSwap(last, next)
		return next
	}
	f.latest.Store(next)
	return next
}

func (f *forecaster) fetch(ctx context.Context, last *snapshot) (_ *snapshot, err error) {
	ctx, cancel := context.WithTimeout(ctx, freshFor)
	defer cancel()
	fresh := &snapshot{asked: time.Now()}
	if fresh.text, err = f.server.Do(ctx, http.MethodGet, "/catalogue", nil); err != nil {
		return nil, err
	}
	if last.text != nil && bytes.Equal(last.text, fresh.text) {
		fresh.recorder = last.recorder
		return fresh, nil
	}
	// Nothing that this recorder hashes is kept, so its keys need not be the server's.
	fresh.recorder = &recording.Recorder{Scrubber: scrub.New(nil), Hasher: new(receipts.Hasher), HasLeft: func(string) bool { return false }}
	// A field that we do not know comes from a newer server, and might bear on the status.
	if err = json.Unmarshal(fresh.text, &fresh.recorder.Catalogue, json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	if fresh.recorder.Rules, err = replies.Compile(fresh.recorder.Catalogue.Rules); err != nil {
		return nil, err
	}
	return fresh, nil
}

// forecast reports false if the copy of the catalogue is missing or stale.
func (f *forecaster) forecast(action *client.Action, reply client.Reply) (receipts.Verdict, bool) {
	known := f.latest.Load()
	if !known.isFresh() {
		return receipts.Verdict{}, false
	}
	report := &receipts.Action{
		Type: action.Type, Request: action.Request, Events: []receipts.Event{{Kind: receipts.KindReply, Reply: new(replies.Reply(reply))}},
		Details: receipts.Details{OperationID: action.OperationID, Agent: receipts.Agent{Name: action.Agent.Name}},
	}
	report.Tool = receipts.Tool{Provider: action.Tool.Provider, Name: action.Tool.Name, ReadOnly: action.Tool.ReadOnly}
	if report.Check() != nil {
		return receipts.Verdict{}, false
	}
	filing, err := known.recorder.Open(report, receipts.Author{Reporter: receipts.Reporter{Channel: receipts.ByAgent}})
	var state receipts.State
	for i := range filing.Entries {
		state = state.Apply(filing.Entries[i].Facts)
	}
	return state.Verdict(), err == nil
}
