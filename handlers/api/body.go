package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/receipts/intake"
)

const mostBytes = intake.MostBytes

var errTooLarge = fault.New(fault.TooLarge, "The request is larger than the limit of %d MB.", mostBytes>>20)

// readBody decodes a request's JSON.
func readBody[T any](c *call) (*T, error) {
	body, err := readBytes(c, c.Request().Body)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The body is not text.")
	}
	return decode[T](text)
}

// readBytes reads a request's body, or what it unpacks to, up to the limit.
func readBytes(c echo.Context, from io.ReadCloser) ([]byte, error) {
	length := c.Request().ContentLength
	if length > mostBytes {
		return nil, errTooLarge
	}
	body := bytes.NewBuffer(make([]byte, 0, min(length, 1<<20)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(c.Response().Writer, from, mostBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "The request ended before its body did.")
	}
	return body.Bytes(), nil
}

func decode[T any](text []byte) (*T, error) { return intake.Decode[T](text) }
