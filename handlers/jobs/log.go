package jobs

import (
	"context"
	"log/slog"
	"strings"
)

// warningsOnly drops River's running commentary.
type warningsOnly struct{ slog.Handler }

func (w warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

// Handle also drops the errors of River's own statements that a stop has cut short, so that a clean stop alarms nobody.
func (w warningsOnly) Handle(ctx context.Context, record slog.Record) error {
	if ctx.Err() != nil {
		for attribute := range record.Attrs {
			if strings.HasSuffix(attribute.Value.String(), context.Canceled.Error()) {
				return nil
			}
		}
	}
	return w.Handler.Handle(ctx, record)
}
