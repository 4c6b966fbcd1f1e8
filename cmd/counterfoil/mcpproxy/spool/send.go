package spool

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/client"
)

const (
	sweepEvery  = 2 * time.Second
	sendTimeout = 20 * time.Second
	// A batch stops growing at either limit. With its largest possible last record, it is still under the server's 10 MB.
	batchRecords = 200
	batchBytes   = 1 << 20
)

func (s *Spool) run(ctx context.Context) {
	defer close(s.closed)
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for s.sweep(ctx); ; {
		select {
		case <-s.wake:
			s.flush(ctx)
		case <-ticker.C:
			s.flush(ctx)
			s.sweep(ctx)
		case <-s.closing:
			s.flush(ctx)
			s.sweep(ctx)
			return
		}
	}
}

// batch is records that are sent together.
type batch struct {
	records []*Record
	bytes   int
}

func (b *batch) add(r *Record) (full bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.released {
		b.records, b.bytes = append(b.records, r), b.bytes+r.size
	}
	return len(b.records) >= batchRecords || b.bytes >= batchBytes
}

// flush sends this process's own records.
func (s *Spool) flush(ctx context.Context) {
	s.mu.Lock()
	queue := s.queue
	s.queue = nil
	s.mu.Unlock()
	var b batch
	for i, r := range queue {
		if b.add(r) || i == len(queue)-1 {
			s.send(ctx, b.records)
			b = batch{}
		}
	}
}

// sweep sends what was left on disk, oldest first, until a sending fails.
func (s *Spool) sweep(ctx context.Context) {
	entries, _ := os.ReadDir(s.dir) // There is no folder before the first record.
	var b batch
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), extension) {
			continue
		}
		r, err := s.adopt(filepath.Join(s.dir, entry.Name()))
		if _, mayPass := errors.AsType[*fs.PathError](err); mayPass { // Such as too many open files.
			s.log.Warn("a record on disk cannot be read just now", "error", err)
		} else if err != nil {
			s.setAside(filepath.Join(s.dir, entry.Name()), err)
		}
		if r != nil && b.add(r) {
			if !s.send(ctx, b.records) {
				return
			}
			b = batch{}
		}
	}
	s.send(ctx, b.records)
}

func (s *Spool) send(ctx context.Context, records []*Record) bool {
	if len(records) == 0 {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	err := s.sendOpenings(ctx, records)
	for _, r := range records {
		if err == nil {
			err = s.sendEvents(ctx, r)
		}
	}
	if wasFailing := s.failing.Swap(err != nil); err != nil && !wasFailing {
		s.log.Warn("records are waiting on disk", "folder", s.dir, "error", err)
	}
	for _, r := range records {
		if r.settle(err != nil); err != nil {
			s.hold(r) // A sweep cannot take a record whose call is still open.
		}
	}
	return err == nil
}

func (s *Spool) sendOpenings(ctx context.Context, records []*Record) error {
	var actions []*client.Action
	var owners []*Record
	for _, r := range records {
		if action := r.opening(); action != nil {
			actions, owners = append(actions, action), append(owners, r)
		}
	}
	if actions == nil {
		return nil
	}
	results, err := s.server.RecordAll(ctx, actions)
	for i, result := range results {
		r := owners[i]
		r.mu.Lock()
		r.receipt = result.Receipt
		r.mu.Unlock()
		if result.Problem != nil {
			err = errors.Join(err, s.unlessHopeless(r, result.Problem))
		}
	}
	return err
}

func (s *Spool) sendEvents(ctx context.Context, r *Record) error {
	r.mu.Lock()
	receipt, events := r.receipt, r.later
	r.mu.Unlock()
	if receipt == nil {
		return nil
	}
	for _, event := range events {
		latest, err := s.server.Report(ctx, receipt.ID, event)
		if err != nil {
			return s.unlessHopeless(r, err)
		}
		r.mu.Lock()
		r.receipt, r.later = latest, r.later[1:]
		r.mu.Unlock()
	}
	return nil
}

// unlessHopeless sets aside a record that the server will never take, so that it does not hold up the rest.
func (s *Spool) unlessHopeless(r *Record, err error) error {
	problem, refused := errors.AsType[*client.Problem](err)
	if !refused || problem.Status != http.StatusUnprocessableEntity && problem.Status != http.StatusConflict {
		return err
	}
	r.mu.Lock()
	file, ended := r.file, r.ended
	r.mu.Unlock()
	if ended {
		if file != nil {
			s.setAside(file.Name(), err)
		}
		r.settle(true)
	}
	return nil
}

func (s *Spool) setAside(path string, cause error) {
	kept := path + ".refused"
	s.log.Error("a record cannot be sent, and is kept", "file", kept, "error", errors.Join(cause, os.Rename(path, kept)))
}
