package portal

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

var counterpartyAnswers = map[deal.Step]say.Phrase{
	deal.Acknowledge:  "offer_answer.acknowledge",
	deal.Accept:       "offer_answer.accept",
	deal.Decline:      "offer_answer.decline",
	deal.Report:       "offer_answer.report",
	deal.Fail:         "offer_answer.fail",
	deal.AskCancel:    "offer_answer.ask_cancel",
	deal.Cancel:       "offer_answer.cancel",
	deal.RefuseCancel: "offer_answer.refuse_cancel",
}

func answerOptions(language say.Language, shown *commitments.Invitation) (options []ui.Option) {
	for _, step := range shown.Steps {
		label, listed := counterpartyAnswers[step]
		if !listed {
			continue
		}
		option := ui.Option{Value: string(step), Label: language.Say(label)}
		if step == deal.Acknowledge && !shown.Theirs {
			option.Hint = language.Say("offer.acknowledge_hint")
		}
		options = append(options, option)
	}
	return options
}

var settledStates = map[deal.State]say.Phrase{
	deal.Proposed:  "offer_state.proposed",
	deal.Accepted:  "offer_state.accepted",
	deal.Fulfilled: "offer_state.fulfilled",
	deal.Expired:   "offer_state.expired",
	deal.Cancelled: "offer_state.cancelled",
	deal.Declined:  "offer_state.declined",
}

func counterpartyState(shown *commitments.Invitation) say.Phrase {
	switch standing, settled := settledStates[shown.Position.State]; {
	case shown.Replaced:
		return "offer_state.replaced"
	case settled:
		return standing
	case shown.Theirs:
		return "offer_state.counter_accepted"
	default:
		return "offer_state.offered"
	}
}
