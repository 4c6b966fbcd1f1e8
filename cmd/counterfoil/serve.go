package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/embedded"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/web/mail"
)

type serveCommand struct {
	storage
	Listen        string    `help:"Address to listen on (default: ${default})." default:"${listen}" placeholder:"ADDR"`
	PublicURL     origin    `help:"Where people reach the server (default: the listening address)." placeholder:"URL"`
	MasterKeyFile string    `help:"Made at the first start (default: master.key in the data folder)." placeholder:"FILE" type:"path"`
	SMTPURL       string    `help:"Send mail through smtp://[USER:PASSWORD@]HOST:PORT or smtps://…." name:"smtp-url" placeholder:"URL"`
	MailFrom      string    `help:"The sender of mail (default: counterfoil@ the public host)." placeholder:"EMAIL"`
	TrustedProxy  []network `help:"Believe X-Forwarded-For from these addresses." placeholder:"CIDR"`
	AllowNetwork  []network `help:"Let tenants' settings, such as connectors and webhooks, reach these private networks." placeholder:"CIDR"`
	MetricsListen string    `help:"Serve Prometheus metrics at /metrics on this address (default: nowhere)." placeholder:"ADDR"`
	LogFormat     string    `help:"text or json (default: ${default})." enum:"text,json" default:"text" placeholder:"FORMAT"`
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	if c.LogFormat == "json" {
		slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	}
	server.LimitMemory()
	// Whatever can be refused without a database is refused before one is made.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Run has closed it, if it got that far.
	var metrics net.Listener
	if c.MetricsListen != "" {
		if metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsListen); err != nil {
			return err
		}
		defer func() { _ = metrics.Close() }()
	}
	config := app.Config{
		PublicURL:      string(cmp.Or(c.PublicURL, originOf(listener))),
		TrustedProxies: prefixes(c.TrustedProxy), AllowedNetworks: prefixes(c.AllowNetwork),
	}
	if config.Sender, err = c.sender(config.PublicURL); err != nil {
		return err
	}

	databaseURL := c.DatabaseURL
	if databaseURL == "" {
		postgres, failure := embedded.Start(ctx, embedded.Options{Dir: c.DataDir, Durable: true})
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, postgres.Stop()) }()
		databaseURL = postgres.URL()
	}
	return c.serve(ctx, config, databaseURL, listener, metrics)
}

func (c *serveCommand) serve(ctx context.Context, config app.Config, databaseURL string, listener, metrics net.Listener) (err error) {
	if config.DB, err = db.Open(ctx, databaseURL, time.Now); err != nil {
		return err
	}
	defer config.DB.Close()

	if config.Keys, err = c.masterKey(ctx, config.DB, c.MasterKeyFile); err != nil {
		return err
	}
	built, err := server.New(ctx, config)
	if err != nil {
		return err
	}
	if metrics != nil {
		stop := built.ServeMetrics(metrics)
		defer func() { err = errors.Join(err, stop()) }()
		slog.InfoContext(ctx, "serving metrics", "listen", metrics.Addr().String())
	}
	slog.InfoContext(ctx, "serving", "listen", listener.Addr().String(), "url", config.PublicURL,
		"mail", config.Sender != nil, "pooler", config.DB.BehindPooler())
	defer slog.InfoContext(ctx, "stopped serving")
	return built.Run(ctx, listener)
}

func (c *serveCommand) sender(publicURL string) (*mail.Sender, error) {
	if c.SMTPURL == "" {
		return nil, nil
	}
	public, err := url.Parse(publicURL)
	if err != nil {
		return nil, err
	}
	host := public.Hostname()
	if net.ParseIP(host) != nil {
		host = "localhost"
	}
	return mail.NewSender(c.SMTPURL, cmp.Or(c.MailFrom, "Counterfoil <counterfoil@"+host+">"))
}

func (s storage) masterKeyPath(named string) string {
	return cmp.Or(named, filepath.Join(s.DataDir, "master.key"))
}

// masterKey makes a key only for a database that has none: a new file would be taken for the lost one.
func (s storage) masterKey(ctx context.Context, database *db.DB, file string) (*keyring.Keyring, error) {
	path := s.masterKeyPath(file)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		switch _, err := database.Directory().GetPublicURL(ctx); {
		case err == nil:
			return nil, fmt.Errorf("there is no file %s, and %w", path, keyring.ErrWrongKey)
		case !db.IsMissing(err):
			return nil, err
		}
		slog.InfoContext(ctx, "making the master key; back it up apart from the database", "file", path)
	}
	return keyring.Load(path)
}
