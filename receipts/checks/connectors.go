package checks

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/db/store/checksdb"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/catalogue"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
)

// TopicConnector marks the changes to connectors in a tenant's log.
const TopicConnector journal.Topic = "connector"

const sealsSecrets keyring.Purpose = "connector secrets"

const mostConnectors = 100

var errNoSuchConnector = fault.New(fault.NotFound, "There is no such connector.")

// connectors are all of one tenant's.
type connectors []*Connector

func (all connectors) find(matches func(*Connector) bool) *Connector {
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return all[at]
	}
	return nil
}

func (all connectors) named(name receipts.ConnectorName) *Connector {
	return all.find(func(c *Connector) bool { return c.Name == name })
}

func (all connectors) withID(wanted ConnectorID) *Connector {
	return all.find(func(c *Connector) bool { return c.ID == wanted })
}

func (s *Service) loadConnectors(ctx context.Context, tx *db.Tx) (all connectors, err error) {
	rows, err := checksdb.New(tx).ListConnectors(ctx, tx.Tenant)
	if err != nil {
		return nil, fmt.Errorf("list the connectors: %w", err)
	}
	for _, row := range rows {
		c := &Connector{
			ID: ConnectorID(row.ID), Name: receipts.ConnectorName(row.Name), PausedUntil: row.PausedUntil,
			sweep: sweepPlace{from: row.SweptUntil, until: row.SweepEnd, cursor: row.SweepCursor},
		}
		if errors.Join(s.openSecrets(tx.Tenant, row.Secrets, c), json.Unmarshal(row.Settings, &c.Settings)) != nil {
			return nil, fmt.Errorf("connector %s is damaged", row.ID) // The decoder's own message may quote a secret.
		}
		c.Address = cmp.Or(c.Address, gjson.GetBytes(row.Settings, "address").Str) // As format 1 stored it.
		all = append(all, c)
	}
	return all, nil
}

// sealSecrets stores nothing for a connector that has none, so that a command can save one without the master key.
func (s *Service) sealSecrets(tenant id.Tenant, secrets Secrets) ([]byte, error) {
	if secrets == (Secrets{}) {
		return []byte{}, nil
	}
	if s.Keys == nil {
		return nil, keyring.ErrAbsent
	}
	plain, err := json.Marshal(&secrets)
	if err != nil {
		return nil, err
	}
	return s.Keys.Seal(tenant, sealsSecrets, plain), nil
}

func (s *Service) openSecrets(tenant id.Tenant, sealed []byte, into *Connector) error {
	if into.isLocked = len(sealed) > 0 && s.Keys == nil; len(sealed) == 0 || into.isLocked {
		return nil
	}
	plain, err := s.Keys.Open(tenant, sealsSecrets, sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, &into.secrets)
}

func (s *Service) readConnectors(ctx context.Context, tenant id.Tenant) (connectors, error) {
	return ledger.Read(ctx, s.Ledger, tenant, func(tx *db.Tx) (connectors, error) { return s.loadConnectors(ctx, tx) })
}

// Connectors lists them by name.
func (s *Service) Connectors(ctx context.Context, p access.Principal) ([]*Connector, error) {
	if err := p.Require(role.ManageSettings); err != nil {
		return nil, err
	}
	return s.readConnectors(ctx, p.Tenant.ID)
}

// SaveConnector adds a connector with its catalogue preset or, given an ID, changes one. A secret that is left empty stays as it was.
func (s *Service) SaveConnector(ctx context.Context, p access.Principal, c Connector, typed Secrets) (ConnectorID, error) {
	err := s.Access.WriteSettings(ctx, p, func(log *journal.Log) error {
		_, err := s.SaveConnectorIn(ctx, log, p, &c, typed)
		return err
	})
	return c.ID, err
}

// SaveConnectorIn is SaveConnector inside another change to the settings. It gives c its ID and its one spelling.
// If neither its settings nor its secrets differ from the saved ones, it writes nothing.
func (s *Service) SaveConnectorIn(ctx context.Context, log *journal.Log, p access.Principal, c *Connector, typed Secrets) (changed bool, _ error) {
	all, err := s.loadConnectors(ctx, log.Tx)
	if err != nil {
		return false, err
	}
	saved := all.withID(c.ID)
	if saved != nil && saved.isLocked {
		return false, keyring.ErrAbsent
	}
	if saved != nil {
		c.Name, c.Kind = saved.Name, saved.Kind // Agents and the catalogue know it by these.
	} else if !c.ID.IsZero() {
		return false, errNoSuchConnector
	}
	if err := c.withSecrets(typed, saved); err != nil {
		return false, err
	}
	if err := c.tidy(); err != nil {
		return false, err
	}
	if saved == nil {
		if err := admit(ctx, log, c, all); err != nil {
			return false, err
		}
	} else if c.secrets == saved.secrets && bytes.Equal(c.spelled(), saved.spelled()) {
		return false, nil
	}
	return true, s.storeConnector(ctx, log, p, c)
}

// spelled is the settings as they are stored. Equal settings are spelled alike.
func (s *Settings) spelled() []byte {
	encoded, _ := json.Marshal(s, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)) // They hold only text.
	return encoded
}

func admit(ctx context.Context, log *journal.Log, c *Connector, all connectors) error {
	if all.named(c.Name) != nil {
		return fault.InvalidField("name", "Another connector has this name.")
	}
	if len(all) >= mostConnectors {
		return fault.New(fault.Conflict, "You have reached the limit of %d connectors. Remove one first.", mostConnectors)
	}
	c.ID = id.New[ConnectorID]()
	return catalogue.Attach(ctx, log, c.Name, dialects[c.Kind].preset, c.Kind.ReadsBack())
}

func (s *Service) storeConnector(ctx context.Context, log *journal.Log, p access.Principal, c *Connector) error {
	sealed, err := s.sealSecrets(log.Tenant, c.secrets)
	if err != nil {
		return fmt.Errorf("seal a connector's secrets: %w", err)
	}
	err = checksdb.New(log).SaveConnector(ctx, checksdb.SaveConnectorParams{
		TenantID: log.Tenant, ID: c.ID.UUID(), Name: string(c.Name), Settings: c.spelled(),
		Secrets: sealed, Asks: c.Asks(), Now: log.Now,
	})
	if err != nil {
		return fmt.Errorf("save a connector: %w", err)
	}
	if err := s.closeBroken(ctx, log.Tx, c, checking, sweeping); err != nil {
		return err
	}
	return logConnector(ctx, log, p, c, "saved")
}

// RemoveConnector forgets a connector and its secrets. The evidence that it gave stays.
func (s *Service) RemoveConnector(ctx context.Context, p access.Principal, connector ConnectorID) error {
	return s.Access.WriteSettings(ctx, p, func(log *journal.Log) error { return s.RemoveConnectorIn(ctx, log, p, connector) })
}

// RemoveConnectorIn is RemoveConnector inside another change to the settings.
func (s *Service) RemoveConnectorIn(ctx context.Context, log *journal.Log, p access.Principal, connector ConnectorID) error {
	all, err := s.loadConnectors(ctx, log.Tx)
	if err != nil {
		return err
	}
	c := all.withID(connector)
	if c == nil {
		return errNoSuchConnector
	}
	if err := checksdb.New(log).DeleteConnector(ctx, log.Tenant, c.ID.UUID()); err != nil {
		return fmt.Errorf("remove a connector: %w", err)
	}
	if err := catalogue.Detach(ctx, log, c.Name); err != nil {
		return err
	}
	if err := s.closeBroken(ctx, log.Tx, c, checking, sweeping); err != nil {
		return err
	}
	return logConnector(ctx, log, p, c, "removed")
}

const sealsTypedSecrets keyring.Purpose = "secrets of a refused form"

// SealTyped lets a form that was refused carry its secrets, unreadable, until it is sent again.
func (s *Service) SealTyped(p access.Principal, typed Secrets) string {
	encoded, err := json.Marshal(typedBy{p.Member, typed})
	if err != nil || typed == (Secrets{}) {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(s.Keys.Seal(p.Tenant.ID, sealsTypedSecrets, encoded))
}

// WithSealed fills in the secrets that were not typed again from what SealTyped gave the same member.
func (s *Service) WithSealed(p access.Principal, typed Secrets, sealed string) Secrets {
	var earlier typedBy
	decoded, _ := base64.RawURLEncoding.DecodeString(sealed) // What cannot be decoded does not open.
	opened, err := s.Keys.Open(p.Tenant.ID, sealsTypedSecrets, decoded)
	if err != nil || json.Unmarshal(opened, &earlier) != nil || earlier.Member != p.Member {
		return typed
	}
	return Secrets{
		Credential: cmp.Or(typed.Credential, earlier.Credential), RefreshToken: cmp.Or(typed.RefreshToken, earlier.RefreshToken),
		Signing: cmp.Or(typed.Signing, earlier.Signing),
	}
}

type typedBy struct {
	Member id.Member `json:"member"`
	Secrets
}

func logConnector(ctx context.Context, log *journal.Log, p access.Principal, c *Connector, kind string) error {
	words := struct {
		Name     receipts.ConnectorName `json:"name"`
		Settings Settings               `json:"settings"`
	}{c.Name, c.Settings}
	return journal.RecordSetting(ctx, log, journal.Envelope{Topic: TopicConnector, Subject: c.ID.UUID(), Kind: kind}, p.Member, &words)
}
