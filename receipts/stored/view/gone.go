package view

// What stands in the place of words that have gone from something other than a receipt.
const (
	ErasedWords  = "(Erased, because it named someone who asked for erasure)"
	ExpiredWords = "(Erased when its period ended)"
)
