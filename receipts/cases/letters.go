package cases

import (
	"context"
	"fmt"
	"slices"

	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/access/say"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/queue/outbox"
	"github.com/counterfoil-app/counterfoil/receipts/people"
)

// Letters are made from a case's reference, its dates and these fixed words. Nothing that anyone typed can reach one.
var personNews = map[Move]say.Phrase{
	Opening:    "case_mail.opening",
	Message:    "case_mail.message",
	Withdrawal: "case_mail.withdrawal",
	Appeal:     "case_mail.appeal",
	Reply:      "case_mail.reply",
	Question:   "case_mail.question",
	Extension:  "case_mail.extension",
	Linking:    "case_mail.linking",
	Ruling:     "case_mail.ruling",
	Escalation: "case_mail.escalation",
	FollowUp:   "case_mail.follow_up",
}

var staffNews = map[Move]string{
	Opening:    "Case %s was opened",
	Message:    "The person has written in case %s",
	Withdrawal: "The person has withdrawn in case %s",
	Appeal:     "Case %s was appealed",
	Assignment: "Case %s is assigned to you",
	Reminder:   "Case %s is due within a week",
	Escalation: "Case %s is overdue",
	FollowUp:   "What was promised in case %s will not be done",

	addressDoubted: "A receipt has given another address for the person in case %s",
}

func (d *writer) tell(ctx context.Context, f *storedCase, taken *step) error {
	progress := progressOf(&f.Case, d.Now)
	if !taken.move.IsInternal() {
		to, err := d.s.people.ContactOf(ctx, d.Tx.Tx, people.Identity(f.Person))
		if err != nil {
			return err
		}
		write := func(language say.Language) people.Letter { return personLetter(language, progress, taken.move) }
		if err := d.s.people.Post(ctx, d.Tx.Tx, d.tenant, to, write); err != nil {
			return err
		}
	}
	if taken.move == FollowUp && !slices.Contains([]Measure{CorrectionDeclined, RemedyDropped, RemedyImpossible}, taken.Measures[0]) {
		return nil // Staff need hear only of a promise that is not kept.
	}
	for _, member := range d.concerned(f, taken.move) {
		if err := d.s.Outbox.Post(ctx, d.Tx.Tx, d.staffLetter(member, progress, taken.move)); err != nil {
			return err
		}
	}
	return nil
}

func personLetter(language say.Language, c Progress, move Move) people.Letter {
	news := language.Say(personNews[move], say.With("Reference", c.Reference))
	letter := people.Letter{Subject: news, Paragraphs: []string{news + "."}, Path: "/cases/" + string(c.Reference)}
	switch {
	case c.Overdue:
		letter.Paragraphs = append(letter.Paragraphs, language.Say("case.answer_late", say.With("Date", language.Day(c.Due.LastDay()))))
	case c.State.IsOpen():
		letter.Paragraphs = append(letter.Paragraphs, language.Say("case.answer_by", say.With("Date", language.Day(c.Due.LastDay()))))
	case c.State.Allows(Appeal):
		letter.Paragraphs = append(letter.Paragraphs, language.Say("case_mail.may_appeal"))
	}
	return letter
}

// concerned is who hears of a move: the assignee, or all staff while there is none. Admins hear of lateness too.
func (d *writer) concerned(f *storedCase, move Move) team {
	assignee := d.team.find(f.MemberID)
	return d.team.where(func(c Colleague) bool {
		switch {
		case staffNews[move] == "" || c.Email == "" || id.Party(c.ID) == d.staff.Party:
			return false
		case move == Escalation:
			return c.roles.Has(role.Staff, role.Admin)
		case assignee.handlesCases() || move == Assignment:
			return c.ID == assignee.ID
		default:
			return c.handlesCases() && move != Withdrawal
		}
	})
}

func (d *writer) staffLetter(to Colleague, c Progress, move Move) outbox.Letter {
	news := fmt.Sprintf(staffNews[move], c.Reference)
	letter := outbox.Letter{To: to.Email, Subject: d.tenant.Name + ": " + news, Paragraphs: []string{news + "."}}
	if c.State.IsOpen() {
		letter.Paragraphs = append(letter.Paragraphs, "The last day for an answer is "+say.English.Day(c.Due.LastDay())+" (UTC).")
	}
	if to.handlesCases() {
		letter.Button = outbox.Button{Label: "Open the case", URL: d.s.Access.ConsoleURL(d.tenant) + "/cases/" + string(c.Reference)}
	} else {
		letter.Paragraphs = append(letter.Paragraphs, "You are told as an admin. Make sure that someone with the staff role answers it.")
	}
	return letter
}
