package cases

import (
	"errors"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/fault"
	"github.com/counterfoil-app/counterfoil/db/id"
)

// ErrMovedOn is in the refusal of a decision on a case that has had news since its version was read.
var ErrMovedOn = errors.New("a case has moved on")

// movedOn names the case, so that it can be left out of a decision on many.
func (f *storedCase) movedOn() error {
	news := "it was decided or appealed, or the person wrote again. Read it again before you decide, or leave it out"
	if f.state() == Withdrawn {
		news = "the person has withdrawn it. Leave it out"
	}
	return staleError{fault.New(fault.Conflict, "%s has moved on since you read it: %s.", f.Reference, news)}
}

type staleError struct{ error }

func (e staleError) Unwrap() []error { return []error{e.error, ErrMovedOn} }

// checkSeen lets staff's own steps and reminders pass. Without a version, only a first decision can be meant.
func (f *storedCase) checkSeen(version int) error {
	isNews := func(s pastStep) bool { return s.move.IsPersons() || s.move == Ruling }
	switch {
	case version == 0 && f.state().IsAppeal():
		return fault.New(fault.Conflict, "%s is under appeal. To decide that, give the version of the case that you read.", f.Reference)
	case version < 0 || version > len(f.steps), version > 0 && slices.ContainsFunc(f.steps[version:], isNews):
		return f.movedOn()
	default:
		return nil
	}
}

func (d *Decision) checkSeen(batch []*storedCase) error {
	if len(d.CaseVersions) == 0 {
		d.CaseVersions = make([]int, len(d.Cases))
	}
	if len(d.CaseVersions) != len(d.Cases) {
		return fault.InvalidField("case_versions", "Give one version for each case, in the same order.")
	}
	for _, f := range batch {
		named := slices.IndexFunc(d.Cases, func(typed string) bool { return id.Spelling(referencePrefix, typed) == f.Reference })
		if err := f.checkSeen(d.CaseVersions[named]); err != nil {
			return err
		}
	}
	return nil
}
