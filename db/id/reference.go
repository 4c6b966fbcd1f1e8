package id

import "strings"

// crockford has no I, L, O or U, which are misheard or misread.
const crockford = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// Reference is a short name that can be read over the phone, such as R-7K4M-92QD.
type Reference string

// ReferenceBits is how much of a number a reference holds.
const ReferenceBits = 40

// ReceiptPrefix opens the reference of a receipt.
const ReceiptPrefix = 'R'

// NewReference spells the low ReferenceBits of a number.
func NewReference(prefix byte, number uint64) Reference {
	spelled := []byte{prefix}
	for shift := ReferenceBits - 5; shift >= 0; shift -= 5 {
		if (shift+5)%20 == 0 {
			spelled = append(spelled, '-')
		}
		spelled = append(spelled, crockford[number>>shift&31])
	}
	return Reference(spelled)
}

var misread = strings.NewReplacer("-", "", "–", "", " ", "", "\u00a0", "", "O", "0", "I", "1", "L", "1")

// ParseReference returns the number in a reference as people type it: in any
// case, with or without its prefix, dashes and spaces, and with O for 0.
func ParseReference(prefix byte, text string) (number uint64, ok bool) {
	digits := misread.Replace(strings.ToUpper(strings.TrimSpace(text)))
	if len(digits) == ReferenceBits/5+1 && digits[0] == prefix {
		digits = digits[1:]
	}
	if len(digits) != ReferenceBits/5 {
		return 0, false
	}
	for i := range len(digits) {
		digit := strings.IndexByte(crockford, digits[i])
		if digit < 0 {
			return 0, false
		}
		number = number<<5 | uint64(digit)
	}
	return number, true
}

// Spelling is a typed reference as it is stored, or "" if what was typed is none.
func Spelling(prefix byte, typed string) string {
	number, isReference := ParseReference(prefix, typed)
	if !isReference {
		return ""
	}
	return string(NewReference(prefix, number))
}
