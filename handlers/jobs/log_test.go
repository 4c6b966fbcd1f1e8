package jobs

import (
	"context"
	"log/slog"
	"strings"
	"testing"
)

func TestOnlyWhatAStopCutShortIsLeftOutOfTheLog(t *testing.T) {
	t.Parallel()
	var written strings.Builder
	logger := slog.New(warningsOnly{slog.NewTextHandler(&written, nil)})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	logger.ErrorContext(stopped, "cut short", "err", "context canceled")
	logger.ErrorContext(stopped, "failed while stopping", "err", "disk full")
	logger.ErrorContext(t.Context(), "failed while running", "err", "context canceled")
	if log := written.String(); strings.Contains(log, "cut short") || strings.Count(log, "failed while") != 2 {
		t.Errorf("the log has:\n%s", log)
	}
}
