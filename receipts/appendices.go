package receipts

import "slices"

// neededAppendices marks the versions whose appendix a further event can depend on: the requests that were
// proposed, the latest reply and evidence, and the latest reply that gave the provider's id.
func (r *Record) neededAppendices(yield func(*Version) bool) {
	var reply, evidence, named bool
	for i := range slices.Backward(r.Versions) {
		version := &r.Versions[i]
		if version.content.Appendix == nil && !version.AppendixUnread {
			continue
		}
		facts := &version.Facts
		names := (facts.Reply != nil && facts.Reply.Effect != Tag{} || facts.Rereads != nil) && !r.State.IsStruck(version.Number)
		needed := facts.Opening != nil || facts.Gate != nil || facts.Reply != nil && !reply || facts.Evidence != nil && !evidence || names && !named
		reply, evidence, named = reply || facts.Reply != nil, evidence || facts.Evidence != nil, named || names
		if needed && !yield(version) {
			return
		}
	}
}

// NeededAppendices lists the versions whose appendix a further event can depend on, and is not loaded.
func (r *Record) NeededAppendices() (versions []int32) {
	for version := range r.neededAppendices {
		if version.AppendixUnread {
			versions = append(versions, int32(version.Number))
		}
	}
	return versions
}

// UnreadAppendices lists every version whose appendix is not loaded.
func (r *Record) UnreadAppendices() (versions []int32) {
	for i := range r.Versions {
		if r.Versions[i].AppendixUnread {
			versions = append(versions, int32(i+1))
		}
	}
	return versions
}

// ToWriteOn is the record without the appendices that no further event can depend on.
func (r Record) ToWriteOn() Record {
	needed := map[int]bool{}
	for version := range r.neededAppendices {
		needed[version.Number] = true
	}
	isSpare := func(v Version) bool { return v.content.Appendix != nil && !needed[v.Number] }
	if !slices.ContainsFunc(r.Versions, isSpare) {
		return r
	}
	r.Versions = slices.Clone(r.Versions)
	for i := range r.Versions {
		if version := &r.Versions[i]; isSpare(*version) {
			version.content.Appendix, version.AppendixUnread = nil, true
		}
	}
	return r
}

// Size is about how many bytes of content the record holds in memory.
func (r *Record) Size() (bytes int) {
	const line = 200
	for i := range r.Versions {
		version := &r.Versions[i]
		if bytes += len(version.content.Lines)*line + version.content.Appendix.Size(); version.content.Summary != nil {
			bytes += len(version.content.Summary.Text)
		}
	}
	return bytes
}

// Size is about how many bytes the appendix holds.
func (a *Appendix) Size() (bytes int) {
	if a == nil {
		return 0
	}
	if a.Reply != nil {
		bytes = len(a.Reply.Body) + len(a.Reply.Headers)
	}
	return bytes + len(a.Request) + len(a.Observed) + len(a.Report)
}
