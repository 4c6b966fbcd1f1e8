//go:build browser

package demo_test

import (
	"testing"

	"github.com/counterfoil-app/counterfoil/handlers/apptest/browser"
)

func TestBrowserDemo(t *testing.T) {
	t.Parallel()
	b := browser.New(t, start(t))
	b.Visit("demo-front", "/")
	b.Visit("demo-inbox", "/demo/inbox")
	b.Visit("demo-provider", "/t/larkfield/oidc/start")
	b.Press(".demo-cards a")
	b.Text(".sidebar")
}

func TestBrowserWatchesARefundSettle(t *testing.T) {
	t.Parallel()
	b := browser.New(t, start(t))
	b.Open("/")
	b.Press(`a[href="/demo/watch"]`)
	b.Check("demo-watch")
	b.Press("button.primary")
	b.Text(".receipt-header .badge:not(.tone-verified)")
	b.Text(".receipt-header .tone-verified")
}
