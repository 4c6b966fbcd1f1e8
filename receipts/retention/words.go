package retention

import (
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/receipts"
)

var reasonWords = map[Reason]say.Phrase{
	LegalHold:      say.Both("a legal hold", "запрет на удаление по юридическим причинам"),
	OpenDispute:    say.Both("an open dispute", "незавершённый спор"),
	OpenCase:       say.Both("an open case", "незакрытое обращение"),
	OpenRemedy:     say.Both("a remedy that is not finished", "незавершённое устранение последствий"),
	OpenIncident:   say.Both("an open incident", "незакрытое расследование инцидента"),
	LiveCommitment: say.Both("a commitment that has not ended", "действующее обязательство"),
	LiveOrder:      say.Both("an instruction to an agent that is still in force", "действующее указание агенту"),
	UnknownOutcome: say.Both("an outcome that is still unknown", "результат, который пока неизвестен"),
	Published:      say.Both("a published statement that rests on it", "опубликованное заявление, основанное на этих данных"),
}

// In names the reason, as the subject of a sentence.
func (r Reason) In(language say.Language) string { return language.Say(reasonWords[r]) }

func listReasons(language say.Language, reasons []Reason) string {
	words := make([]string, len(reasons))
	for i, reason := range reasons {
		words[i] = reason.In(language)
	}
	return language.List(words)
}

var layerWords = map[receipts.Layer]say.Phrase{
	receipts.SummaryLayer:     say.Both("the summary", "краткое описание"),
	receipts.OperationalLayer: say.Both("the operational receipt", "подробная квитанция"),
	receipts.AppendixLayer:    say.Both("the technical appendix", "техническое приложение"),
}

var (
	peoplesDetails = say.Both("people’s details", "сведения о людях")
	attachments    = say.Both("attachments", "вложения")
	backups        = say.Both("Backups are not covered: a copy in one lasts until that backup expires.",
		"Резервных копий это не касается: данные в них остаются, пока не истечёт срок хранения копии.")
)

// listContent names layers, and whatever else went with them.
func listContent(language say.Language, layers []receipts.Layer, others ...say.Phrase) string {
	var words []string
	for _, layer := range layers {
		words = append(words, language.Say(layerWords[layer]))
	}
	for _, other := range others {
		words = append(words, language.Say(other))
	}
	return language.List(words)
}

func onlyIf(condition bool, phrase say.Phrase) []say.Phrase {
	if condition {
		return []say.Phrase{phrase}
	}
	return nil
}
