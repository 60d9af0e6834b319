package main

import "github.com/schollz/progressbar/v3"

// progress is a bar on standard error, if that is a terminal.
type progress struct{ *progressbar.ProgressBar }

func (a *app) newProgress(what string) progress {
	_, _, isTerminal := terminal(a.stderr)
	return progress{progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetVisibility(isTerminal),
		progressbar.OptionSetPredictTime(true), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetDescription(what+" [spent:left]"))}
}

func (p progress) show(done, total int) {
	p.ChangeMax(total)
	p.Set(done)
}
