package receipts

import (
	"cmp"
	"time"

	"github.com/counterfoil-app/counterfoil/receipts/stored"
)

// Colleague is a member or a key, by the name that their colleagues know. Like a code it is left as it is, since it is no secret from them.
type Colleague string

// Owner is somebody who answers for an action, or for a part of it, as the shared parts write them.
type Owner struct{ named string }

// Named is the owner with a placeholder, for a view to restore.
func (o Owner) Named() stored.Text[string] { return stored.Of(o.named) }

// AddressOf is an owner's address in lower case. Those who answer for an action are no secret from their colleagues.
func (r *Record) AddressOf(owner Owner) string {
	if owner.named == "" { // Callers ask it of each version, and most name nobody.
		return ""
	}
	return Lower(r.roster().RealValues()(owner.named))
}

// OwnerAddress is that of whoever answers for the action as a whole.
func (r *Record) OwnerAddress() string { return r.AddressOf(Owner{r.particulars().Owner}) }

// FinancialOwnerAddress is that of whoever answers for its money.
func (r *Record) FinancialOwnerAddress() string {
	return r.AddressOf(Owner{r.particulars().Responsible.Financial})
}

// Owner is whom the event gives a question or a remedy to, or whose item a decision in the inbox was about.
func (e *Entry) Owner() Owner {
	if e.content.Operational == nil {
		return Owner{}
	}
	return Owner{e.content.Operational.Owner}
}

// SetOwner names someone who is on the record already, in an entry that has been concealed.
func (e *Entry) SetOwner(owner Owner, due time.Time) {
	e.content.Operational.Owner, e.content.Operational.Due = owner.named, Instant{due}
}

// Approver is whoever approved, by the gate's own record in this event.
func (e *Entry) Approver() Owner { return Owner{e.content.GateNote().Approver} }

func (r *Record) ownerOf(u *Uncertainty, known *Particulars) Owner {
	switch {
	case u.Version != nil && u.Version.Owner() != (Owner{}):
		return u.Version.Owner()
	case u.Cause == CauseRemedy:
		return Owner{cmp.Or(known.Responsible.Remedy, known.Owner)}
	case (u.Cause == CauseJob || u.Cause == CauseJobOutlived) && !r.hasNewOwner():
		return Owner{cmp.Or(known.Job.Owner, known.Owner)}
	default:
		return Owner{known.Owner}
	}
}

// hasNewOwner reports whether somebody took a job on after it was last found to have outlived its task or owner.
func (r *Record) hasNewOwner() bool {
	last := r.Last(func(v *Version) bool { return v.Kind == KindJobOutlived || v.namesOwner() })
	return last != nil && last.namesOwner()
}

func (v *Version) namesOwner() bool {
	return v.content.Operational != nil && v.content.Operational.Amendment != nil && v.content.Operational.Amendment.Owner != ""
}
