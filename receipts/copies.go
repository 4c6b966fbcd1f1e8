package receipts

import "slices"

// KindCopyGone is somebody's word that one copy of deleted data is gone too. Its text names the copy.
const KindCopyGone Kind = "copy_gone"

// Copy is a place where deleted data may live on.
type Copy struct {
	Where string  `json:"where" required:"true" is:"name" doc:"Such as: Nightly backups."`
	Until Instant `json:"until,omitzero" doc:"When it is due to expire."`
}

// providerBackups is on every deletion: a check can see that a record is gone, and never what lies behind it.
var providerBackups = Copy{Where: "The provider's own backups and logs"}

// CopiesOf lists the copies of a deletion: those that were reported, in their order, and then the provider's backups.
func CopiesOf(d *Details) []Copy { return append(slices.Clip(d.Copies), providerBackups) }

// UnconfirmedCopies gives the places in CopiesOf of the copies that nobody has confirmed to be gone.
func (r *Record) UnconfirmedCopies() (places []int) {
	known := r.particulars()
	if r.State.Opening.Effect != DestroysData && len(known.Copies) == 0 {
		return nil
	}
	spelled := r.roster().RealValues()
	for i, held := range CopiesOf(&known.Details) {
		confirms := func(v *Version) bool {
			return v.Kind == KindCopyGone && v.content.Summary != nil && spelled(v.content.Summary.Text) == spelled(held.Where)
		}
		if r.Last(confirms) == nil {
			places = append(places, i)
		}
	}
	return places
}
