package webhooks

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store/webhooksdb"
	"github.com/counterfoil-app/counterfoil/receipts/input"
	"github.com/counterfoil-app/counterfoil/receipts/slack"
)

// Overlap is how long a replaced secret goes on signing beside the new one.
const Overlap = 24 * time.Hour

const sealsEndpoints keyring.Purpose = "webhook endpoints"

const (
	longestName    = 60
	longestAddress = 2000
)

// Format is how an endpoint is spoken to.
type Format string

// The formats.
const (
	Webhook Format = "webhook" // Standard Webhooks.
	Chat    Format = "chat"    // A Slack-compatible address, for urgent items.
	Slack   Format = "slack"   // The tenant's own Slack app, for urgent items and approvals.
)

// Settings are what an admin chooses.
type Settings struct {
	Name    string `json:"name" required:"true" longest:"60" missing:"Name it after what receives it, in at most 60 characters."`
	Format  Format `json:"format" required:"true" enum:"webhook,chat,slack" missing:"Choose a webhook, a chat address or Slack."`
	Address string `json:"address"`
	Types   []Type `json:"types"`

	Channel string `json:"channel,omitzero"`
	SlackApp
}

// Endpoint is one address that is told of changes. Of the address, which may hold a token, only the host is shown again.
type Endpoint struct {
	ID           uuid.UUID
	Name, Host   string
	Format       Format
	Channel      string
	Types        []Type
	PausedFor    string // Empty while it is on.
	OverlapUntil time.Time

	sealed      sealed
	position    int64
	deliveredAt time.Time
}

type sealed struct {
	Settings
	Secret  string    `json:"secret,omitzero"`
	Retired []retired `json:"retired,omitzero"`
}

type retired struct {
	Secret string    `json:"secret"`
	Until  time.Time `json:"until"`
}

func (s *Service) open(row webhooksdb.Endpoint) (*Endpoint, error) {
	if s.Keys == nil {
		return nil, keyring.ErrAbsent
	}
	e := &Endpoint{ID: row.ID, PausedFor: row.PausedFor, position: row.Position, deliveredAt: row.DeliveredAt}
	plain, err := s.Keys.Open(row.TenantID, sealsEndpoints, row.Settings)
	if err != nil || json.Unmarshal(plain, &e.sealed) != nil {
		return nil, fmt.Errorf("endpoint %s is damaged", row.ID) // The decoder's own message may quote a secret.
	}
	e.Name, e.Format, e.Types, e.Host = e.sealed.Name, e.sealed.Format, e.sealed.Types, hostOf(e.sealed.Address)
	e.Channel = e.sealed.Channel
	for _, old := range e.sealed.Retired {
		e.OverlapUntil = old.Until
	}
	return e, nil
}

func (e *Endpoint) wants(t Type) bool { return slices.Contains(e.Types, t) }

// hostOf is empty for anything but a web address.
func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || parsed.Hostname() == "" {
		return ""
	}
	return parsed.Host
}

func (s *Settings) tidy() error {
	s.Name, s.Address = strings.Join(strings.Fields(input.Name(s.Name)), " "), strings.TrimSpace(s.Address)
	if s.Format == Slack {
		s.Name, s.Address = cmp.Or(s.Name, "Slack"), cmp.Or(s.Address, slack.UsualAddress)
	}
	wrong := input.Form(s).Fields
	if s.Format != Slack && (s.Channel != "" || s.SlackApp != (SlackApp{})) {
		wrong.Add("format", "Only the format slack has a channel, a token and a signing secret.")
	}
	if hostOf(s.Address) == "" || len(s.Address) > longestAddress {
		wrong.Add("address", "Give a whole address, such as https://example.com/hooks, of at most %d characters.", longestAddress)
	}
	for _, asked := range s.Types {
		if !slices.Contains(Types, asked) {
			wrong.Add("types", "There is no kind of change called %.60s. Choose from %s.", asked, strings.Trim(fmt.Sprint(Types), "[]"))
		}
	}
	s.Types = slices.DeleteFunc(slices.Clone(Types), func(t Type) bool { return !slices.Contains(s.Types, t) })
	switch {
	case s.Format == Chat:
		s.Types = []Type{Urgent}
	case s.Format == Slack:
		s.tidySlack(&wrong)
	case s.Format == Webhook && len(s.Types) == 0:
		wrong.Add("types", "Choose at least one kind of change.")
	}
	return wrong.Err()
}

// inPlaceOf tidies new settings for an endpoint, which keeps its format, and its address if they have none.
func (s *Settings) inPlaceOf(saved *Settings) (Settings, error) {
	next := *s
	next.Format, next.Address = saved.Format, cmp.Or(strings.TrimSpace(s.Address), saved.Address)
	next.keepApp(saved)
	err := next.tidy()
	return next, err
}

const secretPrefix = "whsec_"

func newSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

// rotate takes a new secret. Each earlier one signs until its own overlap ends, so pressing twice breaks no receiver.
func (s *sealed) rotate(now time.Time, secret string) {
	s.Retired = slices.DeleteFunc(s.Retired, func(old retired) bool { return !old.Until.After(now) })
	if s.Secret != "" {
		s.Retired = append(s.Retired, retired{s.Secret, now.Add(Overlap)})
	}
	s.Secret = secret
}

func (s *sealed) secrets(now time.Time) []string {
	secrets := []string{s.Secret}
	for _, old := range s.Retired {
		if old.Until.After(now) {
			secrets = append(secrets, old.Secret)
		}
	}
	return secrets
}
