package portal

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts/commitments"
	"github.com/counterfoil-app/counterfoil/receipts/commitments/deal"
	"github.com/counterfoil-app/counterfoil/web/ui"
)

var counterpartyAnswers = map[deal.Step]say.Phrase{
	deal.Acknowledge:  say.Both("I have received this", "Подтверждаю получение"),
	deal.Accept:       say.Both("Accept these terms", "Принять эти условия"),
	deal.Decline:      say.Both("Decline these terms", "Отклонить эти условия"),
	deal.Report:       say.Both("The terms have been fulfilled", "Условия исполнены"),
	deal.Fail:         say.Both("The terms have not been fulfilled as agreed", "Условия не исполнены, как договорились"),
	deal.AskCancel:    say.Both("Ask to cancel", "Попросить об отмене"),
	deal.Cancel:       say.Both("Agree to their request to cancel", "Согласиться на отмену"),
	deal.RefuseCancel: say.Both("Refuse their request to cancel", "Отказать в отмене"),
}

func answerOptions(language say.Language, shown *commitments.Invitation) (options []ui.Option) {
	for _, step := range shown.Steps {
		label, listed := counterpartyAnswers[step]
		if !listed {
			continue
		}
		option := ui.Option{Value: string(step), Label: language.Say(label)}
		if step == deal.Acknowledge && !shown.Theirs {
			option.Hint = language.Say(say.Both("This does not accept the terms.", "Это не означает согласия с условиями."))
		}
		options = append(options, option)
	}
	return options
}

var settledStandings = map[deal.State]say.Phrase{
	deal.Proposed: say.Both("They have your counter-offer, and have not yet answered.",
		"Ваше встречное предложение получено. Ответа пока нет."),
	deal.Accepted: say.Both("These terms are accepted. They are fulfilled once both sides report so.",
		"Условия приняты. Они считаются исполненными, когда об этом сообщат обе стороны."),
	deal.Fulfilled: say.Both("This has ended. It is recorded as fulfilled.", "Сделка завершена: условия исполнены."),
	deal.Expired:   say.Both("This has ended. It is recorded as expired.", "Срок предложения истёк."),
	deal.Cancelled: say.Both("This has ended. It is recorded as cancelled.", "Сделка отменена."),
	deal.Declined:  say.Both("This has ended. It is recorded as declined.", "Условия отклонены."),
}

func counterpartyStanding(shown *commitments.Invitation) say.Phrase {
	switch standing, settled := settledStandings[shown.Position.State]; {
	case shown.Replaced:
		return say.Both("An amendment was accepted, and has replaced these terms.", "Принято изменение, которое заменило эти условия.")
	case settled:
		return standing
	case shown.Theirs:
		return say.Both("They accept your counter-offer. Say that you have received this, and it is recorded as accepted.",
			"Ваше встречное предложение принимают. Подтвердите получение, и оно будет записано как принятое.")
	default:
		return say.Both("They offer you these terms.", "Вам предлагают эти условия.")
	}
}
