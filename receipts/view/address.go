package view

// HoldsAddress reports whether text has an email address in it.
func HoldsAddress(text string) bool { return anyAddress.MatchString(text) }

// AddressesIn finds the email addresses in text.
func AddressesIn(text string) []string { return anyAddress.FindAllString(text, -1) }
