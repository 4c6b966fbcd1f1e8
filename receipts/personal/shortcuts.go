package personal

// Every recorded text is searched, and most are of a shape that can hold nobody. These tell such a text in one pass.

type byteSet [256]bool

func bytesOf(members string) (set *byteSet) {
	set = new(byteSet)
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

func (s *byteSet) hasAll(text string) bool {
	for i := range len(text) {
		if !s[text[i]] {
			return false
		}
	}
	return true
}

const smallLetters = "abcdefghijklmnopqrstuvwxyz"

var inWord, inProse, inID = bytesOf(smallLetters), bytesOf(smallLetters + " .,'_-/"), bytesOf(smallLetters + "0123456789_")

// isOneWord is true of most values in a reply, such as "succeeded". Small letters alone hold no detail, pair of words or escape.
func isOneWord(text string) bool { return inWord.hasAll(text) }

// isPlainProse is true of most sentences and codes. With no digit, no sign and no capital but
// the first, they hold no detail, capitalised pair, ref or escape. Base64 would have more capitals.
func isPlainProse(text string) bool {
	if text != "" && 'A' <= text[0] && text[0] <= 'Z' {
		text = text[1:]
	}
	return inProse.hasAll(text)
}

// isPlainID is true of one such as ch_3f9a. It may be a ref, and has no label or shape of a detail.
func isPlainID(text string) bool {
	return text != "" && len(text) <= labelReach && inWord[text[0]] && inID.hasAll(text)
}

// passesOver reports whether a text has no key at this degree of care.
func (c Care) passesOver(text string) bool {
	return c < ForNotes && isPlainProse(text) || c < ForRequests && isPlainID(text) || isOneWord(text)
}
