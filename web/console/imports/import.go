// Package imports is the pages for importing history.
package imports

import (
	"iter"

	"github.com/counterfoil-app/counterfoil/receipts/imports"
)

const mostImportProblems = 200

// ImportRun is an import that runs while its page is drawn. Totals and Failure are set once Steps has ended.
type ImportRun struct {
	Name    string
	Size    int
	Steps   iter.Seq[imports.Progress]
	Totals  imports.Totals
	Failure string

	problems []imports.Problem
}

func (r *ImportRun) keep(problems []imports.Problem) {
	r.problems = append(r.problems, problems[:min(len(problems), mostImportProblems-len(r.problems))]...)
}
