package main

import "github.com/schollz/progressbar/v3"

// progress is a bar on standard error, if that is a terminal.
type progress struct{ bar *progressbar.ProgressBar }

func (a *app) newProgress(what string) progress {
	if _, _, ok := terminal(a.stderr); !ok {
		return progress{}
	}
	return progress{progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetDescription(what+" [spent:left]"))}
}

func (p progress) show(done, total int) {
	if p.bar != nil {
		p.bar.ChangeMax(total)
		p.bar.Set(done)
	}
}

func (p progress) clear() {
	if p.bar != nil {
		p.bar.Clear()
	}
}
