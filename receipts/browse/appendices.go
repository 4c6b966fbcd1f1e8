package browse

import (
	"context"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// ElevationOver is the elevation that opens a record's appendix to a member, or zero.
func ElevationOver(p access.Principal, record *receipts.Record) (none id.Elevation) {
	if len(p.Elevations) == 0 {
		return none
	}
	if receipt, _ := view.For(p, record, view.Options{OpenAppendix: true}); receipt.Opened.Appendix {
		return receipt.Elevation
	}
	return none
}

// OpenAppendices keeps the records that an elevation covers, and logs that each was opened.
func (s *Service) OpenAppendices(ctx context.Context, p access.Principal, records []receipts.Record) (opened []receipts.Record, err error) {
	looks := map[id.Elevation][]access.Look{}
	for i := range records {
		if elevation := ElevationOver(p, &records[i]); !elevation.IsZero() {
			looks[elevation] = append(looks[elevation], access.Look{Action: records[i].ID, Opened: access.Opened{Appendix: true}})
			opened = append(opened, records[i])
		}
	}
	for elevation, under := range looks {
		if err := s.Access.LogOpenings(ctx, p, elevation, under); err != nil {
			return nil, err
		}
	}
	return opened, nil
}
