package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// large times one receipt at the limit of people, steps or events, beside one of a tenth of that size.
func (o *options) large(ctx context.Context, r *rig) error {
	s, err := r.newFilledTenant(ctx)
	if err != nil {
		return err
	}
	for _, kind := range []struct {
		name   string
		size   int
		report func(size int) (whole []byte, parts [][]byte)
	}{{"people", receipts.MostAffected, newCrowd}, {"steps", receipts.MostSteps, newManifest}, {"events", receipts.MostEvents, newSaga}} {
		var took [2][]timing
		for i, size := range []int{kind.size / 10, kind.size} {
			for range o.Rounds {
				whole, parts := kind.report(size)
				round, err := r.timeReceipt(ctx, s, whole, parts)
				if err != nil {
					return err
				}
				took[i] = quickest(took[i], round)
			}
		}
		for i, small := range took[0] {
			big := took[1][i]
			fmt.Printf("%5d %-6s %-16s %v, %.1f× that of a tenth\n",
				kind.size, kind.name, big.name+":", big.Round(10*time.Microsecond), big.Seconds()/small.Seconds())
		}
	}
	return printPeakMemory()
}

type timing struct {
	name string
	time.Duration
}

func quickest(earlier, round []timing) []timing {
	for i := range earlier {
		round[i].Duration = min(round[i].Duration, earlier[i].Duration)
	}
	return round
}

type step struct {
	name string
	do   func() error
}

func timeSteps(steps ...step) (took []timing, _ error) {
	for _, step := range steps {
		start := time.Now()
		if err := step.do(); err != nil {
			return nil, fmt.Errorf("%s: %w", step.name, err)
		}
		took = append(took, timing{step.name, time.Since(start)})
	}
	return took, nil
}

func (r *rig) timeReceipt(ctx context.Context, s *filledTenant, whole []byte, parts [][]byte) ([]timing, error) {
	if err := r.signInToPortal(ctx, s.tenant, regular); err != nil {
		return nil, err
	}
	var reference string
	get := func(header http.Header, under, after string) func() error {
		return func() error {
			return send(ctx, http.MethodGet, under+reference+after, header, nil, http.StatusOK, io.Discard)
		}
	}
	return timeSteps(
		step{"record", func() error {
			answer, err := r.post(ctx, s.header(), "/actions", whole, http.StatusCreated)
			reference = answer.Get("reference").Str
			for batch := range slices.Chunk(parts, batchSize) {
				if err == nil {
					_, err = r.postBatch(ctx, s.tenant, batchOf(batch))
				}
			}
			return err
		}},
		step{"one more event", func() error {
			_, err := r.post(ctx, s.header(), "/actions/"+reference+"/events", []byte(`{"kind":"claim","done":false}`), http.StatusCreated)
			return err
		}},
		step{"read by API", get(s.header(), r.PublicURL+"/api/v1/actions/", "")},
		step{"proof", get(s.header(), r.PublicURL+"/api/v1/actions/", "/proof")},
		step{"console page", get(nil, r.Access.ConsoleURL(s.Tenant)+"/receipts/", "")},
		step{"portal page", get(nil, r.PublicURL+"/p/"+s.Slug+"/receipts/", "")},
	)
}
