package proofs

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Set proves many receipts at one checkpoint. The log only grows, so later transactions can prove each as it stood then.
type Set struct {
	Header  proof.SetHeader
	Listing proof.Listing // The caller adds each bundle that it writes.
	signing signing
	reader  access.Principal
}

// BeginSet signs the checkpoint of a set. The selection says how its receipts are chosen, and since is as for Bundle.
func (s *Service) BeginSet(ctx context.Context, p access.Principal, selection string, since int64) (*Set, error) {
	return db.Read(ctx, s.DB, p.Tenant.ID, func(tx *db.Tx) (*Set, error) {
		at, err := s.beginSigning(ctx, tx)
		if err != nil {
			return nil, err
		}
		consistency, err := proveConsistency(at.N, since, journal.Hashes(ctx, tx))
		if err != nil {
			return nil, err
		}
		return &Set{
			Header:  proof.SetHeader{Header: proof.Header{Format: proof.SetFormat, Checkpoint: at.Checkpoint}, Consistency: consistency},
			Listing: proof.Listing{Checkpoint: at.checkpoint(), Selection: selection, Time: at.time},
			signing: at, reader: p,
		}, nil
	})
}

// Prove gives a receipt's bundle, and what the caller must log before sending it. The bundle is nil for a receipt newer than the checkpoint.
func (set *Set) Prove(ctx context.Context, tx *db.Tx, record *receipts.Record) (*proof.Bundle, view.Disclosure, error) {
	disclosure, visible := view.Disclose(set.reader, record)
	if !visible || record.Versions[0].Position >= set.signing.N {
		return nil, view.Disclosure{}, nil
	}
	bundle, err := set.signing.prove(ctx, tx, record, disclosure, tlog.Hash{})
	return bundle, disclosure, err
}

// End signs the listing.
func (set *Set) End() (proof.SetEnd, error) {
	signed, err := set.signing.Signer.Note(set.Listing.Text())
	if err != nil {
		return proof.SetEnd{}, fmt.Errorf("sign a set's listing: %w", err)
	}
	return proof.SetEnd{Listing: signed}, nil
}

// ReadSince finds the size of a saved checkpoint in what somebody pasted: all of it, or its size alone. It is 0 if they gave none.
func ReadSince(typed string) (int64, error) {
	words := strings.Fields(strings.TrimPrefix(typed, "\ufeff"))
	if len(words) == 0 {
		return 0, nil
	}
	size := strings.ReplaceAll(strings.Join(words, ""), ",", "")
	if len(words) > 1 && strings.HasPrefix(words[0], "counterfoil/") {
		size = words[1]
	}
	since, err := strconv.ParseInt(size, 10, 64)
	if err != nil || since < 0 {
		return 0, fault.InvalidField("since", "Paste the whole checkpoint, which begins with “counterfoil/”, or the number on its second line.")
	}
	return since, nil
}
