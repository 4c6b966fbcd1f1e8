package apptest

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Form makes a form from names and values in turn.
func Form(pairs ...string) url.Values {
	form := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		form.Add(pair[0], pair[1])
	}
	return form
}

// Upload posts a form with a file in one of its fields.
func (c *Client) Upload(path string, form url.Values, field, fileName, content string) *Page {
	c.t.Helper()
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	for name := range form {
		must(c.t, parts.WriteField(name, form.Get(name)))
	}
	file, err := parts.CreateFormFile(field, fileName)
	must(c.t, err)
	_, err = io.WriteString(file, content)
	must(c.t, errors.Join(err, parts.Close()))
	return c.With("Content-Type", parts.FormDataContentType()).Do(http.MethodPost, path, body.String())
}
