package cases

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db"
	"github.com/counterfoil-app/counterfoil/db/id"
	"github.com/counterfoil-app/counterfoil/db/journal"
	"github.com/counterfoil-app/counterfoil/db/store/casesdb"
	"github.com/counterfoil-app/counterfoil/receipts/stored"
	"github.com/counterfoil-app/counterfoil/receipts/stored/ledger"
	"github.com/counterfoil-app/counterfoil/receipts/stored/view"
)

const replyTopic journal.Topic = "saved_reply"

const (
	mostSavedReplies = 100
	longestTitle     = 80
)

// SavedReply is wording that staff use again and again. It is only words in the log, so erasing them deletes it.
type SavedReply struct {
	ID    uuid.UUID `json:"-"`
	Title string    `json:"title" required:"true" longest:"10000" missing:"Give the reply a title."`
	Body  string    `json:"body" required:"true" is:"lines" longest:"10000" missing:"Write the reply."`
}

// SavedReplies lists them by title.
func (s *Service) SavedReplies(ctx context.Context, p access.Principal) ([]SavedReply, error) {
	if err := p.Require(role.HandleCases); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.Ledger, p.Tenant.ID, func(tx *db.Tx) ([]SavedReply, error) { return savedReplies(ctx, tx) })
}

func savedReplies(ctx context.Context, tx *db.Tx) (saved []SavedReply, _ error) {
	subjects, err := casesdb.New(tx).ListSavedReplies(ctx, tx.Tenant)
	if err != nil {
		return nil, db.Doing("list the saved replies", err)
	}
	words, err := ledger.LatestWords[SavedReply](ctx, tx, subjects...)
	for i, reply := range view.Published(stored.All(words)) {
		saved = append(saved, SavedReply{subjects[i], reply.Title, reply.Body})
	}
	slices.SortFunc(saved, func(a, b SavedReply) int { return strings.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)) })
	return saved, err
}

// SaveReply keeps wording under a title, in place of any that had the same title.
func (s *Service) SaveReply(ctx context.Context, p access.Principal, title, body string) error {
	return s.asStaff(ctx, p, func(d *writer) error {
		typed := SavedReply{Title: title, Body: body}
		wrong := check(d.speaks, &typed)
		title, body = d.Recorder().Scrubber.Text(strings.Join(strings.Fields(typed.Title), " ")), typed.Body
		if utf8.RuneCountInString(title) > longestTitle {
			wrong.Add("title", "Use at most %d characters.", longestTitle)
		}
		saved, err := savedReplies(ctx, d.Tx.Tx)
		if err != nil {
			return err
		}
		subject := id.New[uuid.UUID]()
		if same := slices.IndexFunc(saved, func(r SavedReply) bool { return strings.EqualFold(r.Title, title) }); same >= 0 {
			subject, title = saved[same].ID, saved[same].Title
		} else if len(saved) >= mostSavedReplies {
			wrong.Add("title", "There are already %d saved replies. Delete one first.", mostSavedReplies)
		}
		if len(wrong) > 0 {
			return wrong.Err()
		}
		if err := d.EraseWords(ctx, subject); err != nil {
			return err
		}
		return ledger.Append(ctx, d.Tx, &journal.Event[struct{}, SavedReply]{
			Topic: replyTopic, Subject: subject, Kind: "saved", Words: SavedReply{Title: title, Body: body},
		})
	})
}

// DeleteReply forgets a saved reply.
func (s *Service) DeleteReply(ctx context.Context, p access.Principal, reply uuid.UUID) error {
	return s.asStaff(ctx, p, func(d *writer) error {
		saved, err := casesdb.New(d).ListSavedReplies(ctx, d.Tenant)
		if err != nil || !slices.Contains(saved, reply) { // The id could be any subject's.
			return db.Doing("list the saved replies", err)
		}
		return d.EraseWords(ctx, reply)
	})
}
