package api

import (
	"bytes"
	"errors"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

const mostBytes = imports.MostBytes

// signers is the share of providers and counterparties, who are known only once their signature has been checked.
const signers bodies.Share = "signers"

var errTooLarge = fault.New(fault.TooLarge, "The request is larger than the limit of %d MB.", mostBytes>>20)

// nameLimit puts a refusal for size into words.
func nameLimit(err error) error {
	if errors.Is(err, bodies.ErrTooLarge) {
		return errTooLarge
	}
	return err
}

// admitted is a body's bytes, once there is room to work on them.
func admitted(body *bodies.Body) ([]byte, error) {
	if body.Err != nil {
		return nil, nameLimit(body.Err)
	}
	return body.Bytes, body.Admit(bodies.WorkOn(body.Bytes))
}

// readText is a request's body in UTF-8.
func readText(c *call) ([]byte, error) {
	body, err := admitted(bodies.Of(c))
	if err != nil || bytes.HasPrefix(body, []byte("{")) { // It has no byte order mark, so it need not be copied.
		return body, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The body is not text.")
	}
	return text, nil
}

// readBody decodes a request's JSON.
func readBody[T any](c *call) (*T, error) {
	if c.mayOmitBody && c.Request().ContentLength == 0 {
		return new(T), nil
	}
	text, err := readText(c)
	if err != nil {
		return nil, err
	}
	return imports.Decode[T](text)
}

// signed gives a handler the body of a request that has no key, untouched, since its bytes are what is signed.
func (d *door) signed(most int64, tooLarge error, handle func(echo.Context, []byte) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		body := d.room.Receive(c, signers, most)
		defer body.Release()
		if errors.Is(body.Err, bodies.ErrTooLarge) {
			return tooLarge
		}
		text, err := admitted(body)
		if err != nil {
			return err
		}
		return handle(c, text)
	}
}
