package apptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// NodeScript is the command that runs a script, once the packages that are pinned beside it are installed.
func NodeScript(t testing.TB, script string, args ...string) *exec.Cmd {
	t.Helper()
	InstallPackages(t, filepath.Dir(script))
	return exec.CommandContext(t.Context(), "node", append([]string{script}, args...)...)
}

// InstallPackages fetches the npm packages that a folder pins, unless they are there.
func InstallPackages(t testing.TB, dir string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err == nil {
		return
	}
	install := exec.CommandContext(t.Context(), "npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
	install.Dir = dir
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("install the packages of %s: %v\n%s", dir, err, output)
	}
}
