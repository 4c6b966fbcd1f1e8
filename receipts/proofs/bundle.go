package proofs

import (
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/journal/proof"
	"github.com/counterfoil-app/counterfoil/receipts"
	"github.com/counterfoil-app/counterfoil/receipts/doc"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

// Bundle proves one receipt, with the parts that the principal may see. If since is
// the size of a checkpoint that they saved, it also proves that the log continues it.
func (s *Service) Bundle(ctx context.Context, p access.Principal, name string, since int64) (*proof.Bundle, error) {
	var action id.Action
	var disclosure view.Disclosure
	bundle, err := ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) (*proof.Bundle, error) {
		row, err := s.Ledger.Find(ctx, tx, name)
		if err != nil {
			return nil, err
		}
		record, err := ledger.Load(ctx, tx, row.ID, ledger.WithoutAppendix)
		if err != nil {
			return nil, err
		}
		if err := ledger.Recognise(ctx, s.Ledger, tx, p, &record); err != nil {
			return nil, err
		}
		var visible bool
		if disclosure, visible = view.Disclose(p, &record); !visible {
			return nil, ledger.ErrNoSuchReceipt
		}
		action = record.ID
		return s.prove(ctx, tx, &record, disclosure, since, tlog.Hash{})
	})
	if err == nil && disclosure.Opened != (access.Opened{}) {
		err = s.Access.LogOpening(ctx, p, disclosure.Elevation, action, disclosure.Opened)
	}
	if err != nil {
		return nil, err
	}
	return bundle, nil
}

// Download is a person's own copy of a receipt, beside the proof that signs it.
type Download struct {
	readableCopy
	Proof *proof.Bundle `json:"proof"`
}

type readableCopy struct {
	Organisation string             `json:"organisation"`
	Language     say.Tag            `json:"language"`
	Receipt      view.PersonReceipt `json:"receipt"`
}

// Download proves a receipt to the person whose view of it this is. It discloses their own parts, and no shared part.
func (s *Service) Download(ctx context.Context, tenant access.Tenant, language say.Language, own view.PersonReceipt) (Download, error) {
	readable := readableCopy{tenant.Name, language.Tag(), own}
	digest, err := proof.CopyDigest(readable)
	if err != nil {
		return Download{}, err
	}
	bundle, err := ledger.Read(ctx, s.Ledger, tenant.ID, func(tx *db.Tx) (*proof.Bundle, error) {
		record, err := ledger.Load(ctx, tx, own.ID, ledger.WithoutAppendix)
		if err != nil {
			return nil, err
		}
		if err := ledger.Recognise(ctx, s.Ledger, tx, access.Principal{}, &record); err != nil {
			return nil, err
		}
		return s.prove(ctx, tx, &record, view.DiscloseOwn(&record, own.Provable), 0, digest)
	})
	return Download{readable, bundle}, err
}

// prove needs a snapshot, so that the record's last version is the latest at the head.
func (s *Service) prove(
	ctx context.Context, tx *db.Tx, record *receipts.Record, disclosure view.Disclosure, since int64, readable tlog.Hash,
) (*proof.Bundle, error) {
	at, err := s.beginSigning(ctx, tx)
	if err != nil {
		return nil, err
	}
	bundle, err := at.prove(ctx, tx, record, disclosure, readable)
	if err != nil {
		return nil, err
	}
	bundle.Consistency, err = proveConsistency(at.N, since, journal.Hashes(ctx, tx))
	return bundle, err
}

// signing is the checkpoint at which proofs are made, and when it was the head.
type signing struct {
	journal.SignedHead
	time time.Time
}

func (s *Service) beginSigning(ctx context.Context, tx *db.Tx) (signing, error) {
	head, err := journal.SignHead(ctx, tx, s.Keys)
	return signing{head, tx.Now}, err
}

func (at *signing) checkpoint() proof.Checkpoint {
	return proof.Checkpoint{Origin: at.Signer.Name(), Tree: at.Tree}
}

// prove leaves out the versions that were recorded after the checkpoint.
func (at *signing) prove(ctx context.Context, tx *db.Tx, record *receipts.Record, disclosure view.Disclosure, readable tlog.Hash) (*proof.Bundle, error) {
	latest := slices.IndexFunc(record.Versions, func(version receipts.Version) bool { return version.Position >= at.N })
	if latest < 0 {
		latest = len(record.Versions)
	}
	statement := proof.Statement{
		Checkpoint: at.checkpoint(), Subject: record.ID.UUID(), Reference: record.State.Opening.Reference, Latest: latest, Time: at.time, Copy: readable,
	}
	signed, err := at.Signer.Note(statement.Text())
	if err != nil {
		return nil, err
	}
	withAppendix := slices.ContainsFunc(disclosure.Versions, func(given view.Disclosed) bool { return given.Appendix })
	events, err := journal.ReadSubject(ctx, tx, record.ID.UUID(), withAppendix)
	if err != nil {
		return nil, err
	}
	bundle, hashes := &proof.Bundle{Format: proof.BundleFormat, Checkpoint: at.Checkpoint, Statement: signed}, journal.Hashes(ctx, tx)
	for i := range min(len(events), latest) {
		path, err := tlog.ProveRecord(at.N, events[i].Position, hashes)
		if err != nil {
			return nil, err
		}
		bundle.Events = append(bundle.Events, proof.Included{Event: disclose(&events[i], disclosure.Versions[i]), Inclusion: path})
	}
	return bundle, nil
}

func proveConsistency(size, since int64, hashes tlog.HashReader) (*proof.Consistency, error) {
	if since > size {
		return nil, fault.InvalidField("since",
			"That checkpoint counts more events than the log holds. If it is one of this log, the log has been cut.")
	}
	if since < 1 {
		return nil, nil //nolint:nilnil // Nothing was asked for.
	}
	path, err := tlog.ProveTree(size, since, hashes)
	return &proof.Consistency{Since: since, Path: path}, err
}

// disclose is the only way by which a stored part leaves the server.
func disclose(stored *journal.Stored, given view.Disclosed) proof.Event {
	if !jsontext.Value(stored.Envelope).IsValid() { // As text it can still be sent, and a verifier will name it as changed.
		return proof.NewEvent(&journal.Stored{Position: stored.Position, Envelope: doc.Text(string(stored.Envelope))}, journal.Parts{})
	}
	var parts journal.Parts
	if given.Summary {
		parts.Summary = stored.Parts.Summary
	}
	if given.Operational {
		parts.Operational = stored.Parts.Operational
	}
	if given.Appendix {
		parts.Appendix = stored.Parts.Appendix
	}
	for _, person := range stored.Parts.Personal {
		if _, found := slices.BinarySearch(given.Slots, person.Slot); found {
			parts.Personal = append(parts.Personal, person)
		}
	}
	return proof.NewEvent(stored, parts)
}
