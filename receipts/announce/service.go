// Package announce tells other systems what has changed.
//
// The tenant's log is the outbox: whatever is committed there will be announced, and
// nothing else is. Each endpoint follows it with a cursor, so a write does no work for one.
package announce

import (
	"net/http"

	"github.com/counterfoil-app/counterfoil/access/outbound"
	"github.com/counterfoil-app/counterfoil/receipts/office"
)

// Service holds the use cases.
type Service struct {
	*office.Office
	client *http.Client
}

// New makes a Service.
func New(shared *office.Office) *Service {
	return &Service{Office: shared, client: outbound.NewSender(shared.AllowedNetworks...)}
}
