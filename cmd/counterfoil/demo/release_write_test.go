package demo

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/counterfoil-app/counterfoil/access"
	"github.com/counterfoil-app/counterfoil/access/role"
	"github.com/counterfoil-app/counterfoil/db/dbtest"
	"github.com/counterfoil-app/counterfoil/db/embedded"
	"github.com/counterfoil-app/counterfoil/db/keyring"
	"github.com/counterfoil-app/counterfoil/handlers/apptest"
)

var release = flag.String("release", "", "write the database of the release with this name to "+releases)

// queries must each find something in the story.
var queries = []string{"q=renewal", "q=Lind", "q=bo@example.com", "status=independently_verified", "flag=overclaim", "type=refund"}

// writeRelease plays the demo's story, and saves its database with what its users would remember.
func writeRelease(t *testing.T, dir string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o750))
	postgres, err := embedded.StartTemporary(t.Context(), false)
	must(t, err)
	defer func() { must(t, postgres.Stop()) }()
	keys, err := keyring.Load(filepath.Join(dir, masterKeyFile))
	must(t, err)
	played := playStory(t, postgres.URL(), keys)

	kept := memory{At: time.Now().Add(storyEnds).UTC()}
	t.Run("write", func(t *testing.T) { // Its end closes the connections.
		s := reopen(t, postgres.URL(), dir, kept.At)
		kept.Tenants = []tenantMemory{s.remember(played.company), s.remember(played.shop)}
		for _, query := range queries {
			if !slices.ContainsFunc(kept.Tenants, func(m tenantMemory) bool { return len(m.Searches[query]) > 0 }) {
				t.Errorf("%s finds nothing", query)
			}
		}
	})
	text, err := json.Marshal(kept, json.Deterministic(true), jsontext.WithIndent(" "))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, memoryFile), text, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, dumpFile), dump(t, postgres.SuperuserURL()), 0o600))
}

// playStory has only a few of each kind of routine work, which keeps the dump small.
func playStory(t *testing.T, databaseURL string, keys *keyring.Keyring) (played *stage) {
	t.Helper()
	usualScenes, usualFates := scenes, slices.Clone(fates)
	defer func() { scenes, fates = usualScenes, usualFates }()
	scenes = append(slices.Clone(scenes), useTheRest, func(s *stage) { played = s })
	for i := range fates {
		fates[i].times = min(fates[i].times, 6)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	listener, err := Listen(ctx, "127.0.0.1:0")
	must(t, err)
	must(t, Run(ctx, listener, databaseURL, keys, func(string) { stop() }))
	return played
}

func (s site) remember(of tenant) tenantMemory {
	ctx := s.t.Context()
	newKey := func(name string, keyRole role.Role) (access.Key, key) {
		made, token, err := s.Access.CreateKey(ctx, of.operator, name, keyRole)
		must(s.t, err)
		return made, key(token)
	}
	kept := tenantMemory{
		Slug: of.Slug, Member: everyRole, Auditor: of.auditor, Receipts: map[string]string{}, Searches: map[string][]string{},
		Report: apptest.Action("before-the-upgrade", "file_write", `"affected":[{"email":"bo@example.com","name":"Bo Lind"}]`,
			`"request":{"password":"a secret that is fingerprinted"}`),
	}
	retired, token := newKey("lasting-agent", role.Agent)
	s.api(token).Record(kept.Report).Want(http.StatusCreated)
	must(s.t, s.Access.RevokeKey(ctx, of.operator, retired.ID))
	kept.Revoked = token
	_, kept.Agent = newKey("lasting-agent", role.Agent)
	_, kept.Staff = newKey("lasting-desk", role.Staff)

	for _, reference := range s.search(kept.Staff, "") {
		kept.Receipts[reference] = s.read(kept.Staff, reference)
	}
	for _, query := range append(queries, "") {
		kept.Searches[query] = s.search(kept.Staff, query)
	}
	kept.VerifierKey = s.api(kept.Auditor).Get("/log/" + of.Slug + "/key").Want(http.StatusOK).Body
	kept.Checkpoint = s.api(kept.Auditor).Get("/log/" + of.Slug + "/checkpoint").Want(http.StatusOK).Body
	return kept
}

// notForEveryServer matches psql's own commands, and a setting that PostgreSQL 15 lacks.
var notForEveryServer = regexp.MustCompile(`(?m)^(\\(un)?restrict .*|SET transaction_timeout = 0;)\n`)

// dump is plain SQL, so that loading it needs no client program.
func dump(t *testing.T, superuserURL string) []byte {
	t.Helper()
	plain := dbtest.PGDump(t, superuserURL, "--no-owner", "--no-acl", "--rows-per-insert=500")
	for _, table := range regexp.MustCompile(`(?m)^CREATE (?:UNLOGGED )?TABLE public\.(\w+)`).FindAllSubmatch(plain, -1) {
		// The job queue tests its own migrations.
		if name := table[1]; !bytes.HasPrefix(name, []byte("river_")) && !bytes.Contains(plain, fmt.Appendf(nil, "INSERT INTO public.%s ", name)) {
			t.Errorf("the table %s has no rows: give it some in useTheRest", name)
		}
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // It fails only on a level that does not exist.
	_, err := packer.Write(notForEveryServer.ReplaceAll(plain, nil))
	must(t, err)
	must(t, packer.Close())
	return packed.Bytes()
}
