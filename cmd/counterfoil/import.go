package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/handlers/app"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

type importCommand struct {
	storage
	tableFlags
	File          *os.File `arg:"" help:"A CSV or JSON file, or - for standard input."`
	Tenant        string   `help:"The tenant's slug." required:"" placeholder:"SLUG"`
	IssuerKey     []byte   `help:"The public key, in PEM, that signed the file's Agent Receipts." placeholder:"FILE" type:"filecontent"`
	MasterKeyFile string   `help:"The server's master key (default: master.key in the data folder)." placeholder:"FILE" type:"path"`
}

func (c *importCommand) Run(ctx context.Context) (err error) {
	defer func() { _ = c.File.Close() }() // It was only read.
	source := imports.Source{File: c.File}
	if source.Key, err = imports.ParseKey(string(c.IssuerKey)); err != nil {
		return fmt.Errorf("--issuer-%w", err)
	}
	return c.open(ctx, func(database *db.DB) error { return c.importInto(ctx, database, source) })
}

func (c *importCommand) importInto(ctx context.Context, database *db.DB, source imports.Source) error {

	product, err := c.build(ctx, database)
	if err != nil {
		return err
	}
	tenant, err := product.Access.TenantBySlug(ctx, c.Tenant)
	if err != nil {
		return err
	}
	file := bufio.NewReader(source.File)
	if imports.IsTable(file) {
		return c.importTable(ctx, product.Imports, access.Operator(tenant), file)
	}
	if c.Preview {
		return errors.New("--preview is for CSV, and this file is JSON; nothing was imported")
	}
	source.File = file
	return sumUp(product.Imports.Import(ctx, access.Operator(tenant), source, c.showProgress()))
}

func sumUp(totals imports.Totals, err error) error {
	fmt.Println(totals)
	switch {
	case err != nil || totals.Refused+totals.Doubted == 0:
		return err
	case totals == imports.Totals{Refused: totals.Refused}:
		return errors.New("nothing was imported: every record had a problem, which is named above")
	default:
		return errors.New("some records had problems, which are named above; the rest are in")
	}
}

// build makes the whole product, so that the inbox and the checks follow what is imported.
func (c *importCommand) build(ctx context.Context, database *db.DB) (*server.Server, error) {
	keys, err := c.masterKey(ctx, database, c.MasterKeyFile)
	if err != nil {
		return nil, err
	}
	lastServed, err := lastPublicURL(ctx, database)
	if err != nil {
		return nil, err
	}
	return server.New(ctx, app.Config{DB: database, Keys: keys, PublicURL: cmp.Or(lastServed, "http://"+defaultListen)})
}

// showProgress names each problem on standard error, and says once a second how far the import has got.
func (c *importCommand) showProgress() func(imports.Progress) {
	shown := time.Now()
	return func(progress imports.Progress) {
		for _, problem := range progress.Problems {
			fmt.Fprintf(os.Stderr, "%s: %s\n", problem.Place, strings.Map(harmless, problem.Message))
		}
		if time.Since(shown) < time.Second {
			return
		}
		read := fmt.Sprintf("%d MB", progress.BytesRead>>20)
		if file, err := c.File.Stat(); err == nil && file.Mode().IsRegular() && file.Size() > 0 {
			read = fmt.Sprintf("%d%%", min(100, 100*progress.BytesRead/file.Size()))
		}
		fmt.Fprintf(os.Stderr, "%s read: %s\n", read, progress.Totals)
		shown = time.Now()
	}
}
