package server_test

import (
	"math"
	"runtime/debug"
	"testing"

	"github.com/counterfoil-app/counterfoil/cmd/counterfoil/server"
	"github.com/counterfoil-app/counterfoil/handlers/bodies"
)

func TestTheHeapGrowsFreelyOnlyUnderALimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	for _, test := range []struct {
		limit, gogc     string
		read, wantLimit int64 // Read is what the runtime made of the limit when it started.
		wantPercent     int
	}{
		{"", "", math.MaxInt64, bodies.DefaultMemory, 1000},
		{"1GiB", "", 1 << 30, 1 << 30, 1000},
		{"off", "", math.MaxInt64, math.MaxInt64, 100},
		{"", "100", math.MaxInt64, bodies.DefaultMemory, 100},
	} {
		t.Setenv("GOMEMLIMIT", test.limit)
		t.Setenv("GOGC", test.gogc)
		debug.SetMemoryLimit(test.read)
		server.LimitMemory()
		if limit, percent := debug.SetMemoryLimit(-1), debug.SetGCPercent(100); limit != test.wantLimit || percent != test.wantPercent {
			t.Errorf("with GOMEMLIMIT=%q and GOGC=%q, the limit is %d and the growth %d%%", test.limit, test.gogc, limit, percent)
		}
	}
}
