package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"time"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

const oldestMajor = 15

// usualFolders are where Debian, Red Hat, Alpine, Homebrew and Postgres.app keep the programs that they leave off PATH.
var usualFolders = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/usr/libexec/postgresql*",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/usr/local/pgsql/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

// downloads are the builds whose checksums embedded-postgres pins, by major version.
var downloads = map[int]embeddedpostgres.PostgresVersion{
	15: embeddedpostgres.V15,
	16: embeddedpostgres.V16,
	17: embeddedpostgres.V17,
	18: embeddedpostgres.V18,
}

const (
	newestDownload = 18
	// downloadTimeout covers the whole transfer. The library's own two minutes are too few for a slow line.
	downloadTimeout = 15 * time.Minute
	// rootCache stands in for root's own cache, which is closed to the account that PostgreSQL runs as.
	rootCache = "/var/cache/counterfoil"
)

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findPrograms returns a folder with postgres and initdb of the given major version. 0 accepts any that is recent enough.
func findPrograms(ctx context.Context, chosen string, major int) (string, error) {
	if chosen != "" {
		dir, err := filepath.Abs(chosen)
		if err != nil {
			return "", err
		}
		return dir, checkPrograms(ctx, dir, major)
	}
	for _, dir := range installedFolders() {
		if checkPrograms(ctx, dir, major) == nil {
			return dir, nil
		}
	}
	if major == 0 {
		dir, err := download(ctx, newestDownload)
		if err != nil {
			return "", fmt.Errorf("PostgreSQL %d or later is not installed, and could not be downloaded; "+
				"install it, set COUNTERFOIL_POSTGRES_BIN, or use --database-url: %w", oldestMajor, err)
		}
		return dir, nil
	}
	dir, err := download(ctx, major)
	if err != nil {
		return "", fmt.Errorf("the data folder was written by PostgreSQL %d, which is not installed and could not be downloaded; "+
			"install that version, or convert the folder with pg_upgrade: %w", major, err)
	}
	return dir, nil
}

func installedFolders() []string {
	folders := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range usualFolders {
		matches, _ := filepath.Glob(pattern) // Fails only on a malformed pattern.
		slices.Reverse(matches)              // Newest first.
		folders = append(folders, matches...)
	}
	return slices.DeleteFunc(folders, func(dir string) bool { return !filepath.IsAbs(dir) })
}

func checkPrograms(ctx context.Context, dir string, major int) error {
	if _, err := exec.LookPath(filepath.Join(dir, "initdb")); err != nil {
		return fmt.Errorf("%s does not hold PostgreSQL's programs: %w", dir, err)
	}
	found, err := majorOf(ctx, filepath.Join(dir, "postgres"))
	if err != nil {
		return fmt.Errorf("%s does not hold a PostgreSQL that runs: %w", dir, err)
	}
	switch {
	case major != 0 && found != major:
		return fmt.Errorf("the data folder was written by PostgreSQL %d, but %s holds PostgreSQL %d; "+
			"use the same version, or convert the folder with pg_upgrade", major, dir, found)
	case found < oldestMajor:
		return fmt.Errorf("%s holds PostgreSQL %d, and Counterfoil needs %d or later", dir, found, oldestMajor)
	}
	return nil
}

// majorOf is the major version of one of PostgreSQL's programs, or 0 if it names none.
func majorOf(ctx context.Context, program string) (int, error) {
	output, err := exec.CommandContext(ctx, program, "--version").Output()
	match := versionPattern.FindSubmatch(output)
	if err != nil || match == nil {
		return 0, err
	}
	return strconv.Atoi(string(match[1]))
}

// download returns the programs from the cache, and fetches them into it first if need be.
func download(ctx context.Context, major int) (string, error) {
	version, ok := downloads[major]
	if !ok {
		return "", errors.New("no build of that version is pinned")
	}
	provider := embeddedpostgres.DownloadProvider{Client: &http.Client{Timeout: downloadTimeout}, Offline: true}
	if isRoot() {
		// Where /var/cache is missing, the library would make that private too.
		if err := os.MkdirAll(rootCache, 0o755); err != nil { //nolint:gosec // The account must get through.
			return "", err
		}
		provider.CacheDir = rootCache
	}
	build := embeddedpostgres.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH}
	installation, err := provider.Acquire(ctx, build)
	if err != nil {
		slog.InfoContext(ctx, "PostgreSQL is not installed, so it is being downloaded", "version", version)
		provider.Offline = false
		if installation, err = provider.Acquire(ctx, build); err != nil {
			return "", err
		}
	}
	if isRoot() {
		err = exec.CommandContext(ctx, "chmod", "-R", "a+rX", rootCache).Run()
	}
	// The lease only guards against pruning the cache, which we never do.
	return filepath.Join(installation.Dir, "bin"), errors.Join(err, installation.Release())
}
