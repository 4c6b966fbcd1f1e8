package commitments_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/counterfoil-app/counterfoil/handlers/apptest"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
)

// wire is a mail server that keeps each message as it came.
type wire chan []byte

func (w wire) NewSession(*smtp.Conn) (smtp.Session, error) { return w, nil }
func (wire) Reset()                                        {}
func (wire) Logout() error                                 { return nil }
func (wire) Mail(string, *smtp.MailOptions) error          { return nil }
func (wire) Rcpt(string, *smtp.RcptOptions) error          { return nil }

func (w wire) Data(data io.Reader) error {
	raw, err := io.ReadAll(data)
	w <- raw
	return err
}

// attachment waits for a message with a file, and decodes that.
func (w wire) attachment(t *testing.T) (name string, content []byte) {
	t.Helper()
	for {
		select {
		case <-time.After(time.Minute):
			t.Fatal("no mail with an attachment came")
		case raw := <-w:
			message, err := mail.ReadMessage(bytes.NewReader(raw))
			must(t, err)
			_, params, _ := mime.ParseMediaType(message.Header.Get("Content-Type"))
			parts := multipart.NewReader(message.Body, params["boundary"])
			for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
				if part.FileName() != "" {
					content, err = io.ReadAll(base64.NewDecoder(base64.StdEncoding, part))
					must(t, err)
					return part.FileName(), content
				}
			}
		}
	}
}

func TestTheAttachmentArrivesAsTheBytesThatWereHashed(t *testing.T) {
	t.Parallel()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	arrived := make(wire, 10)
	server := smtp.NewServer(arrived)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })

	f := firmOn(t, apptest.New(t).SendMailThrough("smtp://"+listener.Addr().String()), "buyer")
	must(t, f.Commitments.Register(t.Context(), f.owner, commitments.Counterparty{Name: "Partner", Email: "sales@partner.example"}))
	s := f.draft(f.terms(4000, `,"cancellation":{"conditions":"Письменно <&>\n.\nor = by post"}`)).do("propose").ready().do("send")
	if name, content := arrived.attachment(t); name != "terms.json" || fmt.Sprintf("%x", sha256.Sum256(content)) != string(s.read().TermsHash) {
		t.Errorf("%s holds %s", name, content)
	}
}
