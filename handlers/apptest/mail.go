package apptest

import (
	"context"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/web/mail"
	"github.com/counterfoil-app/counterfoil/web/mail/mailsink"
)

func (a *App) startMail() *mail.Sender {
	a.t.Helper()
	sink, err := mailsink.Start()
	must(a.t, err)
	a.t.Cleanup(sink.Close)
	a.Mail = sink
	return a.sender(sink.URL())
}

func (a *App) sender(smtpURL string) *mail.Sender {
	a.t.Helper()
	sender, err := mail.NewSender(smtpURL, "counterfoil@example.com")
	must(a.t, err)
	return sender
}

// SendMailThrough swaps the sink for another SMTP server. Call it before anything is mailed.
func (a *App) SendMailThrough(smtpURL string) *App {
	a.t.Helper()
	*a.Sender = *a.sender(smtpURL)
	return a
}

// NextMail waits for the next mail to an address.
func (a *App) NextMail(to string) mailsink.Message {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), 30*time.Second)
	defer cancel()
	message, err := a.Mail.Next(ctx, to)
	must(a.t, err)
	return message
}

// MailWith waits for a mail to an address that holds a text in its subject or body, and passes over the others.
func (a *App) MailWith(to, text string) mailsink.Message {
	a.t.Helper()
	for {
		if message := a.NextMail(to); strings.Contains(message.Subject+"\n"+message.Text, text) {
			return message
		}
	}
}
