// Package advice words a receipt's status for the model that made the call.
package advice

import (
	"cmp"
	"fmt"

	"github.com/counterfoil-app/counterfoil/receipts"
)

// Prefix opens all that we say to a model, so that it can tell our words from the tool's.
const Prefix = "[Counterfoil] "

const notDone = "Do not say that this is done."

var byStatus = map[receipts.Status]string{
	receipts.IndependentlyVerified: "An independent check confirms it. You may say that this is done.",
	receipts.ExternalConfirmationPending: "The tool reports that it is done, and that has not been checked yet. " +
		"You may say that the tool reports it done, but not that it is confirmed.",
	receipts.Accepted:             "The tool took the request, and has not shown that it is finished. You may say that it was requested. " + notDone,
	receipts.AuthorizationPending: "It is waiting for someone's approval. " + notDone,
	receipts.PartiallyCompleted:   "Only part of it was done. " + notDone,
	receipts.Failed:               "It had no effect. " + notDone,
	receipts.OutcomeUnknown:       "It may or may not have happened, so check before trying again. " + notDone,
}

// unchecked is for a tool of which an admin has decided that nobody will check it. No confirmation is on its way.
var unchecked = map[receipts.Basis]string{
	receipts.WordTaken:  "The tool says that it is done, and nobody is asked to check. You may say that the tool reports it done, but not that it is confirmed.",
	receipts.HandedOver: "It was handed over, and its delivery is not checked. You may say that it was handed over, but not that it has arrived.",
}

// On says what is known of a call, and what the model may tell its user.
func On(verdict receipts.Verdict) string {
	words := byStatus[verdict.Status]
	switch {
	case verdict.MayClaimDone:
		words = cmp.Or(words, "You may say that this is done.")
	case verdict.Status == receipts.Accepted || verdict.Status == receipts.ExternalConfirmationPending:
		words = cmp.Or(unchecked[verdict.Basis], words)
	}
	return fmt.Sprintf("%sStatus: %s. %s", Prefix, verdict.Status, cmp.Or(words, notDone))
}

// AwaitsCheck reports whether a look at the provider could soon change what On says.
func AwaitsCheck(verdict receipts.Verdict) bool {
	return verdict.Status == receipts.ExternalConfirmationPending && verdict.Basis == receipts.ProviderReply
}
