package server

import (
	"math"
	"os"
	"runtime/debug"

	"github.com/counterfoil-app/counterfoil/handlers/bodies"
)

// LimitMemory sets the process's garbage collector up for a server, wherever the operator has not.
//
// A server keeps so little that by default it would collect every few dozen requests. So the heap may grow to many times
// what is in use, and the limit is what keeps a large one from doing so.
func LimitMemory() {
	const growthPercent = 1000
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(bodies.DefaultMemory)
	}
	if os.Getenv("GOGC") == "" && debug.SetMemoryLimit(-1) != math.MaxInt64 {
		debug.SetGCPercent(growthPercent)
	}
}
