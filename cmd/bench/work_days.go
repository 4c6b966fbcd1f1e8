package main

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/counterfoil-app/counterfoil/receipts"
)

const (
	correction = `{"version":%d,"reason":"The wrong record was named","evidence":"The provider's log","target":{"id":"contact-%d"}}`
	contest    = `{"kind":"contest","ground":"not_agreed","receipt":%q,"person":{"email":%q},"text":"I never asked for this"}`
)

var (
	caseReference = regexp.MustCompile(`C-\w{4}-\w{4}`)
	dismissal     = regexp.MustCompile(`/inbox/dismiss\?[^"]+`)
)

func newAddress() string { return fmt.Sprintf("person%d@example.com", serial.Add(1)) }

func inDays(days int64) string { return time.Now().AddDate(0, 0, int(days)).Format(time.RFC3339) }

func (s *shift) console(path string) string { return s.Access.ConsoleURL(s.Tenant) + path }

func (s *shift) record(fields string, values ...any) (reference string) {
	return s.api("", s.header(), "/actions", "%s", smallReport(serial.Add(1), fields, values...)).Get("reference").Str
}

func (s *shift) recordAll(reports [][]byte) (first gjson.Result) {
	for batch := range slices.Chunk(reports, batchSize) {
		if answer := s.api("", s.header(), "/actions/batch", "%s", batchOf(batch)); !first.Exists() {
			first = answer.Get("results.0.receipt")
		}
	}
	return first
}

func (s *shift) recordAbout(person string) string {
	return s.record(`"affected":[{"email":%q}],"events":[%s]`, person, doneReply)
}

func (s *shift) propose() string {
	return s.api("", s.header(), "/actions", "%s", newProposal(s.authority)).Get("reference").Str
}

func (s *shift) grant(name string) string {
	return s.api(name, s.owner, "/authorities", `{"agent":%q,"max_effects":1000000,"expires_at":%q,"authorization_details":`+
		`[{"type":"record_update","request":{"tier":"gold"}},{"type":"commitment","target":"Tern"}]}`, agentName, inDays(30)).Get("id").Str
}

func (s *shift) signIn(person string) (portal string) {
	s.submit("", s.api("", s.portal, "/portal-links", `{"email":%q}`, person).Get("url").Str, "")
	return s.PublicURL + "/p/" + s.Slug
}

// leaveWork adds one of each thing, and leaves it standing.
func (s *shift) leaveWork() {
	person := newAddress()
	receipt := s.recordAbout(person)
	s.api("correct a receipt", s.staff, "/actions/"+receipt+"/corrections", correction, 2, serial.Add(1))
	s.api("open a case by API", s.staff, "/cases", contest, receipt, person)
	s.api("record a consent", s.staff, "/consents", `{"email":%q,"types":["refund"],"purpose":"Refunds to my card"}`, person)
	s.api("stop a task", s.owner, "/stops", `{"scope":"task","name":"errand-%d"}`, serial.Add(1))
	s.grant("grant an authority")
	permitted := s.propose()
	s.api("permit", s.header(), "/actions/"+permitted+"/permit", "{}")
	s.api("", s.header(), "/actions/"+permitted+"/events", doneReply)
	s.askApproval("ask for approval", s.propose())
	s.submitDraft()
	s.commit()
}

func (s *shift) askApproval(name, receipt string) gjson.Result {
	return s.api(name, s.header(), "/actions/"+receipt+"/approval", "{}")
}

func (s *shift) approve(name string, approval gjson.Result) {
	s.submit(name, s.console("/approvals/"+approval.Get("id").Str), "decision=approve&terms_hash="+approval.Get("terms_hash").Str)
}

func (s *shift) submitDraft() (review string) {
	receipt := s.record(`"impact":"high","expected":{"tier":"gold"}`)
	return s.api("submit a draft", s.header(), "/actions/"+receipt+"/draft", `{"request":{"tier":"gold"},"checklist":["It is gold"]}`).
		Get("proof.review_id").Str
}

// commit drafts a commitment that holds some stock, and a time slot of its own.
func (s *shift) commit() (commitment string, step func(name, fields string)) {
	starts := time.Now().AddDate(0, 1, 0).Add(time.Duration(serial.Add(1)) * time.Minute)
	draft := s.api("draft a commitment", s.header(), "/commitments", `{"counterparty":"Tern","our_role":"buyer","their_role":"seller",`+
		`"terms":{"scope":"Rain jackets","quantity":40,"starts":%q,"due":%q,"valid_until":%q}}`,
		starts.Format(time.RFC3339), starts.Add(time.Hour).Format(time.RFC3339), inDays(7))
	step = func(name, fields string) {
		s.api(name, s.header(), "/commitments/"+draft.Get("id").Str+"/steps", `{"terms_hash":%q,%s}`, draft.Get("terms_hash").Str, fields)
	}
	step("propose it", `"step":"propose"`)
	step("reserve stock", `"step":"reserve","resource":"Stock"`)
	step("reserve a time slot", `"step":"reserve","resource":"Docks"`)
	return draft.Get("id").Str, step
}

// day is the calls that should cost the same at every size.
func (s *shift) day() {
	s.leaveWork()
	s.caseDay()
	s.gateDay()
	for _, list := range []string{
		"/cases", "/cases?show=mine", "/cases?show=overdue", "/cases?show=ended", "/cases/count", "/corrections?state=made",
		"/approvals", "/approvals/count", "/authorities", "/consents", "/stops", "/commitments", "/commitments/owed",
	} {
		s.open("console "+list, s.console(list))
	}
	for _, list := range []string{"/cases", "/authorities", "/reviews", "/commitments", "/resources"} {
		s.read("API "+list, s.staff, list)
	}
	s.read("API /commitments, an idle agent's", s.idleAgent, "/commitments")
	commitment, step := s.commit()
	step("authorize it", fmt.Sprintf(`"step":"authorize","authority_id":%q`, s.authority))
	s.open("a commitment", s.console("/commitments/"+commitment))
}

func (s *shift) caseDay() {
	person := newAddress()
	receipt, portal := s.recordAbout(person), s.signIn(person)
	s.submit("request a receipt", portal+"/cases/new", "send=1&kind=request&text=A+refund+in+May")
	opened := caseReference.FindString(s.submit("contest", portal+"/cases/new", "send=1&kind=contest&ground=not_agreed&text=No&receipt="+receipt))
	s.open("follow a case", portal+"/cases/"+opened)
	s.open("one's own cases", portal+"/cases")
	s.open("a case", s.console("/cases/"+opened))
	s.submit("reply in a case", s.console("/cases/"+opened+"/write"), "kind=reply&text=We+are+looking")
	s.api("decide a case", s.staff, "/cases/decisions",
		`{"cases":[%q],"outcome":"upheld","reasons":"You are right","evidence":{"source":"The ticket","account":"No consent"}}`, opened)
	version := s.read("", s.staff, "/actions/"+receipt).Get("version").Int()
	s.api("start a remedy", s.staff, "/actions/"+receipt+"/remedies", `{"version":%d,"kind":"reversal","text":"Put it back"}`, version)
	s.dismiss("dismiss one receipt", receipt)
}

// dismiss takes the decision that a receipt's page offers.
func (s *shift) dismiss(name, receipt string) {
	link := dismissal.FindString(s.open("", s.console("/receipts/"+receipt)))
	s.submit(name, s.console(html.UnescapeString(link)), "reason=Known")
}

func (s *shift) gateDay() {
	receipt := s.propose()
	approval := s.askApproval("", receipt)
	s.open("an approval", s.console("/approvals/"+approval.Get("id").Str))
	s.approve("approve", approval)
	s.open("a receipt at the gate", s.console("/receipts/"+receipt))
	s.open("an authority", s.console("/authorities/"+s.authority))
	review := s.submitDraft()
	s.read("a draft", s.reviewer, "/reviews/"+review)
	s.api("pass a draft", s.reviewer, "/reviews/"+review+"/verdict", `{"verdict":"pass"}`)
}

// heavyDay is work on things that grow with the size, and that should take time in proportion at most.
func (s *shift) heavyDay(size int) {
	s.crowdDay(min(size/10, receipts.MostAffected))
	s.outcry(min(size/500, 1000))
	s.stopDay(min(size/receiptsPerRow, 10_000))

	person := newAddress()
	long := s.api("", s.staff, "/cases", contest, s.recordAbout(person), person).Get("reference").Str
	for i := range min(size/500, 1000) {
		s.api("", s.staff, "/cases/"+long+"/messages", `{"kind":"reply","text":"This is message %d"}`, i)
	}
	s.submit("long case: reply", s.console("/cases/"+long+"/write"), "kind=reply&text=One+more")
	s.open("long case: follow it", s.signIn(person)+"/cases/"+long)

	whole, steps := newManifest(min(size/100, receipts.MostSteps))
	s.api("", s.header(), "/actions", "%s", whole)
	s.recordAll(steps[:len(steps)-1])
	last := s.record(`"authority_id":%q,"target":{"id":"contact-%d"},"request":{"tier":"gold"},"parent":{"operation_id":%q,"step":"step %d"}`,
		s.authority, serial.Add(1), gjson.GetBytes(whole, "operation_id").Str, len(steps)-1)
	s.api("manifest: permit its last step", s.header(), "/actions/"+last+"/permit", "{}")
}

func newPeople(size int) [][]byte {
	return each(size, func(int) []byte { return fmt.Appendf(nil, `{"email":%q}`, newAddress()) })
}

// crowdDay approves, corrects and contests an action about many people.
func (s *shift) crowdDay(size int) {
	people := newPeople(size)
	receipt := s.record(`"request":{"run":%d},"affected":[%s]`, serial.Add(1), list(people))
	s.approve("crowd: approve", s.askApproval("crowd: ask for approval", receipt))
	s.api("crowd: permit", s.header(), "/actions/"+receipt+"/permit", "{}")
	version := s.api("", s.header(), "/actions/"+receipt+"/events", doneReply).Get("version").Int()
	s.api("crowd: correct", s.staff, "/actions/"+receipt+"/corrections", correction, version, serial.Add(1))
	opened := s.api("crowd: contest", s.staff, "/cases", contest, receipt, gjson.GetBytes(people[0], "email").Str)
	s.open("crowd: a case", s.console("/cases/"+opened.Get("reference").Str))
}

// outcry has everyone on a receipt contest it.
func (s *shift) outcry(size int) {
	people := newPeople(size)
	receipt := s.record(`"affected":[%s],"events":[%s]`, list(people), doneReply)
	for _, person := range people {
		s.api("outcry: one of its contests", s.staff, "/cases", contest, receipt, gjson.GetBytes(person, "email").Str)
	}
	s.open("outcry: its receipt", s.console("/receipts/"+receipt))
}

// stopDay stops a task whose jobs all still run, and dismisses the questions that this raises.
func (s *shift) stopDay(jobs int) {
	task := fmt.Sprintf("migration-%d", serial.Add(1))
	first := s.recordAll(each(jobs, func(i int) []byte {
		return fmt.Appendf(nil, `{"operation_id":"%[1]s-%[2]d","type":"data_export","agent":{"name":%[3]q},"tool":{"name":%[1]q},"owner":%[4]q,`+
			`"task":{"id":%[1]q},"target":{"id":"table-%[2]d"},"events":[{"kind":"reply","reply":{"http_status":202,"body":{"status":"running"}}}]}`,
			task, i, agentName, adminEmail)
	}))
	s.timed("big task: stop it, and mark its jobs", func() {
		s.api("", s.owner, "/stops", `{"scope":"task","name":%q}`, task)
		oldest, poll := first.Get("reference").Str, time.Tick(5*time.Millisecond) // It is marked last.
		for s.err == nil && s.read("", s.staff, "/actions/"+oldest).Get("version").Int() == first.Get("version").Int() {
			<-poll
		}
	})
	link := dismissal.FindString(s.open("", s.console("/receipts/"+first.Get("reference").Str)))
	link = strings.NewReplacer("only=", "not=", "size=1", fmt.Sprint("size=", jobs)).Replace(html.UnescapeString(link)) // Its whole group.
	s.open("big task: open its inbox decision", s.console(link))
	s.submit("big task: dismiss its group", s.console(link), "reason=Known")
}
