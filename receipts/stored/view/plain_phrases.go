package view

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
)

// forms is one sentence for each result, in the order of the results: done, pending, failed, unknown and partial.
type forms [Partial]say.Phrase

// in is empty for NoResult.
func (f forms) in(result Result) say.Phrase {
	if result == NoResult {
		return ""
	}
	return f[result-1]
}

// typeSentences say what an action of a built-in type did, to someone whom it affected. They hold no field.
var typeSentences = map[string]forms{
	"account_creation": {
		"did.account_done", "did.account_pending", "did.account_failed", "did.account_unknown", "did.account_partial",
	},
	"authorization_change": {
		"did.access_done", "did.access_pending", "did.access_failed", "did.access_unknown", "did.access_partial",
	},
	"commitment": {
		"did.agreement_done", "did.agreement_pending", "did.agreement_failed", "did.agreement_unknown", "did.agreement_partial",
	},
	"data_deletion": {
		"did.deletion_done", "did.deletion_pending", "did.deletion_failed", "did.deletion_unknown", "did.deletion_partial",
	},
	"data_export": {
		"did.export_done", "did.export_pending", "did.export_failed", "did.export_unknown", "did.export_partial",
	},
	"external_message_send": {
		"did.message_done", "did.message_pending", "did.message_failed", "did.message_unknown", "did.message_partial",
	},
	"file_write": {
		"did.file_done", "did.file_pending", "did.file_failed", "did.file_unknown", "did.file_partial",
	},
	"payment": {
		"did.payment_done", "did.payment_pending", "did.payment_failed", "did.payment_unknown", "did.payment_partial",
	},
	"persistent_memory_write": {
		"did.memory_done", "did.memory_pending", "did.memory_failed", "did.memory_unknown", "did.memory_partial",
	},
	"public_release": {
		"did.release_done", "did.release_pending", "did.release_failed", "did.release_unknown", "did.release_partial",
	},
	"record_update": {
		"did.record_done", "did.record_pending", "did.record_failed", "did.record_unknown", "did.record_partial",
	},
	"refund": {
		"did.refund_done", "did.refund_pending", "did.refund_failed", "did.refund_unknown", "did.refund_partial",
	},
	"subscription_change": {
		"did.subscription_done", "did.subscription_pending", "did.subscription_failed", "did.subscription_unknown", "did.subscription_partial",
	},
}

// amountSentences take their place where the reader may see the amount. They hold {{.Amount}} and {{.For}}.
var amountSentences = map[string]forms{
	"payment": {
		"did.payment_of_done", "did.payment_of_pending", "did.payment_of_failed", "did.payment_of_unknown", "did.payment_of_partial",
	},
	"refund": {
		"did.refund_of_done", "did.refund_of_pending", "did.refund_of_failed", "did.refund_of_unknown", "did.refund_of_partial",
	},
}

// typeForEffect lends a tenant's own type the sentences of a built-in one, where those are true of anything with the effect.
var typeForEffect = map[receipts.RealEffect]string{
	receipts.Communicates: "external_message_send", receipts.DisclosesData: "data_export", receipts.DestroysData: "data_deletion",
	receipts.Publishes: "public_release", receipts.ChangesRecord: "record_update",
}

// targetPhrases are the kinds of target that a customer knows by their number. Others, such as a charge's id, stay out of the sentence.
var targetPhrases = map[string]say.Phrase{
	"order": "did.for_order", "invoice": "did.for_invoice", "booking": "did.for_booking", "subscription": "did.for_subscription",
}
