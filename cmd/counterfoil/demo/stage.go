package demo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/standin"
	slack "github.com/counterfoil-app/counterfoil/receipts/slack/standin"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
	pages "github.com/counterfoil-app/counterfoil/web/demo"
	"github.com/counterfoil-app/counterfoil/web/mail/mailsink"
)

const day = 24 * time.Hour

// stage is what scenes work with. It keeps the first error, after which it calls
// the API no more, so that a scene reads as a script.
type stage struct {
	*app.Services
	ctx      context.Context
	clock    clock
	inbox    *mailsink.Sink
	provider *provider
	standIn  *standin.Provider
	slack    *slack.Workspace
	refunder key // The agent whose refunds the stand-in settles.

	slackPressedAt atomic.Int64 // How many messages the channel had at the last press.

	company, shop tenant
	front         pages.Front
	set           chan struct{} // Closed once the scenes are over. Nothing changes front after that.
	err           error
}

// tenant is an organisation with the keys that all scenes share.
type tenant struct {
	access.Tenant
	operator                 access.Principal
	verifier, owner, auditor key
}

// key is an API key's token.
type key string

func (s *stage) play(scenes []func(*stage)) error {
	defer close(s.set)
	defer http.DefaultClient.CloseIdleConnections()
	for _, scene := range scenes {
		scene(s)
		if s.clock.setBack(0); s.err != nil {
			return fmt.Errorf("set the demo up: %w", s.err)
		}
	}
	return nil
}

func (s *stage) check(err error) {
	if s.err == nil {
		s.err = err
	}
}

// newKey makes a key that stands alone, as one made on the command line does.
func (s *stage) newKey(t *tenant, name string, keyRole role.Role) key {
	_, token, err := s.Access.CreateKey(s.ctx, t.operator, name, keyRole)
	s.check(err)
	return key(token)
}

// record reports an action through the API.
func (s *stage) record(by key, action *receipts.Action) view.StatusLine {
	return s.post(by, "/api/v1/actions", action)
}

// report appends events through the API, a little apart.
func (s *stage) report(by key, on view.StatusLine, events ...receipts.Event) {
	for i := range events {
		s.clock.advance(2 * time.Minute)
		s.post(by, "/api/v1/actions/"+on.ID.String()+"/events", &events[i])
	}
}

func (s *stage) post(by key, path string, body any) (receipt view.StatusLine) {
	if s.err == nil {
		s.check(s.call(by, path, body, &receipt))
	}
	return receipt
}

func (s *stage) call(by key, path string, body any, receipt *view.StatusLine) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.PublicURL+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + string(by)}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		problem, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s answered %d: %s", path, response.StatusCode, problem)
	}
	return json.UnmarshalRead(response.Body, receipt)
}

// clock runs at the speed of real time, some way behind it. A tenant's log should not
// run backwards, so scenes must come to each tenant in order of time.
type clock struct{ behind atomic.Int64 }

func (c *clock) now() time.Time           { return time.Now().Add(-time.Duration(c.behind.Load())) }
func (c *clock) setBack(by time.Duration) { c.behind.Store(int64(by)) }
func (c *clock) advance(by time.Duration) { c.behind.Store(max(0, c.behind.Load()-int64(by))) }

func (s *stage) holder(token key) access.Principal {
	p, err := s.Access.AuthenticateKey(s.ctx, string(token))
	s.check(err)
	return p
}

func (s *stage) caseworker(t *tenant, name string) access.Principal {
	return s.holder(s.newKey(t, name, role.Staff))
}

// offer puts links on the front page.
func (s *stage) offer(links ...pages.Link) { s.front.More = append(s.front.More, links...) }
