package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/demo"
	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/db/embedded"
	"github.com/counterfoil-app/counterfoil/db/keyring"
)

type demoCommand struct {
	Listen string `help:"Loopback address to listen on (default: ${default})." default:"${listen}" placeholder:"ADDR"`
}

func (c *demoCommand) Run(ctx context.Context) (err error) {
	server.LimitMemory()
	listener, err := demo.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Run has closed it, if it got that far.
	postgres, err := embedded.StartTemporary(ctx, false)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, postgres.Stop()) }()
	return demo.Run(ctx, listener, postgres.URL(), keyring.Random(), func(address string) { fmt.Println(address) })
}
