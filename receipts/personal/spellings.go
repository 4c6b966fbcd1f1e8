package personal

import "unicode/utf8"

// spellings are plain texts, each with its owner. Nearly every word of a text is none of them, and the filters tell that without a look-up.
type spellings struct {
	owners   map[string]int
	longest  int
	starts   filter // Has the startOf each.
	prefixes filter // Has the hash of every beginning of each.
}

func (s *spellings) add(plain string, who int) {
	if _, taken := s.owners[plain]; taken || plain == "" {
		return
	}
	if s.owners == nil {
		s.owners = map[string]int{}
	}
	s.owners[plain], s.longest = who, max(s.longest, len(plain))
	s.starts.add(startOf(plain))
	for i, prefix := 0, uint32(0); i < len(plain); i++ {
		prefix = extend(prefix, plain[i])
		s.prefixes.add(prefix)
	}
}

// extend is the hash of a beginning that is one byte longer.
func extend(hash uint32, next byte) uint32 { return hash*37 + uint32(next) }

// filter has every hash that was added, and some others.
type filter [16]uint64

func (f *filter) add(hash uint32) { f[hash/64%uint32(len(f))] |= 1 << (hash % 64) }

func (f *filter) has(hash uint32) bool { return f[hash/64%uint32(len(f))]&(1<<(hash%64)) != 0 }

// startOf hashes the first letters of the word that text begins with.
func startOf(text string) (hash uint32) {
	const lowerCase = 0x20
	if len(text) >= shortestWord && isAlphanumeric[text[0]] && isAlphanumeric[text[1]] && isAlphanumeric[text[2]] {
		return (uint32(text[0]|lowerCase)*37+uint32(text[1]|lowerCase))*37 + uint32(text[2]|lowerCase)
	}
	plain := make([]byte, 0, 32)
	for at, r := range text {
		if at > 0 && !joinsWords(r) || len(plain) >= 4*shortestWord {
			break
		}
		if plain = appendPlain(plain, r); !joinsWords(r) {
			break
		}
	}
	for letters := 0; letters < shortestWord && len(plain) > 0; letters++ {
		r, size := utf8.DecodeRune(plain)
		if hash, plain = hash*37+uint32(r), plain[size:]; !joinsWords(r) {
			break
		}
	}
	return hash
}
