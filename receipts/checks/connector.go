package checks

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/checks/readback"
)

// ConnectorID names a connector.
type ConnectorID = id.Of[Connector]

// Connector is a way to one provider's own records.
type Connector struct {
	ID   ConnectorID
	Name receipts.ConnectorName
	Settings
	PausedUntil time.Time // The provider has asked not to be called before then.

	secrets  Secrets
	isLocked bool // It has secrets, and this process has no master key to open them.
	sweep    sweepPlace
}

// Settings are all of a connector that an admin can read back.
type Settings struct {
	Kind    Kind   `json:"kind"`
	Profile string `json:"profile,omitzero"` // A ready-made one, for the kind http.
	Address string `json:"url,omitzero"`
	Account string `json:"account,omitzero"` // Twilio's account SID.
	User    string `json:"user,omitzero"`    // With one, the credential is its password. Without, a bearer token.
	Header  string `json:"header,omitzero"`  // A header of the provider's own for the credential.
	// Headers go with every call, such as Stripe-Account. They are not secret.
	Headers  map[string]string `json:"headers,omitzero"`
	OAuth    OAuth             `json:"oauth,omitzero"`
	OpenAPI  string            `json:"openapi,omitzero"`   // Where the service's OpenAPI document is: a whole address, or a path on its host.
	TestMode bool              `json:"test_mode,omitzero"` // It takes the provider's test records in place of its live ones.
	Mapping  Mapping           `json:"mapping,omitzero"`
	Reads    []readback.Read   `json:"reads,omitzero"`
}

// Secrets rest sealed, and are never shown again.
type Secrets struct {
	Credential   string `json:"credential,omitzero"`    // A token or a password. With OAuth, the client's secret.
	RefreshToken string `json:"refresh_token,omitzero"` // With OAuth, for a provider that gives no token for the client's secret alone.
	Signing      string `json:"signing,omitzero"`       // What webhooks are checked with.
}

// HasCredential reports whether a credential is saved.
func (c *Connector) HasCredential() bool { return c.secrets.Credential != "" }

// HasRefreshToken reports whether one is saved.
func (c *Connector) HasRefreshToken() bool { return c.secrets.RefreshToken != "" }

// Hears reports whether it takes webhooks.
func (c *Connector) Hears() bool { return c.Kind.TakesWebhooks() && c.secrets.Signing != "" }

// Asks reports whether it asks the provider.
func (c *Connector) Asks() bool {
	switch c.Kind {
	case Site, HTTP, MCP, SQL:
		return true
	case Generic:
		return c.Mapping.Path != ""
	default:
		return c.Kind.CanAsk() && (c.HasCredential() || c.HasRefreshToken())
	}
}

var (
	namePattern    = regexp.MustCompile(`^[\pL\pM\pN_.]{1,60}$`)
	accountPattern = regexp.MustCompile(`^AC[0-9a-fA-F]{32}$`)
	headerPattern  = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,60}$`)
	secretHeader   = regexp.MustCompile(`(?i)authorization|cookie|token|secret|password|api-?key`)
	secretPattern  = regexp.MustCompile(`^[ -~]*$`)
)

const longestSecret = 4096

// tidy gives each field its one spelling, and names everything that is wrong.
func (c *Connector) tidy() error {
	var problems fault.Fields
	if !c.Kind.Exists() {
		return fault.InvalidField("kind", "Choose a kind of connector: %s.", strings.Trim(fmt.Sprint(slices.Sorted(maps.Keys(dialects))), "[]"))
	}
	if c.Name = receipts.Code(c.Name); !namePattern.MatchString(string(c.Name)) {
		problems.Add("name", "Enter a name of up to 60 letters, digits and spaces, such as %s.", c.Kind)
	}
	c.Account, c.User, c.Header = strings.TrimSpace(c.Account), strings.TrimSpace(c.User), strings.TrimSpace(c.Header)
	if c.Kind == Generic {
		c.Mapping.tidy(&problems)
	}
	if c.Kind == SQL {
		c.checkDatabase(&problems)
	} else if c.Asks() {
		checkAddress(&problems, "url", c.Address)
	}
	c.tidyHeaders(&problems)
	c.OAuth.tidy(&problems, &c.secrets)
	c.tidyReadBack(&problems)
	switch {
	case c.Kind == Twilio && !accountPattern.MatchString(c.Account):
		problems.Add("account", "Enter the account SID: AC and 32 more characters.")
	case c.Header != "" && !headerPattern.MatchString(c.Header):
		problems.Add("header", "Enter only the header's name, such as X-Api-Key.")
	case len(c.User) > receipts.MostName || strings.Contains(c.User, ":"):
		problems.Add("user", "Enter the user name alone, without a colon or a password.")
	}
	c.checkSecrets(&problems)
	return problems.Err()
}

func checkAddress(problems *fault.Fields, field, typed string) {
	address, err := url.Parse(typed)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" || len(typed) > receipts.MostName:
		problems.Add(field, "Enter the whole address, beginning with https://.")
	case address.User != nil || strings.ContainsAny(typed, "?#"):
		problems.Add(field, "Leave passwords, and anything after ? or #, out of the address.")
	}
}

const mostHeaders = 20

// tidyHeaders refuses a credential among them, since they are shown and logged, and a header that could turn a read into something else.
func (c *Connector) tidyHeaders(problems *fault.Fields) {
	var tidy map[string]string
	for _, typed := range slices.Sorted(maps.Keys(c.Headers)) {
		name, value := http.CanonicalHeaderKey(strings.TrimSpace(typed)), strings.TrimSpace(c.Headers[typed])
		switch {
		case !headerPattern.MatchString(name) || !secretPattern.MatchString(value) || value == "" || len(value) > receipts.MostName:
			problems.Add("headers", "Give each header a name and a value, such as Stripe-Account = acct_1032D8.")
		case secretHeader.MatchString(name):
			problems.Add("headers", "%s holds a secret, and these headers are shown and logged. Enter it as the credential.", name)
		case strings.Contains(name, "Method") || name == "Host":
			problems.Add("headers", "%s could make a check do something other than read.", name)
		case tidy == nil:
			tidy = map[string]string{name: value}
		default:
			tidy[name] = value
		}
	}
	if c.Headers = tidy; len(tidy) > mostHeaders {
		problems.Add("headers", "List at most %d headers.", mostHeaders)
	}
}

func (c *Connector) checkSecrets(problems *fault.Fields) {
	switch {
	case !secretPattern.MatchString(c.secrets.Credential) || len(c.secrets.Credential) > longestSecret:
		problems.Add("credential", "Paste the credential as one line, exactly as the provider shows it.")
	case !secretPattern.MatchString(c.secrets.RefreshToken) || len(c.secrets.RefreshToken) > longestSecret:
		problems.Add("refresh_token", "Paste the refresh token as one line, exactly as the provider shows it.")
	case c.Kind == Stripe && strings.HasPrefix(c.secrets.Credential, "sk_live_"):
		problems.Add("credential", "This key can move money. Make a restricted key that can only read, which begins with rk_.")
	case c.Asks() || c.Hears():
	case c.Kind == SendGrid:
		problems.Add("signing", "Enter the verification key of the signed event webhook.")
	case c.Kind == Generic:
		problems.Add("path", "Say where a record is found, or enter a signing secret for webhooks.")
	default:
		problems.Add("credential", "Enter a credential that can only read.")
	}
	if c.Hears() && !c.signingKeyIsSound() {
		problems.Add("signing", "This is not a signing secret or verification key of that kind. Paste it exactly as the provider shows it.")
	}
}

// withSecrets takes what was typed, and keeps the rest of what was saved. A saved credential
// never follows an address to another place, or any admin could have it sent to themselves.
func (c *Connector) withSecrets(typed Secrets, saved *Connector) error {
	c.Profile, c.OAuth.TokenURL = receipts.Code(c.Profile), strings.TrimSpace(c.OAuth.TokenURL)
	c.Address = strings.TrimRight(cmp.Or(strings.TrimSpace(c.Address), c.Kind.UsualAddress(), c.ReadyMade().Address), "/")
	c.secrets = Secrets{
		Credential: strings.TrimSpace(typed.Credential), RefreshToken: strings.TrimSpace(typed.RefreshToken),
		Signing: strings.Join(strings.Fields(typed.Signing), ""),
	}
	if saved == nil {
		return nil
	}
	kept := saved.secrets
	if c.OAuth.TokenURL == "" {
		kept.RefreshToken = ""
	}
	switch hasMoved := c.Address != saved.Address || c.OAuth.TokenURL != saved.OAuth.TokenURL; {
	case hasMoved && c.secrets.Credential == "" && kept.Credential != "":
		return fault.InvalidField("credential", "The address has changed, so enter the credential again.")
	case hasMoved && c.secrets.RefreshToken == "" && kept.RefreshToken != "":
		return fault.InvalidField("refresh_token", "The address has changed, so enter the refresh token again.")
	}
	c.secrets = Secrets{
		Credential: cmp.Or(c.secrets.Credential, kept.Credential), RefreshToken: cmp.Or(c.secrets.RefreshToken, kept.RefreshToken),
		Signing: cmp.Or(c.secrets.Signing, kept.Signing),
	}
	return nil
}
